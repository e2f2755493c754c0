"""Thins a long run of amounts, such as every raise from 4 to 200, to a telling few."""

from __future__ import annotations

from tabletop import limits
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.offers import MoveList
from tabletop.backends.wasm.wat import Function, Value, load, select
from tabletop.compiler.ir import nodes as ir
from tabletop.search.choices import ends_in_amount

_SHORT_RUN = 8


class Amounts:
    """Of a run, it keeps the last move and those 0, 1, 3, 7, 15 and so on from the first."""

    def __init__(self, layout: MemoryLayout, moves: MoveList) -> None:
        self._layout, self._moves = layout, moves
        self.origins = layout.reserve(4 * limits.LEGAL_MOVES)  # each kept move's index among all

    def thin(self, code: Function, ask: ir.Ask, rows: Value) -> Value:
        """Shortens the list of moves, and gives its new length."""
        columns = [len(a.parameters) * ends_in_amount(a) for a in ask.alternatives]
        if not any(columns):
            return rows
        return code.call("thin", rows, self._layout.table(columns, 1), results=1)[0]

    def origin(self, row: Value, rows: Value, kept: Value) -> Value:
        return select(kept.compare("eq", rows), row, load(self.origins, row * 4, size=4))

    def function(self) -> Function:
        """`columns` is a table: for each alternative, the column of its amount, or 0."""
        code, moves = Function("thin", ("rows", "columns"), results=1), self._moves
        rows, first, kept = code.local("rows"), code.local("first"), code.local("kept")
        with code.loop() as next_run:
            column = code.keep(load(0, code.local("columns") + moves.cell(first, 0), size=1))
            length = code.keep(self._end_of_run(code, first, rows, column) - first)
            step = code.temporary(0)
            with code.block() as done, code.loop() as again:
                moves.copy_row(code, first + step, kept)
                code.store(self.origins, kept * 4, first + step, size=4)
                code.set(kept, kept + 1)
                code.jump(done, step.compare("eq", length - 1))
                code.set(step, select(length.compare("gt_s", _SHORT_RUN), step * 2, step) + 1)
                code.set(step, select(step.compare("lt_s", length), step, length - 1))
                code.jump(again)
            code.set(first, first + length)
            code.jump(next_run, first.compare("lt_s", rows))
        code.leave(kept)
        return code

    def _end_of_run(self, code: Function, first: Value, rows: Value, column: Value) -> Value:
        """Moves that agree up to the amount lie together, so halving finds where they end."""
        low, high = code.temporary(first + 1), code.temporary(select(column, rows, first + 1))
        with code.block() as found, code.loop() as again:
            code.jump(found, low.compare("ge_s", high))
            middle, differs = code.keep((low + high) >> 1), code.temporary(0)
            for cell in range(self._moves.cells - 1):
                is_other = self._moves.cell(middle, cell).compare(
                    "ne", self._moves.cell(first, cell)
                )
                code.set(differs, differs | is_other & column.compare("gt_s", cell))
            code.set(high, select(differs, middle, high))
            code.set(low, select(differs, low, middle + 1))
            code.jump(again)
        return low
