"""Runs every check on one ruleset."""

import traceback
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from textwrap import indent
from typing import NamedTuple

import tabletop

from .every_game import TooManyGames, every_game, scripted_chance
from .frequencies import unfairness
from .groups import groups_of
from .look_alikes import Bots, bot_leaks, leaks, members_ruled_out
from .rulesets import Ruleset, ruleset
from .samples import Impossible, Sampler
from .worlds import Worlds

BOTS_EVERY = 25  # one ruleset in so many is compiled to WebAssembly, which is slow
_FOLLOWED = 2  # groups of one seat, at each move
_WEIGHED = 2  # groups of a ruleset whose frequencies are tested
_SAMPLES = 8  # of each group that is compared


class Effort(NamedTuple):
    watchers: int  # among the seats and the spectator
    groups: int  # that are compared, of a ruleset
    members: int  # that are compared in depth, of a group


QUICK = Effort(watchers=2, groups=4, members=2)
THOROUGH = Effort(watchers=5, groups=10, members=3)


class Finding(NamedTuple):
    kind: str  # leak, impossible, unfair or error
    text: str


@dataclass
class Trial:
    seed: int
    rules: Ruleset
    counts: Counter = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)
    skipped: str = ""  # why, if it was

    def report(self, most=3):
        found = [f"{kind}: {text}" for kind, text in self.findings[:most]]
        return "\n".join([f"seed {self.seed}", str(self.rules), *found, self.skipped])


def try_seed(seed, folder, effort):
    return try_ruleset(ruleset(seed), folder, seed, effort, with_bots=seed % BOTS_EVERY == 0)


def try_ruleset(rules, folder, seed=0, effort=THOROUGH, with_bots=False):
    trial = Trial(seed, rules, Counter(tried=1))
    with scripted_chance() as script:
        stage = "refused"
        try:
            game = rules.load(folder)
            stage = "faulting"
            first_positions, ends = every_game(game, script)
        except (tabletop.RulesError, TooManyGames) as problem:
            stage = "too large" if isinstance(problem, TooManyGames) else stage
            trial.counts[stage] += 1
            trial.skipped = f"{stage}: {problem}"
            return trial
        trial.counts.update(loaded=1, games=len(ends))
        try:
            _Examiner(trial, game, effort, with_bots).examine(first_positions)
        except Exception:
            # No game faults, so nor may a view or a sample. One seed must not end a long run.
            trial.findings.append(Finding("error", traceback.format_exc()))
    trial.counts.update(finding.kind for finding in trial.findings)
    return trial


class _Examiner:
    def __init__(self, trial, game, effort, with_bots):
        self._trial = trial
        self._game = game
        self._effort = effort
        self._random = Random(f"checks {trial.seed}")
        self._bots = Bots(game) if with_bots else None

    def examine(self, first_positions):
        worlds, groups = Worlds(self._game), []
        seats = [*range(self._game.default_players), None]
        watchers = len(seats) if self._bots else self._effort.watchers
        for seat in self._some(seats, watchers, lambda seat: 0.5 if seat is None else 1):
            groups += groups_of(seat, first_positions, worlds, self._some_to_follow)
        to_move = [group for group in groups if group.view.legal_moves()]
        weighed = self._some([g for g in groups if len(g.chances) > 1], _WEIGHED, _unevenness)
        others = self._some(to_move, 1, _interest) + self._some(groups, len(groups), _interest)
        for group in list(dict.fromkeys(weighed + others))[: self._effort.groups]:
            self._trial.counts["groups"] += 1
            self._note("leak", group, leaks(group, self._effort.members, self._random))
            self._note("impossible", group, members_ruled_out(group))
            self._sample(group, weigh=group in weighed)
        for group in self._some(to_move, _WEIGHED, _unevenness) if self._bots else ():
            self._note("leak", group, bot_leaks(group, self._bots, self._random))
            self._sample(group, weigh=True, playouts=self._bots.playouts)

    def _sample(self, group, weigh, playouts=None):
        sampler = Sampler(group, self._random, self._trial.counts, playouts)
        source = "in WebAssembly, " if playouts else ""
        try:
            sampler.draw(_SAMPLES)
            if weigh and (unfair := unfairness(group.chances, sampler.draw)):
                self._note("unfair", group, [source + unfair])
        except Impossible as impossible:
            self._note("impossible", group, [f"{source}{impossible}"])

    def _some_to_follow(self, groups):
        return self._some(groups, _FOLLOWED, lambda group: len(group.positions) ** 0.5)

    def _some(self, items, most, weight):
        """A weighted choice, with no repeats."""
        return sorted(items, key=lambda item: self._random.expovariate(weight(item)))[:most]

    def _note(self, kind, group, problems):
        if problems := list(problems):
            who = "a spectator" if group.seat is None else f"seat {group.seat}"
            history = "".join(f"{event}\n" for event in group.view.history) or "nothing\n"
            text = f"for {who}, after {group.positions[0]}, who saw\n{indent(history, '    ')}"
            self._trial.findings.append(Finding(kind, text + "\n".join(problems)))


def _interest(group):
    """Late groups with several worlds have the most that can go wrong."""
    return (1 + len(group.positions[0].moves)) * (5 if len(group.chances) > 1 else 1)


def _unevenness(group):
    return _interest(group) * (10 if len(set(group.chances.values())) > 1 else 1)
