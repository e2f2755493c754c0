"""Tries every line to the end of the hand, with each player doing the best for their side."""

from __future__ import annotations

from tabletop.backends.wasm.floats import FloatFunction, Real
from tabletop.backends.wasm.wat import Value, load
from tabletop.search.choices import is_secret
from tabletop.search.choosers import HALT, Choosers
from tabletop.search.emitter import FAILED, STOPPED, PlayoutEmitter
from tabletop.search.lookahead.positions import Positions, hashed
from tabletop.search.policy.network import Network
from tabletop.search.results import POINTS, RESULT_SIZE, VICTORY, Results

_DEEPEST = 48
_WORK_A_POSITION = 200


class Solver:
    """`solve` gives the address of each team's result, for the game that `hand` has just left.

    It gives 0 on meeting chance or a secret choice, or if the count of work passes `until`.
    """

    def __init__(
        self,
        network: Network,
        emitter: PlayoutEmitter,
        choosers: Choosers,
        results: Results,
        positions: Positions,
    ) -> None:
        layout, program = network.layout, network.layout.program
        self.code = code = FloatFunction("solve", ("outcome", "depth", "until"), results=1)
        outcome, depth, until = map(code.local, ("outcome", "depth", "until"))
        has_drawn = load(emitter.last_stream).compare("ne", load(results.origin + layout.stream))
        is_too_much = depth.compare("ge_u", _DEEPEST) | load(network.work).compare("gt_u", until)
        with code.when(outcome.compare("eq", FAILED) | has_drawn | is_too_much):
            code.leave(0)
        with code.when(outcome.compare("ne", STOPPED)):
            code.call("settle", outcome)
            code.leave(results.latest)
        with code.when(
            load(layout.table(map(is_secret, program.choices), 1), load(layout.site), size=1)
        ):
            code.leave(0)

        network.spend(code, _WORK_A_POSITION + layout.state_size // 2)
        key = code.temporary(0)
        with code.stride(layout.state, layout.spare, 8) as word:
            code.set(key, hashed(key, load(0, word)))
        best = code.temporary(positions.find(code, key))
        with code.when(best):
            code.leave(best)
        code.set(best, positions.add(code, key, results.size))
        with code.when(best.is_zero()):
            code.leave(0)

        saved = code.keep(depth * layout.state_size + layout.reserve(_DEEPEST * layout.state_size))
        code.copy(saved, layout.state, layout.state_size)
        team = load(layout.table(program.teams, 1), load(layout.to_move), size=1)
        own = code.keep(team * RESULT_SIZE)
        with code.count(code.keep(load(choosers.listed))) as move:
            code.copy(layout.state, saved, layout.state_size)
            [after] = code.call("hand", move, HALT, 0, results=1)
            [found] = code.call("solve", after, depth + 1, until, results=1)
            with code.when(found.is_zero()):
                code.leave(0)
            with code.when(move.is_zero() | _is_better(found + own, best + own)):
                for at in range(0, results.size, 8):
                    code.store(at, best, load(at, found))
        code.leave(best)


def _is_better(one: Value, other: Value) -> Value:
    """Points only decide between equal victories."""
    victory, to_beat = Real.at(VICTORY, one), Real.at(VICTORY, other)
    has_more_points = Real.at(POINTS, one) > Real.at(POINTS, other)
    return (victory > to_beat) | (victory < to_beat).is_zero() & has_more_points
