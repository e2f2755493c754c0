"""All that was done to a state since it began, from which any build of the rules can redo it."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir.nodes import Body
from tabletop.diagnostics import Diagnostic
from tabletop.engine.events import Event
from tabletop.engine.moves import Move


class Edit(NamedTuple):
    """Statements from outside the rules, such as a test's."""

    body: Body
    faults: tuple[Diagnostic, ...]

    def run(self, machine: InspectableMachine[Move]) -> dict[int, int]:
        results = machine.run(self.body, self.faults)
        machine.list_moves()
        return results


Step = Move | Edit | Event  # the event is table talk

# The trail before, and the latest step. Clones share their past.
Trail = tuple["Trail", Step] | None


def steps_after(earlier: Trail, trail: Trail) -> list[Step]:
    steps = []
    while trail is not earlier:
        assert trail is not None
        trail, step = trail
        steps.append(step)
    return steps[::-1]


def redo(step: Step, machine: InspectableMachine[Move]) -> None:
    if isinstance(step, Move):
        machine.apply(step)
    elif isinstance(step, Edit):
        step.run(machine)
