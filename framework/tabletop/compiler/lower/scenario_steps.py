"""A `test` block once it is lowered. After a step's code, its values are constants or locals."""

from __future__ import annotations

from collections.abc import Mapping

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.lower.meanings import Value
from tabletop.diagnostics import Diagnostic, Place


@immutable
class Step:
    place: Place
    code: ir.Body


@immutable
class Run(Step):
    """An ordinary statement."""


@immutable
class Stack(Step):
    cards: tuple[int, ...]


@immutable
class Given(Step):
    at: ir.At
    cards: tuple[Value, ...]  # each a card or a set


@immutable
class Do(Step):
    move: ir.Sentence


@immutable
class Refuse(Step):
    move: ir.Sentence
    because: ir.Sentence | None


@immutable
class Side:
    """One side of a comparison. It has no values if its text says all."""

    text: str
    values: tuple[Value, ...]
    is_list: bool = False


@immutable
class Expect(Step):
    """With no `holds`, the sides are cards, to be compared face by face."""

    holds: ir.Expr | None
    operator: str  # a comparison's; or else `not` or nothing, with one side
    sides: tuple[Side, ...]


@immutable
class Autoplay(Step):
    until: ir.Expr | None


@immutable
class Scenario:
    steps: tuple[Step, ...]
    # Locals that whoever runs the test fills in: by their names, and by the words listened for.
    facts: Mapping[ir.Local, str]
    announcements: Mapping[ir.Local, ir.Sentence]
    faults: tuple[Diagnostic, ...]
