"""Chooses the cheapest way that is sure to give a view the right games."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, count
from math import ceil
from random import Random

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir.program import Snapshot
from tabletop.diagnostics import RulesError, error
from tabletop.engine.knowledge.clues import Fit
from tabletop.engine.knowledge.memory import Memory
from tabletop.engine.knowledge.redaction import UNKNOWN_SITE, has_only_cards_hidden
from tabletop.engine.knowledge.unknowns import Unknowns, unknowns_of
from tabletop.engine.moves.move import Move
from tabletop.engine.sampling.blame import progress
from tabletop.engine.sampling.chain import Chain
from tabletop.engine.sampling.dealer import Dealer
from tabletop.engine.sampling.enumeration import every_world
from tabletop.engine.sampling.fallback import with_secrets_of
from tabletop.engine.sampling.guesses import Attempt, Guesses, attempted
from tabletop.engine.sampling.mending import mended
from tabletop.engine.sampling.planner import Planner
from tabletop.engine.sampling.record import Record
from tabletop.engine.sampling.replay import Mismatch, Replayer

# A game counts as small, and gets exact odds, with so few cards in all or so few moved unseen.
_FEW_CARDS = 12
_FEW_UNSEEN = 6

# Work is counted as a replay counts it. A unit takes some microseconds.
_WORK_TO_FIND = 500_000  # once for a view
_WORK_A_STALL = 12_000  # with nothing gained, after which it starts again from a new plan
_WORK_A_SAMPLE = 2_000  # to find a game of its own, and as much again to walk on from there
_STEPS_A_SAMPLE = 80
_STEPS_BETWEEN = 5
_TRIAL_LEAPS = 40
_LAST_TURNS = 12
_TRIES = 500  # deals drawn in search of one that offers the right moves


class Sampler:
    """All that it gives depends only on the memory, and on the random numbers that it is given."""

    def __init__(self, memory: Memory, seen: Snapshot) -> None:
        self._memory, self._rules, self._seen = memory, memory.rules, seen

    def draw(self, random: Random) -> tuple[Snapshot, InspectableMachine[Move]]:
        """A game with fresh chance to come, and a machine that holds it."""
        machine, legal = self._rules.machine(), self._memory.turns[-1].sight.legal
        for _ in range(_TRIES):
            world = self._world(random)
            world = replace(world, hand_key=random.getrandbits(64), stream=random.getrandbits(64))
            try:
                if world.site != UNKNOWN_SITE:
                    machine.load(world)
            except RulesError:
                continue
            if world.site != UNKNOWN_SITE and (not legal or tuple(machine.legal) == legal):
                return world, machine
        place = self._rules.program.choices[max(0, self._seen.site)].place
        raise error(f"none of {_TRIES} possible deals offers the same moves at this choice", place)

    def _world(self, random: Random) -> Snapshot:
        if self.only_deals:
            return self.dealer.draw(random)
        if self.listed:
            worlds, totals = self.listed
            return random.choices(worlds, cum_weights=totals)[0]
        return self.game_of(next(self.guesses(random)), random)

    def game_of(self, attempt: Attempt, random: Random) -> Snapshot:
        """The game that an attempt ended in, or else a looser one."""
        if not attempt.mismatch:
            return attempt.machines[-1].snapshot()
        dealt = self.dealer.draw(random)
        if has_only_cards_hidden(self._memory, dealt):
            return dealt
        return with_secrets_of(attempt, self.record, dealt, self._memory.unknown_variables())

    @cached_property
    def only_deals(self) -> bool:
        """Whether the dealer's games will do, with no replay."""
        memory, known = self._memory, self._memory.knowledge()
        if not has_only_cards_hidden(memory, self._seen):
            return False
        cards = self._rules.program.in_play.bit_count()
        is_small = cards <= _FEW_CARDS or known.moved_unseen <= _FEW_UNSEEN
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

    def rough_guess(self, random: Random) -> Attempt:
        """With little care for the odds. It has a mismatch only if none that fits can be found."""
        attempt = self._tried(Replayer(self.record), random, _WORK_A_SAMPLE)
        return self.first_found if attempt.mismatch and not self.first_found.mismatch else attempt

    def near(self, attempt: Attempt, random: Random) -> Attempt:
        """One that differs only in the last few turns, which is quick to find."""
        record = self.record
        chain = Chain(Replayer(record), attempt, random, since=len(record.turns) - _LAST_TURNS)
        chain.walk(_LAST_TURNS, _WORK_A_SAMPLE // 4)
        return chain.attempt

    def guesses(self, random: Random) -> Iterator[Attempt]:
        """Each by its proper chance. After the first, each is not far from the one before."""
        while (attempt := self.rough_guess(random)).mismatch:
            yield attempt
        chain, (leaps, one_will_do) = Chain(Replayer(self.record), attempt, random), self._leaps
        steps = _STEPS_BETWEEN * 2 if leaps else _STEPS_A_SAMPLE
        while True:
            chain.walk(steps, _WORK_A_SAMPLE)
            for _ in range(leaps):
                if chain.leap() and one_will_do:
                    break
            yield chain.attempt
            steps, leaps = 1 if leaps else _STEPS_BETWEEN, min(leaps, _STEPS_BETWEEN)

    @cached_property
    def _leaps(self) -> tuple[int, bool]:
        """How many leave a chain's start far behind, if few do; and if any that fits is enough."""
        if self.record.work * _TRIAL_LEAPS > _WORK_A_SAMPLE or self.first_found.mismatch:
            return 0, False
        chain = Chain(Replayer(self.record), self.first_found, Random(0))
        odds = [chain.leap() for _ in range(_TRIAL_LEAPS)]
        share = sum(min(1, one) for one in odds) / _TRIAL_LEAPS
        leaps = ceil(6 / share) if share else 0
        return leaps * (leaps <= _STEPS_A_SAMPLE), {*odds} <= {0, 1}

    @cached_property
    def first_found(self) -> Attempt:
        replayer, random = Replayer(self.record), Random(0)
        best = attempt = self._tried(replayer, random, _WORK_TO_FIND)
        for tries in count(2):
            if not attempt.mismatch or replayer.work >= _WORK_TO_FIND or not any(attempt.used):
                break
            # Most tries are given up soon, and a few late, since either may be what is needed.
            work = _WORK_TO_FIND - replayer.work
            attempt = self._tried(replayer, random, work, tries & -tries, best)
            best = max(attempt, best, key=progress)
        return best

    def _tried(
        self,
        replayer: Replayer,
        random: Random,
        work: int,
        patience: int = 1,
        earlier: Attempt | None = None,
    ) -> Attempt:
        if not self._memory.can_replay:
            return Attempt(Guesses(random, len(self._rules.program.cards)), [], [], [], Mismatch(0))
        before = self._planner.work
        guesses = self._planner.guesses(random)
        guesses.numbers = earlier.guesses.numbers.copy() if earlier else {}
        attempt = attempted(replayer, guesses)
        replayer.work += self._planner.work - before
        return mended(replayer, attempt, random, work, patience * _WORK_A_STALL)

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self.record)
