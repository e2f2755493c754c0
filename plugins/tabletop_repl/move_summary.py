"""The legal moves, as few words as will show them all."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import prod

import tabletop
from tabletop import Card
from tabletop_repl.style import Style
from tabletop_repl.text import ACCENT, DIM, Line, joined, styled

_MOST_SPELT_OUT = 10


def legal_cards(view: tabletop.View) -> set[Card]:
    """The cards that the legal moves name, outright or as a rank that the player holds."""
    named = [pair for m in view.legal_moves() for pair in zip(m.kinds, m.args, strict=True)]
    ranks = {arg for kind, arg in named if kind == "rank"}
    held = [card for zone in view.zones if view.seat in zone.seats for card in zone.cards if card]
    cards = {arg for _, arg in named if isinstance(arg, Card)}
    return cards or {card for card in held if card.rank.code in ranks}


def offers(view: tabletop.View, style: Style) -> list[Line]:
    """A phrase for each verb, or for each move where a phrase would promise too much."""
    shapes: dict[tuple[str, tuple[str, ...]], list[tabletop.Move]] = {}
    for move in view.legal_moves():
        shapes.setdefault((move.verb, tuple(move.kinds)), []).append(move)
    phrases = []
    for moves in shapes.values():
        by_first: dict[object, list[tabletop.Move]] = {}
        for move in moves:
            by_first.setdefault(tuple(move.args[:1]), []).append(move)
        every_mix_is_legal = prod(map(len, _columns(moves))) == len(moves)
        split = not every_mix_is_legal and len(by_first) <= _MOST_SPELT_OUT
        groups = list(by_first.values()) if split else [moves]
        phrases += [_phrase(group, style) for group in groups]
    return phrases


def _columns(moves: Sequence[tabletop.Move]) -> list[list[object]]:
    return [list(dict.fromkeys(args)) for args in zip(*(m.args for m in moves), strict=True)]


def _phrase(moves: Sequence[tabletop.Move], style: Style) -> Line:
    first = moves[0]
    parts = [styled(first.verb, ACCENT)]
    for kind, values in zip(first.kinds, _columns(moves), strict=True):
        if kind in ("number", "place"):
            choices = _ranges([value for value in values if isinstance(value, int)])
        elif kind == "card":
            choices = [*map(style.card, style.sorted(v for v in values if isinstance(v, Card)))]
        else:
            choices = [styled(typed(kind, value, style)) for value in values]
        if len(first.kinds) > 1 and len(choices) > 1:
            parts.append([(DIM, "("), *joined(choices), (DIM, ")")])
        else:
            parts.append(joined(choices))
    return joined(parts)


def typed(kind: str, value: object, style: Style) -> str:
    """An argument as a person would type it."""
    if kind == "player" and isinstance(value, int):
        return style.names[value]
    return str(value).lower() if isinstance(value, bool) else str(value)


def spelt(move: tabletop.Move, style: Style) -> list[str]:
    return [
        move.verb,
        *(typed(k, arg, style) for k, arg in zip(move.kinds, move.args, strict=True)),
    ]


def shown(move: tabletop.Move, style: Style) -> Line:
    words = zip((None, *move.args), spelt(move, style), strict=True)
    return joined(style.card(arg) if isinstance(arg, Card) else styled(word) for arg, word in words)


def _ranges(numbers: list[int]) -> list[Line]:
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        dash = " to " if run[0] < 0 else "-"
        parts += [f"{run[0]}{dash}{run[-1]}"] if len(run) > 1 else map(str, run)
    if len(parts) > 2 * _MOST_SPELT_OUT:
        parts = [*parts[:3], "...", parts[-1]]
    return [styled(part) for part in parts]
