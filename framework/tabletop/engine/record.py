"""Play keeps no history. When a view is wanted, the recording build catches up along the trail."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir.program import Snapshot
from tabletop.engine import notes
from tabletop.engine.chronicle import Chronicle
from tabletop.engine.events import Event
from tabletop.engine.memory import Memory
from tabletop.engine.moves import Move
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.trail import Trail, redo, steps_after
from tabletop.engine.witness import Witness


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
class Record:
    """The notes up to one point of a trail. Clones share it, so only its cache ever changes."""

    rules: Rulebook
    origin: Origin
    trail: Trail
    machine: InspectableMachine[Move]
    notes: Chronicle[notes.Note]
    secrets: frozenset[int]
    memories: dict[int | None, tuple[Memory, int]]  # each with how many notes it has taken in

    @classmethod
    def begin(cls, rules: Rulebook, origin: Origin) -> Record:
        machine = rules.recording_machine()
        if isinstance(origin, Sampled):
            machine.load(origin.snapshot)
            return cls(rules, origin, None, machine, Chronicle(), origin.secrets, {})
        witness = machine.listener = Witness(rules, machine, frozenset())
        machine.start(origin)
        machine.listener = None
        taken = Chronicle[notes.Note]().extended(witness.notes)
        return cls(rules, origin, None, machine, taken, frozenset(witness.secrets), {})

    def up_to(self, trail: Trail) -> Record:
        if trail is self.trail:
            return self
        machine = self.machine.copy()
        witness = machine.listener = Witness(self.rules, machine, self.secrets)
        for step in steps_after(self.trail, trail):
            if isinstance(step, Move):
                witness.choice(step)
            elif isinstance(step, Event):
                witness.notes.append(step)
            redo(step, machine)
        machine.listener = None
        taken, secrets = self.notes.extended(witness.notes), frozenset(witness.secrets)
        return Record(self.rules, self.origin, trail, machine, taken, secrets, self.memories.copy())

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
