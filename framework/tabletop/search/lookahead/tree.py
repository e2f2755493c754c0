"""A tree over the playouts, which lets later moves improve on the policy.

A node stands for what its player can see, and not for the true game. So no choice in it turns on a
hidden card, and it grows deep only where little is hidden or little is left.
"""

from __future__ import annotations

from collections.abc import Callable

from tabletop.backends.wasm.floats import FloatFunction, Real
from tabletop.backends.wasm.wat import Function, Value, load, select
from tabletop.search.lookahead.positions import Positions, hashed
from tabletop.search.policy import network as tape
from tabletop.search.policy.network import Network, each_move, each_row, field

# A node is a tally for itself, and then one for each move. A tally is these two floats.
_VISITS, _TOTAL, _TALLY = 0, 4, 8
# A step of the path is the addresses of two tallies, and the team that chose.
_NODE, _EDGE, _TEAM, _STEP = 0, 4, 8, 12

_DEEPEST = 64
_EXPLORATION = 3.0  # in spreads
_RIPE = 12.0  # Until a node has so many visits, it leaves the choice to the policy.
_DOUBT = 0.1  # the share of exploration that ignores the policy
_DISTRUST = 2.0  # a move starts with so many visits that came out as usual


class Tree:
    def __init__(self, network: Network, positions: Positions) -> None:
        self._network, self._positions = network, positions
        reserve = network.layout.reserve
        self.spread = reserve(4)  # a float, as in `TrainedPolicy`
        self._seats = reserve(8)  # a bit for each that the tree still steers in this playout
        self._key, self._depth = reserve(8), reserve(8)
        self._path = reserve(_STEP * _DEEPEST)

    def enter(self, code: Function, first_move: Value, seats: Value) -> None:
        code.store(self._seats, 0, seats)
        code.store(self._key, 0, first_move + 1)
        code.store(self._depth, 0, 0)

    def steer(self, code: Function, seat: Value, rows: Value, drawn: Value) -> Value:
        """The row to take, given the one that the policy has just drawn."""
        with code.when(load(self._seats) >> seat & 1):
            code.set(drawn, code.call("steer", rows, drawn, results=1)[0])
        return drawn

    def leave(self, code: FloatFunction) -> None:
        code.store(self._seats, 0, 0)

    def learn(self, code: FloatFunction, worth: Callable[[Value], Real]) -> None:
        """Adds a playout's worth to each team's steps on its path."""
        with code.stride(self._path, load(self._depth) * _STEP + self._path, _STEP) as step:
            result = code.real(worth(field(_TEAM, step)))
            for tally in (field(_NODE, step), field(_EDGE, step)):
                code.add_to(_VISITS, tally, Real.of(1.0))
                code.add_to(_TOTAL, tally, result)

    def function(self) -> FloatFunction:
        code = FloatFunction("steer", ("rows", "row"), results=1)
        rows, row = code.local("rows"), code.local("row")
        decision, key = (
            code.keep(load(self._network.cursor)),
            code.temporary(load(self._key) + rows),
        )
        with each_row(code, decision + tape.POSITION_ROWS, field(tape.MOVES, decision)) as feature:
            code.set(key, hashed(key, feature))
        with each_move(code, decision) as move:
            code.set(key, hashed(key, field(tape.NAME, move)))
        node = code.temporary(self._positions.find(code, key))
        with code.when(node.is_zero()):
            code.set(node, self._positions.add(code, key, (rows + 1) * _TALLY))
        with code.when(node):
            with code.when(Real.at(_VISITS, node) < _RIPE):
                self.leave(code)
                code.otherwise()
                code.set(row, self._most_promising(code, decision, node, rows))
            step = code.keep(load(self._depth) * _STEP + self._path)
            code.store(_NODE, step, node, size=4)
            code.store(_EDGE, step, node + (row + 1) * _TALLY, size=4)
            code.store(_TEAM, step, field(tape.TEAM, decision), size=4)
            code.store(self._key, 0, hashed(key, row))
            code.store(self._depth, 0, load(self._depth) + 1)
            with code.when(load(self._depth).compare("eq", _DEEPEST)):
                self.leave(code)
        code.leave(row)
        return code

    def _most_promising(
        self, code: FloatFunction, decision: Value, node: Value, rows: Value
    ) -> Value:
        """By PUCT: how much better a move has done, and a bonus if it is liked and little tried."""
        code.call("odds", decision)
        visits = code.real(Real.at(_VISITS, node))
        usual = code.real(Real.at(_TOTAL, node) / visits)
        urge = code.real(visits.sqrt() * Real.at(self.spread) * _EXPLORATION)
        even = code.real(Real.of(_DOUBT) / Real.from_whole(rows))
        best, best_row, row = code.real(-3e38), code.temporary(0), code.temporary(0)
        with each_move(code, decision) as move:
            tally = code.keep(node + (row + 1) * _TALLY)
            tries = Real.at(_VISITS, tally)
            lead = (Real.at(_TOTAL, tally) - usual * tries) / (tries + _DISTRUST)
            promise = code.real(lead + urge * (Real.at(tape.ODDS, move) + even) / (tries + 1.0))
            code.set(best_row, select(promise > best, row, best_row))
            code.put(best, best.at_least(promise))
            code.set(row, row + 1)
        return best_row
