"""WebAssembly that keeps one card from a side's deals, and counts the cards that it is dealt."""

from __future__ import annotations

from tabletop.backends.wasm import chance, sets
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.sets import Sets, Words
from tabletop.backends.wasm.storage import Cell, Storage
from tabletop.backends.wasm.wat import Function, Value, load, select
from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Zone

_TRIES = 16  # to find a rival who holds a card


class DealHooks:
    """A random card takes the place of the withheld one: from the pile, or else from a rival."""

    def __init__(self, layout: MemoryLayout, tested: int) -> None:
        self._layout, self._tested = layout, tested
        self.withheld = layout.reserve(8)  # a card, or NONE
        self.stream = layout.reserve(8)
        self.size = 8 * len(layout.program.cards)
        self.dealt = layout.reserve(self.size)  # how often the tested side was dealt each card
        statements = calls.statements(layout.program.body)
        self._shuffled = {s.at.zone for s in statements if isinstance(s, ir.Shuffle)}
        self.functions: dict[tuple[Zone, Zone], Function] = {}

    def is_by_chance(self, source: Zone, target: Zone) -> bool:
        is_shared = source.per is None and source.ordered and source.seen_by != "all"
        return is_shared and source in self._shuffled and target.per is not None

    def before(
        self, code: Function, source: Cell, target: Cell, first: Value, count: Value
    ) -> None:
        """To be written before so many cards leave a pile, from this position up."""
        assert isinstance(source.family, Zone) and isinstance(target.family, Zone)
        key = source.family, target.family
        if key not in self.functions:
            self.functions[key] = self._function(*key)
        with code.when(self._is_tested(target)):
            code.call(self.functions[key].name, source.index, target.index, first, count)

    def _is_tested(self, cell: Cell) -> Value:
        family, teams = cell.family, self._layout.program.teams
        owners = [n if family.per == "player" else teams.index(n) for n in range(family.owners)]
        seat = load(self._layout.table(owners, 1), cell.index.op("div_u", family.width), size=1)
        return load(self._tested) >> seat & 1

    def _function(self, source: Zone, target: Zone) -> Function:
        code = Function(f"withhold{len(self.functions)}", ("source", "target", "first", "count"))
        storage = Storage(code, self._layout, ())
        first, count = code.local("first"), code.local("count")
        stock, stream = Cell(source, code.local("source")), code.temporary(load(self.stream))
        pile, others = storage.pile(stock), code.keep(sets.count(storage.read(stock)) - count)
        with code.count(count) as step:
            position = code.keep(first + step)
            card = code.keep(pile[position])
            code.store(self.dealt, card * 8, load(self.dealt, card * 8) + 1)
            with code.when(card.compare("eq", load(self.withheld))):
                with code.when(others):
                    drawn = chance.below(code, stream, others)
                    other = code.keep(drawn + select(drawn.compare("ge_s", first), count, 0))
                    pile[position] = pile[other]
                    pile[other] = card
                    code.otherwise()
                    pile[position] = self._exchange(code, stock, target, card, stream)
                code.store(self.stream, 0, stream)
        return code

    def _exchange(
        self, code: Function, stock: Cell, target: Zone, card: Value, stream: Value
    ) -> Value:
        """Gives the card that a rival had, and now has this one for. Without one, this card."""
        cards, given = Sets(code, self._layout), code.temporary(card)
        storage = Storage(code, self._layout, ())
        slot = code.local("target").op("rem_u", target.width)
        with code.block() as found, code.count(_TRIES):
            owner = chance.below(code, stream, target.owners)
            rival = Cell(target, code.keep(owner * target.width + slot))
            held = cards.keep(storage.read(rival))
            with code.when(self._is_tested(rival).is_zero() & sets.has_any(held)):
                size = code.keep(sets.count(held))
                place = chance.below(code, stream, size)
                if target.ordered:
                    code.set(given, storage.pile(rival)[place])
                    storage.pile(rival)[place] = card
                else:
                    code.set(given, cards.nth(held, place))
                both = cards.keep(sets.union(cards.only(card), cards.only(given)))
                for cell in (rival, stock):
                    storage.write(cell, _toggled(storage.read(cell), both))
                code.jump(found)
        return given


def _toggled(cards: Words, others: Words) -> Words:
    return [a ^ b for a, b in zip(cards, others, strict=True)]
