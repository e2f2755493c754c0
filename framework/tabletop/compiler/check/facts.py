"""Works out what the table learns about hidden zones from a test whose result it is told."""

from __future__ import annotations

from tabletop.compiler.check.context import Context
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir


def learned(cx: Context, test: ir.Expr, truth: bool) -> ir.Body:
    """Notes for a test that has just been made, and so cannot fault."""
    match test:
        case ir.Unary("not", inner):
            return learned(cx, inner, not truth)
        case ir.Binary("and" | "or" as operator, left, right):
            if truth == (operator == "and"):
                return learned(cx, left, truth) + learned(cx, right, truth)
            # Only one side need have this result. It is the hidden one if the open one has not.
            for open, other in ((left, right), (right, left)):
                if is_open(cx, open) and not fold.can_fault(open if open is right else fold.TRUE):
                    notes = learned(cx, other, truth)
                    decided = fold.negate(open) if truth else open
                    return (ir.If(fold.unchecked(decided), notes),) if notes else ()
        case ir.Unary("any", cards) if part := part_of_zone(cx, cards):
            return (ir.Fact(*part, holds=truth),)
    return ()


def is_open(cx: Context, expr: ir.Expr) -> bool:
    return not cx.out.secrets.hidden(expr)


def part_of_zone(cx: Context, cards: ir.Expr) -> tuple[ir.At, ir.Expr] | None:
    """The hidden zone and the set that all know, if these cards are what the two have in common."""
    match cards:
        case ir.Contents(at) if at.zone.seen_by != "all" and is_open(cx, at.index):
            return ir.At(at.zone, fold.unchecked(at.index)), ir.Const(cx.pack.in_play, wide=True)
        case ir.Binary("intersect" | "minus" as operator, left, right):
            if operator == "intersect" and is_open(cx, left):
                left, right = right, left
            if is_open(cx, right) and (part := part_of_zone(cx, left)):
                return part[0], fold.binary(operator, part[1], fold.unchecked(right))
    return None
