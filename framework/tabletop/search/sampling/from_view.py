"""Puts the games that fit a view in the form that the WebAssembly sampler takes.

Only Python replays the rules. It hands over games that fit, each with the cards that WebAssembly is
free to deal again. Where the dealer needs no replay, one such game stands for them all.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random

from tabletop.compiler.ir.program import Snapshot
from tabletop.compiler.ir.types import NONE
from tabletop.engine.sampling.leeway import LeewayFinder
from tabletop.engine.view import View
from tabletop.search.sampling.sampler import MOST_DEMANDS, Place, PossibleWorlds

_SHORT_RECORD = 100  # in the work of one replay. Up to this, each world is replayed by itself.
_MOST_REPLAYED = 2_000  # of those, in one batch
_WORLDS_A_GUESS = 10  # of a longer record
_MOST_GUESSES = 100
_WORK_A_GUESS = 100  # A guess is made afresh once for so much of the record. Others are near it.


class WorldSource:
    """What it gives depends only on the view and the arguments."""

    def __init__(self, view: View, is_hurried: bool = False) -> None:
        """In a hurry it does with the dealer's games, wherever only cards are hidden."""
        self._view, self._sampler, self._is_hurried = view, view._sampler, is_hurried
        is_dealt = self._sampler.only_deals or (is_hurried and self._sampler.can_deal)
        self.is_grouped = not is_dealt  # like worlds come together
        self._guessed: list[PossibleWorlds] = []
        self._guesses = self._guessing()

    def is_of(self, view: View, is_hurried: bool) -> bool:
        return view is self._view and is_hurried == self._is_hurried

    def one(self) -> PossibleWorlds:
        return PossibleWorlds(self._view._any_world) if self.is_grouped else self._dealt

    @property
    def is_certain(self) -> bool:
        """Whether just one game fits."""
        if self.is_grouped:
            return len((self._sampler.listed or [()])[0]) == 1
        zones, cards = self._view._rules.zones.entries, self._sampler.unknowns.cards
        return all(len(cells) == 1 for _, cells in cards) and not any(
            free > 1 and zones[cell].family.ordered
            for cell, free in enumerate(self._sampler.unknowns.free)
        )

    def shares(self, count: int, random: Random) -> Iterator[tuple[PossibleWorlds, int]]:
        """Each with how many of the `count` worlds are to come from it."""
        sampler = self._sampler
        if not self.is_grouped:
            yield self._dealt, count
        elif sampler.listed:
            worlds, totals = sampler.listed
            for number, times in Counter(
                random.choices(range(len(worlds)), cum_weights=totals, k=count)
            ).items():
                yield PossibleWorlds(worlds[number]), times
        elif self._needs_each_replayed:
            parts = _parts(count, min(count, _MOST_REPLAYED))
            attempts = islice(sampler.finder.fair(random), len(parts))
            games = [sampler.game_of(attempt, random) for attempt in attempts]
            yield from zip(map(PossibleWorlds, games), parts, strict=True)
        else:
            wanted = min(_MOST_GUESSES, -(-count // _WORLDS_A_GUESS))
            while len(self._guessed) < wanted:
                self._guessed.append(next(self._guesses))
            yield from zip(self._guessed, _parts(count, wanted), strict=False)

    @cached_property
    def _needs_each_replayed(self) -> bool:
        sampler = self._sampler
        if sampler.record.work > _SHORT_RECORD or sampler.finder.first.mismatch:
            return sampler.record.work <= _SHORT_RECORD
        return not LeewayFinder(sampler.record).of(sampler.finder.first, Random(0)).is_all

    def _guessing(self) -> Iterator[PossibleWorlds]:
        sampler, random = self._sampler, Random(0)
        finder, attempt = LeewayFinder(sampler.record), sampler.finder.first
        while attempt.mismatch:
            yield self._dealt_from(sampler.game_of(attempt, random))
        while True:
            for _ in range(1 + sampler.record.work // _WORK_A_GUESS):
                game, leeway = sampler.game_of(attempt, random), finder.of(attempt, random).cards
                places = [
                    Place(cell, position, leeway[card])
                    for cell, cards in enumerate(game.zones)
                    for position, card in enumerate(cards)
                    if leeway[card] != 1 << card
                ]
                yield PossibleWorlds(game, places)
                attempt = sampler.finder.near(attempt, random)
            attempt = sampler.finder.rough(random)

    @cached_property
    def _dealt(self) -> PossibleWorlds:
        return self._dealt_from(self._sampler.dealer.any_game())

    def _dealt_from(self, game: Snapshot) -> PossibleWorlds:
        unknowns = self._sampler.unknowns
        allowed = [0] * len(unknowns.free)
        for card, cells in unknowns.cards:
            for cell in cells:
                allowed[cell] |= 1 << card
        for demand in unknowns.demands[MOST_DEMANDS:]:
            # One card that meets it stays put, which loses some worlds but adds no false one.
            held = ((cell, card) for cell in demand.zones for card in game.zones[cell])
            home, card = next((cell, card) for cell, card in held if demand.cards >> card & 1)
            allowed = [c if cell == home else c & ~(1 << card) for cell, c in enumerate(allowed)]
        places = [
            Place(cell, position, allowed[cell])
            for cell, cards in enumerate(unknowns.snapshot.zones)
            for position, card in enumerate(cards)
            if card == NONE
        ]
        return PossibleWorlds(game, places, unknowns.demands[:MOST_DEMANDS])


def _parts(whole: int, count: int) -> list[int]:
    return [(whole + number) // count for number in range(count)]
