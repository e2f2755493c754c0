"""Ways through the IR that follow calls. Each looks into a function once, however often called."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk


@immutable
class _Summary:
    kinds: frozenset[type]  # of its statements, and of those in the functions that it calls
    ends_game: bool
    returns: bool


_summaries: WeakKeyDictionary[ir.Function, _Summary] = WeakKeyDictionary()


def _summary(function: ir.Function) -> _Summary:
    found = _summaries.get(function)
    if found is None:
        body = function.body
        found = _summaries[function] = _Summary(_kinds(body), ends_game(body), falls_through(body))
    return found


def _kinds(body: ir.Body) -> frozenset[type]:
    found: set[type] = set()
    for statement in walk.statements(body):
        found.add(type(statement))
        if isinstance(statement, ir.Call):
            found |= _summary(statement.function).kinds
    return frozenset(found)


def does(code: ir.Body | ir.Function, *kinds: type) -> bool:
    """Whether it holds a statement of one of these kinds, or calls a function that does."""
    if isinstance(code, ir.Function):
        return not _summary(code).kinds.isdisjoint(kinds)
    return any(
        isinstance(s, kinds) or (isinstance(s, ir.Call) and does(s.function, *kinds))
        for s in walk.statements(code)
    )


def ends_game(code: ir.Body | ir.Function) -> bool:
    return _summary(code).ends_game if isinstance(code, ir.Function) else leaves(code, ir.END_GAME)


def leaves(body: ir.Body, label: int) -> bool:
    """Whether anything in it may leave the block or loop with this label."""
    return any(
        (isinstance(s, ir.Exit) and s.label == label)
        or (isinstance(s, ir.Call) and label == ir.END_GAME and ends_game(s.function))
        for s in walk.statements(body)
    )


def returns(function: ir.Function) -> bool:
    return _summary(function).returns


def falls_through(body: ir.Body) -> bool:
    """Whether the statement after this body may run next."""
    for statement in body:
        match statement:
            case ir.Exit() | ir.Fail() | ir.Refuse():
                return False
            case ir.Call() if not returns(statement.function):
                return False
            case ir.If() if not any(map(falls_through, walk.bodies(statement))):
                return False
            case ir.Ask() if not any(falls_through(a.body) for a in statement.alternatives):
                return False
            case ir.Loop(label, inner) if not leaves(inner, label):
                return False
            case ir.Block(label, inner) if not falls_through(inner) and not leaves(inner, label):
                return False
    return True


def functions(body: ir.Body) -> list[ir.Function]:
    """All that it may call, each after those that it calls itself."""
    found: dict[ir.Function, None] = {}

    def visit(code: ir.Body) -> None:
        for statement in walk.statements(code):
            if isinstance(statement, ir.Call) and statement.function not in found:
                visit(statement.function.body)
                found[statement.function] = None

    visit(body)
    return list(found)


def statements(body: ir.Body) -> Iterator[ir.Statement]:
    """Every statement that it may run: its own, and then those of each function."""
    yield from walk.statements(body)
    for function in functions(body):
        yield from walk.statements(function.body)


def rewritten(body: ir.Body, change: Callable[[ir.Body, ir.Function | None], ir.Body]) -> ir.Body:
    """Changes the body of each function, callees first, and last this body, which has no function.

    `change` is given each body with its calls leading to the changed functions.
    """
    changed: dict[ir.Function, ir.Function] = {}

    def redirected(code: ir.Body) -> ir.Body:
        return tuple(
            s.to(changed[s.function]) if isinstance(s, ir.Call) else walk.with_bodies(s, redirected)
            for s in code
        )

    for function in functions(body):
        changed[function] = replace(function, body=change(redirected(function.body), function))
    return change(redirected(body) if changed else body, None)
