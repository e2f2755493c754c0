"""All that was put into a state since it began, from which any machine can redo its game."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir.nodes import Body
from tabletop.diagnostics import Diagnostic
from tabletop.engine.events import Event
from tabletop.engine.moves.move import Move


class Edit(NamedTuple):
    """Statements from outside the rules, such as a test's."""

    body: Body
    faults: tuple[Diagnostic, ...]
    lists_moves: bool  # there may be no legal move until the next edit is made too

    def run(self, machine: InspectableMachine[Move]) -> dict[int, int]:
        results = machine.run(self.body, self.faults)
        if self.lists_moves:
            machine.list_moves()
        return results


Input = Move | Edit | Event  # the event is table talk

# The log before, and the latest input. Clones share their past.
InputLog = tuple["InputLog", Input] | None


def inputs_after(earlier: InputLog, inputs: InputLog) -> list[Input]:
    entries = []
    while inputs is not earlier:
        assert inputs is not None
        inputs, entry = inputs
        entries.append(entry)
    return entries[::-1]


def redo(entry: Input, machine: InspectableMachine[Move]) -> None:
    if isinstance(entry, Move):
        machine.apply(entry)
    elif isinstance(entry, Edit):
        entry.run(machine)
