"""Sums over games. All are whole numbers, so tallies add up alike in any grouping."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tabletop.backends.outcome import Counts, Outcome
from tabletop.diagnostics import TabletopError

# A measure (`score`, `win`, `match`), a group (`seat`, `place`, `turn`, `bot`) and a member.
Series = tuple[str, str, int | str]
LENGTH: Series = ("moves", "game", 0)

_EXACT_BITS = 10


def binned(number: int) -> int:
    """Keeps a number's leading bits, so that a histogram's size has a bound."""
    dropped = max(0, abs(number).bit_length() - _EXACT_BITS)
    return number >> dropped << dropped


@dataclass(slots=True)
class Moments:
    """Of deals, each of which gives a total `x` over `n` results that depend on one another."""

    deals: int = 0
    n: int = 0
    x: int = 0
    nn: int = 0
    xx: int = 0
    xn: int = 0

    def add(self, x: int, n: int = 1, times: int = 1) -> None:
        self.deals += times
        self.n += n * times
        self.x += x * times
        self.nn += n * n * times
        self.xx += x * x * times
        self.xn += x * n * times

    def merge(self, other: Moments) -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


@dataclass
class Tally:
    """`moves` and `offered` cover every game, and the rest only those that finished."""

    games: int = 0
    finished: int = 0
    moves: int = 0
    offered: int = 0
    moments: defaultdict[Series, Moments] = field(default_factory=lambda: defaultdict(Moments))
    scores: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    shortest: int | None = None
    longest: int | None = None
    first_unfinished: int | None = None
    failure: tuple[int, TabletopError] | None = None  # the game that stopped the batch, and why
    outcomes: list[tuple[int, Outcome]] = field(default_factory=list)  # never merged

    def add_deal(self, games: Sequence[tuple[int, Sequence[str], Outcome]]) -> None:
        """Takes each game of one deal: its number, its seats and its outcome."""
        results: defaultdict[Series, list[int]] = defaultdict(list)
        for number, seats, outcome in games:
            self.games += 1
            self.moves += outcome.moves
            self.offered += outcome.offered
            if outcome.fault:
                self.first_unfinished = _least(self.first_unfinished, number)
                continue
            self._add_length(outcome.moves, 1)
            results[LENGTH].append(outcome.moves)
            for seat, bot in enumerate(seats):
                self.scores[binned(outcome.scores[seat])] += 1
                place, turn = ((seat - one) % len(seats) for one in (outcome.dealer, outcome.first))
                for group, member in ("seat", seat), ("place", place), ("turn", turn), ("bot", bot):
                    results["score", group, member].append(outcome.scores[seat])
                    results["win", group, member].append(outcome.wins[seat])
        for series, values in results.items():
            self.moments[series].add(sum(values), len(values))

    def add_counts(self, counts: Counts, seats: Sequence[str]) -> None:
        """The same as `add_deal` for each of these games, where one bot has every seat."""
        self.games += counts.games
        self.offered += counts.offered
        for moves, times in counts.lengths.items():
            self.moves += moves * times
            self._add_length(moves, times)
            self.moments[LENGTH].add(moves, 1, times)
        for (score, wins), times in counts.tables.items():
            self.moments["score", "bot", seats[0]].add(score, len(seats), times)
            self.moments["win", "bot", seats[0]].add(wins, len(seats), times)
        sums: defaultdict[tuple[int, ...], list[int]] = defaultdict(lambda: [0, 0, 0, 0])
        scores: defaultdict[int, int] = defaultdict(int)
        for (seat, place, turn, score, won), times in counts.seats.items():
            scores[score] += times
            cell = sums[seat, place, turn]
            cell[0] += times
            cell[1] += score * times
            cell[2] += score * score * times
            cell[3] += won * times
        for score, times in scores.items():
            self.scores[binned(score)] += times
        for (seat, place, turn), (n, x, xx, wins) in sums.items():
            for group, member in (("seat", seat), ("place", place), ("turn", turn)):
                self.moments["score", group, member].merge(Moments(n, n, x, n, xx, x))
                self.moments["win", group, member].merge(Moments(n, n, wins, n, wins, wins))

    def merge(self, later: Tally) -> None:
        self.games += later.games
        self.finished += later.finished
        self.moves += later.moves
        self.offered += later.offered
        for series, moments in later.moments.items():
            self.moments[series].merge(moments)
        self.scores.update(later.scores)
        self.lengths.update(later.lengths)
        self.shortest = _least(self.shortest, later.shortest)
        self.longest = _greatest(self.longest, later.longest)
        self.first_unfinished = _least(self.first_unfinished, later.first_unfinished)
        self.failure = self.failure or later.failure

    def _add_length(self, moves: int, times: int) -> None:
        self.finished += times
        self.lengths[binned(moves)] += times
        self.shortest = _least(self.shortest, moves)
        self.longest = _greatest(self.longest, moves)


def _least(*numbers: int | None) -> int | None:
    return min((number for number in numbers if number is not None), default=None)


def _greatest(*numbers: int | None) -> int | None:
    return max((number for number in numbers if number is not None), default=None)
