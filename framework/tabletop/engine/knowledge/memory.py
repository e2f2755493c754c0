"""What one seat remembers. It holds only what that seat was shown, or can work out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from operator import attrgetter
from typing import Any

from tabletop.engine.events import Event
from tabletop.engine.knowledge import clues
from tabletop.engine.knowledge.deduction import Knowledge
from tabletop.engine.knowledge.fit import fit_after
from tabletop.engine.knowledge.observer import Turn
from tabletop.engine.persistent_list import PersistentList
from tabletop.engine.rulebook import Rulebook

# By open zone, each face that came from a player's zone, with that seat, in order of arrival.
Arrivals = dict[int, tuple[tuple[int | None, int], ...]]


class Haze(IntEnum):
    """Until when the seat cannot tell which statement causes what it sees. See `ir.Unclear`."""

    NOW = 0
    TOLD = 1
    CHOICE = 2
    MOVE = 3
    END = 4


@dataclass(eq=False, slots=True)
class Memory:
    """Once the onlooker has made it, only `carried` changes."""

    rules: Rulebook
    seat: int | None
    history: PersistentList[Event] = field(default_factory=PersistentList)
    turns: PersistentList[Turn] = field(default_factory=PersistentList)
    arrivals: Arrivals = field(default_factory=dict)
    secrets: frozenset[int] = frozenset()  # the variables that not all can work out
    haze: Haze = Haze.NOW
    last_gather: int = 0  # the turn
    can_replay: bool = True  # unless a test has edited the game, or it began as a loose sample
    # Work done on an earlier turn, to go on from. It saves time, and changes no result.
    carried: dict[str, Any] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return Memory, _fields_of(self)[:-1]

    def copy(self) -> Memory:
        copy = Memory(*_fields_of(self))
        copy.arrivals, copy.carried = self.arrivals.copy(), self.carried.copy()
        return copy

    def unknown_variables(self) -> list[int]:
        sees = self.rules.variables.seen_by(self.seat)
        cells = range(len(sees)) if self.haze else sorted(self.secrets)
        return [cell for cell in cells if not sees[cell]]

    def knowledge(self) -> Knowledge:
        known: Knowledge | None
        known, done = self.carried.get("knowledge", (None, 0))
        if done <= self.last_gather:
            known, done = None, self.last_gather
        if known is None or done < len(self.turns):
            known = knowledge_after(self.rules, known, self.turns[done:])
            self.carried["knowledge"] = known, len(self.turns)
        return known

    def played_by(self, zone: int, faces: Sequence[int | None]) -> tuple[int | None, ...]:
        if not self.arrivals.get(zone):
            return (None,) * len(faces)
        seats: dict[int | None, list[int]] = {}
        for face, seat in self.arrivals[zone]:
            seats.setdefault(face, []).append(seat)
        return tuple([seats[face].pop() if seats.get(face) else None for face in faces[::-1]][::-1])


_fields_of = attrgetter(*Memory.__match_args__)


def knowledge_after(rules: Rulebook, before: Knowledge | None, turns: Sequence[Turn]) -> Knowledge:
    """With nothing known before, the first turn must start the game or gather the cards."""
    known = before.copy() if before else Knowledge.gathered(rules)
    for turn in turns:
        sees = rules.zones.seen_by(turn.seat)
        gathers = [n for n, clue in enumerate(turn.clues) if isinstance(clue, clues.Gathered)]
        for clue in turn.clues[max(gathers, default=0) :]:
            if known.fit:
                known.fit = min(known.fit, fit_after(known, clue, sees))
            known.learn(clue)
    return known
