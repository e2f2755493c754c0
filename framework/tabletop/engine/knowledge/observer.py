"""What one seat is shown. Two games look the same to a seat if it gives the same for both.

A real game and a replay of a guessed one both pass through here, which is how they are compared.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk
from tabletop.compiler.ir.program import OVER, Program, Snapshot
from tabletop.engine.events import Event
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.clues import Clue
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Rulebook

_MOST_EVENTS_KEPT = 10_000


class SeenMotion(NamedTuple):
    cards: tuple[int | None, ...]
    source: int
    target: int
    chosen: bool  # the move just made says this already


class Sight(NamedTuple):
    """What a seat sees while the game is stopped, beyond the cards that it saw move."""

    to_move: int
    variables: tuple[object, ...]
    piles: tuple[tuple[int, ...], ...]
    legal: tuple[Move, ...]
    remaining: int
    places: int | None  # the pile whose places the choice counts
    kind: ir.AskKind
    face_up: tuple[tuple[int, tuple[int, ...]], ...]  # turned zones, with their faces


Shown = SeenMotion | notes.Showing | notes.Shuffling | notes.Told | notes.Cue | Event


class Change(NamedTuple):
    """The variables that a seat sees, as they stood when it was shown something."""

    moment: int  # an index into its turn's `shown`
    variables: tuple[object, ...]  # as in `Sight`


class Stopped(NamedTuple):
    """Where in the rules a game stopped. Its locals go by face, and a secret one is `None`."""

    site: int
    calls: tuple[int, ...]
    locals: tuple[object, ...]


@dataclass(frozen=True, slots=True)
class Turn:
    """All that a seat was shown from one stop of the game to the next."""

    seat: int | None
    move: Event | None  # None as the game starts, and where a spectator takes a seat
    shown: tuple[Shown, ...]
    changes: tuple[Change, ...]
    sight: Sight
    # These follow from all that was shown so far.
    clues: tuple[Clue, ...] = field(compare=False)
    restart: Snapshot | None = field(compare=False)  # the redacted game, if only cards are unknown
    stopped: Stopped | None = field(default=None, compare=False)  # if known, at another's choice


class Observer:
    def __init__(self, rules: Rulebook, seat: int | None) -> None:
        self.seat = seat
        self.sees = sees = rules.zones.seen_by(seat)
        self._program, self._notation = rules.program, rules.notation
        self._turnable = rules.turnable
        self._is_pile = is_pile = [entry.family.ordered for entry in rules.zones.entries]
        self.piles = [zone for zone, is_seen in enumerate(sees) if is_seen and is_pile[zone]]
        self.variables = [n for n, is_seen in enumerate(rules.variables.seen_by(seat)) if is_seen]
        self._types = [rules.variables.entries[cell].family.type for cell in self.variables]
        self._by_face = rules.notation.has_copies
        self._counted = [_counted_piles(rules.program, ask) for ask in rules.program.choices]
        self._addresses = [entry.address for entry in rules.zones.entries]
        # Events are slow to make, and the same ones come again and again.
        self._event = lru_cache(_MOST_EVENTS_KEPT)(self._move_event)
        self.motion_event = lru_cache(_MOST_EVENTS_KEPT)(self._motion_event)

    def move(self, choice: notes.Choice) -> Event:
        ask, move, sees = self._program.choices[choice.site], choice.move, self.sees
        is_own = choice.seat == self.seat
        if not is_own and ask.hides_verb:
            return self._event(choice.seat, None, (), ())
        is_seen = [
            is_own or (not ask.secret and (zones is None or any(sees[zone] for zone in zones)))
            for zones in choice.seen_with
        ]
        return self._event(choice.seat, move, move.kinds, tuple(is_seen))

    def _move_event(
        self, seat: int, move: Move | None, kinds: tuple[str, ...], is_seen: tuple[bool, ...]
    ) -> Event:
        if move is None:
            return Event("move", seat, _wording=("a secret move",))
        args = tuple(arg if seen else None for arg, seen in zip(move.args, is_seen, strict=True))
        words = self._notation.announced(move, is_seen)
        return Event("move", seat, move.verb, args, kinds, _wording=words)

    def motion(self, motion: notes.Motion, move: Event | None) -> SeenMotion | None:
        """`move` is the latest, as this seat saw it."""
        source, target = motion.source, motion.target
        cards: tuple[int | None, ...]
        if not (self.sees[source] or self.sees[target] or motion.is_face_up):
            if source == target:
                return None
            cards = (None,) * len(motion.cards)
        elif self.sees_order(source, target):
            cards = motion.cards
        else:
            cards = tuple(sorted(motion.cards))
        chosen = motion.chosen and move is not None and move.verb is not None
        if move and chosen and cards[0] is not None:
            chosen = self._program.cards[cards[0]] in move.args
        return SeenMotion(cards, source, target, chosen)

    def _motion_event(self, motion: SeenMotion) -> Event:
        cards = tuple(None if face is None else self._program.cards[face] for face in motion.cards)
        leaves, enters = self._addresses[motion.source], self._addresses[motion.target]
        return Event("cards", cards=cards, source=leaves, target=enters, chosen=motion.chosen)

    def sees_order(self, source: int, target: int) -> bool:
        """Whether this seat can tell in which order the cards that it sees move arrive."""
        sees, is_pile = self.sees, self._is_pile
        return not is_pile[source] or sees[source] or (sees[target] and is_pile[target])

    def showing(self, showing: notes.Showing) -> notes.Showing | None:
        return showing if showing.to in (None, self.seat) else None

    def zones(self, machine: InspectableMachine[Move]) -> tuple[notes.Showing, ...]:
        """What a spectator is shown on taking this seat."""
        faces, seen = self._notation.faces, (n for n, is_seen in enumerate(self.sees) if is_seen)
        return tuple(
            notes.Showing(tuple([faces[card] for card in cards]), zone, None)
            for zone in seen
            if (cards := machine.cards(zone))
        )

    def _values(self, codes: Sequence[int]) -> tuple[object, ...]:
        seen = [codes[cell] for cell in self.variables]
        return tuple(map(self._notation.by_face, seen, self._types) if self._by_face else seen)

    def changes(self, moments: Iterable[tuple[int, Sequence[int]]]) -> tuple[Change, ...]:
        """Given all the variables at some moments, keeps those at which the seen ones differ."""
        changes: list[Change] = []
        for moment, codes in moments:
            values = self._values(codes)
            if not changes or changes[-1].variables != values:
                changes.append(Change(moment, values))
        return tuple(changes)

    def stopped(self, machine: InspectableMachine[Move]) -> Stopped:
        """Only for a seat that can tell where the game has stopped."""
        program, site, (calls, codes) = self._program, machine.site, machine.calls_and_locals()
        if not (self._by_face or program.secret_locals):
            return Stopped(site, calls, codes)
        seen = [
            None if one.number in program.secret_locals else self._notation.by_face(code, one.type)
            for one, code in zip(program.live(site, calls), codes, strict=True)
        ]
        return Stopped(site, calls, tuple(seen))

    def sight(self, machine: InspectableMachine[Move]) -> Sight:
        site, to_move, codes = machine.site, machine.to_move, machine.variables()
        faces = self._notation.faces
        face_up = [
            (zone, tuple([faces[card] for card in machine.cards(zone)]))
            for zone, flag in self._turnable.items()
            if codes[flag]
        ]
        piles = [machine.cards(zone) for zone in self.piles]
        if self._by_face:
            piles = [tuple([faces[card] for card in pile]) for pile in piles]
        legal = tuple(machine.legal) if to_move == self.seat else ()
        remaining, places = 1, None
        kind = "usual" if site == OVER else self._program.choices[site].kind
        if site != OVER:
            ask = self._program.choices[site]
            remaining = machine.evaluate(ask.remaining, {})
            for alternative, at, is_open in self._counted[site]:
                move = next((move for move in legal if move._verb == alternative.verb), None)
                if move or (is_open and not legal):
                    numbers = [parameter.local.number for parameter in alternative.parameters]
                    given = dict(zip(numbers, move._codes, strict=True)) if move else {}
                    places = at.zone.base + machine.evaluate(at.index, given)
                    break
        values = self._values(codes)
        return Sight(to_move, values, tuple(piles), legal, remaining, places, kind, (*face_up,))


_observers: WeakKeyDictionary[Rulebook, dict[int | None, Observer]] = WeakKeyDictionary()


def observer_of(rules: Rulebook, seat: int | None) -> Observer:
    made = _observers.setdefault(rules, {})
    return made.get(seat) or made.setdefault(seat, Observer(rules, seat))


def _counted_piles(program: Program, ask: ir.Ask) -> list[tuple[ir.Alternative, ir.At, bool]]:
    """Each pile whose places a choice counts, and whether all may know which pile that is."""

    def is_open(part: ir.Expr) -> bool:
        if isinstance(part, ir.Local):
            return part in ask.live and part.number not in program.secret_locals
        if isinstance(part, ir.Contents | ir.CardAt | ir.Position):
            return part.at.zone.seen_by == "all"
        return not isinstance(part, ir.Load) or part.variable.seen_by == "all"

    return [
        (alternative, at, all(map(is_open, walk.subexpressions(at.index))))
        for alternative in ask.alternatives
        for at in filter(None, (parameter.places_of for parameter in alternative.parameters))
    ]
