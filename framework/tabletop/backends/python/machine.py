"""One build of a program: its generated functions, and the ways to start, stop and inspect it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from tabletop import chance
from tabletop.backends.python import cells as slots
from tabletop.backends.python import runtime
from tabletop.backends.python.cells import CellLayout, Cells
from tabletop.backends.python.expressions import Expressions
from tabletop.backends.python.flow import Flow, locals_of
from tabletop.backends.python.functions import Functions
from tabletop.backends.python.move_tables import MoveTable
from tabletop.backends.python.statements import Mode
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk
from tabletop.compiler.ir.program import OVER, Program, Snapshot
from tabletop.diagnostics import Diagnostic

Generated = Callable[..., Any]


class Machine:
    """Whatever runs the rules raises `RulesError` at a fault, and leaves the cells half changed."""

    def __init__(
        self, program: Program, build: Mode, table_of: Callable[[ir.Alternative], MoveTable]
    ) -> None:
        self.program = program
        self._build = build
        self._table_of = table_of
        flow = Flow(program.body, is_game=True, explains=build == "recording")
        self.layout = CellLayout(program, flow.kept_locals())
        expressions = Expressions(program, self.layout, self.layout.locals)
        functions = Functions(program, flow, expressions, build, table_of)
        takes = {key: functions.entry(segment) for key, segment in flow.takes.items()}
        start = functions.entry(flow.start)
        offers = {site: functions.entry(segment) for site, segment in flow.offers.items()}
        explains = {key: functions.entry(segment) for key, segment in flow.explains.items()}
        self.source = functions.source()

        made = self._load(self.source, expressions, program.faults)
        self._start = made[start]
        self._offers = {site: made[name] for site, name in offers.items()}
        self._explains = {key: made[name] for key, name in explains.items()}
        by_site: dict[int, dict[str, Generated]] = {}
        for (site, verb), name in takes.items():
            by_site.setdefault(site, {})[verb] = made[name]
        # Each takes the cells and a legal move, and returns what to `finish`.
        self.takes = {site: _by_verb(verbs) for site, verbs in by_site.items()}
        self._readers: dict[int, tuple[ir.Expr, list[int], Generated]] = {}
        self._fresh = self._fresh_cells()

    def new(self, seed: int) -> Cells:
        """A game before its rules have run."""
        cells = self._fresh.copy()
        cells[slots.HAND_KEY] = cells[slots.STREAM] = chance.first_key(seed)
        return cells

    def start(self, cells: Cells) -> None:
        finish(cells, self._start(cells))

    def apply(self, cells: Cells, move: str) -> None:
        finish(cells, self.takes[cells[slots.SITE]](cells, move))

    def offer(self, cells: Cells) -> None:
        """Works out the legal moves of a stopped game afresh."""
        if cells[slots.SITE] != OVER:
            finish(cells, self._offers[cells[slots.SITE]](cells))

    def explain(self, cells: Cells, verb: str, move: str) -> runtime.Refusal | None:
        """Why a move is illegal. Only the recording build knows."""
        scratch = cells.copy()
        try:
            finish(scratch, self._explains[cells[slots.SITE], verb](scratch, move))
        except runtime.Refusal as refusal:
            return refusal
        return None

    def snapshot(self, cells: Cells) -> Snapshot:
        site, layout = cells[slots.SITE], self.layout
        return Snapshot(
            site,
            int(cells[slots.TO_MOVE]),
            cells[slots.MOVES],
            cells[slots.HAND_KEY],
            cells[slots.STREAM],
            tuple(map(int, cells[slots.VARIABLES : layout.sets])),
            tuple([layout.cards(cells, cell) for cell in range(layout.zone_count)]),
            tuple([int(cells[layout.locals[one.number]]) for one in live(self.program, site)]),
        )

    def restore(self, snapshot: Snapshot) -> Cells:
        cells, layout = self._fresh.copy(), self.layout
        cells[slots.SITE], cells[slots.TO_MOVE] = snapshot.site, snapshot.to_move
        cells[slots.MOVES] = snapshot.moves
        cells[slots.HAND_KEY], cells[slots.STREAM] = snapshot.hand_key, snapshot.stream
        cells[slots.VARIABLES : layout.sets] = snapshot.variables
        cells[layout.sets : layout.first_local] = layout.zone_cells(snapshot.zones)
        for local, value in zip(live(self.program, snapshot.site), snapshot.locals, strict=True):
            cells[layout.locals[local.number]] = value
        self.offer(cells)
        return cells

    def evaluate(
        self,
        expr: ir.Expr,
        cells: Cells,
        given: Mapping[int, int],
        faults: tuple[Diagnostic, ...] | None = None,
    ) -> int:
        """An expression's value. Its locals are those `given`, or else the stopped game's."""
        if isinstance(expr, ir.Const):
            return expr.value
        if faults is not None:
            numbers, reader = self._reader(expr, faults)
        else:  # it is the program's own, so it will be asked for again
            if id(expr) not in self._readers:
                self._readers[id(expr)] = expr, *self._reader(expr, self.program.faults)
            _, numbers, reader = self._readers[id(expr)]
        values = [given[n] if n in given else cells[self.layout.locals[n]] for n in numbers]
        return int(reader(cells, *values))

    def run(self, body: ir.Body, cells: Cells, faults: tuple[Diagnostic, ...]) -> dict[int, int]:
        """Runs statements from outside the program, which ask nothing and have their own locals.

        Gives each local's last value, by number. The legal moves are left as they were.
        """
        flow = Flow(body, is_game=False)
        own = {number: index for index, number in enumerate(locals_of(body), len(cells))}
        expressions = Expressions(self.program, self.layout, own)
        functions = Functions(self.program, flow, expressions, self._build, self._table_of)
        name = functions.entry(flow.start)
        first = self._load(functions.source(), expressions, faults)[name]
        length = len(cells)
        cells += [0] * len(own)
        try:
            finish(cells, first(cells))
            return {number: int(cells[index]) for number, index in own.items()}
        finally:
            del cells[length:]

    def _reader(self, expr: ir.Expr, faults: tuple[Diagnostic, ...]) -> tuple[list[int], Generated]:
        numbers = sorted(local.number for local in walk.locals_in(expr))
        expressions = Expressions(self.program, self.layout, {})
        lines = [f"def read(s{''.join(f', l{n:d}' for n in numbers)}):"]
        lines += [f" return {expressions.value(expr)}", *expressions.helpers()]
        return numbers, self._load("\n".join(lines), expressions, faults)["read"]

    def _load(
        self, source: str, expressions: Expressions, faults: tuple[Diagnostic, ...]
    ) -> dict[str, Any]:
        names = runtime.names(self.program, faults) | expressions.constants
        exec(compile(source, "<rules>", "exec"), names)
        return names

    def _fresh_cells(self) -> Cells:
        layout = self.layout
        cells: Cells = [0] * (layout.first_local + len(layout.locals))
        cells[slots.LEGAL], cells[slots.LISTENER] = [], None
        for variable in self.program.variables:
            first = slots.VARIABLES + variable.base
            cells[first : first + variable.size] = [variable.initial] * variable.size
        cells[layout.sets : layout.first_local] = layout.gathered
        return cells


def finish(cells: Cells, following: Generated | None) -> None:
    while following:
        following = following(cells)


def live(program: Program, site: int) -> tuple[ir.Local, ...]:
    return () if site == OVER else program.choices[site].live


def _by_verb(takes: Mapping[str, Generated]) -> Generated:
    if len(takes) == 1:
        return next(iter(takes.values()))
    return lambda cells, move: takes[move._verb](cells, move)
