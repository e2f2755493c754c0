"""Every move that a game could offer and every value that it could hold, known before play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.cards import Card
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARDS, Type
from tabletop.engine.moves.move import kinds_of
from tabletop.engine.rulebook import Rulebook

Bounds = tuple[int, int]


@dataclass(frozen=True, slots=True)
class MoveForm:
    verb: str
    kinds: tuple[str, ...]
    values: tuple[Sequence[Any], ...]  # for each argument; a `range` for a number or a place


@dataclass(frozen=True, slots=True)
class Possibilities:
    moves: tuple[MoveForm, ...]
    cards: tuple[Card, ...]  # those in play, with every copy
    variables: Mapping[str, Sequence[Any]]


def possibilities_of(rules: Rulebook) -> Possibilities:
    program = rules.program
    cards: tuple[Card, ...] = tuple(rules.notation.value(program.in_play, CARDS))

    def values(type: Type, low: int, high: int) -> Sequence[Any]:
        if type.kind == "number":
            return range(low, high + 1)
        if type.kind == "cards":
            return program.cards
        if type.kind == "card":  # the rules may name a card that they have taken out of play
            return tuple(dict.fromkeys(program.cards))
        sizes = {"truth": 2, "player": program.players, "team": len(set(program.teams))}
        codes = range(max(low, 0), min(high + 1, sizes.get(type.kind, len(type.labels))))
        return tuple(rules.notation.value(code, type) for code in codes)

    def bounds(parameter: ir.Parameter) -> Bounds:
        return (
            (1, len(cards)) if parameter.places_of else (parameter.local.low, parameter.local.high)
        )

    # One verb may be offered at many choices, each with its own bounds.
    widest: dict[tuple[str, tuple[str, ...], tuple[Type, ...]], list[Bounds]] = {}
    for choice in program.choices:
        for alternative in choice.alternatives:
            types = tuple(parameter.local.type for parameter in alternative.parameters)
            key = alternative.verb, kinds_of(alternative), types
            here = list(map(bounds, alternative.parameters))
            widest[key] = [
                (min(a + b), max(a + b)) for a, b in zip(here, widest.get(key, here), strict=True)
            ]
    moves = tuple(
        MoveForm(verb, kinds, tuple(values(t, *b) for t, b in zip(types, limits, strict=True)))
        for (verb, kinds, types), limits in widest.items()
    )
    variables = {
        address.name: values(variable.type, variable.low, variable.high)
        for variable, address in rules.variables.entries
        if variable not in (program.score, program.wins)
    }
    return Possibilities(moves, cards, variables)
