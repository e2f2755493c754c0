"""Gives several restrictions in a row that share one condition a single branch.

The checker folds a restriction's condition into its set of cards, which is best for one. Several
cost more that way, on every move, than a branch that skips them all.
"""

from __future__ import annotations

from itertools import groupby

from tabletop.compiler.ir import calls, fold, walk
from tabletop.compiler.ir import nodes as ir

_LEAST_STATEMENTS = 4  # each `if able` takes two


def regrouped(body: ir.Body, cards: int) -> ir.Body:
    everything = ir.Const((1 << cards) - 1, wide=True)
    return calls.rewritten(body, lambda code, _: _regrouped(code, everything))


def _regrouped(body: ir.Body, everything: ir.Const) -> ir.Body:
    body = tuple(walk.with_bodies(s, lambda inner: _regrouped(inner, everything)) for s in body)
    conditions: list[ir.Expr | None] = []
    for statement in body:
        match statement:
            case ir.Assign(_, ir.Binary("intersect", _, ir.Select(test, then, otherwise))) if (
                everything in (then, otherwise) and not fold.can_fault(test)
            ):
                conditions.append(test)
            case ir.Assign(_, ir.Select(ir.Unary("any", ir.Local()))) if conditions:
                conditions.append(conditions[-1])
            case _:
                conditions.append(None)
    written: list[ir.Statement] = []
    for test, pairs in groupby(zip(conditions, body, strict=True), key=lambda pair: pair[0]):
        run = tuple(statement for _, statement in pairs)
        assigned = {s.local for s in run if isinstance(s, ir.Assign)}
        if test is None or len(run) < _LEAST_STATEMENTS or assigned & walk.locals_in(test):
            written += run
        else:
            sides = (_given(run, test, truth, everything) for truth in (fold.TRUE, fold.FALSE))
            written.append(ir.If(test, *sides))
    return tuple(written)


def _given(run: ir.Body, test: ir.Expr, truth: ir.Const, everything: ir.Const) -> ir.Body:
    def settled(expr: ir.Expr) -> ir.Expr:
        match fold.rewrite(expr, lambda part: truth if part == test else None):
            case ir.Binary("intersect", cards, allowed) if allowed == everything:
                return cards
            case other:
                return other

    return tuple(walk.with_reads(statement, settled) for statement in run)
