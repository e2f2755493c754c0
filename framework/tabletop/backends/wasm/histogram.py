"""A hash table in a module's memory that counts how often each 64-bit key but -1 is added."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Instance
from tabletop.backends.wasm.wat import Function, Value, load
from tabletop.chance import STEP

_BITS = 15
_SLOTS = 1 << _BITS


class Histogram:
    """A slot holds an entry's number from 1, or 0. An entry is a key and its count."""

    def __init__(self, layout: MemoryLayout) -> None:
        self._slots = layout.reserve(2 * _SLOTS)
        self._entries = layout.reserve(16 * _SLOTS)
        self._used = layout.reserve(8)

    def clear(self, code: Function) -> None:
        code.clear(self._slots, 2 * _SLOTS)
        code.store(self._used, 0, 0)
        code.store(self._entries, 0, -1)

    def add(self, code: Function, key: Value) -> None:
        """A key that is in its first slot, as most are, needs no call."""
        key = code.keep(key)
        entry = code.keep(load(self._slots, _first_slot(key) * 2, size=2) * 16)
        with code.when(load(self._entries, entry).compare("eq", key)):
            self._count(code, entry)
            code.otherwise()
            code.call("add", key)

    def _count(self, code: Function, offset: Value) -> None:
        code.store(self._entries + 8, offset, load(self._entries + 8, offset) + 1)

    def is_filling(self) -> Value:
        """Adding must stop soon after this holds."""
        return load(self._used).compare("gt_s", _SLOTS // 2)

    def items(self, instance: Instance) -> Iterator[tuple[int, int]]:
        words = instance.read(self._entries + 16, 2 * instance.read(self._used, 1)[0])
        return zip(words[::2], words[1::2], strict=True)

    def function(self) -> Function:
        code = Function("add", ("key",))
        key = code.local("key")
        slot = code.temporary(_first_slot(key))
        with code.loop() as again:
            entry = code.temporary(load(self._slots, slot * 2, size=2))
            with code.when(entry.is_zero()):
                code.set(entry, load(self._used) + 1)
                code.store(self._used, 0, entry)
                code.store(self._slots, slot * 2, entry, size=2)
                code.store(self._entries, entry * 16, key)
                code.store(self._entries + 8, entry * 16, 0)
            code.set(slot, (slot + 1) & _SLOTS - 1)
            code.jump(again, load(self._entries, entry * 16).compare("ne", key))
        self._count(code, entry * 16)
        return code


def _first_slot(key: Value) -> Value:
    return (key * STEP) >> 64 - _BITS
