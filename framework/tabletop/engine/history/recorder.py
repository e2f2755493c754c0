"""Takes the referee's notes. A recording machine calls it just before any card moves."""

from __future__ import annotations

from tabletop.backends.machine import InspectableMachine
from tabletop.card_sets import members
from tabletop.compiler.ir import nodes as ir
from tabletop.engine.events import Event
from tabletop.engine.knowledge import notes
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Rulebook


class Recorder:
    def __init__(
        self, rules: Rulebook, machine: InspectableMachine[Move], secrets: frozenset[int]
    ) -> None:
        self.notes: list[notes.Note] = []
        self.secrets = set(secrets)  # the variables whose values outsiders cannot work out
        self._rules = rules
        self._machine = machine
        self._faces = rules.notation.faces

    def choice(self, move: Move) -> None:
        site, evaluate = self._machine.site, self._machine.evaluate
        alternatives = self._rules.program.choices[site].alternatives
        parameters = next(one.parameters for one in alternatives if one.verb == move.verb)
        given = {one.local.number: code for one, code in zip(parameters, move._codes, strict=True)}

        def cells_of(zones: tuple[ir.At, ...] | None) -> tuple[int, ...] | None:
            if zones is None:
                return None
            return tuple(at.zone.base + evaluate(at.index, given) for at in zones)

        seen_with = tuple(cells_of(one.seen_with) for one in parameters)
        for variable, index in self._rules.secret_choices.stored[site]:
            cells = range(variable.size) if index is None else [evaluate(index, {})]
            self.secrets.update(variable.base + cell for cell in cells)
        self.notes.append(notes.Choice(int(self._machine.to_move), move, site, seen_with))

    def move_card(
        self,
        card: int,
        source: int,
        target: int,
        position: int | None,
        origin_is_public: int,
        position_is_secret: int,
        chosen: int,
    ) -> None:
        pile = self._pile(source)
        origins = None if pile is None else (pile.index(card),)
        place = notes.ON_TOP if position is None else position
        moved = notes.Moved((self._faces[card],), source, target, origins, place)
        flags = bool(origin_is_public), not position_is_secret, bool(chosen)
        self.notes.append(notes.Motion(moved, *flags))

    def move_cards(self, cards: int, source: int, target: int) -> None:
        order = self._machine.cards(source)
        origins = tuple(place for place, card in enumerate(order) if cards >> card & 1)
        self._several(order, origins, source, target, len(origins) == len(order))

    def deal(self, count: int, source: int, target: int) -> None:
        order = self._machine.cards(source)
        origins = tuple(range(len(order) - 1, len(order) - 1 - count, -1))
        self._several(order, origins, source, target, True)

    def _several(
        self,
        order: tuple[int, ...],
        origins: tuple[int, ...],
        source: int,
        target: int,
        public: bool,
    ) -> None:
        if origins:
            cards = tuple(self._faces[order[place]] for place in origins)
            moved = notes.Moved(cards, source, target, origins if self._pile(source) else None)
            self.notes.append(notes.Motion(moved, public))

    def _pile(self, zone: int) -> tuple[int, ...] | None:
        return self._machine.cards(zone) if self._rules.zones.entries[zone].family.ordered else None

    def shuffle(self, zone: int) -> None:
        self.notes.append(notes.Shuffling(zone))

    def gather(self) -> None:
        self.notes.append(Event("gather"))

    def end_hand(self) -> None:
        scores = self._rules.scores(self._machine.variables())
        self.notes.append(Event("hand", scores=tuple(scores)))

    def announce(self, sentence: ir.Sentence, codes: tuple[int, ...]) -> None:
        self.notes.append(Event("announce", _wording=self._rules.notation.wording(sentence, codes)))

    def reveal(self, cards: int, zone: int, to: int | None) -> None:
        if faces := tuple(self._faces[card] for card in members(cards)):
            self.notes.append(notes.Showing(notes.Revealed(faces, zone), to))

    def fact(self, cards: int, zone: int, holds: int) -> None:
        if self._rules.notation.has_copies:
            # Nobody can tell copies apart, so a fact must be about all of a face or none of it.
            copies = {self._rules.copies[card] for card in members(cards)}
            cards = sum(face for face in copies if holds or not face & ~cards)
        self.notes.append(notes.Holds(zone, cards & self._rules.program.in_play, bool(holds)))

    def store(self, variable: int, is_secret: int) -> None:
        (self.secrets.add if is_secret else self.secrets.discard)(variable)
