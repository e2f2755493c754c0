"""Generic ways through the IR. Each names every node, and fails on one that it does not know."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import is_
from typing import Any, assert_never

from tabletop.compiler.ir import nodes as ir

_SECRECY_NOTES = (ir.Told, ir.Glimpse, ir.Fact, ir.Peek, ir.Hide, ir.Unclear)
NOTES = (ir.Announce, ir.Reveal, *_SECRECY_NOTES, ir.Trace)

_LEAVES = frozenset({ir.Const, ir.Local})
_FLAT = frozenset(
    {
        ir.Assign, ir.Store, ir.Draw, ir.Exit, ir.Call, ir.Tick, ir.Fail, ir.EndHand,
        ir.MoveCard, ir.MoveCards, ir.Deal, ir.Shuffle, ir.Gather, *NOTES,
        ir.Offer, ir.OfferCards, ir.OfferRange, ir.Refuse,
    }
)  # fmt: skip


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
        case _:
            assert_never(expr)


def subexpressions(expr: ir.Expr) -> Iterator[ir.Expr]:
    """An expression and all that is in it."""
    waiting = [expr]
    while waiting:
        found = waiting.pop()
        yield found
        if type(found) not in _LEAVES:
            waiting += operands(found)


def locals_in(expr: ir.Expr) -> set[ir.Local]:
    return {found for found in subexpressions(expr) if isinstance(found, ir.Local)}


def size(expr: ir.Expr) -> int:
    return 1 if type(expr) in _LEAVES else len(list(subexpressions(expr)))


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
        case ir.Told():
            return (s.value,)
        case ir.Fact():
            return (s.at, s.cards, s.least, s.most, s.position)
        case ir.Peek():
            return (s.index, s.cards, s.position)
        case ir.Hide() | ir.Glimpse():
            return (s.index,)
        case ir.OfferCards():
            return (s.cards,)
        case ir.OfferRange():
            return (s.low, s.high)
        case ir.Ask():
            return (s.player, s.remaining)
        case ir.Call():
            return s.arguments
        case ir.Block() | ir.Loop() | ir.Exit() | ir.Tick() | ir.Fail() | ir.EndHand():
            return ()
        case ir.Gather() | ir.Unclear() | ir.Trace() | ir.Offer():
            return ()
        case _:
            assert_never(s)


def assigned(statement: ir.Statement) -> tuple[ir.Local, ...]:
    """The locals that a statement itself sets, without those of the bodies inside it."""
    match statement:
        case ir.Assign() | ir.Draw():
            return (statement.local,)
        case ir.Repeat():
            return (statement.counter,)
        case ir.Call():
            return statement.results
        case ir.Ask():
            return tuple(p.local for a in statement.alternatives for p in a.parameters)
    bodies(statement)  # fails on a node that it does not know
    return ()


def assigned_in(body: ir.Body) -> set[ir.Local]:
    """The locals that a body sets, at any depth."""
    return {local for statement in statements(body) for local in assigned(statement)}


def bodies(statement: ir.Statement) -> tuple[ir.Body, ...]:
    """Those written inside it. A call has none: see `calls` for ways into functions."""
    if type(statement) in _FLAT:
        return ()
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
    raise AssertionError(f"not a statement: {statement!r}")


def statements(body: ir.Body) -> Iterator[ir.Statement]:
    """Every statement at any depth, in the order written."""
    waiting = list(reversed(body))
    while waiting:
        statement = waiting.pop()
        yield statement
        if type(statement) not in _FLAT:
            for inner in reversed(bodies(statement)):
                waiting += reversed(inner)


def only_informs(statement: ir.Statement) -> bool:
    """Whether it is a note of the secrecy stage, or a test round some. No limit counts those."""
    if isinstance(statement, ir.If):
        inside = statement.then + statement.otherwise
        return bool(inside) and all(map(only_informs, inside))
    return isinstance(statement, _SECRECY_NOTES)


def with_bodies(statement: ir.Statement, change: Callable[[ir.Body], ir.Body]) -> ir.Statement:
    """The statement with each body directly inside it changed."""
    if type(statement) in _FLAT:
        return statement
    match statement:
        case ir.If():
            return ir.If(statement.test, change(statement.then), change(statement.otherwise))
        case ir.Block() | ir.Loop() | ir.Repeat():
            body = change(statement.body)
            is_same = len(body) == len(statement.body) and all(map(is_, body, statement.body))
            return statement if is_same else replace(statement, body=body)
        case ir.Ask():
            alternatives = tuple(
                replace(a, offers=change(a.offers), explain=change(a.explain), body=change(a.body))
                for a in statement.alternatives
            )
            return replace(statement, alternatives=alternatives)
    raise AssertionError(f"not a statement: {statement!r}")


def with_reads(statement: ir.Statement, change: Callable[[ir.Expr], ir.Expr]) -> ir.Statement:
    """The statement with each of its own expressions changed, in order. Sentences are left."""
    if isinstance(statement, ir.Call):
        return replace(statement, arguments=tuple(map(change, statement.arguments)))
    changes: dict[str, Any] = {}
    for field in statement.__slots__:
        part = getattr(statement, field)
        expr = part.index if isinstance(part, ir.At) else part
        is_read = isinstance(expr, ir.Expr) and field not in ("local", "counter")
        if is_read and (changed := change(expr)) is not expr:
            changes[field] = ir.At(part.zone, changed) if isinstance(part, ir.At) else changed
    return replace(statement, **changes) if changes else statement
