"""Play keeps no history. When a view is wanted, a recording machine redoes the inputs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir.program import Snapshot
from tabletop.engine.events import Event
from tabletop.engine.history.inputs import InputLog, inputs_after, redo
from tabletop.engine.history.turns import noted
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.memory import Memory
from tabletop.engine.knowledge.onlooker import remembering, seated
from tabletop.engine.moves.move import Move
from tabletop.engine.persistent_list import PersistentList
from tabletop.engine.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Sampled:
    """How a sample begins: with the memories of the seat that drew it and of a spectator."""

    snapshot: Snapshot
    memories: Mapping[int | None, Memory]


Origin = int | Sampled  # a seed, for a game played from its start


def begin(origin: Origin, machine: InspectableMachine[Move]) -> None:
    if isinstance(origin, Sampled):
        machine.load(origin.snapshot)
    else:
        machine.start(origin)


@dataclass(frozen=True, slots=True)
class Recording:
    """The notes up to one point of an input log. Clones share it, so only its cache changes."""

    rules: Rulebook
    origin: Origin
    inputs: InputLog
    machine: InspectableMachine[Move]
    notes: PersistentList[notes.Note]
    memories: dict[int | None, tuple[Memory, int]]  # each with how many notes it has taken in

    @classmethod
    def begin(cls, rules: Rulebook, origin: Origin) -> Recording:
        machine, taken = noted(rules, rules.recording_machine(), partial(begin, origin))
        if not isinstance(origin, Sampled):
            taken.append(notes.Stop(machine))
        return cls(rules, origin, None, machine, PersistentList[notes.Note]().extended(taken), {})

    def up_to(self, inputs: InputLog) -> Recording:
        if inputs is self.inputs:
            return self
        taken: list[notes.Note] = []
        machine = self.machine
        for entry in inputs_after(self.inputs, inputs):
            if isinstance(entry, Event):
                taken.append(entry)
                continue
            move = entry if isinstance(entry, Move) else None
            machine, more = noted(self.rules, machine, partial(redo, entry), move)
            taken += (*more, notes.Stop(machine, was_edited=not move))
        extended, memories = self.notes.extended(taken), self.memories.copy()
        return Recording(self.rules, self.origin, inputs, machine, extended, memories)

    def memory(self, seat: int | None) -> Memory:
        memory, read = self.memories.get(seat) or (self._first_memory(seat), 0)
        if read < len(self.notes):
            memory = remembering(memory, self.notes[read:])
        self.memories[seat] = memory, len(self.notes)
        return memory

    def _first_memory(self, seat: int | None) -> Memory:
        if not isinstance(self.origin, Sampled):
            return Memory(self.rules, seat)
        if seat in self.origin.memories:
            return self.origin.memories[seat]
        machine = self.rules.machine()
        begin(self.origin, machine)
        return seated(self.origin.memories[None], seat, machine)
