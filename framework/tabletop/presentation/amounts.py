"""A number to be named, from too many for a button each."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.engine.moves.move import Move
from tabletop.engine.view import View
from tabletop.presentation.model import Amounts
from tabletop.presentation.move_words import MoveWords
from tabletop.presentation.text import Text, text

_MOST_BUTTONS = 16
_EVENTS_SEARCHED = 2000  # for the amount that was last named


def is_amount(moves: Sequence[Move]) -> bool:
    """Of moves that differ only in their last argument."""
    return len(moves) > _MOST_BUTTONS and moves[0].kinds[-1:] == ("number",)


def suggestions_of(words: MoveWords, seat: int, moves: Sequence[Move]) -> dict[int, Text]:
    """Those of the rules that are legal."""
    numbers = {move.args[-1] for move in moves}
    said = reversed(words.said("suggest", seat, moves[0]))
    return {one.number or 0: words.cx.text(one.text) for one in said if one.number in numbers}


def amounts_of(words: MoveWords, view: View, seat: int, moves: Sequence[Move]) -> Amounts:
    moves = sorted(moves, key=lambda move: move.args[-1])
    if not words.label(seat, moves[-1]):
        del moves[-1]
    first, numbers = moves[0], tuple(move.args[-1] for move in moves)
    suggestions, usual = suggestions_of(words, seat, moves), numbers[0]
    suggestions.setdefault(usual, text("Least"))
    if not words.said("suggest", seat, first):
        suggestions[numbers[-1]] = text("Most")
        recent = reversed(view.history[-_EVENTS_SEARCHED:])
        own = (event for event in recent if (event.seat, event.verb) == (seat, first.verb))
        last = next((event.args[-1] for event in own if event.kinds == first.kinds), None)
        if last is not None and last in numbers:
            suggestions[usual := last] = text("Same again")
    offered = tuple((label, number) for number, label in sorted(suggestions.items()))
    title = words.title(seat, first.verb, len(first.args))
    return Amounts(title, numbers, first.rpartition(" ")[0], usual, offered)
