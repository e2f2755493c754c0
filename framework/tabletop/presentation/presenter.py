"""Turns one seat's views into frames."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tabletop.cards import Card
from tabletop.diagnostics import IllegalMove, printable
from tabletop.engine.events import Event
from tabletop.engine.knowledge.notes import Cue
from tabletop.engine.view import View
from tabletop.pictures import Picture
from tabletop.presentation import selections
from tabletop.presentation.choices import choice_of, rest_of_selection
from tabletop.presentation.context import Context
from tabletop.presentation.copies import stuck_copies, with_stuck
from tabletop.presentation.frames import FrameMaker
from tabletop.presentation.hints import hints_of
from tabletop.presentation.model import (
    Area,
    Face,
    Frame,
    Hint,
    Line,
    Pick,
    Section,
    Selection,
    SuitFace,
)
from tabletop.presentation.move_words import MoveWords
from tabletop.presentation.picks import Picks
from tabletop.presentation.refusals import refusal_of, refusal_of_picks
from tabletop.presentation.rules_page import sections
from tabletop.presentation.text import Text, text
from tabletop.table.table import Table

EMOTES = {
    "worried": "looks worried.",
    "squeal": "squeals with delight!",
    "smile": "smiles.",
    "shrug": "shrugs.",
    "sigh": "sighs.",
    "laugh": "laughs.",
}


class Presenter:
    """For one seat or a spectator, and one thread at a time. It knows only what the views hold."""

    frame: Frame
    _view: View

    def __init__(self, view: View, names: Sequence[str]) -> None:
        if isinstance(names, str) or len(names) != view.players:
            raise ValueError(f"give a list of {view.players} names, one for each seat")
        self._names = [printable(name) for name in names]
        self._start(view)

    def _start(self, view: View) -> None:
        self._cx = cx = Context(view._rules, view.seat, self._names)
        cx.scene.take_seat(view._memory.turns[0].seat, ())
        self._words = MoveWords(cx)
        self._maker = FrameMaker(cx, self._words)
        self._turns = self._events = 0
        self._catch_up(view)
        self._maker.is_drawing = True

    def advance(self, view: View) -> list[Frame]:
        """The frames since the last view. If this one does not follow from it, starts again."""
        if not self._leads_to(view):
            self._start(view)
            return [self.frame]
        counts = len(view._memory.turns), len(view.history)
        if counts == (self._turns, self._events) and view.held == self._view.held:
            return []
        self._catch_up(view)
        frames, self._maker.frames = self._maker.frames, []
        return [*frames, self.frame]

    def _leads_to(self, view: View) -> bool:
        earlier = self._view
        return (
            (view._rules, view.seat) == (earlier._rules, earlier.seat)
            and len(view._memory.turns) >= self._turns
            and view._memory.turns[self._turns - 1] == earlier._memory.turns[-1]
            and view._memory.history.starts_with(earlier._memory.history)
        )

    def _catch_up(self, view: View) -> None:
        maker, turns = self._maker, view._memory.turns[self._turns :]
        for number, turn in enumerate(turns):
            if number and not (maker.is_drawing and maker.is_silent(turn)):
                maker.pass_stop()
            if turn.move:
                self._hear_remarks(view)
            maker.play(turn)
        self._hear_remarks(view)
        is_asked_afresh = bool(turns) or view.held != self._view.held
        self._view, self._turns, self._events = view, len(view._memory.turns), len(view.history)
        frame = maker.stop(view.winners, view._asked._sight.places, is_new=bool(turns))
        if is_asked_afresh:
            self._offer(view, frame.areas)
        self.frame = replace(frame, areas=with_stuck(frame.areas, self._stuck), choice=self._choice)

    def _offer(self, view: View, areas: Sequence[Area]) -> None:
        asked, made, prompt = view._asked, self._maker.picks, self._maker.prompt
        if asked is not view and asked.legal_moves():  # The frames have yet to come to it.
            moves = [event for event in asked.history[self._events :] if event.kind == "move"]
            made, prompt = moves[len(moves) - len(asked.selected) :], self._prompt_in(asked)
        self._picks = Picks(self._words, asked)
        self._stuck = stuck_copies(self._cx, asked, areas, self._picks.verbs)
        if made:
            self._choice = rest_of_selection(self._words, asked, made, areas)
        else:
            self._choice = choice_of(self._words, self._picks, asked, areas, prompt)

    def _prompt_in(self, view: View) -> Text:
        cues = [one for one in view._memory.turns[-1].shown if isinstance(one, Cue)]
        return self._cx.text(cues[-1].wording if cues else None)

    def _hear_remarks(self, view: View) -> None:
        history, maker = view.history, self._maker
        while maker.moment < len(history) and history[maker.moment].kind == "emote":
            maker.remark(self._remark(history[maker.moment]))

    def _remark(self, event: Event) -> Line:
        assert event.seat is not None and event.text is not None
        said = f" {EMOTES[event.text]}" if event.text in EMOTES else f': "{event.text}"'
        return Line("emote", text(self._cx.players[event.seat], said), event.seat, event.text)

    @property
    def log(self) -> Sequence[Line]:
        return self._maker.log

    @property
    def totals(self) -> Sequence[tuple[int, ...]]:
        return self._maker.totals

    @property
    def last_trick(self) -> Area | None:
        return self._maker.last_trick

    @property
    def score_name(self) -> str:
        cx = self._cx
        name = cx.first_text(cx.said_of(cx.program.score, "title", 0))
        style = cx.styles.get(cx.program.score.name)
        if style and style.role == "nothing":
            return ""
        return str(name or ("Chips" if style and style.role == "chips" else "Points"))

    @property
    def track(self) -> int | None:
        style = self._cx.styles.get(self._cx.program.score.name)
        return style.size if style and style.role == "track" else None

    @property
    def rules(self) -> tuple[Section, ...]:
        return sections(self._view.game)

    @property
    def suits(self) -> tuple[SuitFace, ...]:
        return tuple(self._cx.faces.suits.values())

    def face(self, card: Card) -> Face:
        return self._cx.faces.of(card)

    def picture(self, card: Card) -> Picture | None:
        """The file that its face's `image` names."""
        return self._cx.faces.pictures.of(card)

    def hints(self, advice: Sequence[tuple[str, float]]) -> list[Hint]:
        unit = self.score_name.lower() or "points"
        return hints_of(self._words, self._picks, self._view._asked, advice, unit)

    def refusal(self, what: Card | str, picks: Sequence[Pick] = ()) -> Text:
        """Why a card or a verb is not legal now, or a verb with these picks. Empty if it is."""
        if picks and isinstance(what, str) and what in self._picks.verbs:
            return refusal_of_picks(self._cx, self._view._asked, self._picks, what, picks)
        return refusal_of(self._cx, self._view._asked, what)

    def selections_of(self, cards: Sequence[Pick]) -> list[Selection]:
        """Those that these cards or dice complete. One with a `prefix` is worded for them."""
        offered = self._choice.selections if self._choice else ()
        fixed = selections.completed(offered, _cards(cards)) if _cards(cards) == [*cards] else []
        return [*fixed, *self._picks.completed(cards)]

    def additions(self, selection: Selection, picks: Sequence[Pick]) -> list[Pick]:
        """The cards or dice that may be added to these, in one of the choice's selections."""
        if selection.prefix:
            return self._picks.additions(selection.prefix, picks)
        cards = _cards(picks)
        others = dict.fromkeys(selection.cards if cards == [*picks] else ())
        return [card for card in others if selection.admits([*cards, card])]

    def play_selection(self, table: Table, selection: Selection, cards: Sequence[Pick]) -> None:
        seat, prefix = self._view.seat, selection.prefix
        offered = self._choice.selections if self._choice else ()
        is_offered = selection in offered or (prefix and prefix in (one.prefix for one in offered))
        if seat is None or not is_offered:
            raise IllegalMove("That move is not on offer now.")
        if not prefix:
            selections.play(table, seat, selection, _cards(cards))
        elif steps := self._picks.steps(prefix, cards):
            table.play(seat, steps)
        else:
            verb = prefix.partition(" ")[0]
            why = refusal_of_picks(self._cx, self._view._asked, self._picks, verb, cards, prefix)
            raise IllegalMove(str(why))


def _cards(picks: Sequence[Pick]) -> list[Card]:
    return [pick for pick in picks if isinstance(pick, Card)]
