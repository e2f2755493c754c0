"""Lists every game that fits a record, with its exact chance, where there are few enough."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from tabletop.compiler.ir.program import Snapshot
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Machine
from tabletop.engine.sampling.record import Record
from tabletop.engine.sampling.replay import Address, Mismatch, Replayer

_RUNS_A_TURN = 12_000
_RUNS_SPARED = 300  # each turn adds so many to what later turns may use, up to twice the above


class Worlds(NamedTuple):
    """After so many turns of a record. Games that have come to the same state count as one."""

    turns: int
    chances: dict[Snapshot, tuple[Machine, float]] | None  # None if there are too many
    runs_left: int


def every_world(record: Record, earlier: Worlds | None = None) -> Worlds:
    """Going on from the `earlier` worlds of the same record gives the same as starting afresh."""
    worlds, replayer = (
        earlier or Worlds(0, {}, 2 * _RUNS_A_TURN),
        Replayer(record, looks_ahead=False),
    )
    while worlds.chances is not None and worlds.turns < len(record.turns):
        try:
            worlds = _after_turn(replayer, worlds)
        except _TooMany:
            worlds = worlds._replace(chances=None)
    return worlds


class _TooMany(Exception):
    pass


def _after_turn(replayer: Replayer, worlds: Worlds) -> Worlds:
    starts: list[tuple[Machine | None, float]] = [*(worlds.chances or {}).values()]
    starts = starts if worlds.turns else [(None, 1.0)]
    found: dict[Snapshot, tuple[Machine, float]] = {}
    odometer = _Odometer(min(worlds.runs_left, _RUNS_A_TURN))
    for before, chance in starts:
        while True:
            try:
                machine, seen = replayer.play(worlds.turns, before, odometer)
            except Mismatch:
                pass
            else:
                snapshot, share = machine.snapshot(), chance * seen * odometer.chance
                found[snapshot] = machine, share + found.get(snapshot, (None, 0.0))[1]
            if not odometer.advance():
                break
    total = fsum(chance for _, chance in found.values())
    chances = {world: (machine, chance / total) for world, (machine, chance) in found.items()}
    runs_left = min(2 * _RUNS_A_TURN, worlds.runs_left - odometer.runs + _RUNS_SPARED)
    return Worlds(worlds.turns + 1, chances, runs_left)


class _Odometer:
    """A guesser that goes through every series of answers, one series a run."""

    def __init__(self, most_runs: int) -> None:
        self.runs = 0
        self._most_runs = most_runs
        self._digits: list[list[int]] = []  # each answer, with how many there are
        self._start()

    def _start(self) -> None:
        self.chance, self._asked = 1.0, 0
        self._moment, self._unchecked = (-1, -1), 1

    def advance(self) -> bool:
        """False once all have been tried, and it is back at its start."""
        self.runs += 1
        if self.runs > self._most_runs:
            raise _TooMany
        digits = self._digits
        while digits and digits[-1][0] + 1 == digits[-1][1]:
            digits.pop()
        if digits:
            digits[-1][0] += 1
        self._start()
        return bool(digits)

    def number(self, address: Address, bound: int) -> int:
        # Guesses with nothing shown between them must be tried in every combination.
        self._unchecked = bound * (self._unchecked if address[:2] == self._moment else 1)
        self._moment = address[:2]
        if self._unchecked > self._most_runs:
            raise _TooMany
        if self._asked == len(self._digits):
            self._digits.append([0, bound])
        self._asked += 1
        self.chance /= bound
        return self._digits[self._asked - 1][0]

    def order(self, address: Address, cards: tuple[int, ...]) -> tuple[int, ...]:
        left = sorted(cards)
        return tuple([left.pop(self.number(address, size)) for size in range(len(left), 0, -1)])

    def move(self, address: Address, moves: Sequence[Move]) -> Move:
        return moves[self.number(address, len(moves))]
