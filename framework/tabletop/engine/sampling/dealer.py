"""Deals the unseen cards within what a seat knows, each such deal as likely as any other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import factorial, prod
from random import Random

from tabletop.compiler.ir.program import Snapshot
from tabletop.compiler.ir.types import NONE
from tabletop.engine.knowledge.matching import match
from tabletop.engine.knowledge.unknowns import Unknowns

_MOST_COUNTING = 40_000  # steps, beyond which the deals are not counted
_TRIES = 40  # counted deals drawn in the hope of one that meets the demands
_SWAPS_A_CARD = 40
_BITS = 10  # for one zone's free places, in a number that holds those of every zone
_FIELD = (1 << _BITS) - 1

Options = list[tuple[int, ...]]  # the zones of each card. A deal is a list of one zone for each.


class Dealer:
    def __init__(self, unknowns: Unknowns, piles: Sequence[bool]) -> None:
        self._unknowns = unknowns
        self._piles = piles
        # The commonest kind of card goes last, since all of those are counted in one step.
        kinds = Counter(zones for _, zones in unknowns.cards)
        bulk = max(kinds, key=lambda zones: kinds[zones] * (len(zones) - 1), default=())
        cards = sorted(unknowns.cards, key=lambda item: (item[1] == bulk, len(item[1]), item[1]))
        self._cards = [card for card, _ in cards]
        self._options = [zones for _, zones in cards]
        self._demands = [
            ([n for n, card in enumerate(self._cards) if demand.cards >> card & 1], demand.zones)
            for demand in unknowns.demands
        ]
        self._bulk, self._others = bulk, len(cards) - kinds[bulk]

    @cached_property
    def _counts(self) -> _Counts | None:
        return _Counts.of(self._options[: self._others], self._bulk, self._unknowns.free)

    def draw(self, random: Random) -> Snapshot:
        return self._game(self._deal(random), random)

    def any_game(self) -> Snapshot:
        """One that fits, found quickly and with no care for the odds."""
        random = Random(0)
        found = self._search(self._options, 0, random)
        assert found is not None, "no deal fits what is known"
        return self._game(found, random)

    def _game(self, deal: list[int], random: Random) -> Snapshot:
        seen = self._unknowns.snapshot
        dealt: list[list[int]] = [[] for _ in seen.zones]
        for card, zone in zip(self._cards, deal, strict=True):
            dealt[zone].append(card)
        zones = list(seen.zones)
        for zone, cards in enumerate(dealt):
            if cards and self._piles[zone]:
                random.shuffle(cards)
                zones[zone] = tuple(cards.pop() if card == NONE else card for card in zones[zone])
            elif cards:
                zones[zone] = tuple(sorted(cards))
        return replace(seen, zones=tuple(zones))

    def _deal(self, random: Random) -> list[int]:
        if self._counts:
            for _ in range(_TRIES):
                deal = self._counts.draw(random)
                if self._meets_demands(deal):
                    return deal
        options = [tuple(random.sample(zones, len(zones))) for zones in self._options]
        found = self._search(options, 0, random)
        assert found is not None, "no deal fits what is known"
        return self._mixed(found, random)

    def _meets_demands(self, deal: list[int]) -> bool:
        return all(any(deal[card] in zones for card in cards) for cards, zones in self._demands)

    def _search(self, options: Options, settled: int, random: Random) -> list[int] | None:
        """Any deal that fits, found by choosing a card for each demand in turn."""
        deal = match(options, self._unknowns.free)
        if deal is None or self._meets_demands(deal):
            return deal
        cards, zones = self._demands[settled]
        shuffled = random.sample(cards, len(cards))
        for card in sorted(shuffled, key=lambda card: deal[card] not in zones):
            if narrower := tuple(zone for zone in options[card] if zone in zones):
                trial = [*options[:card], narrower, *options[card + 1 :]]
                if found := self._search(trial, settled + 1, random):
                    return found
        return None

    def _mixed(self, deal: list[int], random: Random) -> list[int]:
        """Passes zones round random rings of cards, which favours no deal over another."""
        loose = [card for card, zones in enumerate(self._options) if len(zones) > 1]
        allowed = [set(zones) for zones in self._options]
        demanded = {card for cards, _ in self._demands for card in cards}
        for _ in range(_SWAPS_A_CARD * len(loose)):
            # Some deals differ only by a ring of more than two. A ring of one does nothing.
            ring = {loose[int(random.random() * len(loose))]: 0 for _ in range(_ring_size(random))}
            cards = list(ring)
            before = [deal[card] for card in cards]
            after = before[1:] + before[:1]
            if all(zone in allowed[card] for card, zone in zip(cards, after, strict=True)):
                _put(deal, cards, after)
                if not demanded.isdisjoint(cards) and not self._meets_demands(deal):
                    _put(deal, cards, before)
        return deal


def _ring_size(random: Random) -> int:
    size = 2
    while random.random() < 0.25:
        size += 1
    return size


def _put(deal: list[int], cards: list[int], zones: list[int]) -> None:
    for card, zone in zip(cards, zones, strict=True):
        deal[card] = zone


class _Counts:
    """After each card, the number of ways to have left each pattern of free places."""

    def __init__(self, options: Options, bulk: tuple[int, ...], ways: list[dict[int, int]]) -> None:
        self._options = options
        self._bulk = bulk
        self._ways = ways
        self._endings = {}
        for free, count in ways[-1].items():
            places = [_free_in(free, zone) for zone in bulk]
            if free == sum(left << zone * _BITS for left, zone in zip(places, bulk, strict=True)):
                orders = factorial(sum(places)) // prod(map(factorial, places))
                self._endings[free] = count * orders
        assert self._endings, "no deal fits what is known"

    @classmethod
    def of(cls, options: Options, bulk: tuple[int, ...], free: Sequence[int]) -> _Counts | None:
        """None if that is too much work. The cards after `options` may all go to any of `bulk`."""
        ways = [{sum(count << zone * _BITS for zone, count in enumerate(free)): 1}]
        work = 0
        for zones in options:
            work += len(ways[-1]) * len(zones)
            if work > _MOST_COUNTING:
                return None
            following: dict[int, int] = {}
            for zone in zones:
                one, field = 1 << zone * _BITS, _FIELD << zone * _BITS
                for places, count in ways[-1].items():
                    if places & field:
                        following[places - one] = following.get(places - one, 0) + count
            ways.append(following)
        return cls(options, bulk, ways)

    def draw(self, random: Random) -> list[int]:
        free = _weighted(self._endings, random)
        last = [zone for zone in self._bulk for _ in range(_free_in(free, zone))]
        random.shuffle(last)
        deal = []
        for card in reversed(range(len(self._options))):
            zones, before = self._options[card], self._ways[card]
            zone = zones[0]
            if len(zones) > 1:
                zone = _weighted({z: before.get(free + (1 << z * _BITS), 0) for z in zones}, random)
            deal.append(zone)
            free += 1 << zone * _BITS
        return deal[::-1] + last


def _free_in(free: int, zone: int) -> int:
    return free >> zone * _BITS & _FIELD


def _weighted(weights: dict[int, int], random: Random) -> int:
    """Not `random.choices`, since these weights can be too large for a float."""
    left = random.randrange(sum(weights.values()))
    return next(key for key, weight in weights.items() if (left := left - weight) < 0)
