"""Cuts each turn into frames, wherever people would stop to look.

The rules run straight from one choice to the next, so no view holds a full trick or a showdown.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tabletop.engine.events import Event
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.observer import SeenMotion, Shown, Sight, Turn
from tabletop.presentation import results
from tabletop.presentation.areas import areas
from tabletop.presentation.context import Context
from tabletop.presentation.model import Area, Flight, Frame, Line, Pause, Spot, TableCard
from tabletop.presentation.move_words import MoveWords
from tabletop.presentation.narration import Narrator, is_quiet
from tabletop.presentation.readouts import readouts
from tabletop.presentation.text import NO_TEXT, Text, cards_in, text

# How long a frame is shown, in beats.
_UNSEEN, _USUAL, _SENTENCE, _CLEARING, _SHOWING = 0.15, 1.0, 1.0, 2.4, 2.6
_LINES_AT_ONCE = 3


class FrameMaker:
    """It keeps the scene and the log up to date, and makes frames only while `is_drawing`."""

    def __init__(self, cx: Context, words: MoveWords) -> None:
        self._cx, self._scene, self._narrator = cx, cx.scene, Narrator(cx, words)
        self._words = words
        self.is_drawing = False
        self.frames: list[Frame] = []
        self.log: list[Line] = []
        self.totals: list[tuple[int, ...]] = []
        self.last_trick: Area | None = None
        self.prompt = NO_TEXT  # that the rules gave for the choice in hand
        self.moment = 0
        self._sight: Sight | None = None
        self._scores = self._earlier = cx.scene.scores
        self._reasons: list[Line] = []  # what has been said since the last move or pause
        self._has_paused = False  # with nothing said since
        self._ending = Pause(NO_TEXT, ())  # what the end of the game must show too
        self._begin_frame()

    def _begin_frame(self) -> None:
        self._lines: list[Line] = []
        self._flights: list[Flight] = []
        self._beats = 0.0
        self._scene.thrown = set()
        self._must_be_seen = False  # it says something that the next change would make untrue

    def remark(self, line: Line) -> None:
        self._say(line)
        self._last_for(_USUAL)
        self.moment += 1

    def play(self, turn: Turn) -> None:
        scene, sight = self._scene, turn.sight
        if turn.seat != scene.observer.seat:  # as in another seat's view of a sample
            shown = (one for one in turn.shown if isinstance(one, notes.Showing))
            scene.take_seat(turn.seat, ((one.zone, one.cards) for one in shown))
            turn = replace(turn, shown=())
        tidying = _tidying(self._cx, turn.shown)
        story = self._narrator.story(turn, self._sight, tidying)
        earlier = list(scene.values)
        self._last_for(0 if self.is_silent(turn) else _UNSEEN)
        if turn.move and is_quiet(turn, self._sight):
            self.moment += 1
            self.prompt = NO_TEXT
        elif turn.move:
            self._make_move(turn.move, story.move)
        thrown = self._dice_picked(story.whole)
        changes, put_off = dict(turn.changes), list[SeenMotion]()
        for moment, one in enumerate(turn.shown):
            if isinstance(one, notes.Told):
                continue
            is_more = {moment - 1, moment} <= story.turned
            if not is_more and self._starts_frame(one, changes.get(moment), moment in tidying):
                self._cut()
            if moment in changes:
                scene.set_variables(changes[moment])
                scene.thrown |= thrown if moment == min(changes) else set()
                self._note_scores()
            self.moment += not isinstance(one, notes.Cue)
            if isinstance(one, SeenMotion) and moment in tidying:
                put_off.append(one)
                continue
            self._show(one, turn, moment in story.dealt)
            if moment in story.lines:
                # Cards that have been turned up lie beside a result, so it need not name them.
                is_reason = isinstance(one, notes.Showing) and moment not in story.turned
                self._say(story.lines[moment], is_reason)
            if _kind(one) == "hand" and not _is_last_hand(turn, moment):
                self._end_hand()
                for motion in put_off:
                    self._move_cards(motion, None, True)
                put_off = []
        if self._must_be_seen and scene.differs(sight.variables) and sight.to_move >= 0:
            self._cut()
        scene.stop_at(sight)
        scene.thrown |= set() if changes else thrown
        changed = {cell for cell, value in enumerate(earlier) if scene.values[cell] != value}
        for line in self._narrator.throws(turn, changed | thrown):
            self._say(line)
            self._last_for(_USUAL)
        self._note_scores()
        self._sight = sight

    @property
    def picks(self) -> Sequence[Event]:
        """The moves so far of an unfinished selection."""
        return self._narrator.picks

    def is_silent(self, turn: Turn) -> bool:
        """Whether the next turn has nothing in it for people to see."""
        is_blank = all(isinstance(one, notes.Told | notes.Cue) for one in turn.shown)
        if not (is_blank and is_quiet(turn, self._sight)):
            return False
        has_cue = any(isinstance(one, notes.Cue) and one.word != "prompt" for one in turn.shown)
        return not (has_cue or self._scene.differs(turn.sight.variables))

    def _dice_picked(self, whole: Event | None) -> set[int]:
        """The cells of the mover's dice that count as thrown, even if they come up the same."""
        cx, row = self._cx, whole and self._words.dice_of(whole)
        if not (whole and row):
            return set()
        left, found = list(whole.args[-1]), set()
        for cell in range(row.base, row.base + row.size):
            owners = cx.owners(row.per, (cell - row.base) // row.width)
            if (not owners or whole.seat in owners) and cx.scene.code(cell) in left:
                left.remove(cx.scene.code(cell))
                found.add(cell)
        return found

    def _make_move(self, move: Event, line: Line | None) -> None:
        self.moment += 1
        self._scene.revealed = {}
        self._reasons, self._has_paused = [], False
        if move.seat == self._cx.seat:
            self._scene.received = []
        if self._sight and self._sight.remaining <= 1:
            self.prompt = NO_TEXT
        if line:
            self._say(line)
            self._last_for(_UNSEEN if None in move.args else _USUAL)

    def _starts_frame(self, one: Shown, variables: Sequence[object] | None, is_late: bool) -> bool:
        scene = self._scene
        if self._must_be_seen and variables is not None and scene.differs(variables):
            return True
        if _kind(one) == "announce":
            return len(self._lines) >= _LINES_AT_ONCE
        if _kind(one) == "gather":
            return bool(self._lines or self._flights)
        if not isinstance(one, SeenMotion) or one.chosen or is_late:
            return False
        key = self._cx.zone_key(one.source)
        has_just_come = any(flight.target == key for flight in self._flights)
        if has_just_come and self._clears_play(one):
            self._last_for(_CLEARING)
        return has_just_come or self._must_be_seen

    def _show(self, one: Shown, turn: Turn, is_dealt: bool) -> None:
        cx, scene = self._cx, self._scene
        match one:
            case SeenMotion():
                self._move_cards(one, turn.move, is_dealt)
            case notes.Showing(cards, zone):
                scene.reveal(zone, cards)
                self._must_be_seen = True
                self._last_for(_USUAL if zone in dict(turn.sight.face_up) else _SHOWING)
            case notes.Shuffling(zone):
                scene.revealed.pop(zone, None)
            case notes.Cue("prompt", wording):
                self.prompt = cx.text(wording)
            case notes.Cue("pause", wording):
                self._cut(Pause(NO_TEXT, (), tuple(cards_in(cx.text(wording)))))
            case notes.Cue(_, (name, *_), types, arguments):
                codes = list(map(scene.coded, arguments, types))
                for wording in cx.declared.explanation(str(name), types, codes):
                    if len(self._lines) >= _LINES_AT_ONCE:
                        self._cut()
                    self._announce(cx.text(wording))
            case Event(kind="announce"):
                self._announce(cx.text(one._wording))
            case Event(kind="gather"):
                scene.gather()
                self.last_trick = None
            case Event(kind="hand"):
                self.totals.append(one.scores)
                self._say(results.hand_line(cx, self.totals))
                gains = (new - old for old, new in zip(*self.totals[-2:], strict=True))
                self._ending = Pause(results.hand_title(cx, self.totals), (), (), tuple(gains))
                self.last_trick = None if turn.sight.to_move >= 0 else self.last_trick

    def _end_hand(self) -> None:
        ending, self._ending = self._ending, Pause(NO_TEXT, ())
        self._last_for(_SHOWING)
        self._cut(None if self._has_paused else ending)
        self._scene.revealed = {}

    def _announce(self, words: Text) -> None:
        self._say(Line("announce", words), is_reason=True)
        self._must_be_seen, self._has_paused = True, False
        self._last_for(0.6 + _SENTENCE * sum(line.kind == "announce" for line in self._lines))

    def _say(self, line: Line, is_reason: bool = False) -> None:
        self.log.append(line)
        self._lines.append(line)
        self._reasons += [line] * is_reason

    def _move_cards(self, motion: SeenMotion, move: Event | None, is_dealt: bool) -> None:
        cx, scene, zones = self._cx, self._scene, self._cx.rules.zones.entries
        givers, takers = (zones[cell].address.seats for cell in (motion.source, motion.target))
        is_clearing = self._clears_play(motion)
        if is_clearing or (motion.source == 0 and not takers):
            self._reasons = []  # they spoke of the play, and not of its result
        if is_clearing and cx.roles.holds_tricks(zones[motion.source].family):
            cards = (TableCard(cx.card(f), None, seat) for f, seat in scene.zones[motion.source])
            spot = Spot("last", NO_TEXT, len(motion.cards), tuple(cards), is_ordered=True)
            name = zones[motion.source].family.name
            self.last_trick = Area(name, text("Last trick"), "trick", takers, (spot,))
        if cx.seat in takers and cx.seat not in givers and not is_dealt:
            scene.received += [face for face in motion.cards if face is not None]
        scene.move(motion, move.seat if move and motion.chosen else None)
        is_picked = move and move.kinds == ("place",) and not self._flights
        place = move.args[0] if move and is_picked and motion.source != motion.target else None
        ends = cx.zone_key(motion.source), cx.zone_key(cx.roles.nearest_drawn(motion.target))
        self._flights.append(Flight(*ends, tuple(map(cx.card, motion.cards)), place))
        if not motion.chosen or motion.cards[0] is not None:
            self._last_for(_USUAL)

    def _clears_play(self, motion: SeenMotion) -> bool:
        """Whether it clears the middle of cards that the players have put there in turn."""
        lying, roles = self._scene.zones[motion.source], self._cx.roles
        zone = self._cx.rules.zones.entries[motion.source].family
        is_spread = zone.ordered and not (zone.per or roles.is_heap(motion.source))
        if not (is_spread or roles.holds_tricks(zone)):
            return False
        return len(motion.cards) == len(lying) and all(seat is not None for _, seat in lying)

    def _last_for(self, beats: float) -> None:
        self._beats = max(self._beats, beats)

    def _note_scores(self) -> None:
        scores = self._scene.scores
        if not self.totals:
            self.totals.append(scores)
            self._scores = self._earlier = scores
        trios = zip(scores, self._scores, self._earlier, strict=True)
        self._earlier = tuple(old if new != old else older for new, old, older in trios)
        self._scores = scores

    def _cut(self, pause: Pause | None = None) -> None:
        if pause:
            pause = replace(pause, lines=tuple(self._reasons))
            self._reasons, self._has_paused = [], True
        if self.is_drawing:
            self.frames.append(self._frame(pause, None))
        self._begin_frame()

    def stop(self, winners: Sequence[int], numbered: int | None, is_new: bool) -> Frame:
        """The frame where the last turn stopped. One that is not new adds only remarks."""
        assert self._sight
        is_over, pause = self._sight.to_move < 0, None
        if is_over:
            title = results.outcome(self._cx, winners)
            pause = replace(self._ending, title=title, lines=tuple(self._reasons))
            if is_new:
                self._say(Line("end", title))
        frame = self._frame(pause, numbered)
        self._begin_frame()
        to_move = None if is_over else self._sight.to_move
        return replace(frame, to_move=to_move, is_over=is_over, winners=tuple(winners))

    def pass_stop(self) -> None:
        """Ends a turn that is not the latest."""
        if self._lines or self._flights:
            self._cut()

    def _frame(self, pause: Pause | None, numbered: int | None) -> Frame:
        # To mark the cards of every line of a result would be to mark them all.
        lines = [
            line for line in (pause.lines if pause else self._lines) if line.kind == "announce"
        ]
        last = next((cards for line in reversed(lines) if (cards := cards_in(line.text))), [])
        drawn = areas(self._cx, {*(pause.cards if pause and pause.cards else last)}, numbered)
        return Frame(
            moment=self.moment,
            areas=drawn,
            readouts=readouts(self._cx),
            scores=self._scores,
            earlier_scores=self._earlier,
            lines=tuple(self._lines),
            flights=tuple(self._flights),
            beats=self._beats,
            pause=pause,
        )


def _kind(shown: Shown) -> str:
    return shown.kind if isinstance(shown, Event) else ""


def _is_only_said(shown: Shown) -> bool:
    return isinstance(shown, notes.Told) or _kind(shown) == "announce"


def _is_last_hand(turn: Turn, moment: int) -> bool:
    """Then its result and the game's are shown together."""
    return turn.sight.to_move < 0 and all(map(_is_only_said, turn.shown[moment + 1 :]))


def _tidying(cx: Context, shown: Sequence[Shown]) -> set[int]:
    """The motions that only put cards away as a hand ends. They wait until it has been scored."""
    found, is_ending = set(), False
    for moment, one in reversed(list(enumerate(shown))):
        if _kind(one) == "hand":
            is_ending = True
        elif is_ending and isinstance(one, SeenMotion) and not one.chosen:
            is_ending = (
                cx.roles.is_heap(one.target) and not cx.rules.zones.entries[one.target].family.per
            )
            found |= {moment} if is_ending else set()
        elif not _is_only_said(one):
            is_ending = False
    return found
