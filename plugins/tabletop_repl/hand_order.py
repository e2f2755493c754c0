"""The order in which a person likes to hold their cards."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tabletop import Card
from tabletop.presentation import Face, Frame, Spot, TableCard

ORDERS = ("rules", "rank", "suit")


@dataclass(frozen=True)
class HandOrder:
    by: str = "rules"
    first: Sequence[Card] = ()  # cards that were put in order by hand

    def applied(self, frame: Frame, seat: int | None, face: Callable[[Card], Face]) -> Frame:
        if self == HandOrder():
            return frame
        areas = tuple(
            replace(area, spots=tuple(self._arranged(spot, face) for spot in area.spots))
            if area.role == "hand" and seat in area.seats
            else area
            for area in frame.areas
        )
        return replace(frame, areas=areas)

    def _arranged(self, spot: Spot, face: Callable[[Card], Face]) -> Spot:
        if spot.is_ordered or spot.is_numbered:
            return spot

        def place(one: TableCard) -> int:
            if one.card is None or self.by == "rules":
                return -1
            return face(one.card).by_rank if self.by == "rank" else face(one.card).by_suit

        rest, cards = sorted(spot.cards, key=place), []
        for card in self.first:
            if found := next((one for one in rest if one.card == card), None):
                rest.remove(found)
                cards.append(found)
        cards += rest
        # A group keeps its label only while its cards stay together.
        runs = [group for group, _ in groupby(one.group for one in cards)]
        kept = (one if runs.count(one.group) == 1 else replace(one, group=None) for one in cards)
        return replace(spot, cards=tuple(kept))


def held_spots(frame: Frame, seat: int | None) -> list[Spot]:
    hands = (area for area in frame.areas if area.role == "hand" and seat in area.seats)
    return [spot for area in hands for spot in area.spots]


def held_cards(frame: Frame, seat: int | None) -> list[Card]:
    return [one.card for spot in held_spots(frame, seat) for one in spot.cards if one.card]
