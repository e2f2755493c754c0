"""Reads and writes the cells of variables and zones, in memory or in locals."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.sets import Words
from tabletop.backends.wasm.wat import Function, Operand, Value, load, value
from tabletop.compiler.ir.nodes import Local
from tabletop.compiler.ir.types import Family, Zone


@dataclass(frozen=True, slots=True)
class Cell:
    family: Family
    index: Value


class Storage:
    """A `promoted` family is kept in locals. Every index into one must be a constant."""

    def __init__(self, code: Function, layout: MemoryLayout, promoted: Collection[Family]) -> None:
        self._code = code
        self._layout = layout
        self._promoted = promoted

    def local(self, *locals_: Local) -> Words:
        """The words of each in turn."""
        words = []
        for local in locals_:
            # It starts in range, because it may be read ahead of a test that guards it.
            first = 0 if local.type.kind == "cards" else max(local.low, min(0, local.high))
            for word in range(self._layout.width(local)):
                words.append(self._code.local(f"l{local.number}.{word}", first))
        return words

    def assign(self, locals_: Words, content: Words) -> None:
        for local, word in zip(locals_, self._settled(content), strict=True):
            self._code.set(local, word)

    def read(self, cell: Cell) -> Words:
        if cell.family in self._promoted:
            return self._locals_of(cell)
        return [load(*place) for place in self._places_of(cell)]

    def write(self, cell: Cell, content: Words) -> None:
        if cell.family in self._promoted:
            self.assign(self._locals_of(cell), content)
            return
        for place, word in zip(self._places_of(cell), self._settled(content), strict=True):
            self._code.store(*place, word)

    def fill(self, family: Family, content: Words) -> None:
        """Writes the same constant to every cell."""
        if family in self._promoted or family.size <= 16:
            for index in range(family.size):
                self.write(Cell(family, value(index)), content)
            return
        with self._code.count(family.size) as counter:
            self.write(Cell(family, counter), content)

    def load_promoted(self) -> None:
        for cell in self._promoted_cells():
            self.assign(self._locals_of(cell), [load(*place) for place in self._places_of(cell)])

    def save_promoted(self) -> None:
        for cell in self._promoted_cells():
            for place, word in zip(self._places_of(cell), self._locals_of(cell), strict=True):
                self._code.store(*place, word)

    def pile(self, cell: Cell) -> Pile:
        assert isinstance(cell.family, Zone)
        start = cell.index * self._layout.pile_size
        return Pile(self._code, self._layout.piles[cell.family], start, self._layout.card_size)

    def scratch(self) -> Pile:
        return Pile(self._code, self._layout.scratch, value(0), self._layout.card_size)

    def _settled(self, content: Words) -> Words:
        """Later words may read what the earlier ones overwrite."""
        return content if len(content) == 1 else [self._code.keep(word) for word in content]

    def _promoted_cells(self) -> list[Cell]:
        families = (family for family in self._layout.cells if family in self._promoted)
        return [Cell(family, value(index)) for family in families for index in range(family.size)]

    def _locals_of(self, cell: Cell) -> Words:
        assert cell.index.known is not None
        name = f"c{self._layout.cells[cell.family]}.{cell.index.known}"
        width = self._layout.width(cell.family)
        return [self._code.local(f"{name}.{word}") for word in range(width)]

    def _places_of(self, cell: Cell) -> list[tuple[int, Value]]:
        base, width = self._layout.cells[cell.family], self._layout.width(cell.family)
        index = cell.index if width == 1 else self._code.keep(cell.index)
        return [(base + 8 * word, index * (8 * width)) for word in range(width)]


@dataclass(frozen=True, slots=True)
class Pile:
    """An array of card numbers. Writing to an entry emits the store."""

    code: Function
    base: int
    start: Value
    card_size: int

    @property
    def address(self) -> Value:
        return self.start + self.base

    def above(self, position: Value) -> Pile:
        """The part from this position up."""
        return replace(self, start=self.code.keep(self.start + position * self.card_size))

    def __getitem__(self, position: Operand) -> Value:
        return load(*self._place(position), self.card_size)

    def __setitem__(self, position: Operand, card: Value) -> None:
        self.code.store(*self._place(position), card, self.card_size)

    def _place(self, position: Operand) -> tuple[int, Value]:
        offset = value(position) * self.card_size
        if offset.known is not None and offset.known >= 0:
            return self.base + offset.known, self.start
        return self.base, self.start + offset
