"""Mends a guess that nearly fits, by exchanging cards and by guessing parts of it again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import exp
from random import Random

from tabletop.card_sets import members
from tabletop.cards import Card
from tabletop.engine.events import Event, Mention
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.observer import SeenMotion, Sight
from tabletop.engine.moves.move import Move
from tabletop.engine.sampling.guesses import Attempt, Guesses, Used, attempted
from tabletop.engine.sampling.replay import Astray, Replayer

import os

P = eval(os.environ.get("P", "{}"))
_PATIENCE = P.get(
    "patience", 60
)  # failed changes, after which it will go back a turn about every third time


def mended(replayer: Replayer, attempt: Attempt, random: Random, work: int) -> Attempt:
    """The attempt that got furthest with so much work."""
    best, until, failures = attempt, replayer.work + work, 0
    while best.mismatch and replayer.work < until and any(attempt.used):
        guesses, turn = _Changes(replayer, attempt, random).one()
        trial = attempted(replayer, guesses, attempt, turn)
        now, then = _progress(trial), _progress(attempt)
        failures = 0 if now > then else failures + 1
        setback = then[0] - now[0] + 1
        if now >= then or random.random() < P.get("back", 0.1) * exp(
            -setback * _PATIENCE / failures
        ):
            attempt, failures = trial, failures * (now >= then)
        if now >= _progress(best):
            best = trial
    return best


def _progress(attempt: Attempt) -> tuple[int, int, int]:
    turns, mismatch = len(attempt.machines), attempt.mismatch
    if not mismatch:
        return turns, 0, 0
    return turns, mismatch.moment, _likeness(mismatch.expected, mismatch.found)


def _likeness(one: object, other: object) -> int:
    """How many of their parts are the same, such as the dice of a roll."""
    if isinstance(one, Astray):
        return -one.cards.bit_count()
    if isinstance(one, Event) and isinstance(other, Event):
        one, other = (one.scores, one._wording), (other.scores, other._wording)
    if isinstance(one, str) and isinstance(other, str):
        one, other = tuple(one.split()), tuple(other.split())
        return sum(ours == theirs for ours, theirs in zip(one, other, strict=False))
    if isinstance(one, tuple) and isinstance(other, tuple) and type(one) is type(other):
        return sum(map(_likeness, one, other))
    return one == other


class _Changes:
    def __init__(self, replayer: Replayer, attempt: Attempt, random: Random) -> None:
        self._record, self._attempt, self._random = replayer.record, attempt, random
        self._cards = replayer.rules.program.cards
        self._used = [used for turn in attempt.used for used in turn]

    def one(self) -> tuple[Guesses, int]:
        """Other guesses, and the first turn that they may change."""
        random, mismatch = self._random, self._attempt.mismatch
        assert mismatch
        wanted, found = ({*self._cards_in(one)} for one in (mismatch.expected, mismatch.found))
        if wanted - found and random.random() < P.get("directed", 0.5):
            card = random.choice(sorted(wanted - found))
            others = found - wanted
            together = [
                used
                for used in self._used
                if card in used.cards and not (others and others.isdisjoint(used.cards))
            ]
            if together:
                used = self._recent(together)
                cards = [c for c in used.cards if c != card and (not others or c in others)]
                return self._exchange(used, card, random.choice(cards))
        used = self._recent(self._used)
        if not used.cards or (len(used.cards) < 16 and random.random() < P.get("redraw", 0.5)):
            again = [
                used,
                *(self._recent(self._used) for _ in range(random.choice((0, 0, 0, 1, 2)))),
            ]
            addresses = [one.address for one in again if one is used or not one.cards]
            return self._attempt.guesses.without(addresses), min(addresses)[0]
        seen = self._record.hindsight[used.address[0]].seen * (random.random() < P.get("unseen", 0.7))
        cards = [card for card in used.cards if not seen >> card & 1]
        cards = cards if cards[1:] else list(used.cards)
        upper = cards[-1 - int(len(cards) * random.random() ** 2)]  # the top ones are dealt first
        return self._exchange(used, upper, random.choice([c for c in cards if c != upper]))

    def _recent(self, used: Sequence[Used]) -> Used:
        """Any of them, but the later the likelier."""
        if self._random.random() < P.get("shuffle", 0.2):
            largest = max(len(one.cards) for one in used)
            used = [one for one in used if len(one.cards) == largest]
        return used[-int((len(used) + 1) ** self._random.random())]

    def _exchange(self, used: Used, card: int, other: int) -> tuple[Guesses, int]:
        takes = {card: other, other: card}
        if self._random.random() < P.get("kin", 0.3):
            # Rules often treat a rank alike, so its other cards may have to follow.
            kin = (
                [n for n in used.cards if self._cards[n].rank == self._cards[one].rank and n != one]
                for one in (card, other)
            )
            ours, theirs = (self._random.sample(cards, len(cards)) for cards in kin)
            for one, another in zip(ours, theirs, strict=False) if other not in ours else ():
                takes |= {one: another, another: one}
        turn = used.address[0]
        guesses = self._attempt.guesses.exchanged(takes, used.address, self._record.hindsight[turn].next_gather)
        return guesses, turn

    def _cards_in(self, shown: object) -> Iterator[int]:
        match shown:
            case SeenMotion() | notes.Showing():
                yield from (face for face in shown.cards if face is not None)
            case notes.Told("card", int() as card) if card >= 0:
                yield card
            case notes.Told("cards", tuple() as cards):
                yield from cards
            case Astray(astray):
                yield from members(astray)
            case Card():
                yield self._cards.index(shown)
            case Event() | Move() | Mention() | Sight() | list():
                parts: Sequence[object] = (
                    shown if isinstance(shown, list)
                    else shown.cards if isinstance(shown, Mention)
                    else shown.legal if isinstance(shown, Sight)
                    else shown.args if isinstance(shown, Move)
                    else (*shown.args, *shown._wording)
                )  # fmt: skip
                for part in parts:
                    yield from self._cards_in(part)
