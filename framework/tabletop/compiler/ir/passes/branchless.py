"""Turns short branches into selections. In a game of chance a processor cannot predict them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from tabletop.compiler.ir import calls, costs, fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import TRUTH

_LARGEST_SIZE = 60  # nodes that would run whichever way the test goes
_LONGEST_BLOCK = 24


def without_branches(body: ir.Body, cards: int) -> ir.Body:
    numbers = count(-1, -1)  # the front end's locals count upward

    def flattened(code: ir.Body, function: ir.Function | None) -> ir.Body:
        code = _without_exits(code)
        shared = _shared_locals(code).union(function.results if function else ())
        return _Flattener(cards, shared, numbers).body(code)

    return calls.rewritten(body, flattened)


def _without_exits(body: ir.Body) -> ir.Body:
    """In a block, `if test: ...; exit` takes the rest of the block as its other side."""
    written: list[ir.Statement] = []
    for statement in body:
        statement = walk.with_bodies(statement, _without_exits)
        if isinstance(statement, ir.Block) and len(statement.body) <= _LONGEST_BLOCK:
            leave = ir.Exit(statement.label)
            nested = _nested(statement.body, leave)
            if not calls.does(nested, ir.Ask) and not calls.leaves(nested, statement.label):
                written += nested
                continue
        written.append(statement)
    return tuple(written)


def _nested(body: ir.Body, leave: ir.Exit) -> ir.Body:
    for number, statement in enumerate(body):
        match statement:
            case ir.If(test, (*then, last), ()) if last == leave:
                return (
                    *body[:number],
                    ir.If(test, tuple(then), _nested(body[number + 1 :], leave)),
                )
            case ir.Exit() if statement == leave:
                return body[:number]
    return body


def _shared_locals(body: ir.Body) -> set[ir.Local]:
    """All but those which are assigned once, and read only in the rest of that body."""
    shared: set[ir.Local] = set()
    in_scope: set[ir.Local] = set()

    def visit(inner: ir.Body) -> None:
        own = []
        for statement in inner:
            for expr in walk.reads(statement):
                shared.update(walk.locals_in(expr) - in_scope)
            if isinstance(statement, ir.Ask | ir.Call):
                shared.update(set(statement.live) - in_scope)
            if isinstance(statement, ir.Assign) and statement.local not in in_scope:
                in_scope.add(statement.local)
                own.append(statement.local)
            else:
                shared.update(walk.assigned(statement))
            for deeper in walk.bodies(statement):
                visit(deeper)
        in_scope.difference_update(own)

    visit(body)
    return shared


class _Flattener:
    def __init__(self, cards: int, shared: set[ir.Local], numbers: Iterator[int]) -> None:
        self._cards = cards
        self._shared = shared
        self._numbers = numbers

    def body(self, body: ir.Body) -> ir.Body:
        written: list[ir.Statement] = []
        for statement in body:
            match written[-1:], statement:
                case _, ir.If(test, (), otherwise) if otherwise:
                    statement = ir.If(fold.negate(test), otherwise)
                case [ir.Assign(card, ir.Unary("lowest", ir.Local() as cards) as lowest)], _:
                    # A loop over cards: the next pass need not wait for this card's number.
                    def rest(taken: ir.Expr, cards: ir.Local = cards) -> ir.Assign:
                        return ir.Assign(cards, ir.Binary("minus", cards, ir.Unary("only", taken)))

                    statement = rest(lowest) if statement == rest(card) else statement
            if isinstance(statement, ir.If) and self._is_flat(statement):
                written += self._guarded((statement,), fold.TRUE)
            else:
                written.append(walk.with_bodies(statement, self.body))
        return tuple(written)

    def _is_flat(self, branch: ir.If) -> bool:
        """Parts of the test cost nothing more, since the compiler finds them again."""
        extra: set[ir.Expr] = set()
        paid: set[ir.Expr] | None = None
        for number, statement in enumerate(walk.statements(branch.then + branch.otherwise), 1):
            if not isinstance(statement, ir.Assign | ir.Store | ir.If):
                return False
            reads = walk.reads(statement)
            if isinstance(statement, ir.Store):
                reads.append(ir.Load(statement.variable, statement.index))
            if any(walk.is_larger(expr, 4 * _LARGEST_SIZE) for expr in (*reads, branch.test)):
                return False
            paid = paid or set(walk.subexpressions(branch.test))
            extra.update(part for expr in reads for part in walk.subexpressions(expr))
            if len(extra - paid) + 2 * number > _LARGEST_SIZE:
                return False
            if not all(costs.is_harmless(expr, self._cards) for expr in reads):
                return False
        return True

    def _guarded(self, body: ir.Body, guard: ir.Expr) -> list[ir.Statement]:
        written: list[ir.Statement] = []
        for statement in body:
            match statement:
                case ir.Assign(local, value) if self._is_private(local, value):
                    written.append(statement)
                case ir.Assign(local, value):
                    written.append(ir.Assign(local, ir.Select(guard, value, local)))
                case ir.Store(variable, index, value):
                    kept = ir.Select(guard, value, ir.Load(variable, index))
                    written.append(ir.Store(variable, index, kept))
                case ir.If(test, then, otherwise):
                    holds = ir.Local(next(self._numbers), TRUTH, 0, 1)
                    written.append(ir.Assign(holds, test))
                    written += self._guarded(then, fold.binary("and", guard, holds))
                    written += self._guarded(
                        otherwise, fold.binary("and", guard, fold.negate(holds))
                    )
                case _:
                    raise AssertionError(f"this cannot do without a branch: {statement}")
        return written

    def _is_private(self, local: ir.Local, value: ir.Expr) -> bool:
        """Whether it may be assigned even on the side not taken."""
        return local not in self._shared and (
            fold.is_wide(local) or costs.is_within(value, local.low, local.high, self._cards)
        )
