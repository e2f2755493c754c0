"""A guess at all that a seat was not shown, and how far a replay of it gets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Machine
from tabletop.engine.sampling.replay import Address, Mismatch, Replayer


class Used(NamedTuple):
    address: Address
    cards: tuple[int, ...]  # that it chose among, the favourite last; none if it was a number


@dataclass
class Guesses:
    """Each is made at random when first asked for, and then kept.

    Cards are chosen by giving each a rank, so a guess still serves when the cards at hand change,
    and two cards can change places in all that follows.
    """

    random: Random
    cards: int  # how many the game has
    numbers: dict[Address, float] = field(default_factory=dict)  # from 0 to 1
    ranks: dict[Address, list[float]] = field(default_factory=dict)  # by card
    used: list[Used] = field(default_factory=list)

    def number(self, address: Address, bound: int) -> int:
        if address not in self.numbers:
            self.numbers[address] = self.random.random()
        if bound > 1:
            self.used.append(Used(address, ()))
        return int(self.numbers[address] * bound)

    def order(self, address: Address, cards: tuple[int, ...]) -> tuple[int, ...]:
        order = tuple(sorted(cards, key=self._ranks_at(address).__getitem__))
        self.used.append(Used(address, order))
        return order

    def move(self, address: Address, moves: Sequence[Move]) -> Move:
        if "card" in moves[0].kinds and all(move.kinds == moves[0].kinds for move in moves):
            index = moves[0].kinds.index("card")
            by_card = {move._codes[index]: move for move in moves}
            if len(by_card) == len(moves):
                return by_card[self.order(address, tuple(by_card))[-1]]
        return moves[self.number(address, len(moves))]

    def _ranks_at(self, address: Address) -> list[float]:
        if address not in self.ranks:
            draw = self.random.random
            self.ranks[address] = [draw() for _ in range(self.cards)]
        return self.ranks[address]

    def favour(self, address: Address, cards: Sequence[int]) -> None:
        """Ranks these cards above the rest, in this order."""
        ranks = self._ranks_at(address)
        ranked = sorted(range(self.cards), key=ranks.__getitem__)
        favoured = set(cards)
        ranked = [*(card for card in ranked if card not in favoured), *cards]
        for card, rank in zip(ranked, sorted(ranks), strict=True):
            ranks[card] = rank

    def after(self, address: Address) -> list[Address]:
        """Those of the guesses that have been made later in the game."""
        return [later for later in (*self.numbers, *self.ranks) if later > address]

    def without(self, addresses: Iterable[Address]) -> Guesses:
        """The same, but that these will be made afresh."""
        changed = Guesses(self.random, self.cards, self.numbers.copy(), self.ranks.copy())
        for address in addresses:
            changed.numbers.pop(address, None)
            changed.ranks.pop(address, None)
        return changed

    def refreshed(self, shuffles: Mapping[Address, Sequence[int]]) -> Guesses:
        """Keeps only these shuffles, and in each only the places of the unlisted cards."""
        changed = Guesses(self.random, self.cards)
        for address, cards in shuffles.items():
            old = self.ranks.get(address) or changed._ranks_at(address)
            new = changed.ranks[address] = old.copy()
            for card, other in zip(cards, in_any_order(cards, self.random), strict=True):
                new[card] = old[other]
        return changed

    def traded(self, one: Address, other: Address, amount: float | None) -> Guesses:
        """One number gains what another loses, as a sum may need. With no amount, they swap."""
        changed = self.without(())
        ours, theirs = (changed.numbers.get(at, self.random.random()) for at in (one, other))
        if amount is None:
            changed.numbers[one], changed.numbers[other] = theirs, ours
        else:
            changed.numbers[one] = (ours + amount) % 1
            changed.numbers[other] = (theirs + 1 - amount) % 1
        return changed

    def exchanged(self, takes: Mapping[int, int], start: Address, end: int) -> Guesses:
        """Each of some cards takes the part of another, from one guess until the turn `end`."""
        changed = self.without(())
        for address, old in self.ranks.items():
            if address >= start and address[0] < end:
                new = changed.ranks[address] = old.copy()
                for card, other in takes.items():
                    new[card] = old[other]
        return changed


def in_any_order(cards: Sequence[int], random: Random) -> list[int]:
    """It is several times as fast as `random.sample`."""
    draw = random.random
    return sorted(cards, key=lambda _: draw())


@dataclass
class Attempt:
    """The lists have an entry for each turn that went as the seat saw it."""

    guesses: Guesses
    machines: list[Machine]
    chances: list[float]  # see `Replayer.play`
    used: list[list[Used]]  # and for the turn that did not
    mismatch: Mismatch | None = None


def attempted(
    replayer: Replayer, guesses: Guesses, like: Attempt | None = None, turn: int = 0
) -> Attempt:
    """The turns before `turn` are taken from an attempt `like` this one."""
    made = Attempt(guesses, [], [], [])
    if like:
        made = Attempt(guesses, like.machines[:turn], like.chances[:turn], like.used[:turn])
    machine = made.machines[-1] if made.machines else None
    try:
        for number in range(len(made.machines), len(replayer.record.turns)):
            guesses.used = []
            made.used.append(guesses.used)
            machine, chance = replayer.play(number, machine, guesses)
            made.machines.append(machine)
            made.chances.append(chance)
    except Mismatch as mismatch:
        made.mismatch = mismatch.with_traceback(None)
    return made
