"""The Python side of the module: one class to train the network, and one to play by it."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random

from tabletop.backends.wasm import snapshots
from tabletop.backends.wasm.playouts.module import MOST_RESULTS, PlayoutModule
from tabletop.backends.wasm.playouts.network import ROW, UNITS
from tabletop.backends.wasm.playouts.worlds import Doubt
from tabletop.backends.wasm.runtime import Instance
from tabletop.compiler.ir.program import Snapshot

_MOST_MOVES = 4_000  # of a playout
_FIRST_SWEEPS = 50  # before the first world, so that the chain forgets where it began
_RATING_TRIES = 200

_UPDATES = 9_000
_SMALLEST_BATCH = 500_000  # of work
_LESSON = 100_000_000  # of work: a small fraction of a second
_RATE = 0.015
_CURIOSITY = 0.006, 0.0005  # at the start and at the end
_FIRST_WEIGHTS, _FIRST_OUTPUTS = 0.18, 0.3  # the largest
_WIN_VALUE = 3.0  # in standard deviations of what play changes in a hand


@dataclass(frozen=True, slots=True)
class Skill:
    """All that training finds out."""

    weights: bytes
    win_value: float
    longest: int  # the most moves that a hand took


class Learner:
    """Trains for so much work. The same module and work always give the same `skill`."""

    def __init__(self, module: PlayoutModule, work: int, values_wins: bool) -> None:
        self._module, self._network = module, module.network
        self._instance = Instance(module)
        self._work = work
        self._values_wins = values_wins
        self._stream = 0
        self._spread = self._win_value = 0.0
        self._longest = 0
        self.done = 0.0  # a fraction
        self._instance.words[module.layout.move_limit // 8] = _MOST_MOVES
        self._randomise()
        self._measure()

    def skill(self) -> Skill:
        start = self._network.weights
        weights = bytes(self._instance.bytes[start : start + self._network.rows * ROW])
        return Skill(weights, self._win_value, self._longest)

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


class Player:
    """Give it a skill and a position before anything else."""

    def __init__(self, module: PlayoutModule) -> None:
        self._module = module
        self._instance = Instance(module)
        self._memory = self._instance.bytes
        self._instance.words[module.network.cursor // 8] = module.network.tape

    def use(self, skill: Skill) -> None:
        module, start = self._module, self._module.network.weights
        self._memory[start : start + len(skill.weights)] = skill.weights
        struct.pack_into("<f", self._memory, module.win_value, skill.win_value)
        most = min(_MOST_MOVES, 2 * skill.longest + 100) if skill.longest else _MOST_MOVES
        self._instance.words[module.layout.move_limit // 8] = most

    def look_at(self, doubt: Doubt, signature: int) -> None:
        """A world whose legal moves do not have this `hands.signature` will be dropped."""
        self._module.worlds.load(self._memory, doubt)
        struct.pack_into("<Q", self._memory, self._module.hand.signature, signature)

    def ratings(self) -> list[float] | None:
        """For two or more legal moves. None if no world that offers them turns up."""
        self._instance.call("reset", 0, 0)
        if any(self._instance.call("rate", seed << 32) for seed in range(_RATING_TRIES)):
            return self._module.network.ratings(self._memory)
        return None

    def results(self, moves: Sequence[int], team: int, worlds: int, seed: int) -> list[list[float]]:
        """For the legal move at each of these indexes, its result in each world that was kept."""
        module, count = self._module, len(moves)
        struct.pack_into(f"<{count}I", self._memory, module.candidates, *moves)
        found: list[list[float]] = [[] for _ in moves]
        random, most = Random(seed), MOST_RESULTS // count
        self._instance.call("reset", random.getrandbits(64), _FIRST_SWEEPS)
        for first in range(0, worlds, most):
            some = min(most, worlds - first)
            kept = self._instance.call("try", random.getrandbits(64), some, count, team)
            table = self._memory[module.results : module.results + 4 * kept * count].cast("f")
            for number, results in enumerate(found):
                results += table[number::count].tolist()
        return found

    def worlds(self, count: int, seed: int) -> list[Snapshot]:
        """Games from the sampler that `results` uses, to be examined."""
        layout, start = self._module.layout, self._module.worlds.world
        stream, found = self._instance.call("reset", seed, _FIRST_SWEEPS), []
        for _ in range(count):
            stream = self._instance.call("deal", stream)
            state = bytes(self._memory[start : start + layout.state_size])
            found.append(snapshots.decode(layout, state))
        return found
