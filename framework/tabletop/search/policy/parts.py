"""Turns values and sets of cards into the small numbers that pick a feature's row."""

from __future__ import annotations

from functools import cache

from tabletop.backends.wasm import sets
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.sets import Words
from tabletop.backends.wasm.wat import Function, Value, load, select, value
from tabletop.compiler.ir.types import NONE, Type
from tabletop.search.policy.card_tables import CardTables
from tabletop.search.policy.decision import Part
from tabletop.search.policy.observation import Observation

_NEGATIVE, _EXACT, _LARGEST = 4, 32, 4095  # numbers between the first two have a row each
_TOP_RANKS = 4
_NEIGHBOURS = -2, -1, 1, 2


class Parts:
    def __init__(
        self, code: Function, layout: MemoryLayout, deck: CardTables, observation: Observation
    ) -> None:
        self._code, self._layout, self._deck, self._observation = code, layout, deck, observation

    def of(self, type: Type, number: Value) -> Part:
        match type.kind:
            case "number":
                return self._magnitude(number)
            case "card":
                return self.kind(number)
            case "player":
                return self._observation.distance(number), self._layout.program.players + 1
            case "team":
                return self._observation.team_distance(number), self._observation.teams + 1
            case "truth":
                return self.capped(number, 1)
        return self.capped(number + 1, len(type.labels))

    def suit_in(self, type: Type, number: Value) -> Value | None:
        """The suit that a value names, if it is of a type that can."""
        if type.kind == "suit":
            return number
        is_suit = number.compare("lt_u", self._deck.suits)
        return self._code.keep(select(is_suit, number, NONE)) if type.base == "suit" else None

    def gap(self, left: Value, right: Value, most: int) -> Part:
        return self._clamped(left - right + most, 2 * most), 2 * most + 1

    def ratio(self, left: Value, right: Value, octaves: int) -> Part:
        """In half octaves. Zero counts as far below 1."""
        table = self._layout.table(_half_octaves(), 1)
        sizes = (load(table, self._clamped(n, _LARGEST), size=1) for n in (left, right))
        return self.gap(next(sizes), next(sizes), 2 * octaves)

    def count(self, cards: Words, among: Words, most: int) -> Part:
        return self.capped(sets.count(sets.intersect(cards, among)), most)

    def capped(self, number: Value, most: int) -> Part:
        number = self._code.keep(number)
        return select(number.compare("lt_u", most), number, most), most + 1

    def kept(self, part: Part) -> Part:
        return self._code.keep(value(part[0])), part[1]

    def kind(self, card: Value) -> Part:
        return self._deck.kind(card), self._deck.kinds

    def rank(self, card: Value) -> Part:
        return self._deck.rank(card), self._deck.ranks

    def holding(self, cards: Words, suit: Value) -> tuple[Part, Part]:
        return self.count(cards, self._deck.of_suit(suit), 6), self.top_cards(cards, suit)

    def matches(self, cards: Words, card: Value) -> tuple[Part, Part]:
        """How many of these are of a card's rank, and how near they come to a run with it."""
        pattern = value(0)
        for place, step in enumerate(_NEIGHBOURS):
            pattern = pattern + (
                sets.has_any(sets.intersect(cards, self._deck.beside(card, step))) << place
            )
        run = load(self._layout.table(map(_nearness, range(16)), 1), pattern, size=1), 5
        return self.count(cards, self._deck.of_rank(self._deck.rank(card)), 4), run

    def is_matched(self, matches: tuple[Part, Part]) -> Value:
        """Whether the card makes three of a rank, counting itself, or three in a row."""
        (alike, _), (run, _) = matches
        return value(alike).compare("ge_u", 3) | value(run).compare("ge_u", 3)

    def top_cards(self, cards: Words, suit: Value) -> Part:
        """Which of the highest cards of a suit are among these."""
        pattern = value(0)
        for place in range(_TOP_RANKS):
            found = sets.has_any(sets.intersect(cards, self._deck.from_top(suit, place)))
            pattern = pattern + (found << place)
        return pattern, 1 << _TOP_RANKS

    def _magnitude(self, number: Value) -> Part:
        table = _magnitudes()
        entry = self._clamped(number + _NEGATIVE, len(table) - 1)
        return load(self._layout.table(table, 1), entry, size=1), table[-1] + 1

    def _clamped(self, number: Value, most: int) -> Value:
        number = self._code.keep(number)
        capped = select(number.compare("lt_s", most), number, most)
        return select(number.compare("lt_s", 0), 0, capped)


def _nearness(pattern: int) -> int:
    """Given which `_NEIGHBOURS` are there: 0 for none, 1 across a gap, or else the run's length."""
    far_below, below, above, far_above = (pattern >> place & 1 for place in range(4))
    length = 1 + below + below * far_below + above + above * far_above
    return min(length, 4) if length > 1 else far_below | far_above


@cache
def _magnitudes() -> tuple[int, ...]:
    """A large number shares its row with those within about a fifth of it."""

    def quarter_octaves(number: int) -> int:
        octave = number.bit_length() - _EXACT.bit_length()
        return 4 * octave + (number >> number.bit_length() - 3 & 3)

    rows = [n if n < _EXACT else _EXACT + quarter_octaves(n) for n in range(_LARGEST + 1)]
    return *range(_NEGATIVE), *(row + _NEGATIVE for row in rows)


@cache
def _half_octaves() -> tuple[int, ...]:
    return tuple(n and 8 + (n * n).bit_length() for n in range(_LARGEST + 1))
