"""The `InspectableMachine` that runs generated Python."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Generic, Self

from tabletop import chance
from tabletop.backends.machine import Listener, Move, Refusal
from tabletop.backends.python.build import Build, Generated
from tabletop.backends.python.cells import (
    HAND_KEY,
    LEGAL,
    LISTENER,
    MOVES,
    SITE,
    STREAM,
    TO_MOVE,
    VARIABLES,
    Cells,
)
from tabletop.backends.python.flow import locals_of
from tabletop.backends.python.runtime import Refused
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import OVER, Snapshot
from tabletop.diagnostics import Diagnostic


class PythonMachine(Generic[Move]):
    # `legal` and `to_move` are copied out of the cells, since properties would slow every loop.
    __slots__ = ("_cells", "build", "legal", "to_move")

    def __init__(self, build: Build, cells: Cells) -> None:
        self.build = build
        self._cells = cells
        self.legal: list[Move] = cells[LEGAL]
        self.to_move: int = cells[TO_MOVE]

    @property
    def site(self) -> int:
        site: int = self._cells[SITE]
        return site

    @property
    def listener(self) -> Listener:
        listener: Listener = self._cells[LISTENER]
        return listener

    @listener.setter
    def listener(self, listener: Listener) -> None:
        self._cells[LISTENER] = listener

    def start(self, seed: int) -> None:
        cells = self._cleared()
        cells[HAND_KEY] = cells[STREAM] = chance.first_key(seed)
        self._finish(self.build.start)

    def load(self, snapshot: Snapshot) -> None:
        cells, layout = self._cleared(), self.build.layout
        cells[SITE], cells[TO_MOVE], cells[MOVES] = snapshot.site, snapshot.to_move, snapshot.moves
        cells[HAND_KEY], cells[STREAM] = snapshot.hand_key, snapshot.stream
        cells[VARIABLES : layout.sets] = snapshot.variables
        cells[layout.sets : layout.first_local] = layout.zone_cells(snapshot.zones)
        for site in snapshot.calls:
            cell, back = self.build.returns[site]
            cells[cell] = back
        for cell, value in zip(self._live_cells(snapshot.calls), snapshot.locals, strict=True):
            cells[cell] = value
        self.list_moves()

    def apply(self, move: Move) -> None:
        cells = self._cells
        following = self.build.takes[cells[SITE]](cells, move)
        while following:  # `_finish`, written out to save a call at each move
            following = following(cells)
        self.legal, self.to_move = cells[LEGAL], cells[TO_MOVE]

    def snapshot(self) -> Snapshot:
        cells, layout = self._cells, self.build.layout
        calls, locals_ = self.calls_and_locals()
        return Snapshot(
            cells[SITE],
            int(cells[TO_MOVE]),
            cells[MOVES],
            cells[HAND_KEY],
            cells[STREAM],
            tuple(map(int, self.variables())),
            tuple([layout.cards(cells, cell) for cell in range(layout.zone_count)]),
            locals_,
            calls,
        )

    def calls_and_locals(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        calls = self.build.calls(self._cells)
        return calls, tuple([int(self._cells[cell]) for cell in self._live_cells(calls)])

    def variables(self) -> list[int]:
        return self._cells[VARIABLES : self.build.layout.sets]

    def cards(self, cell: int) -> tuple[int, ...]:
        return self.build.layout.cards(self._cells, cell)

    def held(self, cell: int) -> int:
        cards: int = self._cells[self.build.layout.sets + cell]
        return cards

    def copy(self) -> Self:
        cells = self._cells.copy()
        cells[LISTENER] = None
        return type(self)(self.build, cells)

    def explain(self, verb: str, move: Move) -> Refusal | None:
        scratch = self.copy()
        try:
            scratch._finish(self.build.explains[self.site, verb](scratch._cells, move))
        except Refused as refused:
            return Refusal(*refused.args)
        return None

    def evaluate(self, expr: ir.Expr, given: Mapping[int, int]) -> int:
        if isinstance(expr, ir.Const):
            return expr.value
        numbers, reader = self.build.reader(expr)
        cells, kept = self._cells, self.build.layout.locals
        return int(reader(cells, *[given[n] if n in given else cells[kept[n]] for n in numbers]))

    def run(self, body: ir.Body, faults: tuple[Diagnostic, ...]) -> dict[int, int]:
        cells, length = self._cells, len(self._cells)
        first, own = self.build.outside(body, faults)
        cells += [0] * len(own)
        try:
            self._finish(first)
            return {number: int(cells[own[number]]) for number in locals_of(body)}
        finally:
            del cells[length:]

    def list_moves(self) -> None:
        self._finish(None if self.site == OVER else self.build.offers[self.site])

    def _finish(self, following: Generated | None) -> None:
        cells = self._cells
        while following:
            following = following(cells)
        self.legal, self.to_move = cells[LEGAL], cells[TO_MOVE]

    def _cleared(self) -> Cells:
        cells = self.build.fresh.copy()
        cells[LISTENER] = self._cells[LISTENER]
        self._cells = cells
        return cells

    def _live_cells(self, calls: tuple[int, ...]) -> list[int]:
        kept = self.build.layout.locals
        return [kept[local.number] for local in self.build.program.live(self._cells[SITE], calls)]
