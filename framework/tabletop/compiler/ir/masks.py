"""Turns a test of one card into the set of all cards that pass, so that no loop is needed."""

from __future__ import annotations

from tabletop import limits
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir

_LONGEST_TABLE = 300
_LARGEST_MASK = 400
_MOST_CASES = 6


class _NeedsLoop(Exception):
    pass


def passing(test: ir.Expr, card: ir.Local, cards: int) -> ir.Expr | None:
    """The set, among card numbers below `cards`, or None if only a loop can find it."""
    test = _with_exact_sums(test)
    if fold.can_fault(test):
        return None
    try:
        return _Masker(card, cards).mask(test)
    except _NeedsLoop:
        return None


def _with_exact_sums(test: ir.Expr) -> ir.Expr:
    """A set is found without working out each card's sum, so there is none to overflow."""

    def exact(part: ir.Expr) -> ir.Expr | None:
        match part:
            case ir.Binary("mul"):
                return part  # its operands must keep to 32 bits
            case ir.Checked(
                ir.Binary("add" | "sub"), limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER
            ):
                return fold.rewrite(part.value, exact)
        return None

    return fold.rewrite(test, exact)


def passing_by_cases(test: ir.Expr, card: ir.Local, cards: int) -> ir.Expr | None:
    """As `passing`, but the card may also pick a cell, as in `count(row[card.suit])`.

    Then it joins a set for each cell, which pays only in machine code.
    """
    if found := passing(test, card, cards):
        return found
    cells = ir.Load | ir.Contents | ir.Size | ir.CardAt
    indexes = (walk.operands(e)[0] for e in walk.subexpressions(test) if isinstance(e, cells))
    index = next((i for i in indexes if isinstance(i, ir.Lookup) and i.index == card), None)
    if index is None or len(values := sorted(set(index.table[:cards]))) > _MOST_CASES:
        return None

    def given(value: int) -> ir.Expr:
        return fold.rewrite(test, lambda part: ir.Const(value) if part == index else None)

    result: ir.Expr = fold.EMPTY
    for value in values:
        if (found := passing(given(value), card, cards)) is None:
            return None
        holders = fold.mask_of(tuple(int(entry == value) for entry in index.table[:cards]))
        these = fold.binary("intersect", found, ir.Const(holders, wide=True))
        result = fold.binary("union", result, these)
    return result


def total(worth: ir.Expr, card: ir.Local, cards: ir.Expr) -> ir.Expr | None:
    """The sum of a table's entries over a set, as a few counts. It reads `cards` several times."""
    if isinstance(worth, ir.Const):
        return fold.binary("mul", fold.unary("count", cards), worth)
    if not isinstance(worth, ir.Lookup) or worth.index != card:
        return None
    table = worth.table[:-1]
    groups = {value: tuple(int(n == value) for n in table) for value in sorted(set(table) - {0})}
    planes = max(table).bit_length()
    if min(table) >= 0 and planes < len(groups):
        groups = {1 << bit: tuple(n >> bit & 1 for n in table) for bit in range(planes)}
    if len(groups) > 8:
        return None
    result: ir.Expr = fold.ZERO
    for value, members in groups.items():
        these = fold.binary("intersect", cards, ir.Const(fold.mask_of(members), wide=True))
        term = fold.binary("mul", fold.unary("count", these), ir.Const(value))
        result = fold.binary("add", result, term)
    return result


class _Masker:
    def __init__(self, card: ir.Local, cards: int) -> None:
        self.card = card
        self.cards = cards
        self.all = ir.Const((1 << cards) - 1, wide=True)
        self.budget = _LARGEST_MASK

    def varies(self, expr: ir.Expr) -> bool:
        return self.card in walk.subexpressions(expr)

    def mask(self, test: ir.Expr) -> ir.Expr:
        self.budget -= 1
        if self.budget < 0:
            raise _NeedsLoop
        if not self.varies(test):
            return fold.select(test, self.all, fold.EMPTY)
        match test:
            case ir.Lookup(table, self.card):
                return ir.Const(fold.mask_of(table[: self.cards]), wide=True)
            case ir.Unary("not", inner):
                return fold.binary("minus", self.all, self.mask(inner))
            case ir.Binary("and", left, right):
                return self.choose(left, right, fold.FALSE)
            case ir.Binary("or", left, right):
                return self.choose(left, fold.TRUE, right)
            case ir.Select(condition, then, otherwise):
                return self.choose(condition, then, otherwise)
            case ir.Binary(name, left, right) if name in fold.COMPARISONS:
                return self.compare(name, left, right)
            case ir.Unary("any", ir.Binary("intersect", left, right)):
                only = ir.Unary("only", self.card)
                other = left if right == only else right
                if only in (left, right) and not self.varies(other):
                    return other
        raise _NeedsLoop

    def choose(self, test: ir.Expr, then: ir.Expr, otherwise: ir.Expr) -> ir.Expr:
        if not self.varies(test):
            return fold.select(test, self.mask(then), self.mask(otherwise))
        passes = self.mask(test)
        if then == fold.TRUE:
            return fold.binary("union", passes, self.mask(otherwise))
        first = fold.binary("intersect", passes, self.mask(then))
        if otherwise == fold.FALSE:
            return first
        return fold.binary("union", first, fold.binary("minus", self.mask(otherwise), passes))

    def compare(self, name: ir.BinaryOperator, left: ir.Expr, right: ir.Expr) -> ir.Expr:
        swapped = not self.varies(left)
        varying, fixed = (right, left) if swapped else (left, right)

        def test(side: ir.Expr, other: ir.Expr) -> ir.Expr:
            return fold.binary(name, other, side) if swapped else fold.binary(name, side, other)

        if self.varies(fixed):
            raise _NeedsLoop
        match varying:
            case ir.Select(condition, then, otherwise):
                return self.choose(condition, test(then, fixed), test(otherwise, fixed))
            case ir.Binary("add", part, offset) if not self.varies(offset):
                return self.mask(test(part, fold.binary("sub", fixed, offset)))
            case ir.Binary("add", offset, part) if not self.varies(offset):
                return self.mask(test(part, fold.binary("sub", fixed, offset)))
            case ir.Lookup(table, self.card):
                return self.by_value(name, table[: self.cards], fixed, swapped)
            case self.card if name in ("eq", "ne"):
                only = fold.unary("only", fixed)
                return only if name == "eq" else fold.binary("minus", self.all, only)
        raise _NeedsLoop

    def by_value(self, name: str, table: tuple[int, ...], fixed: ir.Expr, swapped: bool) -> ir.Expr:
        """Looks the set up by the value that each card's entry is compared with."""
        least, most = fold.bounds(fixed)
        if least >= -1 and most < _LONGEST_TABLE // 4:
            values, index = [*range(most + 1), -1], fixed
        else:
            low, high = min(table) - 1, max(table) + 1
            if high - low > _LONGEST_TABLE:
                raise _NeedsLoop
            clamped = fold.binary("min", fold.binary("max", fixed, ir.Const(low)), ir.Const(high))
            values, index = [*range(low, high + 1), low], fold.binary("sub", clamped, ir.Const(low))
        holders: dict[int, int] = {}
        for card, entry in enumerate(table):
            holders[entry] = holders.get(entry, 0) | 1 << card
        holds = fold.COMPARISONS[name]
        sets = [
            sum(
                cards
                for entry, cards in holders.items()
                if (holds(value, entry) if swapped else holds(entry, value))
            )
            for value in values
        ]
        return fold.lookup(sets, index, wide=True)
