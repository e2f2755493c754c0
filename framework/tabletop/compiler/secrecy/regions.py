"""Writes the notes that stand where secret control begins, and speak for all that it covers."""

from __future__ import annotations

from collections.abc import Iterable

from tabletop.compiler.ir import calls, marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.visibility import is_hidden
from tabletop.compiler.secrecy.flow import Flow
from tabletop.compiler.secrecy.notes import safely
from tabletop.compiler.secrecy.seat_names import holders_in
from tabletop.compiler.secrecy.state import Taints

_EVENTS = (
    ir.MoveCard, ir.MoveCards, ir.Deal, ir.Shuffle, ir.Gather, ir.Reveal, ir.Announce, ir.EndHand,
)  # fmt: skip
_LONGEST_FIRST: tuple[tuple[ir.Until, tuple[type, ...]], ...] = (
    ("move", (ir.Ask,)),
    ("choice", (marks.Public,)),
    ("told", _EVENTS),
)


def on_entry(
    flow: Flow, code: ir.Body, at_start: Taints, arguments: Iterable[ir.Local] = ()
) -> ir.Body:
    """For code that has just been followed, and for whatever a secret jump in it may skip."""
    region = flow.control.with_skipped(code)
    reach = flow.analysis.reaches.of(region, varying=arguments)
    unsteady = reach.stored | at_start.untold.keys()

    def open(index: ir.Expr | None) -> ir.Expr | None:
        is_open = index and not at_start.of(index) and unsteady.isdisjoint(holders_in(index))
        return index if is_open else None

    cells = {(one, open(index)): None for one, index in reach.stores if is_hidden(one)}
    notes = [
        note
        for variable, index in cells
        if index is None or (variable, None) not in cells
        for note in safely(ir.Hide(variable, index))
    ]
    untils = (until for until, kinds in _LONGEST_FIRST if calls.does(region, *kinds))
    if until := next(untils, "now" if reach.reads else None):
        notes.append(ir.Unclear(until))
    return tuple(notes)
