"""A hash table in a module's memory that counts how often each 64-bit key is added."""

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
        code.write(
            f"(memory.fill (i32.const {self._slots}) (i32.const 0) (i32.const {2 * _SLOTS}))"
        )
        code.store(self._used, 0, 0)

    def add(self, code: Function, key: Value) -> None:
        code.call("add", key)

    def is_filling(self) -> Value:
        """Adding must stop soon after this holds."""
        return load(self._used).compare("gt_s", _SLOTS // 2)

    def items(self, instance: Instance) -> Iterator[tuple[int, int]]:
        words = instance.read(self._entries + 16, 2 * instance.read(self._used, 1)[0])
        return zip(words[::2], words[1::2], strict=True)

    def function(self) -> Function:
        code = Function("add", ("key",))
        key = code.local("key")
        slot = code.temporary((key * STEP) >> 64 - _BITS)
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
        code.store(self._entries + 8, entry * 16, load(self._entries + 8, entry * 16) + 1)
        return code
