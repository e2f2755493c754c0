"""Makes a first guess with hindsight: it sends each card by a way that fits all of the clues.

Cards are routed one by one, each by its cheapest way. An overfull parcel then grows dearer, and its
cards are routed again, as wires are on a chip.
"""

from __future__ import annotations

from collections import defaultdict
from random import Random

from tabletop.card_sets import members
from tabletop.engine.sampling.guesses import Guesses, in_any_order
from tabletop.engine.sampling.parcels import END, Limit, Map, Parcel, maps_of, parcels_of
from tabletop.engine.sampling.record import Record

_ROUNDS = 60
_JAM = 2  # the cost of breaking a limit, before its price has risen
_DEAREST = 2**30

# For one card: each junction that it may pass, the latest first, with the parcels that it may take.
Ways = list[tuple[int, list[tuple[Parcel, list[Limit]]]]]


class Planner:
    def __init__(self, record: Record) -> None:
        self._cards = len(record.rules.program.cards)
        self._maps = [(one, _ways_of(one)) for one in maps_of(record)]

    def guesses(self, random: Random) -> tuple[Guesses, int]:
        """With the work that it took. If no routes are found in time, some clues are broken."""
        guesses, work = Guesses(random, self._cards), 0
        for map, ways in self._maps:
            router = _Router(map, ways, random)
            held = router.routed()
            work += router.work
            for address, slots in map.aims:
                left = {one: in_any_order(held[one], random) for one in parcels_of(slots)}
                guesses.favour(address, [left[s.parcel].pop() for s in slots if left[s.parcel]])
        return guesses, work


def _ways_of(map: Map) -> dict[int, Ways]:
    """Without those that come from nowhere, or lead nowhere."""
    parcels = sorted(map.parcels, key=lambda parcel: parcel.start)
    arriving, leaving = defaultdict[int, int](int, {0: -1}), defaultdict[int, int](int, {END: -1})
    for parcel in parcels:
        parcel.cards &= arriving[parcel.start]
        arriving[parcel.end] |= parcel.cards
    for parcel in reversed(parcels):
        parcel.cards &= leaving[parcel.end]
        leaving[parcel.start] |= parcel.cards
    ways: dict[int, Ways] = defaultdict(list)
    for parcel in reversed(parcels):
        for card in members(parcel.cards):
            own = ways[card]
            if not own or own[-1][0] != parcel.start:
                own.append((parcel.start, []))
            own[-1][1].append((parcel, [one for one in parcel.limits if one.cards >> card & 1]))
    return ways


class _Router:
    def __init__(self, map: Map, ways: dict[int, Ways], random: Random) -> None:
        self._map, self._ways, self._random = map, ways, random
        self._routes: dict[int, list[tuple[Parcel, list[Limit]]]] = {}
        self._used: dict[Parcel | Limit, int] = dict.fromkeys((*map.parcels, *map.limits), 0)
        self._price = self._used.copy()
        self.work = 0

    def routed(self) -> dict[Parcel, list[int]]:
        """The cards of each parcel."""
        used, price, waiting = self._used, self._price, list(self._ways)
        for _ in range(_ROUNDS):
            self._random.shuffle(waiting)
            for card in waiting:
                self._route(card)
            overfull = {parcel for parcel in self._map.parcels if used[parcel] > parcel.size}
            broken = [one for one in self._map.limits if not one.least <= used[one] <= one.most]
            if not overfull and not broken:
                break
            again = 0
            for parcel in overfull:
                price[parcel] += 1
            for limit in broken:
                price[limit] += 1 if used[limit] > limit.most else -1
                again |= limit.cards
            waiting = [
                card
                for card, route in self._routes.items()
                if again >> card & 1 or any(parcel in overfull for parcel, _ in route)
            ]
        held: dict[Parcel, list[int]] = defaultdict(list)
        for card, route in self._routes.items():
            for parcel, _ in route:
                held[parcel].append(card)
        return held

    def _count(self, card: int, change: int) -> None:
        for parcel, limits in self._routes.get(card, ()):
            self._used[parcel] += change
            for limit in limits:
                self._used[limit] += change

    def _route(self, card: int) -> None:
        used, price, draw = self._used, self._price, self._random.random
        self._count(card, -1)
        costs, best = {END: 0}, {}
        for junction, choices in self._ways[card]:
            cheapest, tickets = _DEAREST, 0
            for choice in choices:
                parcel, limits = choice
                room = parcel.size - used[parcel]
                # A seen card's parcel draws it in, since any of several copies could fill it.
                cost = costs[parcel.end] + price[parcel] + (_JAM if room <= 0 else -parcel.is_known)
                for limit in limits:
                    if used[limit] >= limit.most:
                        cost += max(price[limit], 0) + _JAM
                    elif used[limit] < limit.least:
                        cost += min(price[limit], 0) - _JAM
                room = room if room > 0 else 1
                if cost < cheapest:
                    cheapest, tickets, best[junction] = cost, room, choice
                elif cost == cheapest:  # of equal ways, it takes each in proportion to its room
                    tickets += room
                    if tickets * draw() < room:
                        best[junction] = choice
            costs[junction] = cheapest
        self.work += len(costs) // 8
        route = self._routes[card] = [best[0]]
        while (junction := route[-1][0].end) != END:
            route.append(best[junction])
        self._count(card, 1)
