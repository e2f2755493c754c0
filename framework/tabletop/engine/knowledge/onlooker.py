"""Adds to a seat's memory. Every note passes through here, and loses what the seat may not know."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tabletop.backends.machine import InspectableMachine
from tabletop.compiler.ir.program import OVER, Snapshot
from tabletop.engine.events import Event
from tabletop.engine.knowledge import clues, notes
from tabletop.engine.knowledge.clues import Doubt, Fit
from tabletop.engine.knowledge.memory import Haze, Memory
from tabletop.engine.knowledge.observer import SeenMotion, Shown, Turn, observer_of
from tabletop.engine.knowledge.redaction import has_only_cards_hidden, redacted
from tabletop.engine.moves.move import Move


def remembering(memory: Memory, taken: Iterable[notes.Note]) -> Memory:
    """The notes must not end in the middle of a turn."""
    onlooker = _Onlooker(memory.copy())
    for note in taken:
        onlooker.see(note)
    return onlooker.finished()


def seated(spectator: Memory, seat: int | None, machine: InspectableMachine[Move]) -> Memory:
    """A spectator's memory, on taking a seat and looking at what that seat sees."""
    memory, observer = spectator.copy(), observer_of(spectator.rules, seat)
    shown = observer.zones(machine)
    learned: list[clues.Clue] = [clues.Revealed(one.cards, one.zone) for one in shown]
    # Knowledge is incomplete, so a spectator can rule out a deal that a player did not.
    if not spectator.knowledge().allows(machine.snapshot().zones):
        learned, memory.can_replay = [clues.Forgotten(), *learned], False
    turn = Turn(seat, None, shown, (), observer.sight(machine), tuple(learned), None)
    memory.seat, memory.turns = seat, memory.turns.extended([turn])
    return memory


class _Onlooker:
    """While there is a haze, it uses only what was shown, and what holds of the whole program."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._rules = rules = memory.rules
        self._observer = observer_of(rules, memory.seat)
        self._sees = self._observer.sees
        self._zones = rules.zones.entries
        self._events: list[Event] = []
        self._turns: list[Turn] = []
        self._codes: Sequence[int] = ()
        self._start_turn()

    def _start_turn(self) -> None:
        self._move: Event | None = None
        self._among = -1
        self._shown: list[Shown] = []
        self._moments: list[tuple[int, Sequence[int]]] = []
        self._clues: list[clues.Clue] = []

    def finished(self) -> Memory:
        memory = self._memory
        memory.history = memory.history.extended(self._events)
        memory.turns = memory.turns.extended(self._turns)
        return memory

    def see(self, note: notes.Note) -> None:
        memory = self._memory
        match note:
            case clues.Holds():
                if not memory.haze and not self._sees[note.zone]:
                    self._clues.append(note)
            case notes.Motion():
                self._motion(note)
            case notes.Choice():
                self._choice(note)
            case notes.Stop():
                self._stop(note)
            case notes.Told():
                self._shown.append(note)
                self._clear_up(Haze.TOLD)
            case notes.Variables(codes):
                self._codes = codes
            case notes.Cue():
                self._show(note, None)
            case clues.Peeked() if not memory.haze:
                self._clues.append(note)
            case notes.Showing() if showing := self._observer.showing(note):
                cards = tuple(self._rules.program.cards[face] for face in note.cards)
                event = Event("reveal", note.to, cards=cards, source=self._zones[note.zone].address)
                self._show(showing, event, clues.Revealed(note.cards, note.zone))
            case notes.Shuffling(zone):
                event = Event("shuffle", source=self._zones[zone].address)
                self._show(note, event, clues.Shuffled(zone, len(self._shown)))
                memory.arrivals.pop(zone, None)
            case notes.Hiding(cells, is_secret):
                change = memory.secrets.union if is_secret else memory.secrets.difference
                memory.secrets = change(cells)
            case notes.Unclear(until):
                self._clues += [] if memory.haze else [Doubt(Fit.LOOSE)]
                memory.haze = max(memory.haze, Haze[until.upper()])
            case Event(kind="emote"):
                self._events.append(note)
            case Event(kind="gather"):
                self._show(note, note, clues.Gathered(), *[Doubt(Fit.LOOSE)] * bool(memory.haze))
                memory.arrivals, memory.last_gather = {}, len(memory.turns) + len(self._turns)
            case Event():
                self._show(note, note)

    def _show(self, shown: Shown, event: Event | None, *learned: clues.Clue) -> None:
        if not self._moments or self._moments[-1][1] is not self._codes:
            self._moments.append((len(self._shown), self._codes))
        self._shown.append(shown)
        self._events += [event] if event else []
        self._clues += learned

    def _clear_up(self, longest: Haze) -> None:
        if Haze.NOW < self._memory.haze <= longest:
            self._forget_orders()
            self._memory.haze = Haze.NOW

    def _forget_orders(self) -> None:
        reordered = self._rules.survey.reordered
        self._clues += [
            clues.Unordered(zone)
            for zone, entry in enumerate(self._zones if reordered else ())
            if entry.family in reordered and not self._sees[zone]
        ]

    def _choice(self, choice: notes.Choice) -> None:
        ask, memory = self._rules.program.choices[choice.site], self._memory
        self._move = self._observer.move(choice)
        self._events.append(self._move)
        if memory.haze and self._rules.survey.moves_tell_choices_apart and not ask.is_hidden:
            self._clear_up(Haze.MOVE)
        if not memory.haze and choice.seat != memory.seat:
            self._among = choice.among if self._move.verb else -1
            self._clues += [Doubt(Fit.UNEVEN)] * ask.moves_vary

    def _stop(self, stop: notes.Stop) -> None:
        memory, machine = self._memory, stop.machine
        self._clear_up(Haze.CHOICE)
        sight = self._observer.sight(machine)
        if memory.haze:
            self._forget_orders()
        elif sight.legal and self._rules.program.choices[machine.site].leaks:
            self._clues.append(Doubt(Fit.LOOSE))
        memory.can_replay &= not stop.was_edited
        shown, learned = tuple(self._shown), tuple(self._clues)
        changes, restart = self._observer.changes(self._moments), self._restart(machine)
        is_others = memory.seat is not None and sight.to_move not in (OVER, memory.seat)
        stopped = self._observer.stopped(machine) if is_others and not memory.haze else None
        turn = Turn(memory.seat, self._move, shown, changes, sight, learned, restart, stopped)
        self._turns.append(turn)
        self._start_turn()

    def _restart(self, machine: InspectableMachine[Move]) -> Snapshot | None:
        """Only where no earlier card can matter: after a gather, or in a game with none."""
        memory = self._memory
        has_gathered = memory.last_gather == len(memory.turns) + len(self._turns)
        if machine.site == OVER or (self._rules.program.cards and not has_gathered):
            return None
        seen = redacted(memory, machine.snapshot())
        return seen if has_only_cards_hidden(memory, seen) else None

    def _motion(self, motion: notes.Motion) -> None:
        seen = self._observer.motion(motion, self._move)
        if seen is None:
            self._clues += [] if self._memory.haze else [self._clue(motion, None)]
            return
        faces, source, target, _ = seen
        if source != target:
            self._arrive(faces, source, target)
        self._show(seen, self._observer.motion_event(seen), self._clue(motion, seen))

    def _clue(self, motion: notes.Motion, seen: SeenMotion | None) -> clues.Moved:
        source, target, haze = motion.source, motion.target, self._memory.haze
        faces = seen.cards if seen else (None,) * len(motion.cards)
        in_order = len(faces) == 1 or self._observer.sees_order(source, target)
        if faces[0] is None and motion.is_open and not haze:
            faces = tuple(sorted(motion.cards))
        # The order of a seen pile is in plain sight, so no clue need follow it.
        origins, position = motion.origins, motion.position
        if self._sees[source] or (
            haze and self._zones[source].family in self._rules.survey.picked_from
        ):
            origins = None
        if self._sees[target] or (
            haze and self._zones[target].family in self._rules.survey.slipped_into
        ):
            position = None
        chosen = seen.chosen if seen else motion.chosen
        among = self._among if chosen and not haze else -1
        return clues.Moved(faces, source, target, origins, position, in_order, chosen, among)

    def _arrive(self, faces: tuple[int | None, ...], source: int, target: int) -> None:
        arrivals = self._memory.arrivals
        if arrivals.get(source):
            staying = list(arrivals[source])
            for face in faces:
                if entry := next((entry for entry in staying if entry[0] == face), None):
                    staying.remove(entry)
            arrivals[source] = tuple(staying)
        owners = self._zones[source].address.seats
        if self._sees[target] and len(owners) == 1:
            arrivals[target] = arrivals.get(target, ()) + tuple((face, owners[0]) for face in faces)
