"""A network with one hidden layer, which rates each legal move.

A feature is a row of weights. The rows of the position and of the move are summed, the negative
sums are cut to zero, and the product of that with the move's two output rows is its rating.

A decision is first written to a tape, as the addresses of its rows. `rate` reads it from there,
and so does the gradient.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from math import log
from operator import add

from tabletop import chance, limits
from tabletop.backends.wasm.floats import FloatFunction, Real, Vector
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Instance
from tabletop.backends.wasm.wat import Operand, Value, load, select, value

# How many hidden units a choice has. Cards are played often, so their network must be quick.
NARROW, WIDE = 16, 32
MOST_MOVE_FEATURES = 160

# On the tape, a decision is these 32-bit fields, the position's rows, and then its moves.
TEAM, UNITS, CHOSEN, MOVES, END, POSITION_ROWS = range(0, 24, 4)
# A move is these fields, its hidden layer, and its rows. Its `NAME` is unlike any other move's.
RATING, ODDS, NAME, SHARED_OUTPUT, OWN_OUTPUT, NEXT, HIDDEN = range(0, 28, 4)

_MOST_BYTES = 1 << 21  # of each width of weights. Beyond this, features share rows.
_NOISE_BITS = 10

# What the network costs, in the units of `Network.work`.
_WORK_A_DECISION = 100


@dataclass(frozen=True, slots=True)
class TrainedPolicy:
    """All that training finds out."""

    weights: bytes
    win_value: float
    spread: float  # the standard deviation of what play changes in a result
    move_cost: float  # the points that each move takes off every result. Mostly it is 0.
    longest: int  # the most moves that a hand took
    is_for_points: bool  # whether it learnt from those alone, and not from victories


class Network:
    def __init__(self, layout: MemoryLayout) -> None:
        self.layout = layout
        self._taken = {NARROW: 0, WIDE: 0}  # bytes
        self.tables: list[int] = []  # the size of each table of features
        self.shared_outputs: list[tuple[int, int]] = []  # each row's address and units
        self.middle = (
            self.reserve_like_weights()
        )  # Narrow rows lie below this, and wide ones above.
        self.shift = value(0)  # from these weights to the mover's, where seats have their own
        self.noise = layout.reserve(4)  # a float: how far from its favourite an unmixed move strays
        self.cursor = layout.reserve(8)  # where the next decision goes on the tape
        self.record_until = layout.reserve(8)  # a decision that ends beyond this is written over
        self.work = layout.reserve(8)  # a count that grows in step with the time taken
        self.tape_size = 1 << 22
        largest = (limits.LEGAL_MOVES + 1000) * (move_rows(WIDE) + 4 * MOST_MOVE_FEATURES)
        self.tape = layout.reserve(self.tape_size + largest, align=64)
        steps = 1 << _NOISE_BITS
        gumbel = struct.pack(f"<{steps}f", *(-log(-log((n + 0.5) / steps)) for n in range(steps)))
        self._gumbel = layout.table(gumbel, 1)

    def reserve_like_weights(self) -> int:
        return self.layout.reserve(2 * _MOST_BYTES, align=64) + _MOST_BYTES

    def span(self, units: int) -> range:
        """Where the rows of so many units lie, in bytes from the middle."""
        size = min(self._taken[units], _MOST_BYTES)
        return range(size) if units == WIDE else range(-size, 0)

    @property
    def start(self) -> int:
        return self.middle + self.span(NARROW).start

    @property
    def size(self) -> int:
        return len(self.span(NARROW)) + len(self.span(WIDE))

    def table(self, rows: int, units: int) -> int:
        """The address of so many new rows."""
        taken, size = self._taken[units], 4 * units * rows
        first = taken if taken + size <= _MOST_BYTES else taken % (_MOST_BYTES - size) // 64 * 64
        self.tables.append(size)
        self._taken[units] += size
        return self.middle + (first if units == WIDE else -first - size)

    def spend(self, code: FloatFunction, work: Operand) -> None:
        code.store(self.work, 0, load(self.work) + work)

    def ratings(self, instance: Instance) -> list[float]:
        """Those of the first decision on the tape."""
        move, end = struct.unpack("<2I", instance.get(self.tape + MOVES, 8))
        decision, found = instance.get(self.tape, end - self.tape), []
        while move < end:
            rating, move = _RATING_AND_NEXT.unpack_from(decision, move - self.tape)
            found.append(rating)
        return found

    def functions(self) -> list[FloatFunction]:
        return [*map(self._rate, {NARROW: 0, WIDE: 0}), self._odds()]

    def _rate(self, units: int) -> FloatFunction:
        """Rates the moves of a decision, and gives the index of one, drawn as by a softmax.

        The draw adds Gumbel noise that depends on the move itself and not on its place in the list,
        so two playouts with one seed go on choosing alike after they have come apart.
        """
        code = FloatFunction(f"rate{units}", ("decision", "luck", "is_mixed"), results=1)
        decision, luck = code.local("decision"), code.local("luck")
        noise = code.real(Real.at(self.noise).at_least(Real.from_whole(code.local("is_mixed"))))
        position = [code.vector() for _ in lanes(units)]
        _add_rows(code, position, decision + POSITION_ROWS, field(MOVES, decision))
        best, index = code.real(-3e38), code.temporary(0)
        best_index, best_move = code.temporary(0), code.temporary(field(MOVES, decision))
        with each_move(code, decision) as move:
            sums = [code.vector(summed) for summed in position]
            _add_rows(code, sums, move + move_rows(units), field(NEXT, move))
            rating = code.real(_output(code, move, sums))
            code.store_floats(RATING, move, rating)
            drawn = code.real(rating + self._noise_for(code, luck + field(NAME, move)) * noise)
            is_best = code.keep(drawn > best)
            code.set(best_index, select(is_best, index, best_index))
            code.set(best_move, select(is_best, move, best_move))
            code.put(best, best.at_least(drawn))
            code.set(index, index + 1)
        code.store(CHOSEN, decision, best_move, size=4)
        end = code.keep(field(END, decision))
        self.spend(code, work_of(decision, end, units) + _WORK_A_DECISION)
        is_kept = end.compare("lt_u", load(self.record_until))
        code.store(self.cursor, 0, select(is_kept, end, decision))
        code.leave(best_index)
        return code

    def _noise_for(self, code: FloatFunction, seed: Value) -> Real:
        mixed = code.keep(seed * chance.FIRST_MULTIPLIER)
        drawn = ((mixed ^ (mixed >> 29)) * chance.SECOND_MULTIPLIER) >> 64 - _NOISE_BITS
        return Real.at(self._gumbel, drawn * 4)

    def _odds(self) -> FloatFunction:
        """Turns the ratings of a decision into each move's `ODDS`, which add up to 1."""
        code = FloatFunction("odds", ("decision",))
        decision, best, total = code.local("decision"), code.real(-3e38), code.real()
        with each_move(code, decision) as move:
            code.put(best, best.at_least(Real.at(RATING, move)))
        with each_move(code, decision) as move:
            weight = code.exp(Real.at(RATING, move) - best)
            code.store_floats(ODDS, move, weight)
            code.put(total, total + weight)
        with each_move(code, decision) as move:
            code.store_floats(ODDS, move, Real.at(ODDS, move) / total)
        return code


_RATING_AND_NEXT = struct.Struct(f"<f{NEXT - 4}xI")


def lanes(units: int) -> range:
    """Where each vector lies in a row."""
    return range(0, 4 * units, 16)


def move_rows(units: int) -> int:
    return HIDDEN + 4 * units


def work_of(decision: Value, end: Value, units: int) -> Value:
    return ((end - decision) * (units + NARROW)) >> 5


def field(offset: int, record: Value) -> Value:
    return load(offset, record, size=4)


@contextmanager
def each_move(code: FloatFunction, decision: Value) -> Iterator[Value]:
    move, end = code.temporary(field(MOVES, decision)), code.keep(field(END, decision))
    with code.loop() as again:
        yield move
        code.set(move, field(NEXT, move))
        code.jump(again, move.compare("lt_u", end))


@contextmanager
def each_row(code: FloatFunction, first: Value, end: Value) -> Iterator[Value]:
    with code.stride(first, code.keep(end), 4) as entry:
        yield code.keep(field(0, entry))


def output_rows(code: FloatFunction, move: Value) -> tuple[Value, Value]:
    return code.keep(field(SHARED_OUTPUT, move)), code.keep(field(OWN_OUTPUT, move))


def _add_rows(code: FloatFunction, sums: list[Vector], first: Value, end: Value) -> None:
    with each_row(code, first, end) as row:
        for number, summed in enumerate(sums):
            code.put(summed, summed + Vector.at(16 * number, row))


def _output(code: FloatFunction, move: Value, sums: list[Vector]) -> Real:
    (shared, own), products = output_rows(code, move), []
    for lane, summed in zip(lanes(4 * len(sums)), sums, strict=True):
        code.put(summed, summed.at_least(0.0))
        code.store_floats(HIDDEN + lane, move, summed)
        products.append(summed * (Vector.at(lane, shared) + Vector.at(lane, own)))
    return code.total(reduce(add, products))
