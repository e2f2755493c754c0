"""What may be secret at one point of the code."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Variable
from tabletop.compiler.ir.visibility import is_hidden
from tabletop.compiler.secrecy.seat_names import Holder, SeatNames
from tabletop.compiler.secrecy.secrets import (
    CLEAN,
    SHOWN,
    Secret,
    Taint,
    either,
    unshown,
    without_chance,
)

Held = dict[ir.Local, Taint]  # without the locals that never held a secret
# Of the variables that all see, a bit for each cell that took a secret since all last looked.
Untold = dict[Variable, int]


@dataclass
class Taints:
    seats: SeatNames  # one for a whole body
    held: Held = field(default_factory=dict)
    untold: Untold = field(default_factory=dict)
    sources: dict[ir.Local, ir.Local] = field(default_factory=dict)  # showing one shows the other

    def copy(self) -> Taints:
        return Taints(self.seats, dict(self.held), dict(self.untold), dict(self.sources))

    def traces(self, *exprs: ir.Expr) -> Taint:
        """Their secrets, and `SHOWN` if they had any that the table has learned."""
        found: set[Secret] = set()
        waiting = list(exprs)
        while waiting:
            match part := waiting.pop():
                case ir.Const():
                    continue
                case ir.Local():
                    found.update(self.held.get(part, ()))
                    continue
                case ir.Unary("any" | "count", cards) if (which := whole_zones(cards)) is not None:
                    found.update(SHOWN)
                    waiting += which
                    continue
                case ir.Contents(at) | ir.CardAt(at) | ir.Position(at) if is_hidden(at.zone):
                    found.add(Secret("cell", self.seats.cell(at.zone, at.index), at.zone))
                case ir.Load(variable, index) if is_hidden(variable):
                    found.add(Secret("cell", self.seats.cell(variable, index), variable))
            waiting += walk.operands(part)
        return frozenset(found)

    def of(self, *exprs: ir.Expr | None) -> Taint:
        return unshown(self.traces(*filter(None, exprs)))

    def hidden(self, *exprs: ir.Expr) -> Taint:
        return without_chance(self.traces(*exprs))

    def choice_of(self, player: ir.Expr, card: ir.Local | None = None) -> Taint:
        return frozenset([Secret("choice", self.seats.plain(player), argument=card)])

    def set(self, local: ir.Local, taint: Taint) -> None:
        if taint:
            self.held[local] = taint
        else:
            self.held.pop(local, None)

    def add(self, local: ir.Local, taint: Taint) -> None:
        self.set(local, self.held.get(local, CLEAN) | taint)

    def show(self, local: ir.Local) -> list[ir.Local]:
        """Clears a local, and those that can be worked out from it. Gives all that it cleared."""
        cleared = []
        shown: ir.Local | None = local
        while shown and self.of(shown):
            self.held[shown] = SHOWN
            cleared.append(shown)
            shown = self.sources.get(shown)
        return cleared

    def source_of(self, value: ir.Expr) -> ir.Local | None:
        """The secret local, if there is one, that anyone who sees this value can work out."""
        match value:
            case ir.Local() if self.of(value):
                return value
            case ir.Checked(inner):
                return self.source_of(inner)
            case ir.Lookup(table, index) if len(set(table)) == len(table):
                return self.source_of(index)
            case ir.Binary("add" | "sub", left, right) if not self.of(right):
                return self.source_of(left)
            case ir.Binary("mod", ir.Binary("add" | "sub", start, _) as moved, ir.Const(size)):
                low, high = fold.bounds(start)
                return self.source_of(moved) if high - low < size else None
        return None

    def forget_sources(self, changed: Collection[Holder]) -> None:
        pairs = self.sources.items()
        self.sources = {a: b for a, b in pairs if a not in changed and b not in changed}

    def rename(self, changed: Collection[Holder], is_plain: bool = False) -> None:
        """These have been set, so they no longer name the seats that they did."""
        if named := self.seats.in_use.intersection(changed):
            self.seats.forget(named, is_plain)
            self.held = {one: self.seats.aged(taint, named) for one, taint in self.held.items()}

    def join(self, other: Taints) -> None:
        """Where two ways through the code meet."""
        mine, theirs = self.held, other.held
        self.held = {
            one: either(mine.get(one, CLEAN), theirs.get(one, CLEAN)) for one in mine | theirs
        }
        self.join_all_but_locals(other)

    def join_all_but_locals(self, other: Taints) -> None:
        self.untold = merged(self.untold, other.untold)
        self.sources = {a: b for a, b in self.sources.items() if other.sources.get(a) == b}


def merged(one: Untold, other: Untold) -> Untold:
    return {variable: one.get(variable, 0) | other.get(variable, 0) for variable in one | other}


def whole_zones(cards: ir.Expr) -> list[ir.Expr] | None:
    """If a set is made of whole zones, so that all know its size: what says which zones."""
    match cards:
        case ir.Contents(at):
            return [at.index]
        case ir.Const(0):
            return []
        case ir.Binary("union" | "minus" | "intersect", left, right) | ir.Select(_, left, right):
            first = whole_zones(left)
            if first is None or (second := whole_zones(right)) is None:
                return None
            return [*first, *second, *([cards.test] if isinstance(cards, ir.Select) else [])]
    return None
