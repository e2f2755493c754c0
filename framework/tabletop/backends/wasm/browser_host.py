"""Runs a module on a browser's own WebAssembly, from Python in Pyodide."""

from __future__ import annotations

import struct
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from tabletop.backends.wasm.assembler import assemble
from tabletop.diagnostics import TabletopError


class Compiled:
    def __init__(self, text: str, longest_function: int) -> None:
        try:
            self.module = js.WebAssembly.Module.new(to_js(assemble(text)))
        except JsException as problem:
            raise TabletopError(f"this browser cannot compile the bot: {problem}") from problem


class Running:
    def __init__(self, compiled: Compiled) -> None:
        self._exports = js.WebAssembly.Instance.new(compiled.module).exports
        self.memory = Memory(js.Uint8Array.new(self._exports.memory.buffer))

    def call(self, name: str) -> None:
        getattr(self._exports, name)()


class Memory:
    """Stands in for a `memoryview`, as Python can view no memory but its own. It copies instead.

    So a slice is read at once and is not a window, and `struct` cannot pack into it.
    """

    def __init__(self, array: Any, format: Any = "B") -> None:
        self._array, self._format, self._size = array, format, struct.calcsize(format)

    def cast(self, format: str) -> Memory:
        return Memory(self._array, format)

    def __getitem__(self, where: int | slice) -> Any:
        found = memoryview(self._part(where).to_bytes()).cast(self._format)
        return found if isinstance(where, slice) else found[0]

    def __setitem__(self, where: int | slice, content: Any) -> None:
        packed = bytes(content) if isinstance(where, slice) else struct.pack(self._format, content)
        self._part(where).assign(packed)

    def _part(self, where: int | slice) -> Any:
        start, stop = (where.start, where.stop) if isinstance(where, slice) else (where, where + 1)
        return self._array.subarray(start * self._size, stop * self._size)
