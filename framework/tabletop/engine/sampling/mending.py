"""Mends a guess that nearly fits, by exchanging cards and by guessing parts of it again."""

from __future__ import annotations

from math import exp
from random import Random
from typing import NamedTuple

from tabletop.card_sets import members
from tabletop.engine.sampling.blame import blame, progress
from tabletop.engine.sampling.guesses import Attempt, Guesses, Used, attempted
from tabletop.engine.sampling.replay import Address, Replayer

import os
P = eval(os.environ.get("P", "{}"))
_LOOKS = 10  # for a change that has not been tried
_PATIENCE = P.get("patience", 60)  # failed changes, after which it will go back a turn about every third time


def mended(replayer: Replayer, attempt: Attempt, random: Random, work: int, stall: int) -> Attempt:
    """The attempt that got furthest with so much work, or until `stall` of it gained nothing."""
    best, end, failures = attempt, replayer.work + work, 0
    until = min(end, replayer.work + stall)
    now = furthest = progress(attempt)
    changes = _Changes(replayer, attempt, random)
    while best.mismatch and replayer.work < until and any(attempt.used):
        guesses, turn = changes.one()
        trial = attempted(replayer, guesses, attempt, turn)
        reached = progress(trial)
        failures = 0 if reached > now else failures + 1
        if turn == 0 and (1,) <= reached < now and P.get("inner",0):
            for _ in range(P["inner"]):
                g2, t2 = _Changes(replayer, trial, random).one()
                if t2:
                    t = attempted(replayer, g2, trial, t2)
                    if progress(t) >= reached:
                        trial, reached = t, progress(t)
                        if reached >= now: break
        setback = now[0] - reached[0] + 1
        # A change of cards that gains nothing may spoil the plan for later turns, so it must wait.
        is_sideways = reached == now and (failures > P.get("wait", 8) or guesses.ranks == attempt.guesses.ranks)
        if reached > now or is_sideways or random.random() < P.get("back", 0.1) * exp(-setback * _PATIENCE / failures):
            attempt, now, failures = trial, reached, failures * (reached >= now)
            changes = _Changes(replayer, attempt, random)
        if reached > furthest:
            until = min(end, replayer.work + stall)
        if reached >= furthest:
            best, furthest = trial, reached
    return best


class _Redraw(NamedTuple):
    addresses: tuple[Address, ...]


class _Exchange(NamedTuple):
    address: Address
    takes: frozenset[tuple[int, int]]


class _Changes:
    def __init__(self, replayer: Replayer, attempt: Attempt, random: Random) -> None:
        self._record, self._attempt, self._random = replayer.record, attempt, random
        self._tried: set[_Exchange] = set()
        self._kin = replayer.rules.same_rank
        self._used = [used for turn in attempt.used for used in turn]
        self._blame = blame(replayer.rules, attempt.mismatch) if attempt.mismatch else []

    def one(self) -> tuple[Guesses, int]:
        """Other guesses, and the first turn that they may change."""
        for _ in range(_LOOKS):
            change = self._any()
            if change not in self._tried:
                break
        if isinstance(change, _Redraw):
            return self._attempt.guesses.without(change.addresses), min(change.addresses)[0]
        self._tried.add(change)
        turn = change.address[0]
        end = self._record.hindsight[turn].next_gather
        return self._attempt.guesses.exchanged(dict(change.takes), change.address, end), turn

    def _any(self) -> _Redraw | _Exchange:
        random = self._random
        if self._blame and random.random() < P.get("directed", 0.7):
            ones, others = random.choice(self._blame)
            card = random.choice(members(ones))
            together = [
                (used, cards)
                for used in self._used
                if card in used.cards
                and (cards := [c for c in used.cards if others >> c & 1 and c != card])
            ]
            if together:
                used, cards = together[self._recent(len(together)) * (random.random() > P.get("first", 0.3))]
                return self._exchange(used, card, random.choice(cards))
        used = self._used[self._recent(len(self._used))]
        if not used.cards or (len(used.cards) < 16 and random.random() < P.get("redraw", 0.7)):
            more = (self._used[self._recent(len(self._used))] for _ in range(random.choice((0, 0, 0, 1, 2))))
            addresses = [used.address, *(one.address for one in more if not one.cards)]
            return _Redraw(tuple(addresses))
        seen = self._record.hindsight[used.address[0]].seen * (random.random() < P.get("unseen", 0.7))
        cards = [card for card in used.cards if not seen >> card & 1]
        cards = cards if cards[1:] else list(used.cards)
        upper = cards[-1 - int(len(cards) * random.random() ** 2)]  # the top ones are dealt first
        return self._exchange(used, upper, random.choice([c for c in cards if c != upper]))

    def _recent(self, count: int) -> int:
        """An index below this, and the later the likelier."""
        return count - int((count + 1) ** self._random.random())

    def _exchange(self, used: Used, card: int, other: int) -> _Exchange:
        takes, turn = {card: other, other: card}, used.address[0]
        ahead = self._record.hindsight[turn]
        if not self._kin[card] >> other & 1 and self._random.random() < P.get("kin", 0.3):
            # Rules often treat a rank alike, so its other cards may have to follow.
            ours, theirs = (
                [n for n in used.cards if (self._kin[one] & ~ahead.seen) >> n & 1 and n != one]
                for one in (card, other)
            )
            self._random.shuffle(ours)
            for one, another in zip(ours, theirs, strict=False):
                takes |= {one: another, another: one}
        return _Exchange(used.address, frozenset(takes.items()))
