"""The browser table and the card room: any ruleset, for friends on several devices."""

from __future__ import annotations

from collections.abc import Callable
from importlib.util import find_spec

import tabletop

_EXTRA = ("starlette", "uvicorn", "websockets")


@tabletop.hookimpl
def register_frontends(register: Callable[[str, Callable[..., object]], None]) -> None:
    register("web", _web)


@tabletop.hookimpl
def register_commands(register: Callable[[str, Callable[[list[str]], int | None]], None]) -> None:
    register("serve", _serve)


# Every command loads this module, so the server's code waits until it is wanted.
def _web(table: tabletop.Table, host: str = "127.0.0.1", port: int | None = None) -> None:
    _need("the browser table", *_EXTRA)
    from tabletop_web.one_table import run

    run(table, host, port)


def _serve(words: list[str]) -> None:
    """Host a card room, with a lobby and links that last."""
    from tabletop_web.card_room.arguments import parse

    arguments = parse(words)
    _need("the card room", *_EXTRA, "segno")
    from tabletop_web.card_room.command import run

    run(arguments)


def _need(what: str, *packages: str) -> None:
    if missing := [name for name in packages if find_spec(name) is None]:
        raise tabletop.TabletopError(
            f"{what} needs the `web` extra (missing: {', '.join(missing)})\n"
            'help: in your copy of tabletop-framework, run: pip install ".[web]"'
        )
