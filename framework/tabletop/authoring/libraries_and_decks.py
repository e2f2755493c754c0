"""What can be said of a library or a deck by itself."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from pathlib import Path

from tabletop import catalogue
from tabletop.authoring.deck_check import deck_warnings
from tabletop.compiler.pipeline import compile_game
from tabletop.compiler.problems import Problems
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.blocks import parse_file
from tabletop.compiler.syntax.decks import is_deck_file, read_deck, read_file
from tabletop.compiler.syntax.rulesets import read_library
from tabletop.compiler.syntax.sources import read_source
from tabletop.compiler.types.game import check_uncalled
from tabletop.diagnostics import Diagnostic, RulesError
from tabletop.wording import counted

_OF_A_GAME = (tree.Title, tree.Players, tree.Rules, tree.Goal)
STAND_IN = 'game "Any"\nplayers 2\ndeck "french"\nrules:\n    end game\nhighest score wins\n'
_WITH_STAND_IN = "no game beside it uses it, so it was checked with the French deck"


def about_library_or_deck(path: Path) -> str | None:
    """`None` if the file is a game. Raises `RulesError` with every mistake."""
    if is_deck_file(path):
        return _about_deck(path)
    return _about_library(path) if _is_library(path) else None


def _about_deck(path: Path) -> str:
    deck = read_deck(path.stem, read_file(path))
    cards = counted(sum(deck.copies), "card")
    if warnings := deck_warnings(deck, _games_using(path).values()):
        verdict = f"{path} is a deck of {cards}, with {counted(len(warnings), 'warning')}."
        return "\n\n".join([*map(str, warnings), verdict])
    return f"{path} is a sound deck of {cards}."


def _is_library(path: Path) -> bool:
    parsed = parse_file(read_source(path, str(path)))
    declarations = parsed.module.declarations
    for node in declarations:
        if isinstance(node, _OF_A_GAME) or (isinstance(node, tree.Use) and node.extends):
            return False
    return path.resolve().parent.name == "lib" or any(
        isinstance(node, tree.Define) for node in declarations
    )


def _about_library(path: Path) -> str:
    """A deck's words and a game's own functions are known only to a game that uses it."""
    users = _games_using(path)
    found = Problems()
    for ruleset in users.values():
        found.add(*_mistakes_in(path, ruleset))
    # One game may leave a `show` out because it replaces a part, but not every game.
    left_out = [_left_out_of(path, ruleset) for ruleset in users.values()]
    for mistakes in left_out[:1]:
        found.add(*(one for one in mistakes if all(one in others for others in left_out)))
    if not users:
        ruleset = read_library(path, STAND_IN)
        found.add(*ruleset.faults)
        mistakes = _mistakes_in(path, ruleset) + _left_out_of(path, ruleset)
        found.add(*(replace(one, notes=(*one.notes, _WITH_STAND_IN)) for one in mistakes))
    found.raise_errors()
    advice = "\n  ".join(["name a game that uses it:", *map(str, users)])
    advice = advice if users else "`use` it in a game."
    return f"{path} is a library, and no faults were found in it. To play or test it, {advice}"


def _mistakes_in(library: Path, ruleset: tree.Ruleset) -> list[Diagnostic]:
    made = compile_game(ruleset, {})
    if made.typed:
        functions = made.globals.resolved.functions
        uncalled = (one for one in functions if one not in made.typed.symbols)
        check_uncalled(made.globals, uncalled, made.problems)
    mistakes = made.problems.errors + made.problems.tolerated
    return [one for one in mistakes if _is_file(one.place.source.name, library)]


def _left_out_of(library: Path, ruleset: tree.Ruleset) -> list[Diagnostic]:
    showing = compile_game(ruleset, {}, thorough=True).showing
    mistakes = showing.left_out if showing else []
    return [one for one in mistakes if _is_file(one.place.source.name, library)]


def _games_using(path: Path) -> dict[Path, tree.Ruleset]:
    found = {}
    for game in sorted(path.resolve().parent.parent.glob("*.rules")):
        with contextlib.suppress(RulesError):
            game = game.relative_to(Path.cwd()) if Path.cwd() in game.parents else game
            ruleset = catalogue.read(game)
            sources = [module.source for module in ruleset.modules]
            sources += [ruleset.deck.place.source] if ruleset.deck else []
            if any(_is_file(source.name, path) for source in sources):
                found[game] = ruleset
    return found


def _is_file(name: str, path: Path) -> bool:
    return Path(name).resolve() == path.resolve()
