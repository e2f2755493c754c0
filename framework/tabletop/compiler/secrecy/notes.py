"""Writes the notes that go before a read: `Glimpse` for a variable, and `Peek` for a zone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Variable
from tabletop.compiler.secrecy.flow import Flow
from tabletop.compiler.secrecy.zone_reads import reads_in


def before_reading(flow: Flow, *values: ir.Expr | None) -> ir.Body:
    """The rules are about to act on these values."""
    exprs = [value for value in values if value]
    return (*tell_variables(flow, exprs), *peeks_at(flow, exprs))


def tell_variables(flow: Flow, values: Iterable[ir.Expr]) -> ir.Body:
    """To act openly on a variable that all see is to show it, even if no choice has come since."""
    taints = flow.taints
    if not taints.untold or flow.control.is_secret:
        return ()
    parts = (part for value in values for part in walk.subexpressions(value))
    loads = [part for part in parts if isinstance(part, ir.Load) and part.variable in taints.untold]
    notes: list[ir.Statement] = []
    for load in dict.fromkeys(reversed(loads)):  # an index comes before the cell that it picks
        variable, cells = load.variable, cells_of(load.variable, load.index)
        if taints.untold.get(variable, 0) & cells and not taints.of(load.index):
            notes += safely(ir.Glimpse(variable, load.index))
            if not fold.can_fault(load.index):
                now_known(flow, variable, cells)
    return tuple(notes)


def cells_of(variable: Variable, index: ir.Expr) -> int:
    """A bit for each cell that the index may pick."""
    low, high = fold.bounds(index)
    low, high = max(low, 0), min(high, variable.size - 1)
    return (1 << max(0, high - low + 1)) - 1 << low


def now_known(flow: Flow, variable: Variable, cells: int) -> None:
    """All know one of these cells, which helps only if it is plain which."""
    untold = flow.taints.untold
    if cells.bit_count() == 1 and (rest := untold.pop(variable, 0) & ~cells):
        untold[variable] = rest


def peeks_at(flow: Flow, values: Iterable[ir.Expr]) -> ir.Body:
    taints, all_cards = flow.taints, flow.analysis.all_cards
    reads: list[ir.Peek] = []
    for value in values:
        if taint := taints.of(value):
            flow.use(taint)
            reads += reads_in(value, all_cards, lambda cards: not taints.of(cards))
    return peeks(flow, reads)


def peeks(flow: Flow, reads: Iterable[ir.Peek]) -> ir.Body:
    notes: list[ir.Statement] = []
    for read in dict.fromkeys(reads):
        if flow.control.is_secret:
            read = replace(read, is_open=False)
        elif flow.taints.of(read.index, read.position):
            notes.append(ir.Unclear("now"))
            read = replace(read, is_open=False)
        notes += safely(read)
    return tuple(notes)


def safely(note: ir.Statement) -> ir.Body:
    """The note, left out whenever one of its operands would fault."""
    risky = [expr for expr in walk.reads(note) if fold.can_fault(expr)]
    if not risky:
        return (note,)
    is_safe = fold.balanced("and", [fold.passes(expr) for expr in risky])
    return when(is_safe, (walk.with_reads(note, fold.unchecked),))


def when(test: ir.Expr, then: ir.Body, otherwise: ir.Body = ()) -> ir.Body:
    if isinstance(test, ir.Const):
        return then if test.value else otherwise
    return (ir.If(test, then, otherwise),) if then or otherwise else ()
