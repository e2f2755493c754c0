"""Checks a ruleset in every setting, first by reading it and then by playing it."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from tabletop.authoring.compilations import Compilations, Options, Setting
from tabletop.authoring.deck_check import deck_warnings
from tabletop.authoring.look_alike import first_difference
from tabletop.authoring.random_play import RandomGame, play_out
from tabletop.authoring.shown_play import first_fault_in_showing
from tabletop.authoring.wording import table_sizes, written
from tabletop.compiler.ir import calls
from tabletop.compiler.resolve.game import own_tests
from tabletop.diagnostics import Diagnostic, Place, RulesError
from tabletop.engine.rulebook import Rulebook
from tabletop.shell import command_line
from tabletop.wording import counted

# Effort is counted in moves, so that every machine plays the same games, unless they are very slow.
MOVES = 60_000
_SECONDS = 3
_MOVES_A_START = 30
_HANDS = 8  # in a short game: enough for the deal to go round
_LOOK_ALIKE_GAMES = 2
_SEVERITIES = ("error", "warning", "note")


@dataclass
class _Finding:
    diagnostic: Diagnostic
    settings: list[Setting] = field(default_factory=list)


class RulesetCheck:
    """`name` is what a command line calls the game."""

    def __init__(self, compilations: Compilations, name: str, moves: int = MOVES) -> None:
        self._compilations = compilations
        self._name = name
        self._found: dict[tuple[Place, str], _Finding] = {}
        self.outline = self._compilations.outline
        self.sizes: list[int] = []  # those that were checked
        self.games = 0
        settings = list(self._settings())
        for setting in settings:
            problems = self._compilations[setting].problems
            self.sizes.append(setting.players)
            for diagnostic in problems.to_report:
                self._add(diagnostic, setting)
            if problems.is_past_limit:
                return  # it would be as slow to find that again in every setting
        self._read_tests()
        if deck := compilations.ruleset.deck:
            for warning in deck_warnings(deck, [compilations.ruleset]):
                self._add(warning)
        if compilations.usual.finished:
            playable = [setting for setting in settings if compilations[setting].finished]
            for setting in playable:
                self._play(setting, moves // len(playable), _SECONDS / len(playable))
            if not any(severity == "error" for _, severity in self._found):
                self._try_look_alikes(Setting(self.outline.default_players))
                self._try_showing(Setting(self.outline.default_players))

    def findings(self) -> list[Diagnostic]:
        """Errors, then warnings, then notes."""
        return sorted(
            (replace(f.diagnostic, notes=self._notes(f)) for f in self._found.values()),
            key=lambda d: (_SEVERITIES.index(d.severity), d.place.source.name, d.place.line),
        )

    def _settings(self) -> Iterator[Setting]:
        outline = self.outline
        usual = outline.default_players
        yield from map(Setting, dict.fromkeys([usual, *outline.player_counts]))
        for name, option in outline.declared_options.items():
            if isinstance(option.default, bool | str):
                for value in option.allowed:
                    for players in sorted({usual, outline.player_counts[-1]}):
                        if value != option.default:
                            yield Setting(players, ((name, value),))

    def _add(self, diagnostic: Diagnostic, *settings: Setting) -> None:
        key = diagnostic.place, diagnostic.severity
        self._found.setdefault(key, _Finding(diagnostic)).settings += settings

    def _read_tests(self) -> None:
        for test in own_tests(self._compilations.ruleset):
            try:
                self._compilations.scenario(test)
            except RulesError as mistakes:
                for diagnostic in mistakes.diagnostics:
                    self._add(diagnostic)

    def _play(self, setting: Setting, moves: int, seconds: float) -> None:
        """Whole games may outlast random players, so there it is the hands that must end."""
        program = self._compilations[setting].program
        loop = self.outline.hands_loop
        if loop and not calls.falls_through(program.body):
            self._add(Diagnostic("these hands can never come to an end", loop), setting)
            return
        rules = Rulebook(self._compilations.game, program)
        hands = None if not loop or self.outline.options["hands"] else _HANDS
        deadline = time.process_time() + seconds
        for seed in count(1):
            is_whole = seed == 1 and setting == Setting(self.outline.default_players)
            played = play_out(rules, seed, None if is_whole else hands)
            self.games += 1
            if played.fault:
                self._add(self._explained(played, played.fault, setting, seed), setting)
                if played.fault.severity == "error":
                    return
            moves -= 0 if is_whole else played.moves + _MOVES_A_START
            if moves <= 0 or time.process_time() > deadline:
                return

    def _try_look_alikes(self, setting: Setting) -> None:
        rules = Rulebook(self._compilations.game, self._compilations[setting].program)
        for seed in range(1, _LOOK_ALIKE_GAMES + 1):
            try:
                played = first_difference(rules, seed)
            except RulesError as fault:
                played = RandomGame(0, fault.diagnostics[0])
            if played and played.fault:
                self._add(self._explained(played, played.fault, setting, seed), setting)
                return

    def _try_showing(self, setting: Setting) -> None:
        try:
            played = first_fault_in_showing(self._compilations.game, 1)
        except RulesError as fault:
            played = RandomGame(0, fault.diagnostics[0])
        if played and played.fault:
            note = f"it happens after {counted(played.moves, 'move')} of random play, with seed 1"
            self._add(replace(played.fault, notes=(*played.fault.notes, note)), setting)

    def _explained(
        self, played: RandomGame, fault: Diagnostic, setting: Setting, seed: int
    ) -> Diagnostic:
        words = ["tabletop", "watch", self._name, "--players", str(setting.players)]
        words += ["--seed", str(seed)]
        for option in _assignments(setting.options):
            words += ["--option", option]
        words += ["--skip", str(played.moves)]
        return replace(fault, notes=(*fault.notes, f"to see it happen: {command_line(words)}"))

    def _notes(self, finding: _Finding) -> tuple[str, ...]:
        notes, settings = finding.diagnostic.notes, finding.settings
        plain = [setting.players for setting in settings if not setting.options]
        is_general = not settings or len(set(plain)) == len(self.outline.player_counts)
        if is_general or finding.diagnostic.severity == "note":
            return notes
        if plain:
            return (f"found with {table_sizes(plain)}", *notes)
        options = dict.fromkeys(text for s in settings for text in _assignments(s.options))
        sizes = table_sizes([setting.players for setting in settings])
        return (f"found with {sizes} and the option {' or '.join(options)}", *notes)


def _assignments(options: Options) -> list[str]:
    return [f"{name}={written(value)}" for name, value in options]
