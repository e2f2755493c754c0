"""Finds the bot in a Python file, such as `my_bot.py`, which need not be installed."""

from __future__ import annotations

import hashlib
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from tabletop.diagnostics import TabletopError, did_you_mean
from tabletop.registry import FAILURES
from tabletop.wording import describe, one_line, where_raised

# A path may hold a colon of its own. The name of a class may follow it, and then any settings.
NAME = re.compile(r"\s*(?P<path>[^=]*?\.py)\s*(:\s*(?P<wanted>\w+)\s*)?(?=:|$)")


def factory(name: str) -> Callable[..., object]:
    """Runs the file, unless this very text has been run before."""
    found = NAME.fullmatch(name)
    assert found is not None
    path, shown = Path(found["path"]).expanduser(), one_line(found["path"])
    if not path.is_file():
        raise TabletopError(f"there is no file {shown} to take a bot from")
    try:
        module = _module(path.resolve(), path.read_bytes())
    except OSError as failure:
        raise TabletopError(f"cannot read {shown}: {failure.strerror}") from failure
    return _bot_in(module, shown, found["wanted"])


@lru_cache(maxsize=64)
def _module(path: Path, source: bytes) -> ModuleType:
    # Under its own name, a file such as `random.py` would hide a module of Python's.
    module = ModuleType(f"_bot_file_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # so that it can import its neighbours
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except SyntaxError as slip:
        place = f"{slip.filename or path}:{slip.lineno or 1}:{slip.offset or 1}"
        raise TabletopError(f"{place}: {slip.msg}") from None
    except FAILURES as failure:
        message = f"{path} raised {describe(failure)} at {where_raised(failure)}"
        raise TabletopError(message) from failure
    return module


def _bot_in(module: ModuleType, shown: str, wanted: str | None) -> Callable[..., object]:
    classes = {
        name: it
        for name, it in vars(module).items()
        if isinstance(it, type) and callable(getattr(it, "choose", None))
    }
    if wanted:
        if wanted not in classes:
            advice = did_you_mean(wanted, classes) or "a bot's class has a method `choose(view)`"
            raise TabletopError(f"{shown} has no bot called `{wanted}`\nhelp: {advice}")
        return classes[wanted]
    own = {it for it in classes.values() if it.__module__ == module.__name__}
    last = sorted(own - {base for it in own for base in it.__mro__[1:]}, key=repr)
    if len(last) == 1:
        return last[0]
    if last:
        names = ", ".join(it.__name__ for it in last)
        raise TabletopError(
            f"{shown} has several bots: {names}\nhelp: name one, as in {shown}:{last[0].__name__}"
        )
    if not callable(getattr(module, "choose", None)):
        raise TabletopError(
            f"{shown} has no bot\n"
            "help: give it a function `choose(view)`, or a class with that method"
        )
    return lambda: module
