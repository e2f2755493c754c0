"""Where a view leaves the unseen cards free to be, as plain data from which to deal them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop.card_sets import members, set_of
from tabletop.compiler.ir.program import Snapshot
from tabletop.compiler.ir.types import NONE
from tabletop.engine.knowledge.deduction import Demand, Knowledge
from tabletop.engine.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Unknowns:
    """To make a game: give each card one of its zones so that every free place is filled and every
    demand met; put each zone's cards in its free places in random order; sort the zones that are
    not piles.
    """

    snapshot: Snapshot  # NONE marks a free place. Seen and pinned cards are in theirs.
    free: tuple[int, ...]  # by zone cell, how many free places it has
    cards: tuple[tuple[int, tuple[int, ...]], ...]  # each card left over, and where it could be
    demands: tuple[Demand, ...]  # each is about cards left over


def unknowns_of(rules: Rulebook, seat: int | None, known: Knowledge, seen: Snapshot) -> Unknowns:
    sees_zone = rules.zones.seen_by(seat)
    hidden_zones = [zone for zone, is_seen in enumerate(sees_zone) if not is_seen]

    # Knowledge and the snapshot each number the copies of a face in their own way.
    unseen = rules.program.in_play & ~set_of(set().union(*seen.zones) - {NONE})
    tracked = 0
    for zone in hidden_zones:
        tracked |= known.maybe[zone]
    number = dict(zip(members(tracked), members(unseen), strict=True))

    zones = list(seen.zones)
    for zone in hidden_zones:
        if zone in known.pins:
            zones[zone] = tuple(NONE if pin is None else number[pin] for pin in known.pins[zone])
            tracked &= ~known.pinned(zone)

    kinds: dict[tuple[int, ...], int] = {(): tracked}  # the cards that could be in just these zones
    for zone in hidden_zones:
        for homes, cards in list(kinds.items()):
            if inside := cards & known.maybe[zone]:
                kinds[homes], kinds[*homes, zone] = cards & ~inside, inside
    left = sorted([(card, homes) for homes, cards in kinds.items() for card in members(cards)])
    return Unknowns(
        replace(seen, zones=tuple(zones)),
        tuple(cards.count(NONE) for cards in zones),
        tuple([(number[card], homes) for card, homes in left]),
        tuple(demand._replace(cards=demand.cards & unseen) for demand in known.demands),
    )
