"""Finds games that fit a record, within a bound on the work: it plans, mends, and then walks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from math import ceil, fsum
from random import Random

from tabletop.engine.sampling.blame import progress
from tabletop.engine.sampling.chain import Chain
from tabletop.engine.sampling.guesses import Attempt, attempted
from tabletop.engine.sampling.mending import mended
from tabletop.engine.sampling.planner import Planner
from tabletop.engine.sampling.record import Record
from tabletop.engine.sampling.replay import Replayer

# Work is counted as a replay counts it. A unit takes about ten microseconds.
WORK_TO_FIND = 500_000  # once for a record
_WORK_A_STALL = 12_000  # with nothing gained, after which it starts again from a new plan
_WORK_A_SAMPLE = 2_000  # to find a game of its own, and as much again to walk on from there
_LONG_RECORD = 500

_STEPS_A_SAMPLE = 80
_STEPS_BETWEEN = 5
_TRIAL_LEAPS = 40
_LEAPS_THAT_FIT = 6  # on average, after which a chain has forgotten its start
_LAST_TURNS = 12


class Finder:
    """An attempt that it gives has a mismatch only if no game that fits could be found."""

    def __init__(
        self, record: Record, work: int, replayer: Callable[[Record], Replayer] = Replayer
    ) -> None:
        self._record, self._work, self._replayer = record, work, replayer

    @cached_property
    def first(self) -> Attempt:
        replayer, random = self._replayer(self._record), Random(0)
        best = attempt = self._tried(replayer, random, self._work)
        # Starting again seldom helps with a long record, so that gets less of the work.
        most = int(self._work * max(0.1, min(1, _LONG_RECORD / self._record.work) ** 3))
        for tries in count(2):
            if not attempt.mismatch or replayer.work >= most or not any(attempt.used):
                break
            # Most tries are given up soon, and a few late, since either may be what is needed.
            attempt = self._tried(replayer, random, most - replayer.work, tries & -tries, best)
            best = max(attempt, best, key=progress)
        return best

    def rough(self, random: Random) -> Attempt:
        """One that is found with little care for the odds."""
        attempt = self._tried(self._replayer(self._record), random, _WORK_A_SAMPLE)
        return self.first if attempt.mismatch and not self.first.mismatch else attempt

    def near(self, attempt: Attempt, random: Random) -> Attempt:
        """One that differs only in the last few turns, which is quick to find."""
        since = len(self._record.turns) - _LAST_TURNS
        chain = Chain(self._replayer(self._record), attempt, random, since)
        chain.walk(_LAST_TURNS, _WORK_A_SAMPLE // 4)
        return chain.attempt

    def fair(self, random: Random) -> Iterator[Attempt]:
        """Each by its proper chance. After the first, each is not far from the one before."""
        while (attempt := self.rough(random)).mismatch:
            yield attempt
        chain = Chain(self._replayer(self._record), attempt, random)
        leaps, one_will_do = self._leaps
        steps = _STEPS_BETWEEN * 2 if leaps else _STEPS_A_SAMPLE
        while True:
            chain.walk(steps, _WORK_A_SAMPLE)
            for _ in range(leaps):
                if chain.leap() and one_will_do:
                    break
            yield chain.attempt
            steps, leaps = 1 if leaps else _STEPS_BETWEEN, min(leaps, _STEPS_BETWEEN)

    @cached_property
    def _leaps(self) -> tuple[int, bool]:
        """How many leaps can stand for a long walk, if few can; and whether all odds are equal."""
        if self._record.work * _TRIAL_LEAPS > _WORK_A_SAMPLE or self.first.mismatch:
            return 0, False
        chain = Chain(self._replayer(self._record), self.first, Random(0))
        odds = [chain.leap() for _ in range(_TRIAL_LEAPS)]
        share = fsum(min(1, one) for one in odds) / _TRIAL_LEAPS
        leaps = ceil(_LEAPS_THAT_FIT / share) if share else 0
        return leaps * (leaps <= _STEPS_A_SAMPLE), {*odds} <= {0, 1}

    def _tried(
        self,
        replayer: Replayer,
        random: Random,
        work: int,
        patience: int = 1,
        earlier: Attempt | None = None,
    ) -> Attempt:
        guesses, planning = self._planner.guesses(random)
        replayer.work += planning
        if earlier:  # a plan is only for the cards
            guesses.numbers = earlier.guesses.numbers.copy()
        attempt = attempted(replayer, guesses)
        return mended(replayer, attempt, random, work, patience * _WORK_A_STALL)

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self._record)
