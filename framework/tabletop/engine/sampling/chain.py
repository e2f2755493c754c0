"""Walks from one game that fits to others, so that in the long run each has its proper chance.

It is a Metropolis chain. Each change to the guesses is as likely as the one that undoes it, and is
kept if the replay still fits, by the odds that random play would make the moves that were seen.
"""

from __future__ import annotations

from bisect import bisect
from dataclasses import replace
from functools import cached_property
from random import Random

from tabletop.engine.sampling.guesses import Attempt, Guesses, Used, attempted, in_any_order
from tabletop.engine.sampling.replay import SHUFFLE, Address, Replayer

_NEAR = 12  # guesses on, for two that change together


class Chain:
    def __init__(self, replayer: Replayer, start: Attempt, random: Random, since: int = 0) -> None:
        """It leaves the turns before `since` as they are."""
        self.attempt = replace(start, guesses=replace(start.guesses, random=random))
        self._replayer, self._record, self._random = replayer, replayer.record, random
        # Which guesses are changed must not depend on where the chain has got to.
        self._turns = [number for number, used in enumerate(start.used) if used and number >= since]
        self._numbers = [one.address for turn in start.used for one in turn if not one.cards]
        self._deals = [n for n in self._turns if any(len(one.cards) > 5 for one in start.used[n])]
        self._start = start

    @cached_property
    def _shuffles(self) -> dict[Address, list[int]]:
        """The unseen cards of each. Only a leap needs them, and a long record never leaps."""
        return {
            one.address: [card for card in one.cards if not ahead.seen >> card & 1]
            for used, ahead in zip(self._start.used, self._record.hindsight, strict=True)
            for one in used
            if one.address[2] == SHUFFLE
        }

    def walk(self, steps: int, work: int) -> None:
        until = self._replayer.work + work
        for _ in range(steps if self._turns else 0):
            if self._replayer.work < until:
                self._step()

    def leap(self) -> float:
        """Tries to change all that was not seen. Gives the odds, or 0 if it does not fit."""
        new = attempted(self._replayer, self.attempt.guesses.refreshed(self._shuffles))
        return 0 if new.mismatch else self._consider(new, 0, 1)

    def _consider(self, new: Attempt, turn: int, odds: float) -> float:
        for before, after in zip(self.attempt.chances[turn:], new.chances[turn:], strict=True):
            odds *= after / before
        if self._random.random() < odds:
            self.attempt = new
        return odds

    def _step(self) -> None:
        random, old = self._random, self.attempt
        turns = self._deals if self._deals and random.random() < 0.5 else self._turns
        turn = turns[-int((len(turns) + 1) ** random.random())]
        if not old.used[turn]:
            return
        used = random.choice(old.used[turn])
        guesses = self._exchanged(used) if used.cards else self._redrawn(used)
        new = attempted(self._replayer, guesses, old, turn)
        if not new.mismatch and any(one.address == used.address for one in new.used[turn]):
            self._consider(new, turn, len(old.used[turn]) / len(new.used[turn]))

    def _redrawn(self, used: Used) -> Guesses:
        """That number, and perhaps others from then on, which it may have to agree with."""
        random, guesses, kind = self._random, self.attempt.guesses, self._random.random()
        if kind < 0.5:
            later = self._numbers[bisect(self._numbers, used.address) :][:_NEAR]
            if later:
                partner = random.choice(later)
                return guesses.traded(
                    used.address, partner, random.random() if kind < 0.35 else None
                )
        share = random.choice((0, 0, 0, 0.2, 1))
        again = [one for one in guesses.after(used.address) if share and random.random() < share]
        return guesses.without([used.address, *again])

    def _exchanged(self, used: Used) -> Guesses:
        random, turn = self._random, used.address[0]
        seen, kind = self._record.hindsight[turn].seen, random.random()
        cards = [card for card in used.cards if not seen >> card & 1]
        if kind < 0.2 or not cards[1:]:
            cards = list(used.cards)
        if not 0.15 < kind < 0.6:
            upper = cards.pop(-1 - int(len(cards) * random.random() ** 4))  # the top is dealt first
            cards = [upper, random.choice(cards)]
            takes = dict(zip(cards, cards[::-1], strict=True))
        else:
            takes = dict(zip(cards, in_any_order(cards, random), strict=True))
        guesses = self.attempt.guesses.exchanged(
            takes, used.address, self._record.hindsight[turn].next_gather
        )
        if random.random() < 0.25:
            guesses = guesses.without(guesses.after(used.address))
        return guesses
