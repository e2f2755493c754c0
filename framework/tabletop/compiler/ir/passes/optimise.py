"""Rewrites a program to run faster as machine code. It plays exactly as before."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir.passes.branchless import without_branches
from tabletop.compiler.ir.passes.propagate import propagated
from tabletop.compiler.ir.passes.prune import pruned, without_notes
from tabletop.compiler.ir.passes.regroup import regrouped
from tabletop.compiler.ir.passes.tabulate import tabulated
from tabletop.compiler.ir.passes.vectorise import vectorised
from tabletop.compiler.ir.program import Program


def optimised(program: Program, *, resumable: bool) -> Program:
    """Also drops the notes. Snapshots of `program` serve for a `resumable` result.

    Otherwise it can only be played from the start, and a choice may stand in it several times.
    Either way its `choices` and `calls` list every site, even one that its body has lost.
    """
    program = without_notes(program)
    cards = len(program.cards)
    body = pruned(propagated(program, resumable))
    body = without_branches(tabulated(vectorised(body, cards), cards), cards)
    return replace(program, body=regrouped(body, cards))
