"""Replaces a long expression of a few small values, such as a card and a suit, with one table."""

from __future__ import annotations

from math import prod

from tabletop.compiler.ir import calls, costs, fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NUMBER

_LEAST_SIZE = 12  # different nodes
_LARGEST_SIZE = 400
_LARGEST_TABLE = 4096  # bytes, roughly: it must stay in the processor's nearest cache
_MOST_WORK = 500_000  # entries times nodes


def tabulated(body: ir.Body, cards: int) -> ir.Body:
    tabulator = _Tabulator(cards)
    return calls.rewritten(body, lambda code, _: tabulator.body(code))


class _Tabulator:
    def __init__(self, cards: int) -> None:
        self._cards = cards
        self._work = 0
        self._made: dict[ir.Expr, ir.Expr | None] = {}

    def body(self, body: ir.Body) -> ir.Body:
        return tuple(walk.with_bodies(walk.with_reads(s, self._expr), self.body) for s in body)

    def _expr(self, expr: ir.Expr) -> ir.Expr:
        return fold.rewrite(expr, self._part)

    def _part(self, expr: ir.Expr) -> ir.Expr | None:
        if not walk.is_larger(expr, _LEAST_SIZE):
            return expr
        # Checks are equal whatever their faults, so what has one must not be remembered.
        if walk.is_larger(expr, _LARGEST_SIZE) or fold.can_fault(expr):
            return None
        if expr not in self._made:
            self._made[expr] = self._table(expr)
        return self._made[expr]

    def _table(self, expr: ir.Expr) -> ir.Expr | None:
        inputs: dict[ir.Expr, range] = {}
        steps: set[ir.Expr] = set()
        if not self._survey(expr, inputs, steps) or len(steps) < _LEAST_SIZE:
            return None
        entries = prod(values.stop - values.start for values in inputs.values())
        is_large = entries * (8 if fold.is_wide(expr) else 1) > _LARGEST_TABLE
        if is_large or self._work + entries * len(steps) > _MOST_WORK:
            return None
        self._work += entries * len(steps)

        # Each input becomes a column over one row number, and folding does the rest.
        row = ir.Local(0, NUMBER, 0, entries - 1)
        columns: dict[ir.Expr, ir.Expr] = {}
        index: ir.Expr = fold.ZERO
        stride, first = 1, 0
        for part, values in inputs.items():
            column = tuple(values[n // stride % len(values)] for n in range(entries))
            columns[part] = ir.Lookup(column, row)
            index = fold.binary("add", index, fold.binary("mul", part, ir.Const(stride)))
            first += values.start * stride
            stride *= len(values)

        def worked_out(part: ir.Expr) -> ir.Expr:
            if part not in columns:
                columns[part] = fold.rewrite(part, lambda p: None if p is part else worked_out(p))
            return columns[part]

        match worked_out(expr):
            case ir.Lookup(table, found, wide) if found is row:
                return ir.Lookup(table, fold.binary("sub", index, ir.Const(first)), wide)
            case ir.Const() as constant:
                return constant
        return None

    def _survey(self, expr: ir.Expr, inputs: dict[ir.Expr, range], steps: set[ir.Expr]) -> bool:
        """Whether it depends only on numbers that are always safe to read."""
        if isinstance(expr, ir.Const) or expr in steps or expr in inputs:
            return True
        if isinstance(expr, ir.Lookup | ir.Unary | ir.Binary | ir.Select):
            steps.add(expr)
            return all(self._survey(operand, inputs, steps) for operand in walk.operands(expr))
        if fold.is_wide(expr) or not costs.is_harmless(expr, self._cards):
            return False
        low, high = costs.bounds(expr, self._cards)
        inputs[expr] = range(low, high + 1)
        return True
