"""Runs the module's self-play from Python, one lesson at a time."""

from __future__ import annotations

from array import array
from math import sqrt
from random import Random
from typing import NamedTuple

from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.search.choices import mixed_sites
from tabletop.search.module import PlayoutModule, patience
from tabletop.search.policy.network import NARROW, WIDE, TrainedPolicy
from tabletop.search.training.self_play import TALLIES, Tallies

_UPDATES = 9_000
_SMALLEST_BATCH = 500_000  # of work
_LESSON = 100_000_000  # of work: a small fraction of a second
_SHORT_HAND = 4  # moves. In a longer one each move decides less, and so must be doubted less.
_IMPATIENCE = 0.25  # spreads more that a hand which drags costs, after each lesson with one
_AVERAGED = 0.25  # The policy is an average of the weights over about this share of the lessons.


class _Regime(NamedTuple):
    """The regularisers are given for the start and for the end, in typical results."""

    rate: float
    curiosity: tuple[float, float]
    doubt: tuple[float, float]


_EAGER = _Regime(0.004, (0.02, 0.001), (0.0, 0.0))
# Where players can bluff, quick learning only chases the others' last habits.
_STEADY = _Regime(0.002, (0.05, 0.004), (0.15, 0.08))
_FIRST_WEIGHTS, _FIRST_OUTPUTS = 0.18, 0.3  # the largest
_WIN_VALUE = 3.0  # in standard deviations of what play changes in a hand


class Learner:
    """Trains for so much work. The same module and work always give the same `policy`."""

    def __init__(self, module: PlayoutModule, work: int, values_wins: bool) -> None:
        self._module, self._network = module, module.network
        self._instance = module.instance()
        self._work = work
        self._values_wins = values_wins
        self._stream = self._lessons = 0
        self._spread = self._win_value = self._move_cost = 0.0
        self._brevity = 1.0  # a short hand, as a share of these
        self._typical = 0.0  # advantage, in standard deviations. Rare, huge pots make it small.
        self._regimes = {
            NARROW: _EAGER,
            WIDE: _STEADY if mixed_sites(module.layout.program) else _EAGER,
        }
        self._longest = 0
        self.done = 0.0  # a fraction
        self._randomise()
        self._measure()
        self._patience = patience(self._longest)

    def policy(self) -> TrainedPolicy:
        weights = self._instance.get(self._module.gradient.average, self._network.size)
        values = self._win_value, self._spread or 1.0, self._move_cost
        return TrainedPolicy(weights, *values, self._longest, self._is_for_points)

    def lesson(self) -> None:
        """After a gentle start, the rate of learning and the regularisers all fall steadily."""
        gradient, left = self._module.gradient, 1 - self.done
        for units, regime in self._regimes.items():
            rate, curiosity, doubt = regime
            if regime is _STEADY:
                rate /= sqrt(self._brevity)
                doubt = doubt[0], doubt[1] * self._brevity
            self._put(gradient.rate[units], rate * min(left, 0.1 + 30 * self.done))
            for addresses, (first, last) in (
                (gradient.curiosity, curiosity),
                (gradient.doubt, doubt),
            ):
                self._put(addresses[units], (last + (first - last) * left**3) * self._typical)
        tallies = self._practise(min(_LESSON, self._work // 20))
        [spent] = self._instance.read(self._network.work, 1)
        self.done = min(1.0, spent / max(1, self._work))
        self._discourage_delay(tallies.longest)
        self._lessons += 1
        self._instance.call("average", round(1000 / (1 + _AVERAGED * (self._lessons - 1))))

    def _discourage_delay(self, longest: int) -> None:
        """Where each of several rivals gains by going on, none would ever end the hand."""
        if self._module.results.teams > 2 and longest > self._patience:
            self._move_cost += _IMPATIENCE * self._spread / self._patience
            self._put(self._module.results.move_cost, self._move_cost)

    def _randomise(self) -> None:
        network, instance = self._network, self._instance
        levels = [(level - 127.5) / 127.5 * _FIRST_WEIGHTS for level in range(256)]
        weights = array("f", map(levels.__getitem__, Random(0).randbytes(network.size // 4)))
        instance.put(network.start, weights.tobytes())
        for row, units in network.shared_outputs:
            size = _FIRST_OUTPUTS * sqrt(NARROW / units)
            instance.put(row, array("f", [size, -size] * (units // 2)).tobytes())

    def _measure(self) -> None:
        """Plays without learning, to see how large the results are.

        The policy of a game of hands does not know how near the end is, so it learns from points.
        """
        self._practise(_LESSON // 10)
        has_points = bool(self._spread)
        if self._values_wins or not has_points:
            self._win_value = _WIN_VALUE * self._spread or 1.0
        self._is_for_points = has_points and calls.does(
            self._module.layout.program.body, ir.EndHand
        )
        if not self._is_for_points:
            self._put(self._module.results.win_value, self._win_value)
            self._spread = 0.0
            self._practise(_LESSON // 10)

    def _practise(self, work: int) -> Tallies:
        self_play, instance = self._module.self_play, self._instance
        batch = max(_SMALLEST_BATCH, self._work // _UPDATES, 2 * self._network.size)
        until = instance.read(self._network.work, 1)[0] + work
        self._stream = instance.call("learn", self._stream, min(batch, work), until)
        tallies = Tallies(*TALLIES.unpack(instance.get(self_play.tallies, TALLIES.size)))
        instance.put(self_play.tallies, bytes(TALLIES.size))
        self._longest = max(self._longest, tallies.longest)
        if tallies.leads:
            latest = sqrt(tallies.squares / tallies.leads)
            self._spread = 0.8 * self._spread + 0.2 * latest if self._spread else latest
            self._put(self_play.scale, 1 / self._spread)
            self._typical = (tallies.roots / tallies.leads) ** 2 / latest
            self._brevity = min(1.0, _SHORT_HAND * tallies.plays / tallies.moves)
        return tallies

    def _put(self, address: int, number: float) -> None:
        self._instance.floats[address // 4] = number
