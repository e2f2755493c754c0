"""The moves of one verb, each made once and then found by its arguments."""

from __future__ import annotations

from collections.abc import Callable

from tabletop.card_sets import members

CHUNK = 13  # bits of a set of cards that one table covers
CHUNK_MASK = 2**CHUNK - 1

_MOST_KEPT = 100_000

Codes = tuple[int, ...]


class MoveTable:
    """`make` builds a move from its arguments' numbers.

    Generated code reads a move's `_verb` and `_codes`, and nothing else.
    """

    def __init__(self, make: Callable[[Codes], str]) -> None:
        self._make = make
        self._moves: dict[Codes, str] = {}
        self._chunks: dict[int, list[tuple[str, ...] | None]] = {}

    def move(self, codes: Codes) -> str:
        move = self._moves.get(codes)
        if move is None:
            if len(self._moves) >= _MOST_KEPT:
                self._moves.clear()
            move = self._moves[codes] = self._make(codes)
        return move

    def cards(self, earlier: Codes, cards: int) -> list[str]:
        return [self.move((*earlier, card)) for card in members(cards)]

    def span(self, earlier: Codes, low: int, high: int) -> list[str]:
        return [self.move((*earlier, number)) for number in range(low, high + 1)]

    def chunk(self, shift: int) -> list[tuple[str, ...] | None]:
        """For a verb with one card, the moves for each value of a chunk, once `fill` has run."""
        if shift not in self._chunks:
            self._chunks.setdefault(shift, [None] * 2**CHUNK)
        return self._chunks[shift]

    def fill(self, shift: int, bits: int) -> tuple[str, ...]:
        moves = self._chunks[shift][bits] = tuple(self.cards((), bits << shift))
        return moves
