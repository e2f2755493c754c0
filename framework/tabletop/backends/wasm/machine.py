"""A game that stops at every choice, lists its legal moves, and goes on from any snapshot."""

from __future__ import annotations

from tabletop.backends.wasm import snapshots
from tabletop.backends.wasm.card_moves import shuffle_function
from tabletop.backends.wasm.emitter import NO_FAULT, Emitter
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.offers import MoveList
from tabletop.backends.wasm.runtime import Instance, Module
from tabletop.backends.wasm.wat import Function, Value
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
        self._list, self._listed, self._answer = moves, listed, code.local("answer")
        with code.when(self._answer.compare("eq", _START)):
            self.start(code.local("seed"))
            code.otherwise()
            self.restore()
        code.store(layout.site, 0, OVER)
        code.store(layout.to_move, 0, OVER)
        code.store(listed, 0, 0)
        fault = self.play()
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


class StepperModule(Module):
    def __init__(self, program: Program) -> None:
        layout = MemoryLayout(optimised(program, resumable=True))
        self.moves = MoveList(layout)
        self.listed = layout.reserve(8)
        run = _Stopping(layout, self.moves, self.listed).code
        super().__init__(layout, run, shuffle_function(layout))


class Stepper:
    """One game at a time. After a `RulesError` it must be started or loaded again."""

    def __init__(self, module: StepperModule) -> None:
        self._module = module
        self._layout = module.layout
        self._instance = Instance(module)

    def start(self, seed: int) -> None:
        self._run(_START, seed)

    def load(self, snapshot: Snapshot) -> None:
        self._instance.bytes[: self._layout.state_size] = snapshots.encode(self._layout, snapshot)
        self._instance.words[self._module.listed // 8] = 0
        if snapshot.site != OVER:
            self._run(_LIST_AGAIN)

    def snapshot(self) -> Snapshot:
        return snapshots.decode(
            self._layout, bytes(self._instance.bytes[: self._layout.state_size])
        )

    @property
    def to_move(self) -> int:
        """A seat, or OVER."""
        return self._instance.words[self._layout.to_move // 8]

    @property
    def move_count(self) -> int:
        return self._instance.words[self._module.listed // 8]

    def legal_moves(self) -> list[tuple[int, tuple[int, ...]]]:
        """For each, the number of its alternative and its arguments."""
        if not self.move_count:
            return []
        moves = self._module.moves
        ask = self._layout.program.choices[self._instance.words[self._layout.site // 8]]
        cells = self._instance.bytes[moves.address :].cast("i")
        rows = (
            cells[row * moves.cells : (row + 1) * moves.cells] for row in range(self.move_count)
        )
        return [
            (row[0], tuple(row[1 : 1 + len(ask.alternatives[row[0]].parameters)])) for row in rows
        ]

    def apply(self, index: int) -> None:
        """Makes one of the legal moves, and runs to the next choice."""
        if not 0 <= index < self.move_count:
            raise IndexError(f"there is no legal move {index}")
        self._run(index)

    def result(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Each seat's score, and whether it has won."""
        program, cells = self._layout.program, self._layout.cells
        scores = self._instance.read(cells[program.score], program.score.size)
        wins = self._instance.read(cells[program.wins], program.players)
        return tuple(scores[team] for team in program.teams), tuple(wins)

    def _run(self, answer: int, seed: int = 0) -> None:
        fault = self._instance.call("run", answer, seed)
        if fault != NO_FAULT:
            raise RulesError(self._layout.program.faults[fault])
