"""Learns by self-play: each hand is played several times, and the better plays are copied."""

from __future__ import annotations

import struct
from typing import NamedTuple

from tabletop.backends.wasm import chance
from tabletop.backends.wasm.floats import FloatFunction, Real
from tabletop.backends.wasm.wat import Function, load, select, value
from tabletop.chance import STEP
from tabletop.search.choosers import FREE, START
from tabletop.search.emitter import FAILED, NEXT_HAND
from tabletop.search.policy.network import Network
from tabletop.search.results import Results

_REPLAYS = 4  # of each deal. Their mean is the baseline of each.
_WORK_A_DEAL = 1_000
_LARGEST_ADVANTAGE = 8.0  # in standard deviations


class Tallies(NamedTuple):
    """Since they were last cleared. A lead is how far a team's result was above its baseline."""

    plays: int
    moves: int
    longest: int
    leads: int  # that were not 0
    squares: float  # of the leads
    roots: float  # of their sizes


TALLIES = struct.Struct("<4q2f")


class SelfPlay:
    def __init__(self, network: Network, results: Results) -> None:
        self._layout = layout = network.layout
        self._network, self._results = network, results
        self.scale = layout.reserve(4)  # a float, which brings advantages to about 1
        self.tallies = start = layout.reserve(TALLIES.size)
        self._plays, self._moves, self._longest, self._leads, self._squares = range(
            start, start + 40, 8
        )
        self._roots = self._squares + 4
        self._is_dealt = layout.reserve(8)
        self._row = 4 * results.teams
        self._replays = layout.reserve(self._row * _REPLAYS)
        self._tape_marks = layout.reserve(8 * (_REPLAYS + 1))

    def functions(self) -> list[Function]:
        return [self._learn(), self._practise()]

    def _learn(self) -> Function:
        """Makes an update after each `batch` of work, until the count of work reaches `until`."""
        code = Function("learn", ("stream", "batch", "until"), results=1)
        stream, work = code.local("stream"), load(self._network.work)
        with code.loop() as next_batch:
            end = code.keep(work + code.local("batch"))
            with code.loop() as next_deal:
                code.set(stream, stream + STEP)
                code.call("practise", chance.mix(code, stream))
                code.jump(next_deal, work.compare("lt_u", end))
            code.call("update")
            code.jump(next_batch, work.compare("lt_u", code.local("until")))
        code.leave(stream)
        return code

    def _practise(self) -> Function:
        """Plays one hand several times, and leaves the hand after it for the next call."""
        code, network, layout = FloatFunction("practise", ("seed",)), self._network, self._layout
        seed, results = code.local("seed"), self._results
        network.spend(code, _WORK_A_DEAL + _REPLAYS * layout.state_size // 8)
        with code.when(load(self._is_dealt).is_zero()):
            [started] = code.call("hand", START, FREE, seed, results=1)
            with code.when(started.compare("ne", NEXT_HAND)):
                code.leave()
            code.copy(results.origin, layout.state, layout.state_size)
        code.store(self._is_dealt, 0, 0)
        code.store(network.cursor, 0, network.tape)
        code.store(self._tape_marks, 0, network.tape)
        outcome = code.temporary(0)
        with code.count(_REPLAYS) as replay:
            share = network.tape_size // _REPLAYS
            code.store(network.record_until, 0, load(network.cursor) + share)
            code.set(outcome, results.play(code, FREE, FREE, chance.mix(code, ~seed + replay)))
            with code.when(outcome.compare("eq", FAILED)):
                code.leave()
            code.call("settle", outcome)
            for team in range(results.teams):
                at = self._replays + 4 * team
                code.store_floats(at, replay * self._row, results.worth(value(team)))
            code.store(self._tape_marks + 8, replay * 8, load(network.cursor))
            length, longest = load(layout.moves), load(self._longest)
            code.store(self._plays, 0, load(self._plays) + 1)
            code.store(self._moves, 0, load(self._moves) + length)
            code.store(self._longest, 0, select(length.compare("gt_u", longest), length, longest))
        code.copy(results.origin, layout.state, layout.state_size)
        code.store(self._is_dealt, 0, outcome.compare("eq", NEXT_HAND))
        self._to_advantages(code)
        with code.count(_REPLAYS) as replay:
            marks = (load(self._tape_marks + end, replay * 8) for end in (0, 8))
            code.call("backward", *marks, replay * self._row + self._replays)
        return code

    def _to_advantages(self, code: FloatFunction) -> None:
        places = range(0, _REPLAYS * self._row, self._row)
        with code.stride(self._replays, self._replays + self._row, 4) as team:
            results = [Real.at(place, team) for place in places]
            mean = code.real(sum(results[1:], results[0]) / _REPLAYS)
            for place, result in zip(places, results, strict=True):
                lead = code.real(result - mean)
                code.add_to(self._squares, 0, lead * lead)
                code.add_to(self._roots, 0, abs(lead).sqrt())
                code.store(self._leads, 0, load(self._leads) + (abs(lead) > 0.0))
                scaled = (lead * Real.at(self.scale)).at_most(_LARGEST_ADVANTAGE)
                code.store_floats(place, team, scaled.at_least(-_LARGEST_ADVANTAGE))
