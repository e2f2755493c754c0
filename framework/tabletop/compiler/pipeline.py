"""The compiler's stages, in order. Each goes on past a mistake, so that one run reports them all.

syntax tree → resolved tree → typed tree → IR with marks → IR → passes
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from tabletop.compiler.garbage import collector_paused
from tabletop.compiler.ir.marks import Unmarker
from tabletop.compiler.ir.passes.finish import finished, runnable
from tabletop.compiler.ir.program import Program
from tabletop.compiler.lower.game import Lowered, laid_out, lower, lower_test
from tabletop.compiler.lower.scenario_steps import Scenario
from tabletop.compiler.problems import Problems
from tabletop.compiler.resolve.declarations import Declarations
from tabletop.compiler.resolve.game import resolve
from tabletop.compiler.resolve.outline import Outline, outline_of
from tabletop.compiler.secrecy.game import follow_secrets
from tabletop.compiler.showing import Showing, showing_of
from tabletop.compiler.syntax.tree import Ruleset, Test
from tabletop.compiler.types.checker import Globals
from tabletop.compiler.types.game import check_game, check_header, check_test, check_uncalled
from tabletop.compiler.types.tree import Typed
from tabletop.compiler.types.unused import uncalled, warn_of_unused


@dataclass(eq=False)
class Compilation:
    """What each stage made of a game. A stage that could not run leaves None."""

    outline: Outline
    globals: Globals
    problems: Problems = field(repr=False)
    typed: Typed | None = None
    lowered: Lowered | None = None
    finished: Program | None = None
    showing: Showing | None = None  # only after a thorough run

    @property
    def program(self) -> Program:
        self.problems.raise_errors()
        assert self.finished
        return self.finished


@collector_paused()
def compile_game(
    ruleset: Ruleset,
    options: Mapping[str, object],
    players: int | None = None,
    *,
    traced: bool = False,
    thorough: bool = False,
    last_stage: Literal["names", "types", "passes"] = "passes",
) -> Compilation:
    """A `thorough` run also gives warnings, and looks into the functions that nothing calls."""
    problems = Problems(*ruleset.faults)
    declared = Declarations(ruleset, problems)
    outline = outline_of(declared, options, problems)
    resolved = resolve(declared, outline, problems)
    players, start = players or outline.default_players, declared.start
    made = Compilation(outline, Globals(resolved, players, outline.options), problems)
    if last_stage == "names":
        return made
    with problems.within_limits(start):
        made.typed = check_game(made.globals, start, problems)
        if thorough:
            check_uncalled(made.globals, uncalled(ruleset, resolved, made.typed), problems)
        if thorough and not problems.errors:
            warn_of_unused(resolved, made.typed, start.source, problems)
        if ruleset.faults or last_stage == "types":
            return made
        made.lowered = lowered = lower(made.typed, players, start, problems, traced)
        program = follow_secrets(lowered.program, lowered.locals, problems)
        if not problems.errors:
            made.finished = finished(program, lowered.locals, start)
            if thorough:
                made.showing = showing_of(ruleset, made.globals, lowered.layout, made.finished)
                problems.tolerate(*made.showing.mistakes)
    return made


def compile_test(game: Compilation, test: Test) -> Scenario | None:
    """Raises `RulesError` at its mistakes. None if the game's own keep it from being lowered."""
    problems, scenario = Problems(), None
    with problems.within_limits(test.place):
        checked = check_test(game.globals, game.globals.resolved.tests[test.place], problems)
        if game.lowered:
            scenario, locals = lower_test(checked, game.lowered, test.place, problems)
            codes = [Unmarker()(step.code) for step in scenario.steps]
            codes, faults = runnable(codes, scenario.faults, locals)
            steps = (replace(s, code=code) for s, code in zip(scenario.steps, codes, strict=True))
            scenario = replace(scenario, steps=tuple(steps), faults=faults)
    problems.raise_errors()
    return scenario


@collector_paused()
def compile_showing(ruleset: Ruleset, options: Mapping[str, object], program: Program) -> Showing:
    """For a game that has compiled. Only its declarations go through the stages again."""
    problems = Problems()
    declared = Declarations(ruleset, problems)
    outline = outline_of(declared, options, problems)
    globals = Globals(resolve(declared, outline, problems), program.players, outline.options)
    header = check_header(globals, declared.start, problems)
    layout = laid_out(header, program.players, declared.start, problems).layout
    problems.raise_errors()
    return showing_of(ruleset, globals, layout, program)
