"""What the parts of the secrecy stage share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.locals import Locals
from tabletop.compiler.ir.marks import Unmarker
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Variable
from tabletop.compiler.problems import Problems
from tabletop.compiler.secrecy.leaks import Leaks, Surroundings
from tabletop.compiler.secrecy.secrets import CLEAN, Secret, Taint, without_chance
from tabletop.compiler.secrecy.state import Held, Taints
from tabletop.diagnostics import Place


@dataclass
class Effects:
    """What some code has done."""

    assigned: set[ir.Local] = field(default_factory=set)
    stored: set[Variable] = field(default_factory=set)
    # The index is None where it cannot be named afterwards.
    secret_stores: dict[tuple[Variable, ir.Expr | None], None] = field(default_factory=dict)
    tested: set[Secret] = field(default_factory=set)  # all that decided which way it went

    def add(self, later: Effects) -> None:
        self.assigned |= later.assigned
        self.stored |= later.stored
        self.secret_stores |= later.secret_stores
        self.tested |= later.tested


class Analysis:
    """Of one whole program."""

    def __init__(self, program: Program, locals: Locals, problems: Problems) -> None:
        self.program = program
        self.locals = locals
        self.problems = problems
        self.leaks = Leaks(problems, locals.names)
        self.unmarked = Unmarker()
        self.followed: dict[Hashable, tuple[ir.Function, Flow]] = {}
        self.variants: dict[ir.Function, list[ir.Function]] = {}
        self.steps = 0
        self._numbers: dict[Hashable, int] = {}

    def number_for(self, mark: ir.Statement, purpose: Hashable) -> int:
        """A new local or label. It is the same each time, so that like functions compare equal."""
        key = id(mark), purpose
        if key not in self._numbers:
            self._numbers[key] = self.locals.number()
        return self._numbers[key]


class Flow(ABC):
    """The way through one body: the `rules`, or a function for one set of arguments."""

    def __init__(self, analysis: Analysis, around: Surroundings) -> None:
        self.analysis = analysis
        self.around = around
        self.taints = Taints()
        self.effects = Effects()
        self.first_choice: Place | None = None
        self.parameters_at_choices: Held = {}  # has an entry for each parameter

    @abstractmethod
    def body(self, body: ir.Body) -> ir.Body:
        """Follows some code, and gives it back without its marks."""

    @contextmanager
    def region(self, around: Surroundings | None = None, counts: bool = True) -> Iterator[Effects]:
        """Gives the effects of the code that is followed inside."""
        outer, outer_effects = self.around, self.effects
        self.around, self.effects = around or outer, Effects()
        yield self.effects
        if counts:
            outer_effects.add(self.effects)
        self.around, self.effects = outer, outer_effects

    def taint_assigned(self, effects: Effects, taint: Taint) -> None:
        """The locals that some code sets tell whether it ran."""
        for local in effects.assigned & self.analysis.locals.assignable:
            self.taints.add(local, taint)

    def stop_for_choice(self, live: Iterable[ir.Local], held: Held, place: Place) -> None:
        """Everyone may know the locals that a stopped game keeps."""
        self.first_choice = self.first_choice or place
        for parameter in self.parameters_at_choices:
            self.parameters_at_choices[parameter] |= held.get(parameter, CLEAN)
        for local in live:
            if hidden := without_chance(held.get(local, CLEAN)):
                self.analysis.leaks.kept_at_choice(local, hidden, place)
