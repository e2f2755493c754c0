"""The moves of one verb, as generated code looks them up."""

from __future__ import annotations

from tabletop.backends.machine import Codes, MoveMaker
from tabletop.card_sets import members

CHUNK = 13  # bits of a set of cards that one table covers
CHUNK_MASK = 2**CHUNK - 1


class MoveTable:
    def __init__(self, maker: MoveMaker[str]) -> None:
        self.move = maker
        self._chunks: dict[int, list[tuple[str, ...] | None]] = {}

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
