"""All that was done to a state since it began, from which any build of the rules can redo it."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.backends.python.cells import Cells
from tabletop.backends.python.machine import Machine
from tabletop.compiler.ir.nodes import Body
from tabletop.diagnostics import Diagnostic
from tabletop.engine.events import Event
from tabletop.engine.moves import Move


class Edit(NamedTuple):
    """Statements from outside the rules, such as a test's."""

    body: Body
    faults: tuple[Diagnostic, ...]

    def run(self, machine: Machine, cells: Cells) -> dict[int, int]:
        results = machine.run(self.body, cells, self.faults)
        machine.offer(cells)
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


def redo(step: Step, machine: Machine, cells: Cells) -> None:
    if isinstance(step, Move):
        machine.apply(cells, step)
    elif isinstance(step, Edit):
        step.run(machine, cells)
