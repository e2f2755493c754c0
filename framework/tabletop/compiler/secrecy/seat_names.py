"""Gives each seat one name, so that a secret's owner can be compared with a chooser."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NUMBER, Family, Variable
from tabletop.compiler.secrecy.secrets import Taint

Holder = ir.Local | Variable


@dataclass
class SeatNames:
    """Those of one body. The fields after `copies` are shared by the whole program."""

    copies: dict[ir.Local, ir.Expr] = field(default_factory=dict)  # where each seat came from
    in_use: set[Holder] = field(default_factory=set)  # all that any name has been made of
    _outdated: dict[ir.Local, ir.Expr] = field(default_factory=dict)
    _stand_ins: dict[ir.Expr, ir.Local] = field(default_factory=dict)

    def for_another_body(self) -> SeatNames:
        return replace(self, copies={})

    def plain(self, expr: ir.Expr) -> ir.Expr:
        """A form in which two ways of naming one seat compare equal."""
        if isinstance(expr, ir.Const):
            return expr
        plain = fold.substitute(fold.unchecked(expr), self.copies)
        self.in_use.update(holders_in(plain))
        return plain

    def cell(self, family: Family, index: ir.Expr) -> ir.Expr:
        """The plain index, or another of the same owner's."""
        if family.width > 1:
            # Only the checks, which a plain form lacks, keep a slot within its owner's cells.
            first, last = (end // family.width for end in fold.bounds(index))
            if first == last:
                return ir.Const(first * family.width)
        return self.plain(index)

    def forget(self, changed: Collection[Holder], is_plain: bool = False) -> None:
        """A copy no longer names the same seat as its original, once that is set."""
        for local, original in list(self.copies.items()):
            if any(holder in changed for holder in holders_in(original)):
                del self.copies[local]
                if not is_plain:
                    self._outdated[local] = original

    def aged(self, taint: Taint, changed: Collection[Holder]) -> Taint:
        """The same secrets, whose owners can no longer be named by what has changed."""

        def stand_in(part: ir.Expr) -> ir.Expr | None:
            if (part.variable if isinstance(part, ir.Load) else part) not in changed:
                return None
            if part not in self._stand_ins:
                local = ir.Local(-1 - len(self._stand_ins), NUMBER, *fold.bounds(part))
                self._stand_ins[part], self._outdated[local] = local, part
            return self._stand_ins[part]

        return frozenset(replace(one, index=fold.rewrite(one.index, stand_in)) for one in taint)

    def as_if_unchanged(self, expr: ir.Expr) -> ir.Expr:
        """A leak that shows only because a seat has moved on takes an indirect route."""
        for _ in range(len(self._outdated)):
            earlier, expr = expr, fold.substitute(expr, self._outdated)
            if expr is earlier:
                break
        return expr


def holders_in(expr: ir.Expr) -> list[Holder]:
    parts = (part for part in walk.subexpressions(expr) if isinstance(part, ir.Local | ir.Load))
    return [part.variable if isinstance(part, ir.Load) else part for part in parts]
