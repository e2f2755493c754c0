"""Compiles and runs a module. Nothing else imports wasmtime."""

from __future__ import annotations

from functools import cache

import wasmtime

from tabletop import limits
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import WORD, Function
from tabletop.diagnostics import TabletopError

_LONGEST_OPTIMISED = 2_000_000  # characters; beyond this Cranelift's optimiser takes quadratic time


@cache
def _engine(optimises: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.cranelift_opt_level = "speed" if optimises else "none"
    config.parallel_compilation = False  # nearly all the work is in one function
    return wasmtime.Engine(config)


class Module:
    """Machine code, which any number of threads may share."""

    def __init__(self, layout: MemoryLayout, *functions: Function) -> None:
        self.layout = layout
        self.text = layout.module(functions)
        self.engine = _engine(len(self.text) <= _LONGEST_OPTIMISED)
        try:
            self.compiled = wasmtime.Module(self.engine, self.text)
        except wasmtime.WasmtimeError as problem:
            reason = str(problem).strip().splitlines()[-1].strip()
            raise TabletopError(
                f"these rules cannot be compiled to WebAssembly: {reason}"
            ) from problem


class Instance:
    """A module with a memory of its own, for one thread at a time. A call releases the GIL."""

    def __init__(self, module: Module) -> None:
        self.layout = module.layout
        self._store = wasmtime.Store(module.engine)
        self._exports = wasmtime.Instance(self._store, module.compiled, []).exports(self._store)
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        # The memory never grows, so these views last as long as this object.
        self.bytes = memoryview(memory.get_buffer_ptr(self._store)).cast("B")
        self.words = self.bytes.cast("q")
        self.words[self.layout.move_limit // 8] = limits.MOVES_A_GAME

    def call(self, name: str, *arguments: int) -> int:
        """Gives the function's first result, if it has any."""
        function, mailbox = self._exports[name], self.layout.mailbox // 8
        assert isinstance(function, wasmtime.Func)
        for place, argument in enumerate(arguments, mailbox):
            self.words[place] = ((argument + 2**63) & WORD) - 2**63
        function(self._store)
        return self.words[mailbox]

    def read(self, address: int, count: int) -> list[int]:
        return self.words[address // 8 : address // 8 + count].tolist()

    def interrupt(self) -> None:
        """From any thread: makes every game, from now on, too long at its next choice."""
        self.words[self.layout.move_limit // 8] = 0
