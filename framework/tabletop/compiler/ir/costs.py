"""What it costs to work an expression out, and whether that is safe where the rules would not."""

from __future__ import annotations

from itertools import count
from typing import assert_never

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NONE, NUMBER

Range = tuple[int, int]

_CHEAP_SIZE = 40  # nodes; a mispredicted branch costs about as much


def bounds(expr: ir.Expr, cards: int, known: dict[ir.Expr, Range] | None = None) -> Range:
    """`fold.bounds`, made tighter by the size of the deck and by the `known` ranges of parts."""
    numbers = count()

    def stand_in(part: ir.Expr) -> ir.Expr | None:
        found = (
            known.get(part) if known and isinstance(part, ir.Local | ir.Load | ir.Size) else None
        )
        match part:
            case _ if found:
                return ir.Local(next(numbers), NUMBER, *found)
            case ir.CardAt() | ir.Position() | ir.Unary("lowest"):
                return ir.Local(next(numbers), NUMBER, NONE, cards - 1)
            case ir.Size() | ir.Unary("count"):
                return ir.Local(next(numbers), NUMBER, 0, cards)
            case ir.Local() | ir.Load() | ir.Unary() | ir.Binary("nth" | "same"):
                return ir.Local(next(numbers), NUMBER, *fold.bounds(part))
        return None

    return fold.bounds(fold.rewrite(expr, stand_in))


def is_cheap(cards: int, *exprs: ir.Expr) -> bool:
    """Whether to work these out regardless, rather than branch round them."""
    parts = (part for expr in exprs for part in walk.subexpressions(expr))
    return all(n < _CHEAP_SIZE and _is_safe(part, cards) for n, part in enumerate(parts))


def is_harmless(expr: ir.Expr, cards: int) -> bool:
    """Whether, in any state, it has no loop, fault or index out of range."""
    return all(_is_safe(part, cards) for part in walk.subexpressions(expr))


def is_within(expr: ir.Expr, low: int, high: int, cards: int) -> bool:
    if fold.fits(expr, low, high):
        return True
    least, most = bounds(expr, cards)
    return low <= least and most <= high


def _is_safe(expr: ir.Expr, cards: int) -> bool:
    match expr:
        case ir.Checked() | ir.Position() | ir.Binary("nth"):
            return False
        case ir.Binary("div" | "mod", _, divisor):
            return isinstance(divisor, ir.Const) and divisor.value > 0
        case ir.Load(variable, index):
            return is_within(index, 0, variable.size - 1, cards)
        case ir.Contents(at) | ir.Size(at) | ir.CardAt(at):
            return is_within(at.index, 0, at.zone.size - 1, cards)
        case ir.Lookup(table, index):
            return is_within(index, NONE, len(table) - 1, cards)
        case ir.Const() | ir.Local() | ir.Unary() | ir.Binary() | ir.Select():
            return True
        case _:
            assert_never(expr)
