"""Compiles and runs a module, with wasmtime or in a browser."""

from __future__ import annotations

import sys

from tabletop import limits
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import Function, as_signed

if sys.platform == "emscripten":
    from tabletop.backends.wasm.browser_host import Compiled, Running
else:
    from tabletop.backends.wasm.wasmtime_host import Compiled, Running


class Module:
    """Machine code, which any number of threads may share."""

    def __init__(self, layout: MemoryLayout, *functions: Function) -> None:
        self.layout = layout
        texts = [f"{function}\n{function.export(layout.mailbox)}" for function in functions]
        texts += (str(helper) for function in functions for helper in function.helpers)
        self.text = "\n".join(["(module", *layout.declarations(), *texts, ")"])
        self.compiled = Compiled(self.text, max(map(len, texts)))


class Instance:
    """A module with a memory of its own, for one thread at a time. A call releases the GIL.

    Use its memory only by an index, or by a slice with both ends. In a browser nothing else works.
    """

    def __init__(self, module: Module) -> None:
        self.layout = module.layout
        self._running = Running(module.compiled)
        self.bytes = self._running.memory
        self.words, self.floats = self.bytes.cast("q"), self.bytes.cast("f")
        self.words[self.layout.move_limit // 8] = limits.MOVES_A_GAME

    def call(self, name: str, *arguments: int) -> int:
        """Gives the function's first result, if it has any."""
        mailbox = self.layout.mailbox // 8
        for place, argument in enumerate(arguments, mailbox):
            self.words[place] = as_signed(argument)
        self._running.call(name)
        return self.words[mailbox]

    def get(self, address: int, size: int) -> bytes:
        return bytes(self.bytes[address : address + size])

    def put(self, address: int, content: bytes) -> None:
        self.bytes[address : address + len(content)] = content

    def read(self, address: int, count: int) -> list[int]:
        return self.words[address // 8 : address // 8 + count].tolist()

    def write(self, address: int, word: int) -> None:
        self.words[address // 8] = as_signed(word)

    def interrupt(self) -> None:
        """From any thread: makes every game, from now on, too long at its next choice."""
        self.words[self.layout.move_limit // 8] = 0
