"""Finds a game by its path or name."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop import folders
from tabletop.diagnostics import TabletopError, did_you_mean, printable

if TYPE_CHECKING:
    from tabletop.compiler.syntax.tree import Ruleset
    from tabletop.engine.game import Game

NO_FAMILY = "Other games"


def load(game: str | os.PathLike[str], options: Mapping[str, object] | None = None) -> Game:
    """Reads and checks a game, given a path or the name of a shipped or installed one."""
    from tabletop.engine.game import Game

    loaded = Game(read(find(game)), options or {})
    for leak in loaded._leaks:
        warnings.warn(f"{loaded.name} gives a secret away\n{leak}", stacklevel=2)
    return loaded


def read(path: Path) -> Ruleset:
    """A game's files, unchecked. It may extend any game that has a name."""
    from tabletop.compiler.syntax import read_ruleset

    return read_ruleset(path, games)


def games() -> dict[str, Path]:
    """Every game that has a name: shipped, installed, then those of plugins."""
    from tabletop import registry  # slow to import, and a shipped game does not need it

    found = folders.shipped_games()
    for name, path in (folders.installed_games() | registry.current().everything("games")).items():
        found.setdefault(name, path)
    return found


def family_order(families: Sequence[str]) -> list[str]:
    """Given the family of each game, the order in which the families are listed."""
    return sorted({*families}, key=lambda name: (name == NO_FAMILY, -families.count(name), name))


def find(game: str | os.PathLike[str]) -> Path:
    """A bare name means the known game, if there is one, whatever the current folder holds."""
    text = os.fspath(game)
    is_bare = isinstance(game, str) and os.path.basename(text) == text and "." not in text
    if is_bare:
        name = text.lower().replace("-", "_").replace(" ", "_")
        # The shipped games are tried alone first, so that loading one imports no plugin.
        for known in (folders.shipped_games, games):
            if path := known().get(text) or known().get(name):
                return path
    expanded = os.path.expanduser(text)
    for candidate in (expanded, f"{expanded}.rules"):
        if os.path.exists(candidate) and not os.path.isdir(candidate):
            return Path(candidate)
    raise _not_found(text, is_bare)


def _not_found(text: str, is_bare: bool) -> TabletopError:
    from tabletop import registry

    shown, notes = printable(text), []
    if is_bare:
        message, notes = f"there is no game called `{shown}`", registry.current().notes()
    elif os.path.isdir(text):
        message = f"{shown} is a folder, not a .rules file"
    else:
        message = f"there is no file {shown}"
    advice = did_you_mean(Path(text).stem, games()) or "`tabletop games` lists the installed games"
    return TabletopError("\n".join([message, *notes, f"help: {advice}"]))
