"""Turns a seat's clues into a map of the ways by which each card could have gone.

A parcel is some cards that stay together from one junction to the next. At a junction, such as a
shuffle or a choice from a hand, parcels are mixed and new ones leave. The rules play no part here.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop.card_sets import members, set_of
from tabletop.compiler.ir.types import NONE
from tabletop.engine.knowledge import clues
from tabletop.engine.sampling.record import Record
from tabletop.engine.sampling.replay import MOVE, SHUFFLE, Address

END = -1  # the junction where every way stops


@dataclass(eq=False, slots=True)
class Limit:
    """The parcels that have it hold from `least` to `most` of these cards between them."""

    cards: int
    least: int
    most: int


@dataclass(eq=False, slots=True)
class Parcel:
    start: int
    size: int
    cards: int  # those that it may hold
    limits: tuple[Limit, ...] = ()
    end: int = END
    is_known: bool = False  # it is one card, whose face was seen


@dataclass(eq=False, slots=True)
class Slot:
    """The place of one card. It is any of those in its parcel."""

    parcel: Parcel


class Aim(NamedTuple):
    """The guess at this address should put the cards of these slots on top, in this order."""

    address: Address
    slots: tuple[Slot, ...]


@dataclass
class Map:
    """From one gather to the next. Junctions are numbered in time, and each card starts at 0."""

    parcels: list[Parcel] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    aims: list[Aim] = field(default_factory=list)
    junctions: int = 1


def maps_of(record: Record) -> list[Map]:
    mapper = _Mapper(record)
    for number, turn in enumerate(record.turns if record.can_replay else ()):
        for clue in () if record.opening and not number else turn.clues:
            mapper.add(clue, number)
    return [one for one in mapper.maps if one.aims]


class _Mapper:
    def __init__(self, record: Record) -> None:
        self._rules = rules = record.rules
        self._is_pile = [entry.family.ordered for entry in rules.zones.entries]
        self._sees = rules.zones.seen_by(record.turns[0].seat)
        self._hindsight = record.hindsight
        self.maps: list[Map] = []
        if not record.opening:
            self._gather()
            return
        self._begin(
            [[card for card in zone if card != NONE] for zone in record.opening.snapshot.zones]
        )
        loose = [card for card, _ in record.opening.cards]
        self._seen = rules.program.in_play & ~set_of(loose)
        slots = self._mix([self._slot(card) for card in loose])
        self._map.aims.append(Aim((0, MOVE, SHUFFLE), tuple(slots)))
        dealt = iter(slots)
        for zone, cards in enumerate(record.opening.snapshot.zones):
            known = iter(self._zones[zone])
            self._zones[zone] = [next(dealt if card == NONE else known) for card in cards]
            self._part(self._zones[zone])

    def _begin(self, zones: Sequence[Sequence[int]]) -> None:
        self._map = Map()
        self.maps.append(self._map)
        self._open: dict[Parcel, None] = {}
        self._seen = 0
        self._limits: set[tuple[object, ...]] = set()
        self._zones = [[self._slot(card) for card in cards] for cards in zones]

    def _gather(self) -> None:
        stock = members(self._rules.program.in_play)
        self._begin([stock, *[()] * (len(self._is_pile) - 1)])

    def _slot(self, card: int) -> Slot:
        return Slot(self._new(Parcel(0, 1, 1 << card, is_known=True)))

    def _new(self, parcel: Parcel) -> Parcel:
        self._map.parcels.append(parcel)
        self._open[parcel] = None
        return parcel

    def add(self, clue: clues.Clue, turn: int) -> None:
        match clue:
            case clues.Moved():
                self._move(clue, turn)
            case clues.Shuffled(zone, moment) if moment not in self._hindsight[turn].orders:
                self._zones[zone] = self._mix(self._zones[zone])
                self._map.aims.append(Aim((turn, moment, SHUFFLE), tuple(self._zones[zone])))
            case clues.Unordered(zone) if len(parcels_of(self._zones[zone])) > 1:
                self._zones[zone] = self._mix(self._zones[zone])
            case clues.Revealed(faces, zone) if self._is_pile[zone] and self._zones[zone][1:]:
                for face in set(faces):
                    self._hold(self._zones[zone], self._rules.copies[face], faces.count(face), 2**9)
            case clues.Revealed(faces, zone):
                taken = [self._take_known(zone, face) for face in faces]
                self._zones[zone] += taken
            case clues.Holds(zone, cards, least, most, None):
                self._hold(self._zones[zone], cards, least, most)
            case clues.Holds(zone, cards, least, most, int() as position):
                self._part([slot := self._zones[zone][position]])
                self._hold([slot], cards, least, most)
            case clues.Gathered():
                self._gather()

    def _move(self, moved: clues.Moved, turn: int) -> None:
        faces, source, count = moved.cards, self._zones[moved.source], len(moved.cards)
        known = [face for face in faces if face is not None]
        if moved.origins:
            taken = [source[place] for place in moved.origins]
            source[:] = [slot for slot in source if slot not in taken]
            self._part(taken)
            taken = taken if moved.in_order or not known else self._mix(taken)
            for slot, face in zip(taken, known, strict=False):
                self._see(slot, face)
        elif known:
            taken = [self._take_known(moved.source, face) for face in known]
        else:
            slots = source if count == len(source) else self._mix(source)
            source[:], taken = slots[:-count], slots[-count:]
            self._part(taken)
            if moved.chosen:
                taken[0].parcel.cards &= moved.among
                self._map.aims.append(Aim((turn, MOVE, 0), tuple(taken)))
        target = self._zones[moved.target]
        place = len(target) if moved.position in (None, clues.ON_TOP) else moved.position
        target[place:place] = taken
        if moved.position is None and not self._sees[moved.target]:
            self.add(clues.Unordered(moved.target), turn)

    def _take_known(self, zone: int, face: int) -> Slot:
        slots, copies = self._zones[zone], self._rules.copies[face]
        found = next((s for s in slots if s.parcel.is_known and s.parcel.cards & copies), None)
        if found is None:
            places = [n for n, slot in enumerate(slots) if slot.parcel.cards & copies]
            # A wrong choice among copies, or a game that began as a loose sample, can leave none.
            places = places or [len(slots) - 1]
            if len(parcels_of(slots[n] for n in places)) > 1:
                for place, slot in zip(places, self._mix([slots[n] for n in places]), strict=True):
                    slots[place] = slot
            found = slots[places[-1]]
            self._see(found, face)
        slots.remove(found)
        return found

    def _see(self, slot: Slot, face: int) -> None:
        self._part([slot])
        parcel = slot.parcel
        copies = self._rules.copies[face] & parcel.cards
        if not copies & self._seen:  # nothing tells them apart yet, so it may as well be the first
            copies &= -copies
        if not copies & (copies - 1) and not parcel.is_known:
            for other in self._open:
                other.cards &= ~copies
        parcel.cards, parcel.is_known = copies, True
        self._seen |= copies

    def _hold(self, slots: Sequence[Slot], cards: int, least: int, most: int) -> None:
        parcels, possible, room = [], 0, 0
        for parcel in parcels_of(slots):
            if not parcel.cards & ~cards:
                least, most = least - parcel.size, most - parcel.size
            elif parcel.cards & cards:
                parcels.append(parcel)
                possible, room = possible | parcel.cards & cards, room + parcel.size
        key = possible, least, most, *parcels
        if most <= 0 or least >= room:
            for parcel in parcels:
                parcel.cards &= cards if most > 0 else ~cards
        elif (least > 0 or most < min(room, possible.bit_count())) and key not in self._limits:
            self._limits.add(key)
            limit = Limit(possible, least, most)
            self._map.limits.append(limit)
            for parcel in parcels:
                parcel.limits += (limit,)

    def _part(self, slots: Sequence[Slot]) -> None:
        """Gives these slots parcels that no other slot shares."""
        for parcel in parcels_of(slots):
            own = [slot for slot in slots if slot.parcel is parcel] if parcel.size > 1 else ()
            if 0 < len(own) < parcel.size:
                parcel.size -= len(own)
                part = self._new(Parcel(parcel.start, len(own), parcel.cards, parcel.limits))
                for slot in own:
                    slot.parcel = part

    def _mix(self, slots: Sequence[Slot]) -> list[Slot]:
        if len(slots) < 2:
            return list(slots)
        self._part(slots)
        junction, cards = self._map.junctions, 0
        self._map.junctions += 1
        for parcel in parcels_of(slots):
            parcel.end = junction
            cards |= parcel.cards
            del self._open[parcel]
        mixed = self._new(Parcel(junction, len(slots), cards))
        return [Slot(mixed) for _ in slots]


def parcels_of(slots: Iterable[Slot]) -> list[Parcel]:
    return list({slot.parcel: None for slot in slots})
