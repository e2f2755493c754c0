"""Suggests changes to the guesses of a failed replay."""

from __future__ import annotations

from functools import cached_property
from random import Random
from typing import NamedTuple

from tabletop.card_sets import members
from tabletop.engine.sampling.blame import blame
from tabletop.engine.sampling.guesses import Attempt, Guesses, Used, in_any_order
from tabletop.engine.sampling.record import Record
from tabletop.engine.sampling.replay import Address

_LOOKS = 10  # for an exchange that has not been tried
_SMALL_PILE = 15  # a larger one holds too much of the plan to be shuffled afresh


class _Redraw(NamedTuple):
    addresses: tuple[Address, ...]


class _Exchange(NamedTuple):
    address: Address
    takes: frozenset[tuple[int, int]]  # as in `Guesses.exchanged`


class Changes:
    """The odds of each kind of change bear only on how soon a game is found."""

    def __init__(self, record: Record, attempt: Attempt, random: Random) -> None:
        self._record, self._attempt, self._random = record, attempt, random
        self._used = [used for turn in attempt.used for used in turn]
        self._tried: set[_Exchange] = set()

    @cached_property
    def _blame(self) -> list[tuple[int, int]]:
        mismatch = self._attempt.mismatch
        return blame(self._record.rules, mismatch) if mismatch else []

    def one(self) -> tuple[Guesses, int]:
        """Other guesses, and the first turn that they may change."""
        for _ in range(_LOOKS):
            change = (self._chance(0.6) and self._aimed()) or self._blind()
            if change not in self._tried:
                break
        if isinstance(change, _Redraw):
            return self._attempt.guesses.without(change.addresses), min(change.addresses)[0]
        self._tried.add(change)
        turn = change.address[0]
        end = self._record.hindsight[turn].next_gather
        return self._attempt.guesses.exchanged(dict(change.takes), change.address, end), turn

    def _aimed(self) -> _Exchange | None:
        """Exchanges two cards that may be to blame, from some time when they lay together."""
        if not self._blame:
            return None
        ones, others = self._random.choice(self._blame)
        card = self._random.choice(members(ones))
        together = [
            (used, cards)
            for used in self._used
            if card in used.cards
            and (cards := [other for other in used.cards if others >> other & 1 and other != card])
        ]
        if not together:
            return None
        used, cards = together[0 if self._chance(0.3) else self._recent(len(together))]
        return self._exchange(used, card, self._random.choice(cards))

    def _blind(self) -> _Redraw | _Exchange:
        random, count = self._random, len(self._used)
        used = self._used[self._recent(count)]
        if not used.cards or (len(used.cards) <= _SMALL_PILE and self._chance(0.7)):
            more = [self._used[self._recent(count)] for _ in range(random.choice((0, 0, 0, 1, 2)))]
            return _Redraw((used.address, *(one.address for one in more if not one.cards)))
        seen = self._record.hindsight[used.address[0]].seen * self._chance(0.7)
        cards = [card for card in used.cards if not seen >> card & 1]
        cards = cards if cards[1:] else list(used.cards)
        upper = cards.pop(-1 - int(len(cards) * random.random() ** 2))  # the top is dealt first
        return self._exchange(used, upper, random.choice(cards))

    def _exchange(self, used: Used, card: int, other: int) -> _Exchange:
        takes, same_rank = {card: other, other: card}, self._record.rules.same_rank
        if not same_rank[card] >> other & 1 and self._chance(0.5):
            # Rules often treat a rank alike, so its other cards may have to follow.
            seen = self._record.hindsight[used.address[0]].seen
            ours, theirs = (
                [n for n in used.cards if (same_rank[one] & ~seen) >> n & 1 and n != one]
                for one in (card, other)
            )
            for one, another in zip(in_any_order(ours, self._random), theirs, strict=False):
                takes |= {one: another, another: one}
        return _Exchange(used.address, frozenset(takes.items()))

    def _recent(self, count: int) -> int:
        """An index below this, and the later the likelier."""
        return count - int((count + 1) ** self._random.random())

    def _chance(self, share: float) -> bool:
        return self._random.random() < share
