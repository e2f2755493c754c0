"""Reads what the player to move can see of a game in memory, and nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from tabletop.backends.wasm import sets
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.sets import Sets, Words
from tabletop.backends.wasm.wat import Function, Value, load, select, value
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NONE, Family, Type, Variable, Zone
from tabletop.compiler.ir.visibility import sees

Whose = Literal["own", "shared", "other"]

_MOST_SLOTS = 4  # of a variable
_MOST_ZONE_CELLS = 200


@dataclass(frozen=True)
class ObservedCards:
    """One owner's zones of a family, taken together, or a set of cards that the rules keep."""

    whose: Whose
    cards: Words
    stacked: bool = False
    pile: Value | None = None  # the address of a single pile's array
    is_turned: bool = False  # it has only the cards of those zones that are face up


@dataclass(frozen=True)
class ObservedValue:
    whose: Whose
    type: Type
    value: Value
    distance: int = 0  # of its owner, to the left


class Observation:
    """Owners are counted from the mover, so that every seat can use one network."""

    def __init__(
        self, code: Function, layout: MemoryLayout, ask: ir.Ask, seat: Value, with_scores: bool
    ) -> None:
        self._code, self._layout, self.seat = code, layout, seat
        self._sets = Sets(code, layout)
        self._program = program = layout.program
        self.teams = max(program.teams) + 1
        self.team = code.keep(load(layout.table(program.teams, 1), seat, size=1))
        self.zones: list[ObservedCards] = []
        self.values: list[ObservedValue] = []
        self.sizes: list[Value] = []  # of zones whose cards it cannot see
        self._read_zones()
        self._read_locals(ask)
        self._read_variables(with_scores)

    def distance(self, player: Value) -> Value:
        """How far to the mover's left a seat is. For NONE, the number of players."""
        return self._ahead(player, self.seat, self._program.players)

    def team_distance(self, team: Value) -> Value:
        return self._ahead(team, self.team, self.teams)

    def _ahead(self, other: Value, own: Value, count: int) -> Value:
        gap = self._code.keep(other - own)
        gap = select(gap.compare("lt_s", 0), gap + count, gap)
        return select(other.compare("lt_u", count), gap, count)

    def _read_zones(self) -> None:
        layout, cells = self._layout, 0
        unseen = self._sets.constant(self._program.in_play)
        for zone in self._program.zones:
            cells += zone.size
            if cells > _MOST_ZONE_CELLS:
                break
            for distance, first, is_seen in self._owners(zone):
                slots = (self._contents(zone, first + slot) for slot in range(zone.width))
                cards = reduce(sets.union, slots)
                if is_seen:
                    cards = self._sets.keep(cards)
                    unseen = sets.minus(unseen, cards)
                    is_pile = zone.ordered and zone.width == 1
                    pile = first * layout.pile_size + layout.piles[zone] if is_pile else None
                    self.zones.append(
                        ObservedCards(_whose(zone, distance), cards, zone.stacked, pile)
                    )
                    continue
                if self._is_near(zone, distance):
                    self.sizes.append(sets.count(cards))
                if zone.face_up:
                    turned = (self.cards_in(zone, first + slot) for slot in range(zone.width))
                    cards = self._sets.keep(reduce(sets.union, turned))
                    unseen = sets.minus(unseen, cards)
                    self.zones.append(ObservedCards(_whose(zone, distance), cards, is_turned=True))
        self.unseen = self._sets.keep(unseen)

    def to_the_left(self, distance: int) -> Value:
        return (self.seat + distance).op("rem_u", self._program.players)

    def first_cell(self, family: Family, seat: Value) -> Value:
        """Of those that are this seat's, or its team's, or everyone's."""
        if family.per == "team":
            seat = load(self._layout.table(self._program.teams, 1), seat, size=1)
        return seat * family.width if family.per else value(0)

    def cards_in(self, zone: Zone, index: Value) -> Words:
        """None at all, unless the mover sees them."""
        is_seen = self._sees_cell(zone, index)
        if zone.face_up:
            is_seen = is_seen | load(self._layout.cells[zone.face_up], index * 8)
        is_seen = self._code.keep(is_seen)
        return [select(is_seen, word, 0) for word in self._contents(zone, index)]

    def size_of(self, zone: Zone, index: Value) -> Value:
        return sets.count(self._contents(zone, index))

    def top_of(self, zone: Zone, index: Value) -> Value:
        """The top card of a pile, or the first of another zone. NONE if the mover sees none."""
        layout, cards = self._layout, self._sets.keep(self.cards_in(zone, index))
        if not zone.ordered:
            return self._code.keep(self._sets.lowest(cards))
        count = self._code.keep(sets.count(cards))
        place = index * layout.pile_size + (count - 1) * layout.card_size + layout.piles[zone]
        return self._code.keep(select(count, load(0, place, layout.card_size), NONE))

    def value_in(self, variable: Variable, index: Value) -> Value:
        """What it started as, unless the mover sees it."""
        held = load(self._layout.cells[variable], index * 8)
        return select(self._sees_cell(variable, index), held, variable.initial)

    def _sees_cell(self, family: Family, index: Value) -> Value:
        if family.seen_by in ("all", "nobody"):
            return value(int(family.seen_by == "all"))
        teams, cells = self._program.teams, range(0, family.size, family.width)
        table = [sees(seat, family, cell, teams) for seat in range(len(teams)) for cell in cells]
        entry = self.seat * family.owners + index.op("div_u", family.width)
        return load(self._layout.table(table, 1), entry, size=1)

    def _contents(self, zone: Zone, index: Value) -> Words:
        words = self._layout.words
        return [load(self._layout.cells[zone] + 8 * w, index * (8 * words)) for w in range(words)]

    def _read_locals(self, ask: ir.Ask) -> None:
        """Those that everyone may know."""
        address = self._layout.locals
        for local in ask.live:
            width = self._layout.width(local)
            if local != ask.player and local.number not in self._program.secret_locals:
                self._add("shared", local.type, [load(address + 8 * w) for w in range(width)])
            address += 8 * width

    def _read_variables(self, with_scores: bool) -> None:
        program, flags = self._program, [zone.face_up for zone in self._program.zones]
        for variable in program.variables:
            if variable is program.wins or variable.name == "hand_number" or variable in flags:
                continue
            if variable is program.score and not with_scores:
                continue
            base, width = self._layout.cells[variable], self._layout.width(variable)
            for distance, first, is_seen in self._owners(variable):
                if is_seen and self._is_near(variable, distance):
                    for slot in range(min(variable.width, _MOST_SLOTS)):
                        offset = (first + slot) * (8 * width)
                        words = [load(base + 8 * word, offset) for word in range(width)]
                        self._add(_whose(variable, distance), variable.type, words, distance)

    def _add(self, whose: Whose, type: Type, words: Words, distance: int = 0) -> None:
        if type.kind == "cards":
            self.zones.append(ObservedCards(whose, self._sets.keep(words)))
        else:
            self.values.append(ObservedValue(whose, type, words[0], distance))

    def _owners(self, family: Family) -> Iterator[tuple[int, Value, bool]]:
        """For each, its distance, the index of its first cell, and whether the mover sees that."""
        if family.per is None:
            yield 0, value(0), self._sees(family, 0)
            return
        own, count = (self.seat if family.per == "player" else self.team), family.owners
        for distance in range(count):
            owner = own + distance
            if distance:
                owner = select(owner.compare("ge_u", count), owner - count, owner)
            yield distance, owner * family.width, self._sees(family, distance)

    def _sees(self, family: Family, distance: int) -> bool:
        """True only if that holds for every seat."""
        teams = self._program.teams
        owners = range(len(teams)) if family.per == "player" else teams
        return all(
            sees(seat, family, (own + distance) % family.owners * family.width, teams)
            for seat, own in enumerate(owners)
        )

    @staticmethod
    def _is_near(family: Family, distance: int) -> bool:
        return distance <= 2 or distance == family.owners - 1

    def ends(self, zone: ObservedCards) -> tuple[Value, Value]:
        """The bottom and top cards of a pile, or NONE."""
        assert zone.pile is not None
        code, size = self._code, self._layout.card_size
        count = code.keep(sets.count(zone.cards))
        bottom, top = (load(0, zone.pile + place * size, size) for place in (value(0), count - 1))
        return code.keep(select(count, bottom, NONE)), code.keep(select(count, top, NONE))


def _whose(family: Family, distance: int) -> Whose:
    return "shared" if family.per is None else "other" if distance else "own"
