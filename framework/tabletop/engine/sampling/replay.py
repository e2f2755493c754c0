"""Runs the real rules on guesses, and stops as soon as the seat would have seen something else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Snapshot
from tabletop.compiler.ir.types import NONE
from tabletop.diagnostics import RulesError
from tabletop.engine.events import Event
from tabletop.engine.history.recorder import Recorder
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.observer import Shown, observer_of
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Machine
from tabletop.engine.sampling.record import WORK_A_TURN, Record

# Where a guess is made: the turn, how much the seat was shown in it before, and which draw it is.
Address = tuple[int, int, int]
MOVE = -1  # in place of the second, for a turn's move or for the deal that opens a record
SHUFFLE = 2**30  # in place of the third, since a shuffle is shown and so follows those draws


class Guesser(Protocol):
    """Under random guessing, each answer must be as likely as any other."""

    def number(self, address: Address, bound: int) -> int: ...
    def order(self, address: Address, cards: tuple[int, ...]) -> tuple[int, ...]: ...
    def move(self, address: Address, moves: Sequence[Move]) -> Move: ...


class Astray(NamedTuple):
    """These cards cannot get to where they are later seen, or cannot avoid where they are not."""

    cards: int
    barred: tuple[tuple[int, int], ...]  # as in `Hindsight`


class Mismatch(Exception):
    def __init__(self, moment: int, expected: object = None, found: object = None) -> None:
        self.moment = moment  # how much of the turn had been the same
        self.expected = expected
        self.found = found
        self.machine: Machine | None = None  # as it was then
        self.moved: tuple[int, ...] = ()  # the last cards to move in the turn
        self.to_come: tuple[Shown, ...] = ()  # the rest of the turn, as the seat saw it


class Replayer(Recorder):
    """A `lenient` one compares nothing, and makes another move where the one seen is illegal.

    One that `looks_ahead` also stops at a game that can no longer come to fit later turns.
    """

    def __init__(self, record: Record, looks_ahead: bool = True, lenient: bool = False) -> None:
        super().__init__(record.rules, self._ignore if lenient else self._compare)
        self.record = record
        self.work = 0
        self._lenient, self._looks_ahead = lenient, looks_ahead and not lenient

    def play(self, number: int, before: Machine | None, guesser: Guesser) -> tuple[Machine, float]:
        """The game after a turn, and the chance that random play makes a move like the one seen."""
        self._moved: tuple[int, ...] = ()
        try:
            return self._play(number, before, guesser)
        except Mismatch as mismatch:
            mismatch.machine, mismatch.moved = self.machine, self._moved
            mismatch.to_come = self._turn.shown[max(0, mismatch.moment) :]
            raise

    def _play(self, number: int, before: Machine | None, guesser: Guesser) -> tuple[Machine, float]:
        turn = self.record.turns[number]
        self.work += WORK_A_TURN
        self._number, self._turn, self._guesser = number, turn, guesser
        self.observer = observer_of(self.rules, turn.seat)
        self._moment, self._draws, chance = 0, 0, 1.0
        self._moments: list[tuple[int, Sequence[int]]] = []
        machine = self.listen_to(before.copy() if before else self.rules.replaying_machine())
        try:
            if before is None and self.record.opening:
                machine.load(self._opening())
                self._moment = len(turn.shown)
            elif before is None:
                machine.start(0)
            elif turn.move:
                chance = self._make(turn.move)
            else:
                for showing in self.observer.zones(machine):
                    self._take(showing)
        except RulesError:
            raise Mismatch(self._moment) from None
        self.end_turn()
        if not self._lenient:
            if self._moment < len(turn.shown):
                raise Mismatch(self._moment, turn.shown[self._moment])
            if (sight := self.observer.sight(machine)) != turn.sight:
                raise Mismatch(self._moment, turn.sight, sight)
            changes = self.observer.changes(self._moments)
            # An opening is loaded and a seat is taken with none.
            if changes and turn.changes and changes != turn.changes:
                raise Mismatch(self._moment, turn.changes, changes)
        if self._looks_ahead:
            self._look_ahead(machine)
        return machine, chance

    def _look_ahead(self, machine: Machine) -> None:
        barred, astray = self.record.hindsight[self._number].barred, 0
        for zone, cards in barred:
            astray |= machine.held(zone) & cards
        if astray:
            raise Mismatch(self._moment + 1, Astray(astray, barred))

    def _opening(self) -> Snapshot:
        opening = self.record.opening
        assert opening
        cards = list(self.shuffled_at((0, MOVE, SHUFFLE), tuple(card for card, _ in opening.cards)))
        zones = list(opening.snapshot.zones)
        for zone in reversed(range(len(zones))):  # so that the stock has the bottom of the order
            if opening.free[zone]:
                dealt = [cards.pop() if card == NONE else card for card in zones[zone][::-1]]
                is_pile = self.rules.zones.entries[zone].family.ordered
                zones[zone] = tuple(dealt[::-1] if is_pile else sorted(dealt))
        return replace(opening.snapshot, zones=tuple(zones))

    def _make(self, seen: Event) -> float:
        machine = self.machine
        legal = machine.legal
        alike = _alike(legal, seen) or (legal if self._lenient else ())
        if not alike:
            raise Mismatch(MOVE, seen, legal)
        move = self._guesser.move((self._number, MOVE, 0), alike) if alike[1:] else alike[0]
        made = seen if self._lenient else self.observer.move(self.choice(move))
        if made is not seen and made != seen:
            raise Mismatch(MOVE, seen, legal)
        self.make(move)
        return len(alike) / len(legal)

    def make(self, move: Move) -> None:
        self.machine.apply(move)

    def _compare(self, note: notes.Note) -> None:
        shown: object = note
        if type(note) is notes.Motion:
            shown, self._moved = self.observer.motion(note, self._turn.move), note.cards
        elif type(note) is notes.Showing:
            shown = self.observer.showing(note)
        self.work += 1
        if shown is not None:
            moment, expected = self._moment, self._turn.shown
            if moment == len(expected) or shown != expected[moment]:
                raise Mismatch(moment, expected[moment] if expected[moment:] else None, shown)
            if type(shown) is not notes.Told:
                self._note_variables()
            self._moment, self._draws = moment + 1, 0

    def _note_variables(self) -> None:
        codes = self.machine.variables()
        if not self._moments or self._moments[-1][1] != codes:
            self._moments.append((self._moment, codes))
            # A wrong draw, such as of the dealer, is far easier to mend before its cards are dealt.
            expected = self._turn.changes[:1]
            if expected and len(self._moments) == 1 and not self._lenient:
                found = self.observer.changes(self._moments)
                if found != expected:
                    raise Mismatch(self._moment, expected, found)

    def deal(self, count: int, source: int, target: int) -> None:
        """Most of a replay can be cards dealt unseen, which need no note to be compared."""
        unseen = (None,) * count, source, target, False  # as a `SeenMotion`
        if self._turn.shown[self._moment : self._moment + 1] == (unseen,):
            self._note_variables()
            self._moment, self._draws = self._moment + 1, 0
            self._moved = self.machine.cards(source)[-count:]
            self.work += 1
        else:
            super().deal(count, source, target)

    def _ignore(self, note: notes.Note) -> None:
        self.work += 1

    def below(self, bound: int) -> int:
        self._draws += 1
        self.work += 1
        return self._guesser.number((self._number, self._moment, self._draws), bound)

    def shuffled(self, pile: tuple[int, ...]) -> tuple[int, ...]:
        self._moment += self._lenient  # since that counts nothing else
        seen = (
            None if self._lenient else self.record.hindsight[self._number].orders.get(self._moment)
        )
        if seen and sorted(seen) == [self._faces[card] for card in sorted(pile)]:
            places = sorted(range(len(seen)), key=seen.__getitem__)
            return tuple([card for _, card in sorted(zip(places, sorted(pile), strict=True))])
        return self.shuffled_at((self._number, self._moment, SHUFFLE), pile)

    def shuffled_at(self, address: Address, pile: tuple[int, ...]) -> tuple[int, ...]:
        self.work += len(pile) // 8
        return self._guesser.order(address, pile) if pile[1:] else pile

    # A replay has the whole game before it, so it needs no help to guess.

    def fact(self, zone: int, cards: int, least: int, most: int, position: int | None) -> None:
        pass

    def peek(self, peek: ir.Peek, index: int | None, cards: int, position: int | None) -> None:
        pass

    def hide(self, hide: ir.Hide, index: int | None) -> None:
        pass

    def unclear(self, until: ir.Until) -> None:
        pass


def _alike(legal: Sequence[Move], seen: Event) -> Sequence[Move]:
    """The legal moves that agree with as much of a move as was seen."""
    verb, args = seen.verb, seen.args
    if verb is None:
        return legal
    known = [(index, arg) for index, arg in enumerate(args) if arg is not None]
    moves = [move for move in legal if move._verb == verb and len(move._args) == len(args)]
    for index, arg in known:
        moves = [move for move in moves if move._args[index] is arg or move._args[index] == arg]
    return moves
