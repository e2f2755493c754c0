"""Play keeps no history. When a view is wanted, a recording machine redoes the inputs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir.program import Snapshot
from tabletop.engine.events import Event
from tabletop.engine.history.inputs import InputLog, inputs_after, redo
from tabletop.engine.history.recorder import Recorder
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.memory import Memory
from tabletop.engine.moves.move import Move
from tabletop.engine.persistent_list import PersistentList
from tabletop.engine.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Sampled:
    """How a sample begins: with the memories of the seat that drew it and of a spectator."""

    snapshot: Snapshot
    secrets: frozenset[int]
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
    secrets: frozenset[int]
    memories: dict[int | None, tuple[Memory, int]]  # each with how many notes it has taken in

    @classmethod
    def begin(cls, rules: Rulebook, origin: Origin) -> Recording:
        machine = rules.recording_machine()
        if isinstance(origin, Sampled):
            machine.load(origin.snapshot)
            return cls(rules, origin, None, machine, PersistentList(), origin.secrets, {})
        recorder = machine.listener = Recorder(rules, machine, frozenset())
        machine.start(origin)
        machine.listener = None
        taken = PersistentList[notes.Note]().extended(recorder.notes)
        return cls(rules, origin, None, machine, taken, frozenset(recorder.secrets), {})

    def up_to(self, inputs: InputLog) -> Recording:
        if inputs is self.inputs:
            return self
        machine = self.machine.copy()
        recorder = machine.listener = Recorder(self.rules, machine, self.secrets)
        for entry in inputs_after(self.inputs, inputs):
            if isinstance(entry, Move):
                recorder.choice(entry)
            elif isinstance(entry, Event):
                recorder.notes.append(entry)
            redo(entry, machine)
        machine.listener = None
        taken, secrets = self.notes.extended(recorder.notes), frozenset(recorder.secrets)
        return Recording(
            self.rules, self.origin, inputs, machine, taken, secrets, self.memories.copy()
        )

    def memory(self, seat: int | None) -> Memory:
        memory, read = self.memories.get(seat) or (self._first_memory(seat), 0)
        if read < len(self.notes):
            memory = memory.after(self.notes[read:])
        self.memories[seat] = memory, len(self.notes)
        return memory

    def _first_memory(self, seat: int | None) -> Memory:
        if not isinstance(self.origin, Sampled):
            return Memory.blank(self.rules, seat)
        if seat in self.origin.memories:
            return self.origin.memories[seat]
        return self.origin.memories[None].seated(seat, self.origin.snapshot.zones)
