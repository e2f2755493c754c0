"""The gradient of the decisions on the tape, and the step that follows it.

For one decision, what is made greater is

    advantage * log(odds of the chosen move) + curiosity * mean(log(odds)) + doubt * entropy

The last two terms regularise self-play, which would otherwise circle round an equilibrium and not
settle on it. Curiosity does not fade as a move grows unlikely, so moves that did badly at first go
on being tried.
"""

from __future__ import annotations

from tabletop.backends.wasm.floats import FloatFunction, Real, Vector
from tabletop.backends.wasm.wat import Value
from tabletop.search.policy import network as tape
from tabletop.search.policy.network import NARROW, WIDE, Network, each_move, each_row, field, lanes

_NEGLIGIBLE = 0.001  # a move with a smaller slope is passed over
_LEAST_ODDS = 1e-5  # A move with less is given a lift.

# Adam's beta 1, beta 2 and epsilon.
_MOMENTUM, _MEMORY, _LEAST_SPREAD = 0.5, 0.99, 0.1


class Gradient:
    """Make this once the network has all of its rows."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.slopes, self._mean, self._square = (network.reserve_like_weights() for _ in range(3))
        reserve = network.layout.reserve
        self.average = reserve(network.size)  # of the weights
        self.rate = {units: reserve(4) for units in (NARROW, WIDE)}  # floats, as are the next two
        self.curiosity = {units: reserve(4) for units in (NARROW, WIDE)}
        self.doubt = {units: reserve(4) for units in (NARROW, WIDE)}

    def functions(self) -> list[FloatFunction]:
        return [self._backward(), self._update(), self._average()]

    def _backward(self) -> FloatFunction:
        """Adds the gradient of some decisions, given the address of each team's advantage."""
        code = FloatFunction("backward", ("decision", "end", "advantages"))
        decision, end = code.local("decision"), code.local("end")
        with code.when(decision.compare("lt_u", end)), code.loop() as again:
            code.call("odds", decision)
            advantage = code.real(
                Real.at(0, code.local("advantages") + field(tape.TEAM, decision) * 4)
            )
            for units in self.curiosity:
                with code.when(field(tape.UNITS, decision).compare("eq", units)):
                    self._learn_from(code, decision, advantage, units)
            code.set(decision, field(tape.END, decision))
            code.jump(again, decision.compare("lt_u", end))
        return code

    def _learn_from(
        self, code: FloatFunction, decision: Value, advantage: Real, units: int
    ) -> None:
        self._network.spend(code, tape.work_of(decision, field(tape.END, decision), units))
        curiosity, doubt = Real.at(self.curiosity[units]), Real.at(self.doubt[units])
        count, usual_rating = code.real(), code.real()
        with each_move(code, decision) as move:
            code.put(count, count + 1.0)
            code.put(usual_rating, usual_rating + _odds(move) * Real.at(tape.RATING, move))
        even_pull = code.real(curiosity / count)
        of_position = [code.vector() for _ in lanes(units)]

        # The chosen move's slope balances exactly those applied, or every rating would drift.
        chosen, balance = code.keep(field(tape.CHOSEN, decision)), code.real()
        with each_move(code, decision) as move:
            excess = Real.at(tape.RATING, move) - usual_rating
            lift = Real.from_whole(_odds(move) < _LEAST_ODDS) * (2 * _NEGLIGIBLE)
            slope = code.real(
                even_pull + lift - _odds(move) * (advantage + curiosity + doubt * excess)
            )
            with code.when((abs(slope) > _NEGLIGIBLE) & move.compare("ne", chosen)):
                self._through_move(code, move, slope, of_position)
                code.put(balance, balance - slope)
        with code.when(abs(balance) > 0.0):
            self._through_move(code, chosen, balance, of_position)
            rows = decision + tape.POSITION_ROWS, field(tape.MOVES, decision)
            self._add_to_rows(code, *rows, of_position)

    def _through_move(
        self, code: FloatFunction, move: Value, of_rating: Real, of_position: list[Vector]
    ) -> None:
        """From the slope of its rating, adds those of its rows, and of the position's sums."""
        units, slope = 4 * len(of_position), code.vector(of_rating.in_every_lane())
        outputs, of_sums = tape.output_rows(code, move), []
        for lane, of_shared_sum in zip(lanes(units), of_position, strict=True):
            hidden = code.vector(Vector.at(tape.HIDDEN + lane, move))
            output = Vector.at(lane, outputs[0]) + Vector.at(lane, outputs[1])
            of_sums.append(code.vector((output * slope).where_positive(hidden)))
            code.put(of_shared_sum, of_shared_sum + of_sums[-1])
            for row in outputs:
                self._add(code, row, lane, hidden * slope)
        self._add_to_rows(code, move + tape.move_rows(units), field(tape.NEXT, move), of_sums)

    def _add_to_rows(
        self, code: FloatFunction, first: Value, end: Value, slopes: list[Vector]
    ) -> None:
        with each_row(code, first, end) as row:
            for lane, slope in zip(lanes(4 * len(slopes)), slopes, strict=True):
                self._add(code, row, lane, slope)

    def _add(self, code: FloatFunction, row: Value, lane: int, slope: Vector) -> None:
        code.add_to(self.slopes - self._network.middle + lane, row, slope)

    def _update(self) -> FloatFunction:
        """One step of Adam up the gradient, which it clears."""
        code, network = FloatFunction("update"), self._network
        for units, address in self.rate.items():
            rate, span = code.vector(Real.at(address).in_every_lane()), network.span(units)
            slopes, means, squares, weights = (
                middle + span.start
                for middle in (self.slopes, self._mean, self._square, network.middle)
            )
            with code.stride(0, len(span), 16) as at:
                # The tiny term keeps unused rows' averages from becoming slow, denormal floats.
                slope = code.vector(Vector.at(slopes, at) + 1e-12)
                mean = code.vector(_blend(Vector.at(means, at), slope, _MOMENTUM))
                square = code.vector(_blend(Vector.at(squares, at), slope * slope, _MEMORY))
                code.store_floats(slopes, at, Vector.of(0.0))
                code.store_floats(means, at, mean)
                code.store_floats(squares, at, square)
                code.add_to(weights, at, rate * mean / (square.sqrt() + _LEAST_SPREAD))
        network.spend(code, network.size // 4)
        return code

    def _average(self) -> FloatFunction:
        """Moves `average` toward the weights, by so many thousandths of the way."""
        code, network = FloatFunction("average", ("thousandths",)), self._network
        share = code.vector((Real.from_whole(code.local("thousandths")) / 1000).in_every_lane())
        with code.stride(0, network.size, 16) as at:
            gap = Vector.at(network.start, at) - Vector.at(self.average, at)
            code.add_to(self.average, at, gap * share)
        return code


def _odds(move: Value) -> Real:
    return Real.at(tape.ODDS, move)


def _blend(old: Vector, latest: Vector, kept: float) -> Vector:
    return old * kept + latest * (1 - kept)
