"""Numbers the places where a game can stop, and says what it keeps there."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.liveness import mark_live
from tabletop.compiler.ir.program import Program


def with_sites(program: Program) -> Program:
    """Within one body, choices are numbered in the order written, and so are calls."""
    choice_sites, call_sites = count(), count()

    def numbered(body: ir.Body) -> ir.Body:
        changed = []
        for statement in body:
            if isinstance(statement, ir.Ask):
                statement = replace(statement, site=next(choice_sites))
            elif isinstance(statement, ir.Call) and calls.does(statement.function, ir.Ask):
                statement = replace(statement, site=next(call_sites))
            changed.append(walk.with_bodies(statement, numbered))
        return tuple(changed)

    def marked(body: ir.Body, function: ir.Function | None) -> ir.Body:
        return numbered(mark_live(body, function.results if function else ())[0])

    return program.with_body(calls.rewritten(program.body, marked))
