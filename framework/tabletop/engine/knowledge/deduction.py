"""Where each card could be, as far as one seat can tell.

Nobody can tell identical cards apart, so a card number here stands for some copy of its face. What
always holds: the numbers of each face can be paired off with its real copies so that everything
said here is true.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop.card_sets import members, set_of, union_of
from tabletop.engine.knowledge import clues
from tabletop.engine.knowledge.matching import match
from tabletop.engine.rulebook import Rulebook

MOST_DEMANDS = 64

Pins = tuple[int | None, ...]


class Demand(NamedTuple):
    """At least one of a set of cards is in one of these zones."""

    cards: int
    zones: tuple[int, ...]


@dataclass(slots=True)
class Knowledge:
    copies: tuple[int, ...] = field(compare=False, repr=False)  # see `Rulebook.copies`
    sizes: list[int]
    maybe: list[int]  # by zone, the set of cards that could be in it
    pins: dict[int, Pins]  # by pile, the card known to lie at each position
    demands: list[Demand]
    fit: clues.Fit = clues.Fit.EXACT
    moved_unseen: int = 0  # how many times a card has moved unseen

    @classmethod
    def gathered(cls, rules: Rulebook) -> Knowledge:
        count, stock = len(rules.zones.entries), members(rules.program.in_play)
        known = cls(rules.copies, [0] * count, [0] * count, {}, [])
        for zone, entry in enumerate(rules.zones.entries):
            if entry.family.ordered:
                known.pins[zone] = ()
        if stock:
            known.sizes[0], known.maybe[0], known.pins[0] = len(stock), set_of(stock), stock
        return known

    def copy(self) -> Knowledge:
        sizes, maybe, pins = self.sizes.copy(), self.maybe.copy(), self.pins.copy()
        demands = self.demands.copy()
        return Knowledge(self.copies, sizes, maybe, pins, demands, self.fit, self.moved_unseen)

    def zones_of(self, card: int) -> tuple[int, ...]:
        return tuple(zone for zone, cards in enumerate(self.maybe) if cards >> card & 1)

    def pinned(self, zone: int) -> int:
        pins = self.pins.get(zone)
        return set_of([card for card in pins if card is not None]) if pins else 0

    def loose(self, zone: int) -> int:
        """The cards that could be in a zone, at no known position."""
        return self.maybe[zone] & ~self.pinned(zone)

    def unsure(self, zone: int) -> int:
        """The cards that could be in a zone, and also somewhere else."""
        elsewhere = 0
        for other, cards in enumerate(self.maybe):
            if other != zone:
                elsewhere |= cards
        return self.maybe[zone] & elsewhere

    def room(self, zone: int) -> int:
        """How many of the unsure cards a zone holds."""
        return self.sizes[zone] - (self.maybe[zone] & ~self.unsure(zone)).bit_count()

    def still_open(self, holds: clues.Holds) -> tuple[int, int, int, int]:
        """Of unsure cards: the clue's least and most, the fewest there can be, and the room."""
        zone, cards = holds.zone, holds.cards
        unsure, room = self.unsure(zone), self.room(zone)
        sure = (self.maybe[zone] & ~unsure & cards).bit_count()
        fewest = max(0, room - (unsure & ~cards).bit_count())
        return holds.least - sure, holds.most - sure, fewest, room

    def origins_of(self, moved: clues.Moved) -> tuple[int, ...] | None:
        """Known cards show where they lay if only pinned cards could be them."""
        pins, candidates = self.pins.get(moved.source), 0
        if not pins and moved.cards:
            return None
        for face in moved.cards:
            candidates |= 0 if face is None else self.copies[face] & self.maybe[moved.source]
        origins = [
            n for n, pin in enumerate(pins or ()) if pin is not None and candidates >> pin & 1
        ]
        if len(origins) != len(moved.cards) or candidates.bit_count() != len(origins):
            return None
        return tuple(origins) if len(origins) == 1 or not moved.in_order else None

    def learn(self, clue: clues.Clue) -> None:
        match clue:
            case clues.Moved():
                self._move(clue)
            case clues.Shuffled(zone) | clues.Unordered(zone):
                self._unpin(zone)
                return
            case clues.Peeked() | clues.Doubt() | clues.Gathered():
                return
            case clues.Revealed(faces, zone):
                found = 0
                for face in faces:
                    found |= 1 << self._identify(face, zone, found)
            case clues.Holds(position=int() as position) if self.sizes[clue.zone] > 1:
                self._hold_at(clue, position)
            case clues.Holds():
                self._hold(clue)
            case clues.Forgotten():
                everything = set_of(card for cards in self.maybe for card in members(cards))
                self.maybe, self.demands = [everything] * len(self.maybe), []
                for zone in self.pins:
                    self._unpin(zone)
        while self._count() or self._settle_demands():
            pass

    def allows(self, zones: Sequence[tuple[int, ...]]) -> bool:
        """Whether the cards could lie like this."""
        if [len(cards) for cards in zones] != self.sizes:
            return False
        if not all(any(set_of(zones[z]) & d.cards for z in d.zones) for d in self.demands):
            return False
        options = []  # for each card as it lies, the numbers here that could stand for it
        for zone, cards in enumerate(zones):
            loose = self.maybe[zone] & ~self.pinned(zone)
            for card, pin in zip(cards, self.pins.get(zone, [None] * len(cards)), strict=True):
                options.append(members(self.copies[card] & (loose if pin is None else 1 << pin)))
        return match(options, [1] * len(self.copies)) is not None

    def _unpin(self, zone: int) -> None:
        if zone in self.pins:
            self.pins[zone] = (None,) * len(self.pins[zone])

    def _identify(self, face: int, zone: int, but: int) -> int:
        """Picks a number for a card that was seen in a zone, and fixes it there."""
        others = self.copies[face] & self.maybe[zone] & ~but
        candidates = members(others)
        assert candidates, "a card was seen where it was known not to be"
        card = candidates[0]
        if len(candidates) > 1:
            card = min(candidates, key=lambda candidate: len(self.zones_of(candidate)))
        # It may really have been another candidate, which then has to take this one's place.
        bit = 1 << card
        for other_zone, cards in enumerate(self.maybe):
            if cards & bit and other_zone != zone:
                self.maybe[other_zone] = (cards | others) & ~bit
        return card

    def _hold(self, holds: clues.Holds) -> None:
        zone, cards = holds.zone, holds.cards
        unsure = self.unsure(zone)
        least, most, fewest, room = self.still_open(holds)
        if most == 0:
            self.maybe[zone] &= ~(unsure & cards)
        elif least == room:
            self.maybe[zone] &= ~(unsure & ~cards)
        elif least == (unsure & cards).bit_count():
            self._confine(unsure & cards, (zone,))
        elif least > fewest:
            self._demand(Demand(unsure & cards, (zone,)))

    def _hold_at(self, holds: clues.Holds, position: int) -> None:
        zone, pins = holds.zone, self.pins[holds.zone]
        possible = self.loose(zone) & (holds.cards if holds.least else ~holds.cards)
        if pins[position] is not None or possible == self.loose(zone):
            return
        face = members(possible)[0]
        if possible & ~self.copies[face]:
            self._demand(Demand(possible, (zone,)))
        else:
            card = self._identify(face, zone, self.pinned(zone))
            self.pins[zone] = (*pins[:position], card, *pins[position + 1 :])

    def _demand(self, demand: Demand) -> None:
        # It must be of whole faces, since the numbers of copies are given out afresh.
        demand = demand._replace(cards=union_of(self.copies, demand.cards))
        if demand not in self.demands:
            self.demands = [*self.demands, demand][-MOST_DEMANDS:]

    def _move(self, moved: clues.Moved) -> None:
        source, target, position = moved.source, moved.target, moved.position
        origins = moved.origins or self.origins_of(moved)
        if origins is None:
            self._unpin(source)
        pinned, pins = self.pinned(source), self.pins.get(source, ())
        cards: list[int | None] = [pins[n] for n in origins or ()] or [None] * len(moved.cards)
        if moved.cards[0] is None:
            self.moved_unseen += cards.count(None)
        elif None in cards:
            cards, position = self._identified(moved, cards), position if moved.in_order else None
        taken = set_of(card for card in cards if card is not None)
        unseen = self.maybe[source] & ~(pinned | taken) & moved.among if None in cards else 0
        self.maybe[source] &= ~taken
        self.maybe[target] |= taken | unseen
        self.sizes[source] -= len(cards)
        self.sizes[target] += len(cards)
        if source in self.pins:
            gone = set(origins or range(len(cards)))
            self.pins[source] = tuple(pin for n, pin in enumerate(pins) if n not in gone)
        if target in self.pins:
            pile = self.pins[target]
            at = len(pile) if position is None or position == clues.ON_TOP else position
            self.pins[target] = (*pile[:at], *cards, *pile[at:])
            if position is None:
                self._unpin(target)
        if self.demands:
            self._carry_demands(source, target, taken, unseen)

    def _identified(self, moved: clues.Moved, pinned: list[int | None]) -> list[int | None]:
        """Gives a number to each seen card, beyond those that were `pinned` where they lay."""
        faces = [face for face in moved.cards if face is not None]
        for index, card in reversed(list(enumerate(pinned))):
            if card is not None:
                own = (n for n, face in enumerate(faces) if self.copies[face] >> card & 1)
                del faces[index if moved.in_order else next(own)]
        cards, taken = pinned.copy(), self.pinned(moved.source)
        for face in faces:
            card = cards[cards.index(None)] = self._identify(face, moved.source, taken)
            taken |= 1 << card
        return cards

    def _carry_demands(self, source: int, target: int, taken: int, unseen: int) -> None:
        carried = []
        for demand in self.demands:
            if source not in demand.zones or target in demand.zones:
                carried.append(demand)
            elif not demand.cards & taken:
                wider = demand._replace(zones=tuple(sorted((*demand.zones, target))))
                carried.append(wider if demand.cards & unseen else demand)
        self.demands = list(dict.fromkeys(carried))

    def _count(self) -> bool:
        """A zone that is full of known cards holds no others, and the reverse. True on a change."""
        anywhere = in_several = 0
        for cards in self.maybe:
            in_several |= anywhere & cards
            anywhere |= cards
        changed = False
        for zone, size in enumerate(self.sizes):
            cards = self.maybe[zone]
            if not cards & in_several:
                continue
            if (cards & ~in_several).bit_count() == size:
                self.maybe[zone] = cards & ~in_several
                changed = True
            elif cards.bit_count() == size:
                self._confine(cards, (zone,))
                return True
        return changed

    def _settle_demands(self) -> bool:
        """Drops a demand that `maybe` can say by itself. True on a change."""
        for demand in self.demands:
            inside = outside = 0
            for zone, cards in enumerate(self.maybe):
                if zone in demand.zones:
                    inside |= cards & demand.cards
                else:
                    outside |= cards
            if inside.bit_count() == 1:
                self._confine(inside, demand.zones)
            elif not inside & ~outside:
                continue
            self.demands.remove(demand)
            return True
        return False

    def _confine(self, cards: int, zones: tuple[int, ...]) -> None:
        for zone in range(len(self.maybe)):
            if zone not in zones:
                self.maybe[zone] &= ~cards
