"""Features of what a move points at: a player, a numbered slot, or the cell of a suit or word.

The rules may keep several families with the same numbered slots, such as a row of cards and what
is known of each. A card in a slot is then described together with those notes, and with the pile of
its suit, if the table has a pile for each.
"""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.backends.wasm.wat import Function, Value, select
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Family, Type, Variable, Zone
from tabletop.search.policy.card_tables import CardTables
from tabletop.search.policy.decision import Decision, Part
from tabletop.search.policy.observation import Observation
from tabletop.search.policy.parts import Parts

_MOST_FAMILIES = 4  # of each kind, that one argument is looked up in
_MOST_SLOTS = 6  # of a player's row, if each is to be described


class Slots:
    def __init__(
        self,
        code: Function,
        program: Program,
        deck: CardTables,
        observation: Observation,
        parts: Parts,
        decision: Decision,
    ) -> None:
        self._code, self._deck, self._observation, self._parts = code, deck, observation, parts
        self._add, self._players = decision.feature, program.players
        flags = [zone.face_up for zone in program.zones]
        self._zones = program.zones
        self._variables = [
            variable
            for variable in program.variables
            if variable.type.kind != "cards" and variable not in (program.wins, *flags)
        ]
        self._suits = tuple(suit.name for suit in program.deck.suits) if program.deck else ()
        by_suit = (zone for zone in self._zones if not zone.per and zone.slots == self._suits)
        self._suit_piles = next(by_suit, None) if self._suits else None

    def relate(self, arguments: Sequence[tuple[Type, Value]]) -> None:
        """An argument points into the cells of the player that the move names, or the mover's."""
        named = next((seat for type, seat in arguments if type.kind == "player"), None)
        others = [(type, argument) for type, argument in arguments if type.kind != "player"]
        if named is not None:
            named = self._code.keep(select(named.compare("lt_u", self._players), named, 0))
            self._describe_player(named, others[:1])
        for type, argument in others:
            self._describe_slot(self._observation.seat if named is None else named, type, argument)

    def _describe_player(self, seat: Value, others: Sequence[tuple[Type, Value]]) -> None:
        observation, parts = self._observation, self._parts
        for variable in [v for v in self._variables if v.per and not v.slots][:_MOST_FAMILIES]:
            held = observation.value_in(variable, observation.first_cell(variable, seat))
            self._add(parts.of(variable.type, held))
        for zone in [z for z in self._zones if z.per and z.width <= _MOST_SLOTS][:2]:
            first = self._code.keep(observation.first_cell(zone, seat))
            if not zone.slots:
                self._add(parts.capped(observation.size_of(zone, first), 8))
            elif _is_numbered(zone) and not zone.columns:
                with self._code.count(zone.width) as slot:
                    card = observation.top_of(zone, first + slot)
                    with self._code.when(card.compare("ge_s", 0)):
                        self._describe_card(card, seat, zone.width, slot, others)

    def _describe_card(
        self,
        card: Value,
        seat: Value,
        slots: int,
        slot: Value,
        others: Sequence[tuple[Type, Value]],
    ) -> None:
        """How it stands to the move's other argument and to its pile, beside each note on it."""
        deck, parts, code = self._deck, self._parts, self._code
        suit, rank = code.keep(deck.suit(card)), code.keep(deck.rank(card))
        setting: list[Part] = [
            (argument.compare("eq", suit), 2)
            if type.kind == "suit"
            else parts.gap(argument, rank, 2)
            for type, argument in others
        ]
        if self._suit_piles:
            setting.append(parts.gap(rank, self._height(suit) + 1, 2))
        setting = [parts.kept(part) for part in setting]
        self._add(*setting)
        for variable in self._notes(slots, "number"):
            self._add(*setting, parts.gap(self._note(variable, seat, slot), rank, 2))
        for variable in self._notes_by_suit(slots):
            flags = [self._note(variable, seat, slot, n) for n in range(len(self._suits))]
            self._add(*setting, parts.capped(sum(flags[1:], flags[0]), 3))

    def _describe_slot(self, seat: Value, type: Type, argument: Value) -> None:
        families = [f for f in (*self._zones, *self._variables) if _is_indexed_by(f, type)]
        slot = argument - 1 if type.kind == "number" else argument
        for family in families[: 2 * _MOST_FAMILIES]:
            with self._code.when(slot.compare("lt_u", _rows(family))):
                if family.columns:
                    self._describe_row(family, seat, slot)
                else:
                    self._describe_cell(family, self._observation.first_cell(family, seat) + slot)

    def _describe_cell(self, family: Family, index: Value) -> None:
        observation, parts = self._observation, self._parts
        if isinstance(family, Variable):
            self._add(parts.of(family.type, observation.value_in(family, index)))
        elif isinstance(family, Zone):
            self._add(parts.capped(observation.size_of(family, index), 6))
            self._add(parts.kind(observation.top_of(family, index)))

    def _describe_row(self, family: Family, seat: Value, slot: Value) -> None:
        """For each suit that a slot's row has a cell for: that cell, and the notes by its pile."""
        if not (self._suit_piles and family in self._notes_by_suit(_rows(family))):
            return
        assert isinstance(family, Variable)
        parts, notes = self._parts, self._notes(_rows(family), "number")[:2]
        with self._code.count(len(self._suits)) as suit:
            height = self._code.keep(self._height(suit))
            gaps = [parts.gap(self._note(note, seat, slot), height + 2, 3) for note in notes]
            self._add(parts.capped(self._note(family, seat, slot, suit), 1), *gaps)

    def _notes(self, slots: int, kind: str) -> list[Variable]:
        numbered = (v for v in self._variables if _is_numbered(v) and not v.columns)
        return [v for v in numbered if v.width == slots and v.type.kind == kind][:_MOST_FAMILIES]

    def _notes_by_suit(self, slots: int) -> list[Variable]:
        grids = (
            v for v in self._variables if _is_numbered(v) and v.columns == len(self._suits) > 0
        )
        return [v for v in grids if _rows(v) == slots and v.type.kind == "truth"][:1]

    def _note(self, variable: Variable, seat: Value, slot: Value, column: Value | int = 0) -> Value:
        first = self._observation.first_cell(variable, seat)
        return self._observation.value_in(variable, first + slot * (variable.columns or 1) + column)

    def _height(self, suit: Value) -> Value:
        """The rank on top of a suit's pile, or -1."""
        assert self._suit_piles
        index = self._code.keep(select(suit.compare("lt_s", 0), 0, suit))
        top = self._observation.top_of(self._suit_piles, index)
        return select(top.compare("lt_s", 0), -1, self._deck.rank(top))


def _rows(family: Family) -> int:
    return family.width // (family.columns or 1)


def _first_axis(family: Family) -> tuple[str, ...]:
    return tuple(slot.partition(", ")[0] for slot in family.slots[:: family.columns or 1])


def _is_numbered(family: Family) -> bool:
    return _first_axis(family)[:1] == ("1",)


def _is_indexed_by(family: Family, type: Type) -> bool:
    if type.kind == "number":
        return _is_numbered(family)
    return bool(family.slots) and _first_axis(family) == type.labels
