"""Compiles a ruleset once for each table size and choice of options that a tool asks for."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from tabletop.compiler.lower.scenario_steps import Scenario
from tabletop.compiler.pipeline import Compilation, compile_game, compile_test
from tabletop.compiler.resolve.set_up import SetUp, set_up_of
from tabletop.compiler.syntax import tree
from tabletop.engine.game import Game

Options = tuple[tuple[str, object], ...]


class Setting(NamedTuple):
    players: int
    options: Options = ()


class Compilations:
    def __init__(self, ruleset: tree.Ruleset) -> None:
        self.ruleset = ruleset
        self.usual = compile_game(ruleset, {}, thorough=True)
        self.outline = self.usual.outline
        self._made = {Setting(self.outline.default_players): self.usual}

    @cached_property
    def game(self) -> Game:
        return Game(self.ruleset)

    def __getitem__(self, setting: Setting) -> Compilation:
        if setting not in self._made:
            options = dict(setting.options)
            self._made[setting] = compile_game(
                self.ruleset, options, setting.players, thorough=True
            )
        return self._made[setting]

    def scenario(self, test: tree.Test) -> tuple[SetUp, Compilation, Scenario | None]:
        """A test can be checked even if its game has errors, though it may then have no code."""
        set_up = set_up_of(test, self.outline)
        compilation = self[Setting(set_up.players, set_up.options)]
        return set_up, compilation, compile_test(compilation, test)
