"""The browser table and the card room: any ruleset, for friends on several devices."""

from __future__ import annotations

import re
from collections.abc import Callable
from importlib import metadata
from importlib.util import find_spec

import tabletop

_EXTRA = ("starlette", "uvicorn", "websockets")
_FLOORS = {"segno": "1.5", "starlette": "0.37", "uvicorn": "0.30", "websockets": "15"}


@tabletop.hookimpl
def register_frontends(register: Callable[[str, Callable[..., object]], None]) -> None:
    register("web", _Web())


@tabletop.hookimpl
def register_commands(register: Callable[[str, Callable[[list[str]], int | None]], None]) -> None:
    register("serve", _serve)


# Every command loads this module, so the server's code waits until it is wanted.
class _Web:
    def __call__(
        self, table: tabletop.Table, host: str = "127.0.0.1", port: int | None = None
    ) -> None:
        _need("the browser table", *_EXTRA)
        from tabletop_web.one_table import run

        run(table, host, port)

    def site(self) -> object:
        """For `tabletop export`, which needs no extra."""
        from tabletop_web.static_site import pages

        return pages


def _serve(words: list[str]) -> None:
    """Host a card room, with a lobby and links that last."""
    from tabletop_web.card_room.arguments import parse

    arguments = parse(words)
    _need("the card room", *_EXTRA, "segno")
    from tabletop_web.card_room.command import run

    run(arguments)


def _need(what: str, *packages: str) -> None:
    """The command line replaces the advice with that for its own installer."""
    if lacking := [name for name in packages if _is_lacking(name)]:
        wanted = ", ".join(f"{name} {_FLOORS[name]} or later" for name in lacking)
        raise tabletop.TabletopError(
            f"{what} needs the `web` extra (missing: {wanted})\n"
            'help: in your copy of tabletop-framework, run: pip install ".[web]"'
        ) from ImportError(name=lacking[0])


def _is_lacking(package: str) -> bool:
    """One that another program has brought may be too old."""
    if find_spec(package) is None:
        return True
    try:
        return _numbers(metadata.version(package)) < _numbers(_FLOORS[package])
    except metadata.PackageNotFoundError:
        return False


def _numbers(version: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", version)]
