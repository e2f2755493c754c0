"""Chooses the cheapest way that is sure to give a view the right games."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, islice
from random import Random

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir.program import Snapshot
from tabletop.diagnostics import RulesError, error
from tabletop.engine.knowledge.clues import Fit
from tabletop.engine.knowledge.memory import Memory
from tabletop.engine.knowledge.redaction import UNKNOWN_SITE, has_only_cards_hidden
from tabletop.engine.knowledge.unknowns import Unknowns, unknowns_of
from tabletop.engine.moves.move import Move
from tabletop.engine.sampling.dealer import Dealer
from tabletop.engine.sampling.enumeration import every_world
from tabletop.engine.sampling.fallback import with_secrets_of
from tabletop.engine.sampling.finder import WORK_TO_FIND, Finder
from tabletop.engine.sampling.guesses import Attempt
from tabletop.engine.sampling.record import Record

_FEW_UNSEEN = 6  # cards that have moved, with which a game counts as small and gets exact odds

_TRIES = 500  # deals drawn in search of one that offers the right moves


class Sampler:
    """All that it gives depends only on the memory, and on the random numbers that it is given."""

    def __init__(self, memory: Memory, seen: Snapshot) -> None:
        self._memory, self._rules, self._seen = memory, memory.rules, seen

    def draw(self, random: Random) -> tuple[Snapshot, InspectableMachine[Move]]:
        """A game with fresh chance to come, and a machine that holds it."""
        sight = self._memory.turns[-1].sight
        machine, legal = self._rules.machine(), sight.legal
        for tries, world in enumerate(islice(self._worlds(random), _TRIES)):
            if world.site == UNKNOWN_SITE:
                continue
            if tries > _TRIES // 2 and sight.kind == "selecting" and not legal:
                world = self._without_picks(world)
            world = replace(world, hand_key=random.getrandbits(64), stream=random.getrandbits(64))
            with suppress(RulesError):
                machine.load(world)
                if not legal or tuple(machine.legal) == legal:
                    return world, machine
        place = self._rules.program.choices[max(0, self._seen.site)].place
        raise error(f"none of {_TRIES} possible deals offers the same moves at this choice", place)

    def _without_picks(self, world: Snapshot) -> Snapshot:
        """Another player's selection starts again, since few deals would let them finish it."""
        program = self._rules.program
        kept = zip(program.live(world.site, world.calls), world.locals, strict=True)
        return replace(
            world, locals=tuple(n * (one.number not in program.picks) for one, n in kept)
        )

    def _worlds(self, random: Random) -> Iterator[Snapshot]:
        """Only a dealt or a loose one can fail to offer the right moves."""
        while self.only_deals:
            yield self.dealer.draw(random)
        while self.listed:
            worlds, totals = self.listed
            yield random.choices(worlds, cum_weights=totals)[0]
        attempt = next(self.finder.fair(random))
        while True:
            yield self.game_of(attempt, random)

    def game_of(self, attempt: Attempt, random: Random) -> Snapshot:
        """The game that an attempt ended in, or else a looser one."""
        if not attempt.mismatch:
            return attempt.machines[-1].snapshot()
        dealt = self.dealer.draw(random)
        if has_only_cards_hidden(self._memory, dealt):
            return dealt
        return with_secrets_of(
            attempt, self.record, dealt, self._memory.unknown_variables(), random
        )

    @cached_property
    def can_deal(self) -> bool:
        """Whether the dealer's games are whole, though they may not fit all that was seen."""
        return has_only_cards_hidden(self._memory, self._seen)

    @cached_property
    def only_deals(self) -> bool:
        """Whether the dealer's games will do, with no replay."""
        memory, known = self._memory, self._memory.knowledge()
        if not self.can_deal:
            return False
        sight = memory.turns[-1].sight
        if sight.kind == "selecting" and not sight.legal and memory.can_replay:
            return False  # the player must hold cards that finish the selection
        is_small = self._rules.has_few_cards or known.moved_unseen <= _FEW_UNSEEN
        return known.fit >= (Fit.EXACT if is_small else Fit.UNEVEN) or not memory.can_replay

    @cached_property
    def unknowns(self) -> Unknowns:
        return unknowns_of(self._rules, self._memory.seat, self._memory.knowledge(), self._seen)

    @cached_property
    def dealer(self) -> Dealer:
        return Dealer(self.unknowns, [entry.family.ordered for entry in self._rules.zones.entries])

    @cached_property
    def record(self) -> Record:
        return Record.of(self._memory)

    @cached_property
    def listed(self) -> tuple[list[Snapshot], list[float]] | None:
        """Every game that fits, and the running total of their chances, if there are few."""
        if not self._memory.can_replay:
            return None
        first, earlier = self._memory.carried.get("worlds", (None, None))
        worlds = every_world(self.record, earlier if first == self.record.first else None)
        self._memory.carried["worlds"] = self.record.first, worlds
        if not worlds.chances:
            return None
        return [*worlds.chances], [*accumulate(chance for _, chance in worlds.chances.values())]

    @property
    def finder(self) -> Finder:
        """Each view of one moment shares it."""
        memory = self._memory
        if memory.carried.get("finder", (0, None))[0] != len(memory.turns):
            self.limit_work(WORK_TO_FIND if memory.can_replay else 0)
        finder: Finder = memory.carried["finder"][1]
        return finder

    def limit_work(self, work: int) -> None:
        """For checks that draw many samples, and do as well with loose ones."""
        self._memory.carried["finder"] = len(self._memory.turns), Finder(self.record, work)
