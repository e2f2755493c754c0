"""Runs a module with wasmtime, which nothing else imports."""

from __future__ import annotations

import sys
from functools import cache

import wasmtime
from wasmtime import _ffi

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


class Compiled:
    def __init__(self, text: str, longest_function: int) -> None:
        self.engine = _engine(longest_function <= _LONGEST_OPTIMISED)
        try:
            self.module = wasmtime.Module(self.engine, text)
        except wasmtime.WasmtimeError as problem:
            reason = str(problem).strip().splitlines()[-1].strip()
            raise TabletopError(
                f"these rules cannot be compiled to WebAssembly: {reason}"
            ) from problem


class Running:
    def __init__(self, compiled: Compiled) -> None:
        self._store = wasmtime.Store(compiled.engine)
        self._exports = wasmtime.Instance(self._store, compiled.module, []).exports(self._store)
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        # The memory never grows, so this view lasts as long as this object.
        self.memory = memoryview(memory.get_buffer_ptr(self._store)).cast("B")

    def call(self, name: str) -> None:
        function = self._exports[name]
        assert isinstance(function, wasmtime.Func)
        function(self._store)
