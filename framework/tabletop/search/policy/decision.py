"""Writes a decision to the tape, one feature at a time."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from tabletop.backends.wasm.floats import FloatFunction
from tabletop.backends.wasm.wat import Operand, Value, load, value
from tabletop.search.policy import network as tape
from tabletop.search.policy.network import Network

Part = tuple[Operand, int]  # a number from 0, and a bound above it

_MOST_ROWS = 4_000  # of one table


class Decision:
    """First come the position's features, then those of `each_move`, and last `draw`."""

    def __init__(self, network: Network, code: FloatFunction, units: int, team: Value) -> None:
        self._network, self._code, self._units = network, code, units
        self._start = code.temporary(load(network.cursor))
        self._cursor = code.temporary(self._start + tape.POSITION_ROWS)
        self._move, self._shift = code.temporary(0), code.keep(network.shift)
        self._tables: dict[Hashable, int] = {}
        code.store(tape.TEAM, self._start, team, size=4)
        code.store(tape.UNITS, self._start, units, size=4)

    def feature(self, *parts: Part, table: Hashable = None) -> None:
        """Adds the row that the parts pick from a table, which is new unless it is named."""
        self._code.store(0, self._cursor, self._row(parts, table), size=4)
        self._code.set(self._cursor, self._cursor + 4)

    @contextmanager
    def each_move(self, moves: Value) -> Iterator[Value]:
        """Its body calls `identify`, and adds the features of the move with this index."""
        code, move = self._code, self._move
        code.store(tape.MOVES, self._start, self._cursor, size=4)
        with code.count(moves) as index:
            code.set(move, self._cursor)
            code.set(self._cursor, move + tape.move_rows(self._units))
            yield index
            code.store(tape.NEXT, move, self._cursor, size=4)
        code.store(tape.END, self._start, self._cursor, size=4)

    def identify(self, name: Value, *parts: Part) -> None:
        """No other legal move has this name. The parts pick its own output row."""
        shared = self._network.table(1, self._units)
        self._network.shared_outputs.append((shared, self._units))
        self._code.store(tape.NAME, self._move, name, size=4)
        self._code.store(tape.SHARED_OUTPUT, self._move, self._shift + shared, size=4)
        self._code.store(tape.OWN_OUTPUT, self._move, self._row(parts, None), size=4)

    def draw(self, luck: Value, is_mixed: bool) -> Value:
        return self._code.call(f"rate{self._units}", self._start, luck, int(is_mixed), results=1)[0]

    def _row(self, parts: tuple[Part, ...], table: Hashable) -> Value:
        index, size = value(0), 1
        for part, bound in parts:
            index, size = index * bound + part, size * bound
        if size > _MOST_ROWS:
            index, size = index.op("rem_u", _MOST_ROWS), _MOST_ROWS
        key = object() if table is None else (table, size)
        if key not in self._tables:
            self._tables[key] = self._network.table(size, self._units)
        return index * (4 * self._units) + self._tables[key] + self._shift
