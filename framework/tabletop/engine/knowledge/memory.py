"""What one seat remembers. Every note passes through here, and loses what that seat did not see."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tabletop.engine.events import Event
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.deduction import Knowledge
from tabletop.engine.persistent_list import PersistentList
from tabletop.engine.rulebook import Rulebook

# By open zone, each face that came from a player's zone, with that seat, in order of arrival.
Arrivals = dict[int, tuple[tuple[int | None, int], ...]]


class Memory:
    """It never changes, but that its clues are worked into knowledge when first needed."""

    __slots__ = ("_clues", "arrivals", "history", "rules", "seat")

    def __init__(
        self,
        rules: Rulebook,
        seat: int | None,
        history: PersistentList[Event],
        arrivals: Arrivals,
        clues: tuple[Knowledge | None, PersistentList[notes.Clue]],
    ) -> None:
        self.rules = rules
        self.seat = seat
        self.history = history
        self.arrivals = arrivals
        self._clues = clues  # what was known, or None as after a gather, and the clues since

    @classmethod
    def blank(cls, rules: Rulebook, seat: int | None) -> Memory:
        return cls(rules, seat, PersistentList(), {}, (None, PersistentList()))

    def after(self, whole_notes: Iterable[notes.Note]) -> Memory:
        onlooker = _Onlooker(self)
        for note in whole_notes:
            onlooker.see(note)
        known, clues = (None, PersistentList()) if onlooker.saw_gather else self._clues
        history = self.history.extended(onlooker.events)
        pending = known, clues.extended(onlooker.clues)
        return Memory(self.rules, self.seat, history, onlooker.arrivals, pending)

    def knowledge(self) -> Knowledge:
        known, clues = self._clues
        if known is None or clues:
            known = known.copy() if known else Knowledge.gathered(self.rules)
            for clue in clues:
                known.learn(clue)
            self._clues = known, PersistentList()
        return known

    def seated(self, seat: int | None, zones: Sequence[tuple[int, ...]]) -> Memory:
        """A spectator's memory, on taking a seat and looking at what that seat sees."""
        faces, known = self.rules.notation.faces, self.knowledge()
        # Knowledge is incomplete, so a spectator can rule out a deal that a player did not.
        clues: list[notes.Clue] = [] if known.allows(zones) else [notes.Forgotten()]
        for zone, is_seen in enumerate(self.rules.zones.seen_by(seat)):
            if is_seen and zones[zone]:
                clues.append(notes.Revealed(tuple(faces[card] for card in zones[zone]), zone))
        pending = known, PersistentList[notes.Clue]().extended(clues)
        return Memory(self.rules, seat, self.history, self.arrivals, pending)

    def played_by(self, zone: int, faces: Sequence[int | None]) -> tuple[int | None, ...]:
        if not self.arrivals.get(zone):
            return (None,) * len(faces)
        seats: dict[int | None, list[int]] = {}
        for face, seat in self.arrivals[zone]:
            seats.setdefault(face, []).append(seat)
        return tuple([seats[face].pop() if seats.get(face) else None for face in faces[::-1]][::-1])


class _Onlooker:
    def __init__(self, memory: Memory) -> None:
        self.events: list[Event] = []
        self.clues: list[notes.Clue] = []
        self.arrivals = memory.arrivals.copy()
        self.saw_gather = False
        self._rules = memory.rules
        self._seat = memory.seat
        self._sees = memory.rules.zones.seen_by(memory.seat)
        self._zones = memory.rules.zones.entries
        self._cards = memory.rules.program.cards
        self._last_move = Event("move")

    def see(self, note: notes.Note) -> None:
        match note:
            case notes.Motion():
                self._motion(note)
            case notes.Choice():
                self._choice(note)
            case notes.Showing(revealed, to) if to is None or to == self._seat:
                cards = tuple(self._cards[face] for face in revealed.cards)
                source = self._zones[revealed.zone].address
                self.events.append(Event("reveal", cards=cards, source=source))
                self.clues.append(revealed)
            case notes.Shuffling(zone):
                self.events.append(Event("shuffle", source=self._zones[zone].address))
                self.clues.append(notes.Unordered(zone))
                self.arrivals.pop(zone, None)
            case notes.Holds() if not self._sees[note.zone]:
                self.clues.append(note)
            case Event():
                self.events.append(note)
                if note.kind == "gather":
                    self.clues, self.arrivals, self.saw_gather = [], {}, True

    def _choice(self, choice: notes.Choice) -> None:
        ask, move = self._rules.program.choices[choice.site], choice.move
        is_own = choice.seat == self._seat
        if not is_own and ask.secret and len(ask.alternatives) > 1:
            self._last_move = Event("move", choice.seat, _wording=("a secret move",))
            self.clues += map(notes.Unordered, self._rules.secret_choices.reordered[choice.site])
        else:
            is_seen = [
                is_own or (not ask.secret and (zones is None or any(self._sees[z] for z in zones)))
                for zones in choice.seen_with
            ]
            args = tuple(
                arg if seen else None for arg, seen in zip(move.args, is_seen, strict=True)
            )
            words = self._rules.notation.announced(move, is_seen)
            self._last_move = Event(
                "move", choice.seat, move.verb, args, move.kinds, _wording=words
            )
        self.events.append(self._last_move)

    def _motion(self, motion: notes.Motion) -> None:
        faces, source, target, origins, position = motion.moved
        sees_source, sees_target = self._sees[source], self._sees[target]
        (source_zone, leaves), (target_zone, enters) = self._zones[source], self._zones[target]
        if not (sees_source or motion.origins_are_public):
            origins = None
        if not (sees_target or motion.position_is_public):
            position = None

        listed: tuple[int | None, ...]
        if not (sees_source or sees_target):
            faces = listed = (None,) * len(faces)
        elif (sees_source and source_zone.ordered) or (sees_target and target_zone.ordered):
            listed = faces
        else:  # the order in which they came would be that of a hidden pile
            listed = tuple(sorted(faces, key=lambda face: face or 0))
        self.clues.append(
            notes.Moved(faces if origins else listed, source, target, origins, position)
        )

        if source != target:
            self._arrive(faces, source, target)
        elif not sees_source:
            return
        cards = tuple(None if face is None else self._cards[face] for face in listed)
        told = self._last_move
        chosen = motion.chosen and bool(told.verb) and (cards[0] is None or cards[0] in told.args)
        self.events.append(Event("cards", cards=cards, source=leaves, target=enters, chosen=chosen))

    def _arrive(self, faces: tuple[int | None, ...], source: int, target: int) -> None:
        if self.arrivals.get(source):
            staying = list(self.arrivals[source])
            for face in faces:
                if entry := next((entry for entry in staying if entry[0] == face), None):
                    staying.remove(entry)
            self.arrivals[source] = tuple(staying)
        owners = self._zones[source].address.seats
        if self._sees[target] and len(owners) == 1:
            arriving = tuple((face, owners[0]) for face in faces)
            self.arrivals[target] = self.arrivals.get(target, ()) + arriving
