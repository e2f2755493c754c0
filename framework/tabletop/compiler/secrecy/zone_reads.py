"""Finds what an expression reads of the zones that not all see."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.visibility import is_hidden
from tabletop.compiler.secrecy.state import whole_zones


def reads_in(
    expr: ir.Expr, all_cards: ir.Const, is_known: Callable[[ir.Expr], bool]
) -> Iterator[ir.Peek]:
    """A set that `is_known` narrows a read. The operands are as written, and so may fault."""

    def narrowed(cards: ir.Expr, name: ir.BinaryOperator, other: ir.Expr) -> ir.Expr:
        is_usable = is_known(other) and not fold.can_fault(other)
        return fold.binary(name, cards, other) if is_usable else cards

    waiting: list[tuple[ir.Expr, ir.Expr]] = [(expr, all_cards)]
    while waiting:
        part, cards = waiting.pop()  # only these cards of the part matter
        plain = walk.operands(part)
        match part:
            case ir.Unary("any" | "count", counted) if (which := whole_zones(counted)) is not None:
                plain = tuple(which)
            case ir.Binary("intersect" | "minus" as name, left, right):
                waiting += [(right, narrowed(cards, "intersect", left))]
                waiting += [(left, narrowed(cards, name, right))]
                continue
            case ir.Binary("union", left, right):
                waiting += [(right, cards), (left, cards)]
                continue
            case ir.Select(test, then, otherwise):
                waiting += [(otherwise, cards), (then, cards), (test, all_cards)]
                continue
            case ir.Contents(at) if is_hidden(at.zone):
                yield ir.Peek(at.zone, at.index, cards)
            case ir.CardAt(at, position) if is_hidden(at.zone):
                yield ir.Peek(at.zone, at.index, all_cards, position)
            case ir.Position(at, card) if is_hidden(at.zone):
                cards = narrowed(all_cards, "intersect", fold.unary("only", card))
                yield ir.Peek(at.zone, at.index, cards, in_order=True)
        waiting += [(operand, all_cards) for operand in reversed(plain)]
