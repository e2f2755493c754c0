"""How a program uses its variables and zones, which decides how each is kept."""

from __future__ import annotations

from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Family, Zone

_PROMOTED_CELLS = 32


def promotable(program: Program) -> frozenset[Family]:
    """The families to keep in locals: the most used of those with only constant indexes.

    A function cannot reach the locals of the main body, so whatever it uses stays in memory.
    """
    uses: dict[Family, int] = {}
    in_memory: set[Family] = set()
    for function in calls.functions(program.body):
        for statement in walk.statements(function.body):
            in_memory.update(family for family, _ in _cells(statement))
            in_memory.update(program.zones if isinstance(statement, ir.Gather) else ())
    for statement in walk.statements(program.body):
        for family, index in _cells(statement):
            uses[family] = uses.get(family, 0) + 1
            if family.size > 1 and not isinstance(index, ir.Const):
                in_memory.add(family)
    chosen, room = [], _PROMOTED_CELLS
    for family in sorted(uses, key=lambda family: -uses[family] / family.size):
        if family not in in_memory and family.size <= room:
            chosen.append(family)
            room -= family.size
    return frozenset(chosen)


def piles_read_in_order(program: Program) -> frozenset[Zone]:
    """Any other pile can be kept as a set, unless a snapshot is wanted."""
    waiting: list[Zone] = []
    feeders: dict[Zone, list[Zone]] = {}
    for statement in calls.statements(program.body):
        match statement:
            case ir.Deal(_, at) | ir.Shuffle(at):
                waiting.append(at.zone)
            case ir.MoveCards(_, source, target):
                feeders.setdefault(target.zone, []).append(source.zone)
        parts = (part for expr in walk.reads(statement) for part in walk.subexpressions(expr))
        waiting += (part.at.zone for part in parts if isinstance(part, ir.CardAt | ir.Position))
    read: set[Zone] = set()
    while waiting:
        if (zone := waiting.pop()).ordered:
            read.add(zone)
            waiting += feeders.pop(zone, ())
    return frozenset(read)


def _cells(statement: ir.Statement) -> list[tuple[Family, ir.Expr]]:
    cells: list[tuple[Family, ir.Expr]] = []
    zones: list[ir.At] = []
    match statement:
        case ir.Store(variable, index):
            cells.append((variable, index))
        case ir.MoveCard() | ir.MoveCards() | ir.Deal():
            zones += (statement.source, statement.target)
        case ir.Shuffle(at):
            zones.append(at)
    for expr in walk.reads(statement):
        for part in walk.subexpressions(expr):
            if isinstance(part, ir.Load):
                cells.append((part.variable, part.index))
            elif isinstance(part, ir.Contents | ir.Size | ir.CardAt | ir.Position):
                zones.append(part.at)
    return cells + [(at.zone, at.index) for at in zones]
