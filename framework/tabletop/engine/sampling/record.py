"""The stretch of a seat's memory that a guessed game must repeat."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from tabletop.engine.knowledge import clues
from tabletop.engine.knowledge.memory import Memory, knowledge_after
from tabletop.engine.knowledge.observer import Turn
from tabletop.engine.knowledge.unknowns import Unknowns, unknowns_of
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.sampling.hindsight import Hindsight, hindsight_of

WORK_A_TURN = 4  # a note is 1


@dataclass(frozen=True)
class Record:
    """It starts where all was known but the result of one shuffle, or else with the game."""

    rules: Rulebook
    first: int  # the index of its first turn in the memory
    turns: tuple[Turn, ...]
    opening: Unknowns | None  # the game after the first turn, which is then not replayed
    can_replay: bool = True  # as in `Memory`

    @classmethod
    def of(cls, memory: Memory) -> Record:
        rules = memory.rules
        if not memory.can_replay:
            return cls(rules, 0, tuple(memory.turns), None, can_replay=False)
        for back, turn in enumerate(reversed(memory.turns)):
            if turn.restart and not rules.tells_copies_apart:
                known = knowledge_after(rules, None, [turn])
                opening = unknowns_of(rules, turn.seat, known, turn.restart)
                is_one_shuffle = len({zones for _, zones in opening.cards}) <= 1
                if known.fit is clues.Fit.EXACT and is_one_shuffle and not opening.demands:
                    first = len(memory.turns) - 1 - back
                    return cls(rules, first, memory.turns[first:], opening)
        return cls(rules, 0, tuple(memory.turns), None)

    @cached_property
    def work(self) -> int:
        """About how much it takes to replay it once."""
        return sum(WORK_A_TURN + len(turn.shown) for turn in self.turns)

    @cached_property
    def hindsight(self) -> list[Hindsight]:
        return hindsight_of(self.rules, self.turns)
