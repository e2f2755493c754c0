"""A ruleset with its options chosen."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from operator import index
from typing import Any

from tabletop.backends.machine import InspectableMachine
from tabletop.cards import Deck
from tabletop.compiler.ir.program import Program
from tabletop.compiler.pipeline import compile_game
from tabletop.compiler.syntax import ruleset_from_texts
from tabletop.compiler.syntax.tree import Ruleset
from tabletop.engine.cell_directory import NoSuchThing
from tabletop.engine.history.recording import Origin
from tabletop.engine.moves.move import Move
from tabletop.engine.possibilities import Possibilities, possibilities_of
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.state import State


class Game:
    """Made by `tabletop.load`. Two games are equal if their texts and options are."""

    def __init__(self, ruleset: Ruleset, options: Mapping[str, object] | None = None) -> None:
        self.ruleset = ruleset
        compiled = compile_game(ruleset, options or {})
        self._programs = {compiled.program.players: compiled.program}
        self._leaks = compiled.problems.tolerated
        self.outline = outline = compiled.outline
        self.name: str = ruleset.name
        self.title: str = outline.title
        self.summary: str = outline.summary
        self.help: str = outline.help
        self.player_counts = outline.player_counts
        self.default_players: int = outline.default_players
        self.options = outline.options
        self.option_help = outline.option_help
        self.lowest_wins: bool = outline.lowest_wins
        self.deck: Deck | None = ruleset.deck
        self._given_options = dict(options or {})
        self._rulebooks: dict[int, Rulebook] = {}

    def start(self, players: int | None = None, seed: int | None = None) -> State:
        """A game at its first choice. Without a seed, the deal is a fresh one."""
        rules = self._rulebook(players)
        return State._begin(rules, checked_seed(seed))

    def possibilities(self, players: int | None = None) -> Possibilities:
        """The moves, cards and values that any game at this table size keeps within."""
        return possibilities_of(self._rulebook(players))

    def program(self, players: int | None = None) -> Program:
        """The checked rules for one table size. For the framework's own use."""
        players = self._table_size(players)
        if players not in self._programs:
            compiled = compile_game(self.ruleset, self.options, players)
            self._programs.setdefault(players, compiled.program)
        return self._programs[players]

    def _state(self, rules: Rulebook, origin: Origin, machine: InspectableMachine[Move]) -> State:
        """A view's sample is made here, since a state makes views and a view cannot import it."""
        return State(rules, origin, machine)

    def _rulebook(self, players: int | None) -> Rulebook:
        if type(players) is int and players in self._rulebooks:
            return self._rulebooks[players]
        players = self._table_size(players)
        if players not in self._rulebooks:
            self._rulebooks.setdefault(players, Rulebook(self, self.program(players)))
        return self._rulebooks[players]

    def _table_size(self, players: Any) -> int:
        if players is None:
            return self.default_players
        if not hasattr(players, "__index__") or players not in self.player_counts:
            raise NoSuchThing(f"{self.title} is for {self._sizes()}, not {players!r}")
        return index(players)

    def _sizes(self) -> str:
        *most, last = self.player_counts
        if not most:
            return f"{last} player{'s' * (last != 1)}"
        if len(most) > 1 and last - most[0] == len(most):
            return f"{most[0]} to {last} players"
        return f"{', '.join(map(str, most))} or {last} players"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or self._content() == other._content()

    def __hash__(self) -> int:
        return hash((self.name, self.title))

    def _content(self) -> tuple[object, ...]:
        return self.name, list(self.ruleset.texts.values()), dict(self.options)

    def __reduce__(self) -> tuple[Any, ...]:
        return game_from_texts, (self.name, dict(self.ruleset.texts), self._given_options)

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.title}, for {self._sizes()}>"


def checked_seed(seed: Any) -> int:
    if seed is None:
        return secrets.randbits(64)
    if not hasattr(seed, "__index__"):
        raise TypeError(f"a seed is a whole number, not {seed!r}")
    return index(seed)


def game_from_texts(name: str, texts: Mapping[str, str], options: Mapping[str, object]) -> Game:
    """From its `ruleset.texts`, without opening any file."""
    return Game(ruleset_from_texts(name, texts), options)


_from_texts = game_from_texts  # the name in the pickles of release 1
