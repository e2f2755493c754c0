"""What some code may store and read, named so that a note before the code can speak of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tabletop.compiler.ir import fold, marks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Variable
from tabletop.compiler.secrecy.zone_reads import reads_in

_LARGEST_INDEX = 40
_MOST_NAMED = 64  # after so many cells, whole families are named

Known = dict[ir.Local, ir.Expr]


@dataclass
class Reach:
    """An index is None unless it is made of variables and of locals that the code does not set."""

    stores: dict[tuple[Variable, ir.Expr | None], None] = field(default_factory=dict)
    reads: dict[ir.Peek, None] = field(default_factory=dict)  # of hidden zones
    assigned: Counter[ir.Local] = field(default_factory=Counter)

    @property
    def stored(self) -> set[Variable]:
        return {variable for variable, _ in self.stores}

    def add_store(self, variable: Variable, index: ir.Expr | None, known: Known) -> None:
        is_full = len(self.stores) >= _MOST_NAMED
        self.stores[variable, None if is_full else self.at_start(index, known)] = None

    def add_read(self, read: ir.Peek, known: Known) -> None:
        index = None if len(self.reads) >= _MOST_NAMED else self.at_start(read.index, known)
        in_order = read.in_order or read.position is not None
        self.reads[ir.Peek(read.zone, index, read.cards, in_order=in_order)] = None

    def at_start(self, expr: ir.Expr | None, known: Known) -> ir.Expr | None:
        if expr is None or isinstance(expr, ir.Const):
            return expr
        expr = fold.substitute(expr, known)
        if isinstance(expr, ir.Local):
            return None if expr in self.assigned else expr
        if walk.is_larger(expr, _LARGEST_INDEX):
            return None
        for part in walk.subexpressions(expr):
            is_of_zone = isinstance(part, ir.Contents | ir.Size | ir.CardAt | ir.Position)
            if is_of_zone or (isinstance(part, ir.Local) and part in self.assigned):
                return None
        return expr


class Reaches:
    def __init__(self, all_cards: ir.Const) -> None:
        self._all_cards = all_cards
        self._functions: dict[ir.Function, Reach] = {}
        self._stored_by: dict[ir.Function, list[Variable]] = {}

    def changed_by(self, code: ir.Body) -> set[ir.Local | Variable]:
        """Quicker than a whole `Reach`, for what every loop needs."""
        changed: set[ir.Local | Variable] = set()
        for s in walk.statements(code):
            changed.update([s.variable] if isinstance(s, ir.Store) else walk.assigned(s))
            if isinstance(s, ir.Call):
                if s.function not in self._stored_by:
                    inside = self.changed_by(s.function.body)
                    self._stored_by[s.function] = [v for v in inside if isinstance(v, Variable)]
                changed.update(self._stored_by[s.function])
        return changed

    def of(
        self, code: ir.Body, values: Iterable[ir.Expr] = (), varying: Iterable[ir.Local] = ()
    ) -> Reach:
        """That of some code and the values after it, with `varying` counted as set by it."""
        reach = Reach()
        reach.assigned.update(varying)
        for statement in walk.statements(code):
            reach.assigned.update(walk.assigned(statement))
        known: Known = {}
        self._body(reach, code, known)
        self._values(reach, values, known)
        return reach

    def of_choosing(self, chosen: marks.Chosen) -> Reach:
        """That of listing every move of one verb."""
        parts = [(one.code, one.values) for one in chosen.domains]
        parts += [(one.code, (one.test,)) for one in chosen.restrictions]
        whole = Reach()
        for code, values in parts:
            whole.reads |= self.of(code, values, (one.local for one in chosen.domains)).reads
        return whole

    def _values(self, reach: Reach, values: Iterable[ir.Expr], known: Known) -> None:
        for value in values:
            for read in reads_in(value, self._all_cards, lambda set: isinstance(set, ir.Const)):
                reach.add_read(read, known)

    def _body(self, reach: Reach, body: ir.Body, known: Known) -> None:
        for s in body:
            self._values(reach, walk.reads(s), known)
            match s:
                case ir.Assign(local, value) if reach.assigned[local] == 1:
                    if fixed := reach.at_start(value, known):
                        known[local] = fixed
                case ir.Store(variable, index):
                    reach.add_store(variable, index, known)
                case ir.Call(function, arguments):
                    if function not in self._functions:
                        self._functions[function] = self.of(function.body)
                    given = (fold.substitute(argument, known) for argument in arguments)
                    passed = dict(zip(function.parameters, given, strict=True))
                    for variable, cell in self._functions[function].stores:
                        reach.add_store(variable, cell, passed)
                    for read in self._functions[function].reads:
                        reach.add_read(read, passed)
                case marks.Chosen():
                    for read in self.of_choosing(s).reads:
                        reach.add_read(read, known)
                case marks.Mark():
                    self._body(reach, s.body, known)
                case ir.Ask():
                    for alternative in s.alternatives:
                        self._body(reach, alternative.body, dict(known))
                case _:
                    for inner in walk.bodies(s):
                        self._body(reach, inner, dict(known))
