"""What some games came to. All sums are whole numbers, so no way of sharing out changes them."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal

from tabletop.balance.lab import WIN, Played
from tabletop.simulation import intervals
from tabletop.simulation.intervals import Estimate
from tabletop.simulation.tally import Moments

Measure = Literal["win_rate", "score"]
Key = tuple[str | int, ...]


@dataclass
class Sums:
    deals: int = 0
    work: int = 0
    lengths: Counter[int] = field(default_factory=Counter)  # of games, in moves
    moments: defaultdict[Key, Moments] = field(default_factory=lambda: defaultdict(Moments))

    def add(self, key: Key, amount: int, out_of: int = 1) -> None:
        self.moments[key].add(amount, out_of)

    def add_result(self, key: Key, played: Played, side: int) -> None:
        self.add((*key, "win_rate"), played.wins[side], WIN)
        self.add((*key, "score"), _lead(played, side), _rivals(played))

    def add_difference(self, key: Key, one: Played, other: Played, side: int) -> None:
        """How much better the side did in one game than in the other."""
        self.add((*key, "win_rate"), WIN + one.wins[side] - other.wins[side], 2 * WIN)
        self.add((*key, "score"), _lead(one, side) - _lead(other, side), _rivals(one))

    def merge(self, other: Sums) -> None:
        self.deals += other.deals
        self.work += other.work
        self.lengths.update(other.lengths)
        for key, moments in other.moments.items():
            self.moments[key].merge(moments)

    def of(self, *key: str | int) -> Moments:
        return self.moments.get(key, Moments())

    def mean(self, *key: str | int) -> Estimate:
        return intervals.mean(self.of(*key))

    def rate(self, *key: str | int) -> Estimate:
        return intervals.rate(self.of(*key))

    def result(self, key: Key, measure: Measure) -> Estimate:
        return (self.mean if measure == "score" else self.rate)(*key, measure)

    def difference(self, key: Key, measure: Measure) -> Estimate:
        found = self.result(key, measure)
        if measure == "score":
            return found
        return Estimate(*(None if part is None else 2 * part - 1 for part in found))


def _rivals(played: Played) -> int:
    return max(1, len(played.scores) - 1)


def _lead(played: Played, side: int) -> int:
    """Over each rival, summed. With none, its score."""
    own = played.scores[side]
    return own * _rivals(played) - (sum(played.scores) - own)
