"""All that one seat may know at one moment."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from operator import index
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from tabletop.cards import Card
from tabletop.compiler.ir.program import OVER, Snapshot
from tabletop.compiler.ir.types import NONE
from tabletop.engine.events import Address, Event
from tabletop.engine.history.recording import Sampled
from tabletop.engine.knowledge.memory import Memory
from tabletop.engine.knowledge.redaction import UNKNOWN_SITE, knows_choice
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Machine
from tabletop.engine.sampling.sampler import Sampler

if TYPE_CHECKING:
    from tabletop.engine.game import Game
    from tabletop.engine.state import State


@dataclass(frozen=True, slots=True)
class SeenZone:
    name: str
    seats: tuple[int, ...]
    cards: tuple[Card | None, ...]
    ordered: bool
    stacked: bool
    played_by: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class SeenValue:
    name: str
    seats: tuple[int, ...]
    kind: str
    value: Any


class Whereabouts(NamedTuple):
    card: Card
    zones: tuple[int, ...]  # where it could be, as indices into `View.zones`
    position: int | None  # from 0 at the bottom, if it is known to lie there in a pile


class View:
    """It never changes, and holds no way back to the state. Views are equal by their content."""

    def __init__(self, memory: Memory, public: Memory, seen: Snapshot) -> None:
        self._rules = memory.rules
        self._memory = memory
        self._public = public  # a spectator's, which is all that other seats get in a sample
        self._redacted = seen
        self._sight = memory.turns[-1].sight

    @property
    def seat(self) -> int | None:
        return self._memory.seat

    @property
    def game(self) -> Game:
        return cast("Game", self._rules.owner)

    @property
    def players(self) -> int:
        return self._rules.program.players

    @property
    def teams(self) -> tuple[int, ...]:
        return self._rules.program.teams

    @property
    def to_move(self) -> int | None:
        return None if self.is_over else self._redacted.to_move

    @property
    def is_over(self) -> bool:
        return self._redacted.site == OVER

    @property
    def scores(self) -> list[int]:
        return self._rules.scores(self._redacted.variables)

    @property
    def winners(self) -> list[int]:
        return self._rules.winners(self._redacted.variables) if self.is_over else []

    @property
    def remaining(self) -> int:
        return self._sight.remaining

    @property
    def selected(self) -> tuple[Any, ...]:
        """The cards or dice picked so far in an unfinished selection. An unseen one is `None`."""
        turns, picks = self._memory.turns, list[Any]()
        for number in reversed(range(len(turns))):
            if move := turns[number].move:
                if turns[number].sight.kind != "selecting":
                    break
                picks.append(move.args[-1] if move.args else None)
        return tuple(reversed(picks))

    @property
    def held(self) -> tuple[Move, ...]:
        """The moves that this seat has made ahead of its turn, where its table allows that."""
        return ()

    @property
    def places(self) -> SeenZone | None:
        return None if self._sight.places is None else self._zone(self._sight.places)

    @property
    def history(self) -> Sequence[Event]:
        return self._memory.history

    @cached_property
    def zones(self) -> tuple[SeenZone, ...]:
        return tuple(map(self._zone, range(len(self._redacted.zones))))

    @property
    def values(self) -> tuple[SeenValue, ...]:
        return self._values(unlisted=False)

    @property
    def unlisted_values(self) -> tuple[SeenValue, ...]:
        return self._values(unlisted=True)

    @cached_property
    def whereabouts(self) -> tuple[Whereabouts, ...]:
        """Where each card in play could be, by what this seat has seen, in the deck's order."""
        cards, unknowns = self._rules.program.cards, self._sampler.unknowns
        found = {card: Whereabouts(cards[card], zones, None) for card, zones in unknowns.cards}
        for cell, zone in enumerate(unknowns.snapshot.zones):
            is_pile = self._rules.zones.entries[cell].family.ordered
            for position, card in enumerate(zone):
                if card != NONE:
                    found[card] = Whereabouts(cards[card], (cell,), position if is_pile else None)
        return tuple(found[card] for card in sorted(found))

    def legal_moves(self) -> list[Move]:
        return list(self._sight.legal)

    def parse(self, text: str) -> Move:
        """The legal move that typed text means. Raises `IllegalMove` with the rule's sentence."""
        legal = self._sight.legal
        if text in legal:
            return legal[legal.index(text)]
        return self._rules.read(text, self._site, legal, lambda: self._any_world)

    def parse_whole(self, text: str) -> list[Move]:
        """The same, but a selection is typed whole, and gives each of its picks and then `done`."""
        return self._rules.read_whole(text, self._site, self._sight.legal, lambda: self._any_world)

    def cards(self, zone: str, seat: int | None = None) -> list[Card | None]:
        return self._cards(self._rules.zones.find(zone, self.seat if seat is None else seat))

    def value(self, name: str, seat: int | None = None) -> Any:
        cell = self._rules.variables.find(name, self.seat if seat is None else seat)
        return self._value(cell) if self._rules.variables.seen_by(self.seat)[cell] else None

    def sample(self, seed: int | None = None) -> State:
        """A possible state, made from this view alone. This seat's view of it equals this view."""
        return self._state_in(*self._sampler.draw(Random(None if seed is None else index(seed))))

    def to_json(self) -> dict[str, Any]:
        content = {
            "game": self.game.name,
            "options": dict(self.game.options),
            "seat": self.seat,
            "players": self.players,
            "teams": self.teams,
            "to_move": self.to_move,
            "is_over": self.is_over,
            "scores": self.scores,
            "winners": self.winners,
            "legal_moves": self._sight.legal,
            "remaining": self.remaining,
            "places": self.places,
            "zones": self.zones,
            "values": self.values,
            "unlisted_values": self.unlisted_values,
            "history": self.history,
        }
        return {key: _plain(value) for key, value in content.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (
            (self.game, self.players, self.seat) == (other.game, other.players, other.seat)
            and self._memory.turns == other._memory.turns
            and self.history == other.history
        )

    def __hash__(self) -> int:
        return hash((self.seat, self._redacted.moves, self._sight.legal, self.history[-8:]))

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._memory, self._public, self._redacted)

    def __repr__(self) -> str:
        watcher = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {self.game.title} for {watcher}, {self._redacted.moves} moves made>"

    @property
    def _asked(self) -> View:
        """The view that its legal moves belong to."""
        return self

    def _state_in(self, world: Snapshot, machine: Machine | None = None) -> State:
        if machine is None:
            machine = self._rules.machine()
            machine.load(world)
        origin = Sampled(world, {None: self._public, self.seat: self._memory})
        return self.game._state(self._rules, origin, machine)

    @property
    def _site(self) -> int:
        is_needed = self._sight.legal and self._redacted.site == UNKNOWN_SITE
        return self._any_world.site if is_needed else self._redacted.site

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._memory, self._redacted)

    @cached_property
    def _any_world(self) -> Snapshot:
        """One in which to work out a refusal. Where the rules keep secrets, any deal will do."""
        rules, seen = self._rules, self._redacted
        if knows_choice(self._memory, seen) and not rules.program.choices[seen.site].leaks:
            return self._sampler.dealer.any_game()
        return self._sampler.draw(Random(0))[0]

    def _cards(self, cell: int) -> list[Card | None]:
        cards, seen = self._rules.program.cards, dict(self._sight.face_up).get(cell)
        return [
            None if card == NONE else cards[card] for card in seen or self._redacted.zones[cell]
        ]

    def _zone(self, cell: int) -> SeenZone:
        zone, address = self._rules.zones.entries[cell]
        face_of = self._rules.notation.faces
        faces = [None if card == NONE else face_of[card] for card in self._redacted.zones[cell]]
        cards, played_by = tuple(self._cards(cell)), self._memory.played_by(cell, faces)
        return SeenZone(address.name, address.seats, cards, zone.ordered, zone.stacked, played_by)

    def _value(self, cell: int) -> Any:
        variable = self._rules.variables.entries[cell].family
        return self._rules.notation.value(self._redacted.variables[cell], variable.type)

    def _values(self, unlisted: bool) -> tuple[SeenValue, ...]:
        program, sees = self._rules.program, self._rules.variables.seen_by(self.seat)
        return tuple(
            SeenValue(address.name, address.seats, variable.type.kind, self._value(cell))
            for cell, (variable, address) in enumerate(self._rules.variables.entries)
            if sees[cell]
            and variable.unlisted == unlisted
            and variable not in (program.score, program.wins)
        )


def _plain(value: object) -> Any:
    if isinstance(value, Card | str):
        return str(value)
    if isinstance(value, Sequence):
        return [_plain(item) for item in value]
    if isinstance(value, SeenZone | SeenValue | Address):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Event):
        names = [field.name for field in fields(value) if not field.name.startswith("_")]
        parts = {name: _plain(getattr(value, name)) for name in names}
        return parts | {"description": value.describe()}
    return value
