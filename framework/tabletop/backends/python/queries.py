"""Runs code that only reads a table and announces, with no game in progress."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NoReturn

from tabletop.backends.machine import Codes
from tabletop.backends.python import runtime
from tabletop.backends.python.cells import LISTENER, VARIABLES, CellLayout, Cells
from tabletop.backends.python.expressions import Expressions
from tabletop.backends.python.flow import Flow
from tabletop.backends.python.functions import Functions
from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.diagnostics import Diagnostic

Heard = list[tuple[ir.Sentence, Codes]]


class QueryLayout(CellLayout):
    def __init__(self, program: Program) -> None:
        super().__init__(program, {})
        self.program = program

    def table(
        self, variables: Sequence[int], sets: Sequence[int], zones: Sequence[tuple[int, ...]]
    ) -> Cells:
        """The cells that a query runs on, given each zone both as a set and in its order."""
        return [*[0] * VARIABLES, *variables, *sets, *[zones[cell] for cell in self.orders]]


class Query:
    """It keeps nothing of a run, so threads may share it."""

    def __init__(
        self,
        layout: QueryLayout,
        body: ir.Body,
        inputs: Sequence[ir.Local],
        faults: tuple[Diagnostic, ...],
    ) -> None:
        flow = Flow(body, is_game=False)
        kept = flow.kept_locals(also=[local.number for local in inputs])
        cells = {number: layout.size + place for number, place in kept.items()}
        expressions = Expressions(layout.program, layout, cells)
        functions = Functions(layout.program, flow, expressions, "recording", _no_moves)
        name, source = functions.entry(flow.start), functions.source()
        names: dict[str, Any] = runtime.names(layout.program, faults) | expressions.constants
        exec(compile(source, "<rules>", "exec"), names)
        self._first = names[name]
        self._locals = [0] * (max(kept.values(), default=0) + 1)
        self._inputs = [cells[local.number] for local in inputs]
        # All that it can read of a table. With the same inputs, equal keys give equal answers.
        self.key: Callable[[Cells], Hashable] = itemgetter(0, *set(_cells_read(body, layout)))

    def run(self, table: Cells, values: Sequence[int]) -> Heard:
        """Raises `RulesError` at a fault."""
        cells, listener = table + self._locals, _Listener()
        cells[LISTENER] = listener
        for cell, value in zip(self._inputs, values, strict=True):
            cells[cell] = value
        following = self._first
        while following:
            following = following(cells)
        return listener.heard


class _Listener:
    def __init__(self) -> None:
        self.heard: Heard = []

    def announce(self, sentence: ir.Sentence, codes: Codes) -> None:
        self.heard.append((sentence, codes))


def _no_moves(alternative: ir.Alternative) -> NoReturn:
    raise AssertionError("a query cannot ask")


def _cells_read(body: ir.Body, layout: CellLayout) -> Iterator[int]:
    exprs = (expr for statement in calls.statements(body) for expr in walk.reads(statement))
    stretches = set()
    for part in (part for expr in exprs for part in walk.subexpressions(expr)):
        if isinstance(part, ir.Load):
            stretches.add((VARIABLES + part.variable.base, part.variable.size))
        elif isinstance(part, ir.Contents | ir.Size | ir.CardAt | ir.Position):
            zone = part.at.zone
            stretches.add(
                (layout.order_of(zone) if zone.ordered else layout.set_of(zone), zone.size)
            )
    for first, size in stretches:
        yield from range(first, first + size)
