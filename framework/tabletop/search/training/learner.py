"""Runs the module's self-play from Python, one lesson at a time."""

from __future__ import annotations

import struct
from array import array
from math import sqrt
from random import Random

from tabletop.backends.wasm.runtime import Instance
from tabletop.search.module import MOST_MOVES, PlayoutModule
from tabletop.search.policy.network import ROW, UNITS, TrainedPolicy

_UPDATES = 9_000
_SMALLEST_BATCH = 500_000  # of work
_LESSON = 100_000_000  # of work: a small fraction of a second
_RATE = 0.015
_CURIOSITY = 0.006, 0.0005  # at the start and at the end
_FIRST_WEIGHTS, _FIRST_OUTPUTS = 0.18, 0.3  # the largest
_WIN_VALUE = 3.0  # in standard deviations of what play changes in a hand


class Learner:
    """Trains for so much work. The same module and work always give the same `policy`."""

    def __init__(self, module: PlayoutModule, work: int, values_wins: bool) -> None:
        self._module, self._network = module, module.network
        self._instance = Instance(module)
        self._work = work
        self._values_wins = values_wins
        self._stream = 0
        self._spread = self._win_value = 0.0
        self._longest = 0
        self.done = 0.0  # a fraction
        self._instance.words[module.layout.move_limit // 8] = MOST_MOVES
        self._randomise()
        self._measure()

    def policy(self) -> TrainedPolicy:
        start = self._network.weights
        weights = bytes(self._instance.bytes[start : start + self._network.rows * ROW])
        return TrainedPolicy(weights, self._win_value, self._longest)

    def lesson(self) -> None:
        """After a gentle start, the rate of learning and curiosity both fall steadily."""
        left = 1 - self.done
        self._put(self._network.rate, _RATE * min(left, 0.1 + 30 * self.done))
        self._put(self._network.curiosity, _CURIOSITY[0] * left + _CURIOSITY[1] * self.done)
        spent = self._practise(min(_LESSON, self._work // 20))
        self.done = min(1.0, spent / max(1, self._work))

    def _randomise(self) -> None:
        random, network = Random(0), self._network
        levels = [(level - 127.5) / 127.5 * _FIRST_WEIGHTS for level in range(256)]
        weights = array("f", map(levels.__getitem__, random.randbytes(network.rows * UNITS)))
        for row in network.shared_outputs:
            weights[row * UNITS : (row + 1) * UNITS] = array(
                "f", [_FIRST_OUTPUTS, -_FIRST_OUTPUTS] * (UNITS // 2)
            )
        self._instance.bytes[network.weights : network.weights + network.rows * ROW] = (
            weights.tobytes()
        )

    def _measure(self) -> None:
        """Plays without learning, to see how large the results are."""
        self._practise(_LESSON // 10)
        if self._values_wins or not self._spread:
            self._win_value = _WIN_VALUE * self._spread or 1.0
            self._put(self._module.win_value, self._win_value)
            self._spread = 0.0
            self._practise(_LESSON // 10)

    def _practise(self, work: int) -> int:
        module, instance = self._module, self._instance
        batch = max(_SMALLEST_BATCH, self._work // _UPDATES)
        until = instance.read(self._network.work, 1)[0] + work
        self._stream = instance.call("learn", self._stream, min(batch, work), until)
        count, longest, squares = struct.unpack_from("<2qf", instance.bytes, module.tallies)
        struct.pack_into("<2qf", instance.bytes, module.tallies, 0, 0, 0)
        self._longest = max(self._longest, longest)
        if squares:
            latest = sqrt(squares / count)
            self._spread = 0.8 * self._spread + 0.2 * latest if self._spread else latest
            self._put(module.scale, 1 / self._spread)
        return instance.read(self._network.work, 1)[0]

    def _put(self, address: int, number: float) -> None:
        struct.pack_into("<f", self._instance.bytes, address, number)
