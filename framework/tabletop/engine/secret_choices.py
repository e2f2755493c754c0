"""What a program may do unseen, whichever way a secret choice goes."""

from __future__ import annotations

from tabletop.compiler.ir import calls, fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Variable


class SecretChoices:
    """Where the verb is secret, others must allow for all that any verb would have done."""

    def __init__(self, program: Program) -> None:
        # By site: the cells of piles whose order may change, and the variables that may be set,
        # each with its index if everyone knows that.
        self.reordered: list[list[int]] = []
        self.stored: list[list[tuple[Variable, ir.Expr | None]]] = []
        # By a variable's first cell, the least and the most that it may secretly hold.
        self.ranges: dict[int, tuple[int, int]] = {}
        for store in _secret_stores(program.body):
            self._widen(store.variable, *fold.bounds(store.value))
        for ask in program.choices:
            self._note(ask)

    def _note(self, ask: ir.Ask) -> None:
        hides_verb = ask.secret and len(ask.alternatives) > 1
        bodies = [alternative.body for alternative in ask.alternatives if hides_verb]
        piles = {
            move.source.zone
            for body in bodies
            for move in calls.statements(body)
            if isinstance(move, ir.MoveCard | ir.MoveCards | ir.Deal)
            and move.source.zone is move.target.zone
        }
        self.reordered.append(sorted(pile.base + n for pile in piles for n in range(pile.size)))
        stores = [store for body in bodies for store in _secret_stores(body)]
        self.stored.append([(store.variable, _open_index(store, ask)) for store in stores])
        for variable in {store.variable for store in stores}:
            always_set = ({s.variable for s in body if isinstance(s, ir.Store)} for body in bodies)
            if not all(variable in variables for variables in always_set):
                self._widen(variable, variable.low, variable.high)

    def _widen(self, variable: Variable, low: int, high: int) -> None:
        least, most = self.ranges.get(variable.base, (low, high))
        low, high = min(low, least), max(high, most)
        self.ranges[variable.base] = max(low, variable.low), min(high, variable.high)


def _secret_stores(body: ir.Body) -> list[ir.Store]:
    return [
        store for store in calls.statements(body) if isinstance(store, ir.Store) and store.secret
    ]


def _open_index(store: ir.Store, ask: ir.Ask) -> ir.Expr | None:
    def is_open(part: ir.Expr) -> bool:
        if isinstance(part, ir.Local):
            return part in ask.live
        if isinstance(part, ir.Load):
            return part.variable.seen_by == "all"
        return isinstance(part, ir.Const | ir.Lookup | ir.Unary | ir.Binary | ir.Select)

    return store.index if all(map(is_open, walk.subexpressions(store.index))) else None
