"""Cuts a program down to what play itself needs."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program


def without_notes(program: Program) -> Program:
    """Drops notes, explanations and what only they used. Its snapshots are the same."""
    body = _pruned(program.body, None)
    while True:
        size = sum(1 for _ in walk.statements(body))
        body = _pruned(body, _needed(body))
        if sum(1 for _ in walk.statements(body)) == size:
            return replace(program, body=body, choices=walk.asks(body))


def _needed(body: ir.Body) -> set[ir.Local]:
    waiting: list[ir.Local] = []
    sources: dict[ir.Local, list[ir.Local]] = {}
    for statement in walk.statements(body):
        read = [local for expr in walk.reads(statement) for local in walk.locals_in(expr)]
        if isinstance(statement, ir.Assign) and not fold.can_fault(statement.value):
            sources.setdefault(statement.local, []).extend(read)
            continue
        waiting += read
        if isinstance(statement, ir.Assign):
            waiting.append(statement.local)
        elif isinstance(statement, ir.Ask):
            waiting += statement.live
            waiting += (p.local for a in statement.alternatives for p in a.parameters)
    needed: set[ir.Local] = set()
    while waiting:
        local = waiting.pop()
        needed.add(local)
        waiting += sources.pop(local, ())
    return needed


def _pruned(body: ir.Body, needed: set[ir.Local] | None) -> ir.Body:
    kept: list[ir.Statement] = []
    for statement in body:
        if isinstance(statement, ir.Ask):
            alternatives = tuple(replace(a, explain=()) for a in statement.alternatives)
            statement = replace(statement, alternatives=alternatives)
        statement = walk.with_bodies(statement, lambda inner: _pruned(inner, needed))
        match statement:
            case ir.Assign(local) if needed is not None and local not in needed:
                pass
            case ir.If(test, (), ()) if not fold.can_fault(test):
                pass
            case ir.Repeat(body=()):
                pass
            case ir.Block(label, inner) if ir.Exit(label) not in walk.statements(inner):
                kept += inner
            case _ if not isinstance(statement, walk.NOTES):
                kept.append(statement)
    return tuple(kept)
