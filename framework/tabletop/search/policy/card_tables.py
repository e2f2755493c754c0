"""Tables of the cards, at the level of detail that the rules themselves use."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.sets import Words
from tabletop.backends.wasm.wat import Value, load, value
from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program


class CardTables:
    """Any card, suit or rank may be NONE, so each table has an entry for that first."""

    def __init__(self, layout: MemoryLayout) -> None:
        self._layout = layout
        program, deck = layout.program, layout.program.deck
        self._cards = cards = program.cards
        suits, ranks = (deck.suits, deck.ranks) if deck else ((), ())
        self.suits, self.ranks = len(suits), len(ranks)
        self._suits = [suits.index(card.suit) if card.suit else -1 for card in cards]
        self._ranks = [ranks.index(card.rank) for card in cards]
        self._of_suits = [self._set(c.suit == suit for c in cards) for suit in suits]
        self._of_ranks = [self._set(c.rank == rank for c in cards) for rank in ranks]

        sets, tables = _constants(program)
        in_play = [cards & program.in_play for cards in self._of_ranks]
        self.groups_ranks = not sets.isdisjoint(filter(None, in_play))
        self.uses_suits = any(0 != s & rank != rank for s in sets for rank in in_play) or any(
            len(set(zip(self._ranks, table, strict=False))) > len(set(self._ranks))
            for table in tables
        )
        # Where suits play no part, the cards of a rank are one kind, which is learnt sooner.
        self._kinds = [card.order for card in cards] if self.uses_suits else self._ranks
        self.kinds = max(self._kinds, default=-1) + 2
        self._related = cache(self._relate)

    def kind(self, card: Value) -> Value:
        """From 1, or 0 for NONE."""
        return self._entry([kind + 1 for kind in self._kinds], card, 0)

    def suit(self, card: Value) -> Value:
        return self._entry(self._suits, card, -1)

    def rank(self, card: Value) -> Value:
        return self._entry(self._ranks, card, 0)

    def of_suit(self, suit: Value) -> Words:
        return self._one_of(self._of_suits, suit)

    def of_rank(self, rank: Value) -> Words:
        return self._one_of(self._of_ranks, rank)

    def above(self, card: Value) -> Words:
        """Like the next two, this keeps to the card's suit if suits play a part."""
        return self._one_of(self._related(1, len(self._cards)), card)

    def below(self, card: Value) -> Words:
        return self._one_of(self._related(-len(self._cards), -1), card)

    def beside(self, card: Value, step: int) -> Words:
        return self._one_of(self._related(step, step), card)

    def from_top(self, suit: Value, place: int) -> Words:
        """The copies of a suit's highest card in play, or of the one so many places below it."""

        def of(cards: int) -> int:
            in_play = cards & self._layout.program.in_play
            held = [same for rank in reversed(self._of_ranks) if (same := rank & in_play)]
            return held[place] if place < len(held) else 0

        return self._one_of([of(cards) for cards in self._of_suits], suit)

    def _relate(self, least: int, most: int) -> list[int]:
        """For each card, those that are so many ranks above it."""
        found = []
        for suit, rank in zip(self._suits, self._ranks, strict=True):
            cards = sum(self._of_ranks[max(0, rank + least) : max(0, rank + most + 1)])
            found.append(cards & self._of_suits[suit] if self.uses_suits and suit >= 0 else cards)
        return found

    def _entry(self, entries: list[int], card: Value, of_none: int) -> Value:
        return load(self._layout.table([of_none, *entries], 2), (card + 1) * 2, 2, signed=True)

    def _one_of(self, sets: list[int], index: Value) -> Words:
        layout = self._layout
        if index.known is not None:
            return [value(word) for word in layout.split(sets[index.known])]
        table = layout.table([word for cards in (0, *sets) for word in layout.split(cards)], 8)
        return [load(table + 8 * w, (index + 1) * (8 * layout.words)) for w in range(layout.words)]

    @staticmethod
    def _set(members: Iterable[bool]) -> int:
        return sum(is_in << number for number, is_in in enumerate(members))


def _constants(program: Program) -> tuple[set[int], set[tuple[int, ...]]]:
    """The sets of cards that the rules name, and their tables that have an entry for each card."""
    sets, tables = set[int](), set[tuple[int, ...]]()
    reads = (expr for statement in calls.statements(program.body) for expr in walk.reads(statement))
    for part in (part for expr in reads for part in walk.subexpressions(expr)):
        if isinstance(part, ir.Const) and part.wide:
            sets.add(part.value)
        elif isinstance(part, ir.Lookup):
            sets.update(part.table if part.wide else ())
            if len(part.table) - len(program.cards) in (0, 1):
                tables.add(part.table)
    return {cards & program.in_play for cards in sets}, tables
