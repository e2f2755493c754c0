"""A `test` block once it is lowered. After a step's code, its values are constants or locals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.lower.meanings import Value
from tabletop.diagnostics import Diagnostic, Place


@dataclass(frozen=True)
class Step:
    place: Place
    code: ir.Body


@dataclass(frozen=True)
class Run(Step):
    """An ordinary statement."""


@dataclass(frozen=True)
class Stack(Step):
    cards: tuple[int, ...]


@dataclass(frozen=True)
class Given(Step):
    at: ir.At
    cards: tuple[Value, ...]  # each a card or a set


@dataclass(frozen=True)
class Do(Step):
    move: ir.Sentence


@dataclass(frozen=True)
class Refuse(Step):
    move: ir.Sentence
    because: ir.Sentence | None


@dataclass(frozen=True)
class Side:
    """One side of a comparison. It has no values if its text says all."""

    text: str
    values: tuple[Value, ...]
    is_list: bool = False


@dataclass(frozen=True)
class Expect(Step):
    """With no `holds`, the sides are cards, to be compared face by face."""

    holds: ir.Expr | None
    operator: str  # a comparison's; or else `not` or nothing, with one side
    sides: tuple[Side, ...]


@dataclass(frozen=True)
class Autoplay(Step):
    until: ir.Expr | None


@dataclass(frozen=True)
class Scenario:
    steps: tuple[Step, ...]
    # Locals that whoever runs the test fills in: by their names, and by the words listened for.
    facts: Mapping[ir.Local, str]
    announcements: Mapping[ir.Local, ir.Sentence]
    faults: tuple[Diagnostic, ...]
