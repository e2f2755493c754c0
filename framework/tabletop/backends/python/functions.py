"""Joins segments into Python functions.

A function runs as far as it can, with the segments that follow its own written in place. It returns
the function to call next, or None once the game has stopped.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from tabletop import limits
from tabletop.backends.machine import Mode
from tabletop.backends.python.cells import LEGAL, MOVES, SITE, STEPS, TO_MOVE
from tabletop.backends.python.expressions import Expressions
from tabletop.backends.python.flow import (
    Arrive,
    Branch,
    Enter,
    Flow,
    GameOver,
    Open,
    Return,
    Segment,
    Stop,
    Take,
)
from tabletop.backends.python.move_tables import MoveTable
from tabletop.backends.python.statements import Statements
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import OVER, Program

_DEEPEST_BRANCH = 30

# Statements that may be written a second time to save a call: in one function, and in all.
_REPEATS_A_FUNCTION = 80
_REPEATS = 1_000


class Functions:
    def __init__(
        self,
        program: Program,
        flow: Flow,
        expressions: Expressions,
        mode: Mode,
        table_of: Callable[[ir.Alternative], MoveTable],
    ) -> None:
        self._flow = flow
        self._expressions = expressions
        self._statements = Statements(program, expressions, mode, table_of, self._leave)
        self._lines: list[str] = []
        self._called: list[Segment] = []
        self._is_called: set[Segment] = set()
        self._written: set[Segment] = set()
        self._repeats = _REPEATS if mode == "fast" else 0
        self._repeats_here = 0

    def entry(self, segment: Segment) -> str:
        """Writes a function that starts the count of steps, and gives its name."""
        name = f"enter{segment.number}"
        takes_move = segment.steps and isinstance(segment.steps[0], Take)
        # Only what runs at every move is worth the time that it takes to compile it twice.
        self._repeats_here = _REPEATS_A_FUNCTION if takes_move else 0
        self._function(f"def {name}(s{', move' if takes_move else ''}):", [], segment, 0)
        return name

    def name(self, segment: Segment) -> str:
        """Of the function that goes on from a segment, which `source` will write."""
        if segment not in self._is_called:
            self._is_called.add(segment)
            self._called.append(segment)
        return f"go{segment.number}"

    def source(self) -> str:
        for segment in self._called:  # grows meanwhile
            self._repeats_here = _REPEATS_A_FUNCTION // 4
            opening = [f"t = s[{STEPS}]", *([f"m = s[{LEGAL}]"] if segment.offering else [])]
            self._function(f"def {self.name(segment)}(s):", opening, segment, None)
        whole = self._statements.functions()
        return "\n".join([*self._lines, *whole, *self._expressions.helpers(), ""])

    def _function(self, head: str, opening: list[str], first: Segment, steps: int | None) -> None:
        self._expressions.copied = set()
        self._lines.append(head)
        self._add(1, opening)
        self._chain(first, 1, steps, Counter(), is_first=True)

    def _add(self, indent: int, lines: list[str]) -> None:
        self._lines += [" " * indent + line for line in lines]

    def _leave(self, segment: Segment, steps: int | None = None) -> list[str]:
        return _going_to(self.name(segment), steps)

    def _claim(self, segment: Segment) -> bool:
        """Whether a segment may be written in place. The whole must stay linear in size."""
        if segment not in self._written:
            return True
        size = self._flow.size(segment)
        if size > min(self._repeats, self._repeats_here):
            return False
        self._repeats -= size
        self._repeats_here -= size
        return True

    def _chain(
        self,
        segment: Segment,
        indent: int,
        steps: int | None,  # the count, while it is known here and `t` is not in use
        path: Counter[Segment],
        is_first: bool = False,
    ) -> None:
        while is_first or (
            path[segment] < 2 and indent <= _DEEPEST_BRANCH and self._claim(segment)
        ):
            is_first = False
            path[segment] += 1
            self._written.add(segment)
            steps = self._steps(segment, indent, steps)
            match segment.end:
                case Segment() as following:
                    segment = following
                case Branch(test, then, otherwise):
                    condition = self._expressions.test(test)
                    # The side that stays in a loop is written first, while repeats are left.
                    if _depth_ahead(otherwise) > _depth_ahead(then):
                        condition, then, otherwise = f"not {condition}", otherwise, then
                    self._add(indent, [f"if {condition}:"])
                    copied = set(self._expressions.copied)
                    self._chain(then, indent + 1, steps, path.copy())
                    self._expressions.copied = copied
                    segment = otherwise
                case Enter(first, back):
                    self._add(indent, [f"{self._expressions.slot(first.slot)} = {self.name(back)}"])
                    segment = first
                case Return():
                    self._add(indent, _going_to(self._expressions.slot(segment.slot), steps))
                    return
                case Open(following):
                    self._add(indent, [f"m = s[{LEGAL}] = []"])
                    segment = following
                case ending:
                    self._add(indent, [*_ending(ending), "return"])
                    return
        self._add(indent, self._leave(segment, steps))

    def _steps(self, segment: Segment, indent: int, steps: int | None) -> int | None:
        value, copying = self._expressions.value, self._expressions.copying
        for step in segment.steps:
            if isinstance(step, Take):
                lines = [f"s[{MOVES}] += 1"]
                for index, parameter in enumerate(step.alternative.parameters):
                    lines.append(f"{copying(parameter.local)} = move._codes[{index}]")
            elif isinstance(step, ir.Assign):
                source = value(step.value)
                lines = [f"{copying(step.local)} = {source}"]
            elif isinstance(step, Arrive):
                lines = [
                    f"if s[{MOVES}] >= {limits.MOVES_A_GAME}: fail({step.ask.too_long:d})",
                    f"s[{SITE}] = {step.ask.site:d}",
                    f"s[{TO_MOVE}] = {value(step.ask.player)}",
                ]
            elif (
                steps is not None
                and isinstance(step, ir.Tick)
                and steps + step.steps <= limits.STEPS_BETWEEN_CHOICES
            ):
                steps, lines = steps + step.steps, []
            else:
                shape = self._flow.shape(step)
                self._expressions.copied -= shape.assigns
                lines = self._statements.lines(step, segment)
                if steps is not None and (shape.ticks or shape.exits):
                    steps, lines = None, [f"t = {steps}", *lines]
            self._add(indent, lines)
        return steps


def _going_to(function: str, steps: int | None) -> list[str]:
    return [f"s[{STEPS}] = {'t' if steps is None else steps}", f"return {function}"]


def _depth_ahead(segment: Segment) -> int:
    return (segment.end if isinstance(segment.end, Segment) else segment).depth


def _ending(ending: Stop | GameOver | None) -> list[str]:
    if isinstance(ending, Stop):
        return [f"if not m: fail({ending.ask.no_move:d})"]
    return [f"s[{SITE}] = s[{TO_MOVE}] = {OVER}", f"s[{LEGAL}] = []"] if ending else []
