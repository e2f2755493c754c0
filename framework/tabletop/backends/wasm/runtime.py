"""Compiles and runs a module. Nothing else imports wasmtime."""

from __future__ import annotations

import sys
from functools import cache

import wasmtime
from wasmtime import _ffi

from tabletop import limits
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import Function, as_signed
from tabletop.diagnostics import TabletopError

_LONGEST_OPTIMISED = 2_000_000  # characters of a function; Cranelift takes quadratic time beyond
_SMALL_GUARD = 1 << 16  # bytes


@cache
def _engine(optimises: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.cranelift_opt_level = "speed" if optimises else "none"
    config.parallel_compilation = False  # its threads would not survive a fork
    if _addresses_are_limited():
        # An instance would reserve 4 GB of addresses, which spares it a check at each read and
        # write. The oldest wasmtime that we support has these settings only in its C interface.
        _ffi.wasmtime_config_memory_reservation_set(config.ptr(), 0)
        _ffi.wasmtime_config_memory_reservation_for_growth_set(config.ptr(), 0)
        _ffi.wasmtime_config_memory_guard_size_set(config.ptr(), _SMALL_GUARD)
    return wasmtime.Engine(config)


def _addresses_are_limited() -> bool:
    """As they are after `ulimit -v`."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


class Module:
    """Machine code, which any number of threads may share."""

    def __init__(self, layout: MemoryLayout, *functions: Function) -> None:
        self.layout = layout
        texts = [f"{function}\n{function.export(layout.mailbox)}" for function in functions]
        texts += (str(helper) for function in functions for helper in function.helpers)
        self.text = "\n".join(["(module", *layout.declarations(), *texts, ")"])
        self.engine = _engine(max(map(len, texts)) <= _LONGEST_OPTIMISED)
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
        self.words, self.floats = self.bytes.cast("q"), self.bytes.cast("f")
        self.words[self.layout.move_limit // 8] = limits.MOVES_A_GAME

    def call(self, name: str, *arguments: int) -> int:
        """Gives the function's first result, if it has any."""
        function, mailbox = self._exports[name], self.layout.mailbox // 8
        assert isinstance(function, wasmtime.Func)
        for place, argument in enumerate(arguments, mailbox):
            self.words[place] = as_signed(argument)
        function(self._store)
        return self.words[mailbox]

    def read(self, address: int, count: int) -> list[int]:
        return self.words[address // 8 : address // 8 + count].tolist()

    def write(self, address: int, word: int) -> None:
        self.words[address // 8] = as_signed(word)

    def interrupt(self) -> None:
        """From any thread: makes every game, from now on, too long at its next choice."""
        self.words[self.layout.move_limit // 8] = 0
