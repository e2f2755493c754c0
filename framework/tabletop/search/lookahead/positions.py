"""A record for each position that has been met, found by a 64-bit key."""

from __future__ import annotations

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import Function, Operand, Value, load, select
from tabletop.chance import STEP

_BITS = 16
_ROOM = 1 << 23  # bytes


def hashed(key: Value, word: Value) -> Value:
    return (key ^ word).op("rotl", 23) * STEP


class Positions:
    """A new record may hide an older one, which then costs only the time to make it again."""

    def __init__(self, layout: MemoryLayout) -> None:
        self._slots = layout.reserve(4 << _BITS)
        self._used = layout.reserve(8)
        self._records = layout.reserve(_ROOM)

    def forget(self, code: Function) -> None:
        with code.when(load(self._used)):
            code.clear(self._slots, 4 << _BITS)
            code.store(self._used, 0, 0)

    def find(self, code: Function, key: Value) -> Value:
        """A record's address, or 0."""
        record = code.keep(load(self._slots, self._slot(key), size=4))
        stored = load(0, select(record, record - 8, 0))
        return code.keep(select(stored.compare("eq", key), record, 0))

    def add(self, code: Function, key: Value, size: Operand) -> Value:
        """The address of so many new zeros, or 0 if there is no room."""
        record = code.temporary(0)
        with code.when((load(self._used) + size).compare("lt_u", _ROOM - 32)):
            code.set(record, load(self._used) + (self._records + 8))
            code.store(self._used, 0, load(self._used) + size + 8)
            code.store(0, record - 8, key)
            code.clear(record, size)
            code.store(self._slots, self._slot(key), record, size=4)
        return record

    @staticmethod
    def _slot(key: Value) -> Value:
        return (key >> 64 - _BITS) * 4
