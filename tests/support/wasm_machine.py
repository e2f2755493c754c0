"""A `Machine` that runs WebAssembly, so that the back ends can be compared at every choice."""

from __future__ import annotations

from typing import Generic, Self

from tabletop.backends.machine import Move, MoveMakers
from tabletop.backends.wasm import snapshots
from tabletop.backends.wasm.card_moves import shuffle_function
from tabletop.backends.wasm.emitter import NO_FAULT, Emitter
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.offers import MoveList
from tabletop.backends.wasm.runtime import Instance, Module
from tabletop.backends.wasm.wat import Function, Value, load
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.optimise import optimised
from tabletop.compiler.ir.program import OVER, Program, Snapshot
from tabletop.diagnostics import RulesError

# In place of the index of a move.
_LIST_AGAIN = -1
_START = -2


class _Stopping(Emitter):
    def __init__(self, layout: MemoryLayout, moves: MoveList, listed: int) -> None:
        code = Function("run", ("answer", "seed"), results=1)
        super().__init__(code, layout, resumable=True, promote=False)
        self._list, self._listed, self._answer = moves, listed, self.register("answer")
        with code.when(self._answer.compare("eq", _START)):
            self.start(code.local("seed"))
            code.otherwise()
            self.restore()
        code.store(listed, 0, 0)
        fault = self.play()
        with code.when(load(listed).is_zero()):
            code.store(layout.site, 0, OVER)
            code.store(layout.to_move, 0, OVER)
        self.save()
        code.leave(fault)

    def choose(self, ask: ir.Ask) -> Value:
        with self.code.when(self._answer.compare("lt_s", 0)):
            self.code.store(self._listed, 0, self._list.fill(self, ask))
            self.save_choice(ask)
            self.stop()
        taken = self._list.take(self, ask, self._answer)
        self.code.set(self._answer, _LIST_AGAIN)
        return taken


class MachineModule(Module):
    def __init__(self, program: Program) -> None:
        layout = MemoryLayout(optimised(program, resumable=True))
        self.moves = MoveList(layout)
        self.listed = layout.reserve(8)
        run = _Stopping(layout, self.moves, self.listed).code
        super().__init__(layout, run, shuffle_function(layout))


class WasmMachine(Generic[Move]):
    def __init__(self, module: MachineModule, makers: MoveMakers[Move]) -> None:
        self._module = module
        self._makers = makers
        self._layout = module.layout
        self._instance = Instance(module)
        self._instance.words[self._layout.site // 8] = OVER

    @property
    def site(self) -> int:
        return self._instance.words[self._layout.site // 8]

    @property
    def to_move(self) -> int:
        return self._instance.words[self._layout.to_move // 8]

    @property
    def move_count(self) -> int:
        return self._instance.words[self._module.listed // 8]

    @property
    def legal(self) -> list[Move]:
        if not self.move_count:
            return []
        width, ask = self._module.moves.cells, self._layout.program.choices[self.site]
        cells = self._instance.bytes[self._module.moves.address :].cast("i")
        legal = []
        for row in range(0, self.move_count * width, width):
            alternative = ask.alternatives[cells[row]]
            codes = tuple(cells[row + 1 : row + 1 + len(alternative.parameters)])
            legal.append(self._makers(alternative)(codes))
        return legal

    def start(self, seed: int) -> None:
        self._run(_START, seed)

    def load(self, snapshot: Snapshot) -> None:
        self._load(snapshots.encode(self._layout, snapshot))

    def apply(self, move: Move) -> None:
        self._run(self.legal.index(move))

    def snapshot(self) -> Snapshot:
        return snapshots.decode(self._layout, self._state())

    def variables(self) -> tuple[int, ...]:
        return self.snapshot().variables

    def cards(self, cell: int) -> tuple[int, ...]:
        return self.snapshot().zones[cell]

    def copy(self) -> Self:
        other = type(self)(self._module, self._makers)
        other._load(self._state())
        return other

    def _state(self) -> bytes:
        return bytes(self._instance.bytes[: self._layout.state_size])

    def _load(self, state: bytes) -> None:
        self._instance.bytes[: len(state)] = state
        self._instance.words[self._module.listed // 8] = 0
        if self.site != OVER:
            self._run(_LIST_AGAIN)

    def _run(self, answer: int, seed: int = 0) -> None:
        fault = self._instance.call("run", answer, seed)
        if fault != NO_FAULT:
            raise RulesError(self._layout.program.faults[fault])


def wasm_machine(program, makers):
    return WasmMachine(MachineModule(program), makers)
