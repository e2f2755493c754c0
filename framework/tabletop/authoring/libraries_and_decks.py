"""What can be said of a library or a deck by itself."""

from __future__ import annotations

import contextlib
from pathlib import Path

from tabletop import catalogue
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.blocks import parse_module
from tabletop.compiler.syntax.decks import read_deck
from tabletop.compiler.syntax.sources import read_source
from tabletop.diagnostics import RulesError
from tabletop.wording import counted

_OF_A_GAME = (tree.Title, tree.Players, tree.Rules, tree.Goal)


def about_library_or_deck(path: Path) -> str | None:
    """`None` if the file is a game. Raises `RulesError` at a mistake."""
    if path.suffix.lower() in (".yaml", ".yml"):
        deck = read_deck(path.stem, read_source(path, str(path)))
        return f"{path} is a sound deck of {counted(sum(deck.copies), 'card')}."
    return _about_library(path) if _is_library(path) else None


def _is_library(path: Path) -> bool:
    declarations = parse_module(read_source(path, str(path))).declarations
    for node in declarations:
        if isinstance(node, _OF_A_GAME) or (isinstance(node, tree.Use) and node.extends):
            return False
    return path.resolve().parent.name == "lib" or any(
        isinstance(node, tree.Define) for node in declarations
    )


def _about_library(path: Path) -> str:
    """Its functions are checked only where a game calls them."""
    users = [str(game) for game in _games_using(path.resolve())]
    advice = "\n  ".join(["name a game that uses it:", *users]) if users else "`use` it in a game."
    return f"{path} is a library, and its syntax is sound. To check or test the rest, {advice}"


def _games_using(library: Path) -> list[Path]:
    found = []
    for game in sorted(library.parent.parent.glob("*.rules")):
        with contextlib.suppress(RulesError):
            if any(Path(m.source.name) == library for m in catalogue.read(game).modules):
                found.append(game.relative_to(Path.cwd()) if Path.cwd() in game.parents else game)
    return found
