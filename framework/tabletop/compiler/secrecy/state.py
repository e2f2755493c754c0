"""What each local may hold at one point of the code."""

from __future__ import annotations

from dataclasses import dataclass, field

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Variable
from tabletop.compiler.secrecy.secrets import CLEAN, Secret, Taint, either, without_chance

Held = dict[ir.Local, Taint]  # without the locals that are clean


@dataclass
class Taints:
    held: Held = field(default_factory=dict)
    copies: dict[ir.Local, ir.Expr] = field(default_factory=dict)  # where each seat came from

    def of(self, *exprs: ir.Expr) -> Taint:
        found: set[Secret] = set()
        for expr in exprs:
            for part in walk.subexpressions(expr):
                match part:
                    case ir.Local():
                        found.update(self.held.get(part, ()))
                    case ir.Contents(at) | ir.CardAt(at) | ir.Position(at):
                        if at.zone.seen_by != "all":
                            found.add(Secret(at.zone, self.plain(at.index)))
                    case ir.Load(variable, index) if variable.seen_by != "all":
                        found.add(Secret(variable, self.plain(index)))
        return frozenset(found)

    def hidden(self, *exprs: ir.Expr) -> Taint:
        return without_chance(self.of(*exprs))

    def choice_of(self, player: ir.Expr) -> Taint:
        return frozenset([Secret(None, self.plain(player))])

    def set(self, local: ir.Local, taint: Taint) -> None:
        if taint:
            self.held[local] = taint
        else:
            self.held.pop(local, None)

    def add(self, local: ir.Local, taint: Taint) -> None:
        self.set(local, self.held.get(local, CLEAN) | taint)

    def join(self, other: Held) -> None:
        """Where two ways through the code meet."""
        mine = self.held
        self.held = {
            one: either(mine.get(one, CLEAN), other.get(one, CLEAN)) for one in mine | other
        }

    def plain(self, expr: ir.Expr) -> ir.Expr:
        """A form in which two ways of naming one seat compare equal."""
        return fold.substitute(fold.unchecked(expr), self.copies)

    def forget_copies_of(self, variable: Variable) -> None:
        """A copy no longer names the same seat as the variable, once that is set."""
        for local, original in list(self.copies.items()):
            loads = (e for e in walk.subexpressions(original) if isinstance(e, ir.Load))
            if any(load.variable is variable for load in loads):
                del self.copies[local]
