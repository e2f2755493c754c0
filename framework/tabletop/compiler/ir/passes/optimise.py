"""Rewrites a program to run faster as machine code. It plays exactly as before."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir import walk
from tabletop.compiler.ir.passes.branchless import without_branches
from tabletop.compiler.ir.passes.propagate import propagated
from tabletop.compiler.ir.passes.prune import without_notes
from tabletop.compiler.ir.passes.regroup import regrouped
from tabletop.compiler.ir.passes.tabulate import tabulated
from tabletop.compiler.ir.program import Program

_MOST_STATEMENTS = 5_000  # the passes take more than linear time


def optimised(program: Program, *, resumable: bool) -> Program:
    """Also drops the notes. Snapshots of `program` serve for a `resumable` result.

    Otherwise it can only be played from the start, and a choice may stand in it several times.
    """
    program = without_notes(program)
    if sum(1 for _ in walk.statements(program.body)) > _MOST_STATEMENTS:
        return program
    body = without_notes(replace(program, body=propagated(program, resumable))).body
    cards = len(program.cards)
    body = without_branches(tabulated(body, cards), cards)
    return replace(program, body=regrouped(body, cards))
