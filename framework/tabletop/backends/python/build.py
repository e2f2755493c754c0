"""One program's generated functions, in one mode. All its machines share them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cache
from types import FunctionType
from typing import Any

from tabletop.backends.machine import Mode, MoveMakers
from tabletop.backends.python import cells as slots
from tabletop.backends.python import runtime
from tabletop.backends.python.cells import CellLayout, Cells
from tabletop.backends.python.expressions import Expressions
from tabletop.backends.python.flow import NO_SLOT, Flow, locals_of
from tabletop.backends.python.functions import Functions
from tabletop.backends.python.move_tables import MoveTable
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk
from tabletop.compiler.ir.program import OVER, Program
from tabletop.diagnostics import Diagnostic

Generated = Callable[..., Any]

_COMPILED_AT_ONCE = 300_000  # characters of source


class Build:
    """Each function takes the cells, and returns the function to call next, if there is one."""

    def __init__(self, program: Program, mode: Mode, makers: MoveMakers[str]) -> None:
        self.program = program
        self._mode = mode
        table = cache(MoveTable)
        self._table_of = lambda alternative: table(makers(alternative))
        flow = Flow(program.body, is_game=True, explains=mode == "recording")
        self.layout = CellLayout(program, flow.kept_locals())
        expressions = Expressions(program, self.layout, self.layout.locals)
        functions = Functions(program, flow, expressions, mode, self._table_of)
        takes = {key: functions.entry(segment) for key, segment in flow.takes.items()}
        start = functions.entry(flow.start)
        offers = {site: functions.entry(segment) for site, segment in flow.offers.items()}
        explains = {key: functions.entry(segment) for key, segment in flow.explains.items()}
        backs = {site: functions.name(call.back) for site, call in flow.calls.items()}
        self.source = functions.source()

        made = self._load(self.source, expressions, program.faults)
        self.start: Generated = made[start]
        self.offers: dict[int, Generated] = {site: made[name] for site, name in offers.items()}
        # These two take a move as well.
        self.explains = {key: made[name] for key, name in explains.items()}
        by_site: dict[int, dict[str, Generated]] = {}
        for (site, verb), name in takes.items():
            by_site.setdefault(site, {})[verb] = made[name]
        self.takes = {site: _by_verb(verbs) for site, verbs in by_site.items()}
        # By a call's site, the cell of its function's return slot, and what it puts there.
        self.returns: dict[int, tuple[int, Generated]] = {
            site: (self.layout.locals[call.first.slot], made[backs[site]])
            for site, call in flow.calls.items()
        }
        self._slots = {OVER: NO_SLOT} | {site: first.slot for site, first in flow.offers.items()}
        self._callers = {made[backs[site]]: (site, c.back.slot) for site, c in flow.calls.items()}
        self.fresh = self._fresh_cells()
        self._readers: dict[int, tuple[ir.Expr, list[int], Generated]] = {}

    def calls(self, cells: Cells) -> tuple[int, ...]:
        """The sites of the calls in progress in a stopped game, outermost first."""
        sites: tuple[int, ...] = ()
        slot = self._slots[cells[slots.SITE]]
        while slot != NO_SLOT:
            site, slot = self._callers[cells[self.layout.locals[slot]]]
            sites = site, *sites
        return sites

    def reader(self, expr: ir.Expr) -> tuple[list[int], Generated]:
        """The numbers of an expression's locals, and its function of the cells and those."""
        if id(expr) not in self._readers:
            numbers = sorted(local.number for local in walk.locals_in(expr))
            expressions = Expressions(self.program, self.layout, {})
            lines = [f"def read(s{''.join(f', l{n:d}' for n in numbers)}):"]
            lines += [f" return {expressions.value(expr)}", *expressions.helpers()]
            made = self._load("\n".join(lines), expressions, self.program.faults)
            self._readers[id(expr)] = expr, numbers, made["read"]  # so that its id is not reused
        return self._readers[id(expr)][1:]

    def outside(
        self, body: ir.Body, faults: tuple[Diagnostic, ...]
    ) -> tuple[Generated, dict[int, int]]:
        """The first function of statements from outside the program, and the cells of its locals.

        They lie beyond the game's cells.
        """
        flow = Flow(body, is_game=False)
        kept = flow.kept_locals(also=locals_of(body))
        cells = {number: self.layout.size + place for number, place in kept.items()}
        expressions = Expressions(self.program, self.layout, cells)
        functions = Functions(self.program, flow, expressions, self._mode, self._table_of)
        name = functions.entry(flow.start)
        return self._load(functions.source(), expressions, faults)[name], cells

    def _load(
        self, source: str, expressions: Expressions, faults: tuple[Diagnostic, ...]
    ) -> dict[str, Any]:
        names = runtime.names(self.program, faults) | expressions.constants
        if len(source) <= _COMPILED_AT_ONCE:
            exec(compile(source, "<rules>", "exec"), names)
        else:
            for definition in re.split(r"\n(?=def )", source):
                _define(definition, names)
        return names

    def _fresh_cells(self) -> Cells:
        layout = self.layout
        cells: Cells = [0] * layout.size
        cells[slots.LEGAL], cells[slots.LISTENER] = [], None
        for variable in self.program.variables:
            first = slots.VARIABLES + variable.base
            cells[first : first + variable.size] = [variable.initial] * variable.size
        cells[layout.sets : layout.first_local] = layout.gathered
        return cells


def _define(definition: str, names: dict[str, Any]) -> None:
    """Adds a function that is compiled when it is first called. Most of a large game seldom is."""
    name = definition[len("def ") : definition.index("(")]
    function = names[name] = FunctionType(_first_call.__code__, names, name)

    def compiled() -> Generated:
        made: dict[str, FunctionType] = {}
        exec(compile(definition, "<rules>", "exec"), names, made)
        function.__code__ = made[name].__code__  # so that whatever holds it pays nothing more
        return function

    function.__kwdefaults__ = {"compiled": compiled}


def _first_call(*arguments: object, compiled: Callable[[], Generated]) -> object:
    return compiled()(*arguments)


def _by_verb(takes: Mapping[str, Generated]) -> Generated:
    if len(takes) == 1:
        return next(iter(takes.values()))
    return lambda cells, move: takes[move._verb](cells, move)
