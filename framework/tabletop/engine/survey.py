"""What a program may do anywhere. It is all that a seat has to go by while a secret steers."""

from __future__ import annotations

from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Zone


class Survey:
    def __init__(self, program: Program) -> None:
        self.reordered: set[Zone] = set()  # a card may move within one of these piles
        self.picked_from: set[Zone] = set()  # one may leave other than by a deal from the top
        self.slipped_into: set[Zone] = set()  # one may enter other than on top
        self.refusals_may_leak = any(ask.leaks or ask.is_hidden for ask in program.choices)
        for statement in calls.statements(program.body):
            if isinstance(statement, ir.MoveCard | ir.MoveCards | ir.Deal):
                self._note(statement)
            elif isinstance(statement, ir.Draw):
                self.refusals_may_leak |= statement.picks_starter
        open, hidden = (
            {look for ask in program.choices if ask.is_hidden == is_hidden for look in _looks(ask)}
            for is_hidden in (False, True)
        )
        # If so, a move shows whether it was made at a choice that a secret led to.
        self.moves_tell_choices_apart = open.isdisjoint(hidden)

    def _note(self, move: ir.MoveCard | ir.MoveCards | ir.Deal) -> None:
        source, target = move.source.zone, move.target.zone
        if source is target and source.ordered:
            self.reordered.add(source)
        if source is target or not isinstance(move, ir.Deal):
            self.picked_from.add(source)
        if isinstance(move, ir.MoveCard) and move.position is not None:
            self.slipped_into.add(target)


def _looks(ask: ir.Ask) -> list[str | None]:
    """The verbs that a seat may see made here. None is a secret one."""
    return [*(one.verb for one in ask.alternatives), *[None] * ask.hides_verb]
