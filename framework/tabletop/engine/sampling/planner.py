"""Makes a first guess with hindsight: it sends each card by a way that fits all of the clues.

Cards are routed one by one, each by its cheapest way. An overfull parcel then grows dearer, and its
cards are routed again, as wires are on a chip.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from tabletop.card_sets import members
from tabletop.engine.sampling.guesses import Guesses
from tabletop.engine.sampling.parcels import END, Limit, Map, Parcel, maps_of
from tabletop.engine.sampling.record import Record

_ROUNDS = 40

# For one card: each junction that it may pass, the latest first, with the parcels that it may take.
Ways = list[tuple[int, list[tuple[Parcel, list[Limit]]]]]


class Planner:
    def __init__(self, record: Record, ending: Sequence[Sequence[int]] = ()) -> None:
        self._cards = len(record.rules.program.cards)
        self._maps = [(one, _ways_of(one)) for one in maps_of(record, ending)]
        self.work = 0

    def guesses(self, random: Random) -> Guesses:
        """Where no routes are found in time, some clues are broken, for a replay to find."""
        guesses = Guesses(random, self._cards)
        for map, ways in self._maps:
            router = _Router(ways, random)
            held = router.routed()
            self.work += router.work
            for address, slots in map.aims:
                left = {s.parcel: random.sample(held[s.parcel], len(held[s.parcel])) for s in slots}
                guesses.favour(address, [left[s.parcel].pop() for s in slots if left[s.parcel]])
        return guesses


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
    def __init__(self, ways: dict[int, Ways], random: Random) -> None:
        self._ways, self._random = ways, random
        self._routes: dict[int, list[Parcel | Limit]] = {}
        self._used: dict[Parcel | Limit, int] = defaultdict(int)
        self._price: dict[Parcel | Limit, int] = defaultdict(int)
        self.work = 0

    def routed(self) -> dict[Parcel, list[int]]:
        """The cards of each parcel."""
        waiting = list(self._ways)
        for _ in range(_ROUNDS):
            self._random.shuffle(waiting)
            for card in waiting:
                self._route(card)
            full = {
                one
                for one, used in self._used.items()
                if used > (one.size if isinstance(one, Parcel) else one.most)
            }
            if not full:
                break
            for one in full:
                self._price[one] += 1
            waiting = [card for card, route in self._routes.items() if not full.isdisjoint(route)]
        held: dict[Parcel, list[int]] = defaultdict(list)
        for card, route in self._routes.items():
            for parcel in route:
                if isinstance(parcel, Parcel):
                    held[parcel].append(card)
        return held

    def _route(self, card: int) -> None:
        used, price, draw = self._used, self._price, self._random.random
        for one in self._routes.get(card, ()):
            used[one] -= 1
        costs, best = {END: 0}, {}
        for junction, choices in self._ways[card]:
            least, tickets = None, 0
            for choice in choices:
                parcel, limits = choice
                room = parcel.size - used[parcel]
                # A seen card's parcel draws it in, since any of several copies could fill it.
                cost = costs[parcel.end] + price[parcel] + (2 if room <= 0 else -parcel.is_known)
                for limit in limits:
                    cost += price[limit] + 2 * (used[limit] >= limit.most)
                if least is None or cost < least:
                    least, tickets = cost, 0
                if cost == least:  # of equal ways, it takes each in proportion to its room
                    tickets += max(room, 1)
                    if tickets * draw() < max(room, 1):
                        best[junction] = choice
            costs[junction] = least or 0
        self.work += len(costs) // 4
        route = self._routes[card] = []
        junction = 0
        while junction != END:
            parcel, limits = best[junction]
            route += [parcel, *limits]
            junction = parcel.end
        for one in route:
            used[one] += 1
