"""Lowers a ruleset once for each table size and choice of options that a tool asks for."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from tabletop.compiler.check import outline
from tabletop.compiler.check.scenario_steps import Scenario
from tabletop.compiler.check.scenarios import ScenarioLowering, set_up_of
from tabletop.compiler.ir.program import Program
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Diagnostic, RulesError
from tabletop.engine.game import Game

Options = tuple[tuple[str, object], ...]


class Setting(NamedTuple):
    players: int
    options: Options = ()


class Compilation:
    """A game in one setting. If it has errors, its tests can still be checked."""

    def __init__(self, ruleset: tree.Ruleset, setting: Setting) -> None:
        self.lowering = ScenarioLowering(ruleset, setting.players)
        self.errors: tuple[Diagnostic, ...] = ()
        self.warnings: tuple[Diagnostic, ...] = ()
        try:
            self._program = self.lowering.game(outline(ruleset, dict(setting.options)))
            self.warnings = self.lowering.problems.of("warning")
        except RulesError as mistakes:
            self.errors = mistakes.diagnostics

    @property
    def program(self) -> Program:
        if self.errors:
            raise RulesError(*self.errors)
        return self._program


class Compilations:
    def __init__(self, ruleset: tree.Ruleset) -> None:
        self.ruleset = ruleset
        self.outline = outline(ruleset, {})
        self._made: dict[Setting, Compilation] = {}

    @cached_property
    def game(self) -> Game:
        return Game(self.ruleset)

    def __getitem__(self, setting: Setting) -> Compilation:
        if setting not in self._made:
            self._made[setting] = Compilation(self.ruleset, setting)
        return self._made[setting]

    def scenario(self, test: tree.Test) -> tuple[Compilation, Scenario]:
        set_up = set_up_of(test, self.outline)
        compilation = self[Setting(set_up.players, set_up.options)]
        return compilation, compilation.lowering.scenario(set_up)
