"""Walks from one game that fits to others, so that in the long run each has its proper chance.

It is a Metropolis chain. Each change to the guesses is as likely as the one that undoes it, and is
kept if the replay still fits, by the odds that random play would make the moves that were seen.
"""

from __future__ import annotations

from random import Random

from tabletop.engine.sampling.guesses import Attempt, Guesses, Used, attempted
from tabletop.engine.sampling.replay import Replayer


class Chain:
    def __init__(self, replayer: Replayer, start: Attempt, random: Random) -> None:
        self.attempt = start
        self._replayer, self._record, self._random = replayer, replayer.record, random
        # Which turn is changed must not depend on where the chain has got to.
        self._turns = [number for number, used in enumerate(start.used) if used]
        self._deals = [n for n in self._turns if any(len(one.cards) > 5 for one in start.used[n])]

    def walk(self, steps: int, work: int) -> None:
        until = self._replayer.work + work
        for _ in range(steps if self._turns else 0):
            if self._replayer.work < until:
                self._step()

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
            odds = len(old.used[turn]) / len(new.used[turn])
            for before, after in zip(old.chances[turn:], new.chances[turn:], strict=True):
                odds *= after / before
            if random.random() < odds:
                self.attempt = new

    def _redrawn(self, used: Used) -> Guesses:
        """That number, and perhaps others from then on, which it may have to agree with."""
        guesses, share = self.attempt.guesses, self._random.choice((0, 0, 0, 0.1, 0.3, 1))
        later = [
            address for address in (*guesses.numbers, *guesses.ranks) if address > used.address
        ]
        again = [address for address in later if share and self._random.random() < share]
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
            takes = dict(zip(cards, random.sample(cards, len(cards)), strict=True))
        guesses = self.attempt.guesses.exchanged(takes, used.address, self._record.hindsight[turn].next_gather)
        if random.random() < 0.25:
            later = (*guesses.numbers, *guesses.ranks)
            guesses = guesses.without(address for address in later if address > used.address)
        return guesses
