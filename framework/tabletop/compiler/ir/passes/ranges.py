"""What is known, at one point of a program, of its locals, variables and zones' sizes."""

from __future__ import annotations

import operator
from collections.abc import Container

from tabletop.compiler.ir import costs, fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.costs import Range
from tabletop.compiler.ir.types import CARD, Family

_OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "le", "le": "lt"}  # with the operands swapped
_MOST_FACTS = 160  # each branch copies them all, so without a bound the time is quadratic

Holder = Family | ir.Local


class Ranges:
    """A key of `known` is a local, or a `Load` or `Size` with a constant index.

    A set is known only exactly. A key may also be a `CardAt`, and then both ends of its range are
    the number of a local that holds the card.
    """

    def __init__(self, cards: int, known: dict[ir.Expr, Range] | None = None) -> None:
        self.cards = cards
        self.known = known or {}

    def trim(self) -> None:
        """If too much is known, drops the oldest facts, and those of locals first."""
        if len(self.known) > _MOST_FACTS:
            keys = sorted(self.known, key=lambda key: not isinstance(key, ir.Local))
            for key in keys[: -_MOST_FACTS * 3 // 4]:
                del self.known[key]

    def copy(self) -> Ranges:
        return Ranges(self.cards, self.known.copy())

    def either(self, other: Ranges) -> Ranges:
        """What holds whichever of the two points came before."""
        merged = {}
        for key, ours in self.known.items():
            if (theirs := other.known.get(key)) == ours:
                merged[key] = ours
            elif theirs and not fold.is_wide(key) and not isinstance(key, ir.CardAt):
                merged[key] = min(ours[0], theirs[0]), max(ours[1], theirs[1])
        return Ranges(self.cards, merged)

    def of(self, expr: ir.Expr) -> Range:
        if isinstance(expr, ir.Const):
            return expr.value, expr.value
        if isinstance(expr, ir.Local):
            return self.known.get(expr) or (expr.low, expr.high)
        return costs.bounds(expr, self.cards, self.known)

    def assign(self, key: ir.Expr, value: ir.Expr) -> None:
        if not _is_key(key):
            assert isinstance(key, ir.Load)
            self.forget([key.variable])
        elif isinstance(value, ir.Const) or not fold.is_wide(key):
            self.known[key] = self.of(value)
        else:
            self.known.pop(key, None)

    def resize(self, at: ir.At, change: int | None) -> None:
        """So many cards enter a zone, or leave it. With None, any number do."""
        key = ir.Size(at)
        if not _is_key(key):
            self.forget([at.zone])
        elif (size := self.known.pop(key, None)) and change is not None:
            self.known[key] = max(0, size[0] + change), max(0, size[1] + change)

    def disturb(self, zone: Family) -> None:
        """The cards of these piles may no longer lie where they did."""
        for key in list(self.known):
            if isinstance(key, ir.CardAt) and key.at.zone is zone:
                del self.known[key]

    def card_local(self, number: int) -> ir.Local:
        return ir.Local(number, CARD, 0, self.cards - 1)

    def forget(self, changed: Container[Holder]) -> None:
        for key in [key for key in self.known if _holder(key) in changed]:
            del self.known[key]

    def assume(self, test: ir.Expr, holds: bool) -> None:
        match test:
            case ir.Unary("not", inner):
                self.assume(inner, not holds)
            case ir.Binary("and" | "or" as name, left, right) if holds == (name == "and"):
                self.assume(left, holds)
                self.assume(right, holds)
            case ir.Binary(name, left, right) if name in _OPPOSITES:
                if holds:
                    self._relate(name, left, right)
                else:
                    self._relate(_OPPOSITES[name], right, left)
            case ir.Local() | ir.Load():
                self._narrow(test, holds, holds)

    def simplified(self, expr: ir.Expr, is_reached: bool = True) -> ir.Expr:
        """An equal expression. If it `is_reached` for certain, its checks add to what is known."""
        if isinstance(expr, ir.Const):
            return expr
        is_lazy = isinstance(expr, ir.Select) or (
            isinstance(expr, ir.Binary) and expr.operator in ("and", "or")
        )
        operands = walk.operands(expr)
        simpler = [
            self.simplified(operand, is_reached and not (is_lazy and number))
            for number, operand in enumerate(operands)
        ]
        if any(map(operator.is_not, operands, simpler)):
            whole, parts = expr, iter(simpler)
            expr = fold.rewrite(whole, lambda part: None if part is whole else next(parts))
        return self._folded(expr, is_reached)

    def _folded(self, expr: ir.Expr, is_reached: bool) -> ir.Expr:
        match expr:
            case ir.Local() | ir.Load() | ir.Size() if _is_key(expr):
                if (found := self.known.get(expr)) and found[0] == found[1]:
                    return ir.Const(found[0], fold.is_wide(expr))
            case ir.Contents(at) if self.known.get(ir.Size(at)) == (0, 0):
                return fold.EMPTY
            case ir.CardAt(ir.At(_, ir.Const()), ir.Const()) if expr in self.known:
                return self.card_local(self.known[expr][0])
            case ir.Binary("intersect", left, ir.Const(cards)) if cards == (1 << self.cards) - 1:
                return left
            case ir.CardAt(at, ir.Const(position)) if size := self.known.get(ir.Size(at)):
                if not 0 <= position < size[1]:
                    return fold.NOTHING
            case ir.Checked(value, low, high):
                least, most = self.of(value)
                if low <= least and most <= high:
                    return value
                if is_reached:
                    self._narrow(value, low, high)
            case ir.Binary(name, left, right) if name in _OPPOSITES and not fold.can_fault(expr):
                (a, b), (c, d) = self.of(left), self.of(right)
                if name in ("eq", "ne") and (b < c or d < a):
                    return ir.Const(int(name == "ne"))
                holds = fold.COMPARISONS[name]
                if name in ("lt", "le") and holds(b, c) == holds(a, d):
                    return ir.Const(int(holds(b, c)))
        return expr

    def _relate(self, name: str, left: ir.Expr, right: ir.Expr) -> None:
        if not _is_key(left) and not _is_key(right):
            return
        (a, b), (c, d) = self.of(left), self.of(right)
        if name == "eq":
            self._narrow(left, c, d)
            self._narrow(right, a, b)
        elif name == "ne":
            self._narrow(left, a + (a == c == d), b - (b == c == d))
            self._narrow(right, c + (c == a == b), d - (d == a == b))
        else:
            self._narrow(left, a, d - (name == "lt"))
            self._narrow(right, a + (name == "lt"), d)

    def _narrow(self, key: ir.Expr, low: int, high: int) -> None:
        if _is_key(key):
            least, most = self.of(key)
            if max(least, low) <= min(most, high):  # or else this point is never reached
                self.known[key] = int(max(least, low)), int(min(most, high))


def _holder(key: ir.Expr) -> Holder:
    if isinstance(key, ir.Size | ir.CardAt):
        return key.at.zone
    assert isinstance(key, ir.Load | ir.Local)
    return key.variable if isinstance(key, ir.Load) else key


def _is_key(expr: ir.Expr) -> bool:
    match expr:
        case ir.Local() | ir.Load(_, ir.Const()) | ir.Size(ir.At(_, ir.Const())):
            return True
    return False
