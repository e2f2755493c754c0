"""How much thought a move may have: so much time, or so many playouts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter

from tabletop.search.module import MOST_RESULTS
from tabletop.search.runner import NO_LIMIT, PlayoutRunner

_HURRIED_SECONDS = 0.02  # With less, there is no time to replay the rules for a sample.
_FEWEST_WORLDS = 16
_MOST_KEPT = 2_000_000  # results of one round
_LONGEST_CALL = 0.1  # seconds, so that Ctrl-C is heard


class CountedBudget:
    """The same seed then gives the same moves."""

    is_hurried = False

    def __init__(self, playouts: int) -> None:
        self._left, self.is_empty = playouts, not playouts
        self.worlds = max(_FEWEST_WORLDS, playouts // 2)  # the most that the pool needs

    def work(self, fraction: float) -> int:
        """What so much of the rest comes to."""
        return NO_LIMIT

    def batches(self, worlds: int) -> Iterator[int]:
        """How many worlds to ask Python for, each time."""
        yield worlds

    def portions(self, fraction: float, moves: int) -> Iterator[tuple[int, int]]:
        """The most worlds and work for each call, until so much of the rest is spent."""
        worlds = max(0, round(self._left * fraction / moves)) or int(self._left > 0)
        self._left -= worlds * moves
        for first in range(0, worlds, most := MOST_RESULTS // moves):
            yield min(most, worlds - first), NO_LIMIT


@dataclass
class Pace:
    """Recent work, and the time that it took."""

    work: float = 1e5
    seconds: float = 1e-4


class TimedBudget:
    worlds = NO_LIMIT

    def __init__(self, seconds: float, runner: PlayoutRunner, pace: Pace) -> None:
        self._seconds, self._runner, self._pace = seconds, runner, pace
        self._end = perf_counter() + seconds
        self.is_empty, self.is_hurried = not seconds, seconds < _HURRIED_SECONDS

    def work(self, fraction: float) -> int:
        return self._work_in((self._end - perf_counter()) * fraction)

    def batches(self, worlds: int) -> Iterator[int]:
        size = min(worlds, _FEWEST_WORLDS // 2)
        while size:
            yield size
            worlds -= size
            size = min(worlds, 2 * size) * (self._end - perf_counter() > 0.7 * self._seconds)

    def portions(self, fraction: float, moves: int) -> Iterator[tuple[int, int]]:
        pace, now = self._pace, perf_counter()
        if self._seconds:  # Finding worlds may have been slow, and must leave time to use them.
            self._end, self._seconds = max(self._end, now + self._seconds / 2), 0
        until, allowed = now + (self._end - now) * fraction, (self._end - now) * fraction
        for _ in range(_MOST_KEPT // MOST_RESULTS + int(allowed / _LONGEST_CALL)):
            before = self._runner.work
            yield NO_LIMIT, self._work_in(min(_LONGEST_CALL, until - now))
            began, now = now, perf_counter()
            pace.work = 0.9 * pace.work + self._runner.work - before
            pace.seconds = 0.9 * pace.seconds + now - began
            if until - now < max(0, allowed / 4):
                return

    def _work_in(self, seconds: float) -> int:
        return int(max(0, seconds) * self._pace.work / self._pace.seconds)


Budget = CountedBudget | TimedBudget
