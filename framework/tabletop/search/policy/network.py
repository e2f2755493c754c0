"""A network with one hidden layer, which rates each legal move.

A feature is a row of weights. The rows of the position and of the move are summed, the negative
sums are cut to zero, and the product of that with the move's two output rows is its rating.
Each decision is written to a tape, from which `backward` works out the gradient.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from math import log

from tabletop import chance, limits
from tabletop.backends.wasm import floats
from tabletop.backends.wasm.floats import FloatFunction, f32, f32x4, load_real, load_vector
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import Operand, Value, load, select, value

UNITS = 16
ROW = 4 * UNITS  # bytes
MOST_MOVE_FEATURES = 64

_LANES = range(0, ROW, 16)
_MOST_ROWS = 40_000  # beyond this, features share rows
_NOISE_BITS = 10
_NEGLIGIBLE = 0.001  # a move with a smaller gradient is passed over
_LEAST_ODDS = 1e-5  # against the favourite. A move with less is given a lift.

# Adam's beta 1, beta 2 and epsilon.
_MOMENTUM, _MEMORY, _LEAST_SPREAD = 0.8, 0.99, 0.1

# On the tape, a decision is these 32-bit fields, the position's rows, and then its moves.
_TEAM, _CHOSEN, _MOVES, _END, _POSITION_ROWS = range(0, 20, 4)
# A move is its hidden layer, these fields, and its rows.
_RATING, _WEIGHT, _SHARED_OUTPUT, _OWN_OUTPUT, _NEXT, _MOVE_ROWS = range(ROW, ROW + 24, 4)

# What the network costs, in the units of `Network.work`.
_WORK_A_TAPE_BYTE = 1
_WORK_A_DECISION = 100
_WORK_A_ROW_UPDATE = UNITS


@dataclass(frozen=True, slots=True)
class TrainedPolicy:
    """All that training finds out."""

    weights: bytes
    win_value: float
    longest: int  # the most moves that a hand took


class Network:
    def __init__(self, layout: MemoryLayout) -> None:
        self.layout = layout
        self.rows = 0
        self.tables: list[int] = []  # the size of each table of features
        self.shared_outputs: list[int] = []  # row numbers
        size = (_MOST_ROWS + 7) * ROW
        self.weights, self._gradient, self._mean, self._square = (
            layout.reserve(size, align=64) for _ in range(4)
        )
        self.rate = layout.reserve(4)  # a float: how fast it learns
        self.curiosity = layout.reserve(4)  # a float: how hard it is pulled toward even odds
        self.cursor = layout.reserve(8)  # where the next decision goes on the tape
        self.record_until = layout.reserve(8)  # a decision that ends beyond this is written over
        self.work = layout.reserve(8)  # a count that grows in step with the time taken
        self.tape_size = 1 << 22
        largest = (limits.LEGAL_MOVES + 1000) * (_MOVE_ROWS + 4 * MOST_MOVE_FEATURES)
        self.tape = layout.reserve(self.tape_size + largest, align=64)
        steps = 1 << _NOISE_BITS
        gumbel = struct.pack(f"<{steps}f", *(-log(-log((n + 0.5) / steps)) for n in range(steps)))
        self.gumbel = layout.table(gumbel, 1)

    def table(self, size: int) -> int:
        """The address of so many new rows."""
        taken = sum(self.tables)
        first = taken if taken + size <= _MOST_ROWS else taken % (_MOST_ROWS - size)
        self.tables.append(size)
        self.rows = max(self.rows, first + size)
        return self.weights + first * ROW

    def spend(self, code: FloatFunction, work: Operand) -> None:
        code.store(self.work, 0, load(self.work) + work)

    def ratings(self, memory: memoryview) -> list[float]:
        """Those of the first decision on the tape."""
        move, end = struct.unpack_from("<2I", memory, self.tape + _MOVES)
        found = []
        while move < end:
            found.append(struct.unpack_from("<f", memory, move + _RATING)[0])
            [move] = struct.unpack_from("<I", memory, move + _NEXT)
        return found

    def backward_function(self) -> FloatFunction:
        """Adds the gradient of some decisions, given the address of each team's advantage."""
        code = FloatFunction("backward", ("decision", "end", "advantages"))
        decision, end = code.local("decision"), code.local("end")
        self.spend(code, (end - decision) * _WORK_A_TAPE_BYTE)
        with code.when(decision.compare("lt_u", end)), code.loop() as again:
            self._learn_from(code, decision)
            code.set(decision, _field(_END, decision))
            code.jump(again, decision.compare("lt_u", end))
        return code

    def _learn_from(self, code: FloatFunction, decision: Value) -> None:
        """The policy gradient of a softmax, with a pull toward even odds.

        Unlike a reward for entropy, that pull does not fade as a move grows unlikely, so self-play
        goes on trying moves that did badly at first.
        """
        chosen = code.keep(_field(_CHOSEN, decision))
        best = code.real(load_real(_RATING, chosen))
        with _each_move(code, decision) as move:
            code.put(best, f32("max", best, load_real(_RATING, move)))
        weights, count = code.real(), code.real()
        with _each_move(code, decision) as move:
            weight = floats.exp(code, f32("sub", load_real(_RATING, move), best))
            code.store_real(_WEIGHT, move, weight)
            code.put(weights, f32("add", weights, weight))
            code.put(count, f32("add", count, 1.0))
        advantage = load_real(0, code.local("advantages") + _field(_TEAM, decision) * 4)
        pull = code.real(f32("div", f32("add", advantage, load_real(self.curiosity)), weights))
        even = code.real(f32("div", load_real(self.curiosity), count))
        of_position = [code.vector() for _ in _LANES]

        def learn(move: Value, slope: str) -> None:
            of_move = self._through_move(code, move, code.vector(f32x4("splat", slope)))
            for summed, part in zip(of_position, of_move, strict=True):
                code.put(summed, f32x4("add", summed, part))

        # The chosen move's slope balances exactly those applied, or every rating would drift.
        balance = code.real()
        with _each_move(code, decision) as move:
            slope = code.real(f32("sub", even, f32("mul", load_real(_WEIGHT, move), pull)))
            is_forgotten = floats.real_of(floats.is_above(_LEAST_ODDS, load_real(_WEIGHT, move)))
            code.put(slope, f32("add", slope, f32("mul", is_forgotten, 2 * _NEGLIGIBLE)))
            matters = floats.is_above(f32("abs", slope), _NEGLIGIBLE)
            with code.when(matters & move.compare("ne", chosen)):
                learn(move, slope)
                code.put(balance, f32("sub", balance, slope))
        with code.when(floats.is_above(f32("abs", balance), 0.0)):
            learn(chosen, balance)
            rows = decision + _POSITION_ROWS, _field(_MOVES, decision)
            self._add_to_rows(code, *rows, of_position)

    def _through_move(self, code: FloatFunction, move: Value, slope: str) -> list[str]:
        outputs = [code.keep(_field(field, move)) for field in (_SHARED_OUTPUT, _OWN_OUTPUT)]
        slopes = []
        for lane in _LANES:
            hidden = code.vector(load_vector(lane, move))
            output = f32x4("add", *(load_vector(lane, row) for row in outputs))
            is_active = f32x4("gt", hidden, 0.0)
            slopes.append(code.vector(f"(v128.and {f32x4('mul', output, slope)} {is_active})"))
            code.put(hidden, f32x4("mul", hidden, slope))
            for row in outputs:
                self._add_gradient(code, row, lane, hidden)
        self._add_to_rows(code, move + _MOVE_ROWS, _field(_NEXT, move), slopes)
        return slopes

    def _add_to_rows(self, code: FloatFunction, first: Value, end: Value, slope: list[str]) -> None:
        with code.stride(first, code.keep(end), 4) as entry:
            row = code.keep(_field(0, entry))
            for lane, part in zip(_LANES, slope, strict=True):
                self._add_gradient(code, row, lane, part)

    def _add_gradient(self, code: FloatFunction, row: Value, lane: int, part: str) -> None:
        offset = self._gradient - self.weights + lane
        code.store_vector(offset, row, f32x4("add", load_vector(offset, row), part))

    def update_function(self) -> FloatFunction:
        """One step of Adam up the gradient, which it clears. Write this once every row is taken."""
        code = FloatFunction("update")
        rate = code.vector(f32x4("splat", load_real(self.rate)))
        with code.stride(0, self.rows * ROW, 16) as at:
            # The tiny term keeps the averages of unused rows from becoming slow, denormal floats.
            slope = code.vector(f32x4("add", load_vector(self._gradient, at), 1e-12))
            code.store_vector(self._gradient, at, f32x4("splat", "(f32.const 0)"))
            averages = []
            for address, latest, kept in (
                (self._mean, slope, _MOMENTUM),
                (self._square, f32x4("mul", slope, slope), _MEMORY),
            ):
                old = f32x4("mul", load_vector(address, at), kept)
                averages.append(code.vector(f32x4("add", old, f32x4("mul", latest, 1 - kept))))
                code.store_vector(address, at, averages[-1])
            spread = f32x4("add", f32x4("sqrt", averages[1]), _LEAST_SPREAD)
            step = f32x4("mul", rate, f32x4("div", averages[0], spread))
            code.store_vector(self.weights, at, f32x4("add", load_vector(self.weights, at), step))
        self.spend(code, self.rows * _WORK_A_ROW_UPDATE)
        return code


class Decision:
    """Writes a function that rates moves and draws one, as a softmax of the ratings would.

    The draw adds Gumbel noise that depends on the move itself and not on its place in the list,
    so two playouts with one seed go on choosing alike after they have come apart.
    """

    def __init__(self, network: Network, code: FloatFunction, team: Value, luck: Value) -> None:
        self._network, self._code, self._luck = network, code, luck
        self._start = code.temporary(load(network.cursor))
        self._cursor = code.temporary(self._start + _POSITION_ROWS)
        self._position = [code.vector() for _ in _LANES]
        self._sums = self._position
        self._outputs = code.temporary(0), code.temporary(0)
        code.store(_TEAM, self._start, team, size=4)

    def feature(self, *parts: tuple[Operand, int]) -> None:
        """Adds a row of a new table. Each part is a number from 0, and a bound above it."""
        code, row = self._code, self._code.keep(self._row(parts))
        code.store(0, self._cursor, row, size=4)
        code.set(self._cursor, self._cursor + 4)
        for lane, summed in zip(_LANES, self._sums, strict=True):
            code.put(summed, f32x4("add", summed, load_vector(lane, row)))

    def outputs(self, *parts: tuple[Operand, int]) -> None:
        """Every move needs this once. The parts tell it from others with the same verb."""
        shared = self._network.table(1)
        self._network.shared_outputs.append((shared - self._network.weights) // ROW)
        self._code.set(self._outputs[0], shared)
        self._code.set(self._outputs[1], self._row(parts))

    @contextmanager
    def each_move(self, moves: Value) -> Iterator[Value]:
        """Its body adds the features of the move with this index. The function ends after it."""
        code, network = self._code, self._network
        code.store(_MOVES, self._start, self._cursor, size=4)
        best = code.real(-3e38)
        best_index, best_move = code.temporary(0), code.temporary(self._cursor)
        with code.count(moves) as index:
            move = code.keep(self._cursor)
            code.set(self._cursor, move + _MOVE_ROWS)
            self._sums = [code.vector(summed) for summed in self._position]
            yield index
            drawn = code.real(f32("add", self._rating(move), self._gumbel()))
            is_best = code.keep(floats.is_above(drawn, best))
            code.set(best_index, select(is_best, index, best_index))
            code.set(best_move, select(is_best, move, best_move))
            code.put(best, f32("max", best, drawn))
        code.store(_CHOSEN, self._start, best_move, size=4)
        code.store(_END, self._start, self._cursor, size=4)
        network.spend(code, (self._cursor - self._start) * _WORK_A_TAPE_BYTE + _WORK_A_DECISION)
        is_kept = self._cursor.compare("lt_u", load(network.record_until))
        code.store(network.cursor, 0, select(is_kept, self._cursor, self._start))
        code.leave(best_index)

    def identify(self, name: Value) -> None:
        """Every move needs this once: a number that no other legal move has."""
        self._code.set(self._code.local("name"), name)

    def _gumbel(self) -> str:
        code = self._code
        mixed = code.keep((self._luck + code.local("name")) * chance.FIRST_MULTIPLIER)
        drawn = ((mixed ^ (mixed >> 29)) * chance.SECOND_MULTIPLIER) >> 64 - _NOISE_BITS
        return load_real(self._network.gumbel, drawn * 4)

    def _rating(self, move: Value) -> str:
        code, products = self._code, []
        for lane, summed in zip(_LANES, self._sums, strict=True):
            code.put(summed, f32x4("pmax", summed, 0.0))
            code.store_vector(lane, move, summed)
            output = f32x4("add", *(load_vector(lane, row) for row in self._outputs))
            products.append(f32x4("mul", summed, output))
        rating = code.real(floats.total(code, reduce(lambda a, b: f32x4("add", a, b), products)))
        code.store_real(_RATING, move, rating)
        code.store(_SHARED_OUTPUT, move, self._outputs[0], size=4)
        code.store(_OWN_OUTPUT, move, self._outputs[1], size=4)
        code.store(_NEXT, move, self._cursor, size=4)
        return rating

    def _row(self, parts: tuple[tuple[Operand, int], ...]) -> Value:
        index, size = value(0), 1
        for part, bound in parts:
            index, size = index * bound + part, size * bound
        if size > _MOST_ROWS // 8:
            size = _MOST_ROWS // 8
            index = index.op("rem_u", size)
        return index * ROW + self._network.table(size)


def _field(field: int, record: Value) -> Value:
    return load(field, record, size=4)


@contextmanager
def _each_move(code: FloatFunction, decision: Value) -> Iterator[Value]:
    move, end = code.temporary(_field(_MOVES, decision)), code.keep(_field(_END, decision))
    with code.loop() as again:
        yield move
        code.set(move, _field(_NEXT, move))
        code.jump(again, move.compare("lt_u", end))
