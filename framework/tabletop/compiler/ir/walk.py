"""Generic ways through the IR."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from tabletop.compiler.ir import nodes as ir

NOTES = (ir.Announce, ir.Reveal, ir.Fact, ir.Trace)


def operands(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    match expr:
        case ir.Const() | ir.Local():
            return ()
        case ir.Binary():
            return (expr.left, expr.right)
        case ir.Lookup() | ir.Load():
            return (expr.index,)
        case ir.Unary():
            return (expr.operand,)
        case ir.Contents() | ir.Size():
            return (expr.at.index,)
        case ir.Select():
            return (expr.test, expr.then, expr.otherwise)
        case ir.Checked():
            return (expr.value,)
        case ir.CardAt():
            return (expr.at.index, expr.position)
        case ir.Position():
            return (expr.at.index, expr.card)


def subexpressions(expr: ir.Expr) -> Iterator[ir.Expr]:
    """An expression and all that is in it."""
    waiting = [expr]
    while waiting:
        found = waiting.pop()
        yield found
        waiting += operands(found)


def locals_in(expr: ir.Expr) -> set[ir.Local]:
    return {found for found in subexpressions(expr) if isinstance(found, ir.Local)}


def is_larger(expr: ir.Expr, limit: int) -> bool:
    return any(count >= limit for count, _ in enumerate(subexpressions(expr)))


def reads(statement: ir.Statement) -> list[ir.Expr]:
    """The expressions of a statement itself, without those of the bodies inside it."""
    return [
        part.index if isinstance(part, ir.At) else part
        for part in _parts(statement)
        if part is not None
    ]


def _parts(s: ir.Statement) -> tuple[ir.Expr | ir.At | None, ...]:
    match s:
        case ir.Assign():
            return (s.value,)
        case ir.If():
            return (s.test,)
        case ir.Store():
            return (s.index, s.value)
        case ir.Draw():
            return (s.bound,)
        case ir.Repeat():
            return (s.count,)
        case ir.MoveCard():
            return (s.card, s.source, s.target, s.position, s.origin)
        case ir.MoveCards():
            return (s.cards, s.source, s.target)
        case ir.Deal():
            return (s.count, s.source, s.target)
        case ir.Shuffle():
            return (s.at,)
        case ir.Announce() | ir.Refuse():
            return tuple(part.value for part in s.sentence if isinstance(part, ir.Shown))
        case ir.Reveal():
            return (s.cards, s.at, s.to)
        case ir.Fact():
            return (s.at, s.cards)
        case ir.OfferCards():
            return (s.cards,)
        case ir.OfferRange():
            return (s.low, s.high)
        case ir.Ask():
            return (s.player, s.remaining)
        case _:
            return ()


def bodies(statement: ir.Statement) -> tuple[ir.Body, ...]:
    match statement:
        case ir.If():
            return (statement.then, statement.otherwise)
        case ir.Block() | ir.Loop() | ir.Repeat():
            return (statement.body,)
        case ir.Ask():
            return tuple(
                body
                for alternative in statement.alternatives
                for body in (alternative.offers, alternative.explain, alternative.body)
            )
        case _:
            return ()


def statements(body: ir.Body) -> Iterator[ir.Statement]:
    """Every statement at any depth, in the order written."""
    waiting = list(reversed(body))
    while waiting:
        statement = waiting.pop()
        yield statement
        for inner in reversed(bodies(statement)):
            waiting += reversed(inner)


def with_bodies(statement: ir.Statement, change: Callable[[ir.Body], ir.Body]) -> ir.Statement:
    """The statement with each body directly inside it changed."""
    match statement:
        case ir.If():
            return ir.If(statement.test, change(statement.then), change(statement.otherwise))
        case ir.Block() | ir.Loop() | ir.Repeat():
            return replace(statement, body=change(statement.body))
        case ir.Ask():
            alternatives = tuple(
                replace(a, offers=change(a.offers), explain=change(a.explain), body=change(a.body))
                for a in statement.alternatives
            )
            return replace(statement, alternatives=alternatives)
        case _:
            return statement


def with_reads(statement: ir.Statement, change: Callable[[ir.Expr], ir.Expr]) -> ir.Statement:
    """The statement with each of its own expressions changed, in order. Sentences are left."""
    changes: dict[str, Any] = {}
    for field in statement.__slots__:
        part = getattr(statement, field)
        expr = part.index if isinstance(part, ir.At) else part
        is_read = isinstance(expr, ir.Expr) and field not in ("local", "counter")
        if is_read and (changed := change(expr)) is not expr:
            changes[field] = ir.At(part.zone, changed) if isinstance(part, ir.At) else changed
    return replace(statement, **changes) if changes else statement


def asks(body: ir.Body) -> tuple[ir.Ask, ...]:
    return tuple(s for s in statements(body) if isinstance(s, ir.Ask))


def falls_through(body: ir.Body) -> bool:
    """Whether the statement after this body may run next."""
    for statement in body:
        match statement:
            case ir.Exit() | ir.Fail() | ir.Refuse():
                return False
            case ir.If() if not any(map(falls_through, bodies(statement))):
                return False
            case ir.Ask() if not any(falls_through(a.body) for a in statement.alternatives):
                return False
            case ir.Loop() if not _is_left(statement):
                return False
            case ir.Block() if not falls_through(statement.body) and not _is_left(statement):
                return False
    return True


def _is_left(block: ir.Block | ir.Loop) -> bool:
    return any(isinstance(s, ir.Exit) and s.label == block.label for s in statements(block.body))
