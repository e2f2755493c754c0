"""Works out what the table learns about hidden zones from a test whose result it is told."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tabletop.compiler.ir import fold, marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.secrecy.state import Taints


class Facts:
    def __init__(self, taints: Taints, in_play: int) -> None:
        self._hidden = taints.hidden
        self._in_play = ir.Const(in_play, wide=True)

    def learned(self, test: ir.Expr, truth: bool) -> ir.Body:
        """Notes for a test that has just been made, and so cannot fault."""
        match test:
            case ir.Unary("not", inner):
                return self.learned(inner, not truth)
            case ir.Binary("and" | "or" as operator, left, right):
                if truth == (operator == "and"):
                    return self.learned(left, truth) + self.learned(right, truth)
                # Only one side need have this result. It is the hidden one if the open one has not.
                for open, other in ((left, right), (right, left)):
                    if not self._hidden(open) and (open is left or not fold.can_fault(open)):
                        notes = self.learned(other, truth)
                        decided = fold.negate(open) if truth else open
                        return (ir.If(fold.unchecked(decided), notes),) if notes else ()
            case ir.Unary("any", cards) if part := self._part_of_zone(cards):
                return (
                    ir.Fact(*part, ir.Const(int(truth)), ir.Size(part[0]) if truth else fold.ZERO),
                )
        return ()

    def voids(
        self,
        card: ir.Local,
        domain: ir.Expr,
        filters: Sequence[marks.Filter],
        new_set: Callable[[], ir.Local],
    ) -> ir.Body:
        """A card that breaks an `if able` shows that no card left in the running could meet it."""
        part = self._part_of_zone(domain) if any(rule.if_able for rule in filters) else None
        if part is None:
            return ()
        at, running = part
        notes: list[ir.Statement] = []

        def kept(cards: ir.Expr) -> ir.Expr:
            if isinstance(cards, ir.Const):
                return cards
            local = new_set()
            notes.append(ir.Assign(local, cards))
            return local

        for rule in filters:
            if rule.passing is None or self._hidden(rule.passing):
                break
            meeting = kept(fold.binary("intersect", running, rule.passing))
            if rule.if_able:
                met = fold.has(meeting, card)
                broken = fold.binary("and", fold.unary("any", meeting), fold.negate(met))
                notes.append(ir.If(broken, (ir.Fact(at, meeting, fold.ZERO, fold.ZERO),)))
                meeting = kept(fold.select(met, meeting, running))
            running = meeting
        return tuple(notes)

    def _part_of_zone(self, cards: ir.Expr) -> tuple[ir.At, ir.Expr] | None:
        """The hidden zone and the set that all know, if these cards are what the two share."""
        match cards:
            case ir.Contents(at) if at.zone.seen_by != "all" and not self._hidden(at.index):
                return ir.At(at.zone, fold.unchecked(at.index)), self._in_play
            case ir.Binary("intersect" | "minus" as operator, left, right):
                if operator == "intersect" and not self._hidden(left):
                    left, right = right, left
                if not self._hidden(right) and (part := self._part_of_zone(left)):
                    return part[0], fold.binary(operator, part[1], fold.unchecked(right))
        return None
