"""The statements that move cards."""

from __future__ import annotations

from collections.abc import Collection

from tabletop.backends.wasm import chance, sets
from tabletop.backends.wasm.expressions import Expressions
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.sets import Words
from tabletop.backends.wasm.storage import Cell, Pile
from tabletop.backends.wasm.wat import Function, Value, value
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Zone

_UNROLLED_WORDS = 16


def shuffle_function(layout: MemoryLayout) -> Function:
    code = Function("shuffle", ("address", "size", "stream"), results=1)
    size, stream = code.local("size"), code.local("stream")
    pile = Pile(code, 0, code.local("address"), layout.card_size)
    with code.when(size.compare("gt_s", 1)), code.loop() as again:
        other = chance.below(code, stream, size)
        code.set(size, size - 1)
        top, drawn = code.keep(pile[size]), code.keep(pile[other])
        pile[size], pile[other] = drawn, top
        code.jump(again, size.compare("gt_s", 1))
    code.leave(stream)
    return code


class CardMoves:
    """It keeps the order of these `piles` only."""

    def __init__(self, values: Expressions, piles: Collection[Zone]) -> None:
        self._piles = piles
        self._values = values
        self._code = values.code
        self._sets = values.sets
        self._storage = values.storage

    def move_card(self, move: ir.MoveCard) -> None:
        code, values = self._code, self._values
        card = code.keep(values.number(move.card))
        source, target = values.zone(move.source), values.zone(move.target)
        position = None if move.position is None else code.keep(values.number(move.position))
        if move.source.zone in self._piles:
            self._close_gap(source, card)
        moved = self._sets.keep(self._sets.only(card))
        self._remove(source, moved)
        if move.target.zone in self._piles:
            pile, free = self._storage.pile(target), code.temporary(self._size(target))
            if position is not None:
                with code.when(free.compare("gt_s", position)), code.loop() as again:
                    pile[free] = pile[free - 1]
                    code.set(free, free - 1)
                    code.jump(again, free.compare("gt_s", position))
            pile[free] = card
        self._add(target, moved)

    def move_cards(self, move: ir.MoveCards) -> None:
        values = self._values
        some = None if move.cards is None else self._sets.keep(values.cards(move.cards))
        source, target = values.zone(move.source), values.zone(move.target)
        moved = some or self._sets.keep(self._storage.read(source))
        if move.source.zone in self._piles:
            self._sift(source, some, keep_order=move.target.zone in self._piles)
        if some is None:
            self._storage.write(source, self._sets.constant(0))
        else:
            self._remove(source, moved)
        if move.target.zone in self._piles and move.source.zone in self._piles:
            self._append_scratch(target, sets.count(moved))
        elif move.target.zone in self._piles:
            pile, free = self._storage.pile(target), self._code.temporary(self._size(target))
            with self._sets.each(moved) as card:
                pile[free] = card
                self._code.set(free, free + 1)
        self._add(target, moved)

    def deal(self, deal: ir.Deal) -> None:
        code, values = self._code, self._values
        count = code.keep(values.number(deal.count))
        source, target = values.zone(deal.source), values.zone(deal.target)
        pile, top = self._storage.pile(source), code.keep(self._size(source) - 1)
        moved = [code.temporary(word) for word in self._sets.constant(0)]

        def take(taken: Value, card: Value) -> None:
            card = code.keep(card)
            self._storage.assign(moved, sets.union(moved, self._sets.only(card)))
            if deal.target.zone in self._piles:
                self._storage.scratch()[taken] = card

        if count.known is not None and 0 < count.known * len(moved) <= _UNROLLED_WORDS:
            lowest = pile.above(code.keep(top + 1 - count))
            for number in range(count.known):
                take(value(number), lowest[count.known - 1 - number])
        else:
            with code.count(count) as taken:
                take(taken, pile[top - taken])
        self._remove(source, moved)
        if deal.target.zone in self._piles:
            self._append_scratch(target, count)
        self._add(target, moved)

    def shuffle(self, at: ir.At, stream: Value) -> None:
        if at.zone.ordered:
            zone = self._values.zone(at)
            address = self._storage.pile(zone).address
            [advanced] = self._code.call("shuffle", address, self._size(zone), stream, results=1)
            self._code.set(stream, advanced)

    def gather(self) -> None:
        layout, program = self._values.layout, self._values.program
        for zone in program.zones:
            self._storage.fill(zone, self._sets.constant(0))
        if program.deck is not None:
            stock = Cell(program.zones[0], value(0))
            self._storage.write(stock, self._sets.constant(program.in_play))
            cards = [card for card in range(len(program.cards)) if program.in_play >> card & 1]
            in_order = layout.table(cards, layout.card_size)
            address = self._storage.pile(stock).address
            self._code.copy(address, in_order, len(cards) * layout.card_size)

    def _size(self, zone: Cell) -> Value:
        return sets.count(self._storage.read(zone))

    def _add(self, zone: Cell, cards: Words) -> None:
        self._storage.write(zone, sets.union(self._storage.read(zone), cards))

    def _remove(self, zone: Cell, cards: Words) -> None:
        self._storage.write(zone, sets.minus(self._storage.read(zone), cards))

    def _close_gap(self, zone: Cell, card: Value) -> None:
        """Works down from the top of a pile, where most cards leave it."""
        code, pile = self._code, self._storage.pile(zone)
        position = code.temporary(self._size(zone) - 1)
        lifted = code.temporary(pile[position])
        with code.when(lifted.compare("ne", card)), code.loop() as again:
            code.set(position, position - 1)
            below = code.keep(pile[position])
            pile[position] = lifted
            code.set(lifted, below)
            code.jump(again, lifted.compare("ne", card))

    def _sift(self, zone: Cell, leaving: Words | None, keep_order: bool) -> None:
        """Closes up a pile. With `keep_order`, the cards that leave go to the scratch array."""
        code, pile, scratch = self._code, self._storage.pile(zone), self._storage.scratch()
        if leaving is None:
            if keep_order:
                code.copy(scratch.address, pile.address, self._values.layout.pile_size)
            return
        gone = code.temporary(0)
        with code.count(code.keep(self._size(zone))) as position:
            # Each card is written to both arrays, and only one of them moves on.
            card = code.keep(pile[position])
            pile[position - gone] = card
            if keep_order:
                scratch[gone] = card
            code.set(gone, gone + self._sets.has(leaving, card, may_be_none=False))

    def _append_scratch(self, zone: Cell, count: Value) -> None:
        code, pile, scratch = self._code, self._storage.pile(zone), self._storage.scratch()
        free = code.keep(self._size(zone))
        if count.known == 1:
            pile[free] = scratch[0]
            return
        with code.count(code.keep(count)) as position:
            pile[free + position] = scratch[position]
