"""The table size, the seed and the options that a `test` block asks for."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.immutable import immutable
from tabletop.compiler.problems import Problems
from tabletop.compiler.resolve.bodies import SETTINGS
from tabletop.compiler.resolve.outline import Outline
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import RulesError, did_you_mean, error

_DEFAULT_SEED = 1


@immutable
class SetUp:
    players: int
    seed: int
    options: tuple[tuple[str, object], ...]  # only those that differ from their defaults


def set_up_of(test: tree.Test, outline: Outline) -> SetUp:
    problems = Problems()
    players, seed = outline.default_players, _DEFAULT_SEED
    options: dict[str, object] = {}
    has_started = False
    for node in test.steps:
        if not isinstance(node, tree.TestStep) or node.word not in SETTINGS:
            has_started |= not isinstance(node, tree.TestStep) or node.word != "stack"
            continue
        with problems.noted():
            if has_started:
                message = f"`{node.word}` comes too late: the game has started"
                raise error(message, node.place, "move it to the top of the test")
            if node.word == "seed":
                seed = _written_number(node.values[0])
            elif node.word == "players":
                players = _table_size(node.values[0], outline)
            else:
                options[node.values[0].place.text] = _option_value(node, outline)
    problems.raise_errors()
    changed = [(name, value) for name, value in options.items() if value != outline.options[name]]
    return SetUp(players, seed, tuple(sorted(changed)))


def _written_number(node: tree.Expr) -> int:
    if not isinstance(node, tree.Number):
        raise error("a plain number is needed here", node.place)
    return node.value


def _table_size(node: tree.Expr, outline: Outline) -> int:
    players = _written_number(node)
    if players not in outline.player_counts:
        sizes = ", ".join(map(str, outline.player_counts))
        raise error(f"{players} is not one of this game's table sizes", node.place, f"try {sizes}")
    return players


def _option_value(node: tree.TestStep, outline: Outline) -> object:
    name, value = node.values
    option = outline.declared_options.get(name.place.text)
    if option is None:
        help = did_you_mean(name.place.text, outline.options)
        raise error(f"this game has no option called `{name.place.text}`", name.place, help)
    try:
        return option.accept(value.place.text)
    except RulesError as mistake:
        raise RulesError(replace(mistake.diagnostics[0], place=value.place)) from None
