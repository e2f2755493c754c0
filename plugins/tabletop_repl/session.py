"""The people at one keyboard: whose cards are on show, and the moves that they type."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import tabletop
from tabletop import Card
from tabletop.presentation import Selection, Text
from tabletop_repl import choices, spans
from tabletop_repl.moment import Moment
from tabletop_repl.spans import ACCENT, REFUSAL, Block, Spans, styled, unstyled
from tabletop_repl.style import Style
from tabletop_repl.typed_moves import Selected, meaning_of
from tabletop_repl.viewpoint import Viewpoint

PACES = {"slow": 1.2, "normal": 0.6, "fast": 0.2}
SLOWEST = 10


@dataclass(frozen=True)
class Reply:
    kind: Literal["note", "page", "refusal", "question", "moved", "undone", "table", "quit"]
    lines: Sequence[Spans] = ()


class Session:
    """With `confirms`, a move that has a question is asked about first."""

    def __init__(self, table: tabletop.Table, encoding: str | None, confirms: bool = True) -> None:
        self.table = table
        self.people = [n for n, seat in enumerate(table.seats) if seat.is_human]
        # Where the keyboard is shared, nobody's cards show until they have taken it.
        self.viewer = self.people[0] if len(self.people) == 1 else None
        self._viewpoints: dict[int | None, Viewpoint] = {}
        names = [seat.name for seat in table.seats]
        printed = table.game.deck.printed if table.game.deck else ()
        self.style = Style(self.viewpoint.presenter, names, encoding, printed)
        pace = seconds_of(os.environ.get("TABLETOP_PACE", ""))
        self.pace = PACES["normal"] if pace is None else pace
        self._confirms = confirms
        self._answers: dict[str, Callable[[], Reply]] = {}  # to the question just asked

    @property
    def bot_to_move(self) -> bool:
        return not self.table.is_over and self.table.to_move not in self.people

    @property
    def must_hand_over(self) -> bool:
        return self.table.to_move in self.people and self.table.to_move != self.viewer

    @property
    def is_shared(self) -> bool:
        return len(self.people) > 1

    @property
    def is_asking(self) -> bool:
        return bool(self._answers)

    @property
    def viewpoint(self) -> Viewpoint:
        return self.viewpoint_of(self.viewer)

    def viewpoint_of(self, seat: int | None) -> Viewpoint:
        if seat not in self._viewpoints:
            self._viewpoints[seat] = Viewpoint(self.table, seat)
        return self._viewpoints[seat]

    def hand_to(self, seat: int | None) -> None:
        self.viewer = seat
        self.viewpoint.advance()

    def advance(self) -> list[Moment]:
        """What has happened since. Everyone looks at a result, so from there on no hand shows."""
        moments = self.viewpoint.advance()
        if not self.is_shared or self.viewer is None:
            return moments
        public = self.viewpoint_of(None).advance()
        if (start := _first_pause(public)) == len(public):
            return moments
        self.viewer = None
        return moments[: _first_pause(moments)] + public[start:]

    def notices(self) -> Block:
        return [styled(notice, REFUSAL) for notice in self.table.take_notices()]

    def worded(self, refusal: tabletop.IllegalMove) -> str:
        return refusal.describe(self.style.names, lambda card: unstyled(self.style.card(card)))

    def settle_question(self, line: str) -> Reply | None:
        """Any line that is not an answer drops the question, and is then a line like any other."""
        answers, self._answers = self._answers, {}
        if line.lower() in answers:
            return answers[line.lower()]()
        return note("No move is made.") if answers and line.lower() in ("", "n", "no") else None

    def move(self, line: str) -> Reply:
        """Raises `IllegalMove`."""
        viewpoint = self.viewpoint
        choice = viewpoint.presenter.frame.choice
        if self.viewer is None or choice is None:
            return refusal("It is not your turn.")
        meant = meaning_of(line, viewpoint.view, viewpoint.presenter, self.style)
        if isinstance(meant, Selected):
            return self._choose_among(meant)
        play = partial(self.table.play, self.viewer, meant)
        return self._confirmed(choices.question_of(choice, meant[0]), play)

    def _choose_among(self, selected: Selected) -> Reply:
        if len(selected.selections) == 1:
            return self._select(selected.selections[0], selected.cards)
        numbered = {str(n): one for n, one in enumerate(selected.selections, 1)}
        self._answers = {
            n: partial(self._select, one, selected.cards) for n, one in numbered.items()
        }
        options = (
            styled(f"{n}: ", ACCENT) + self.style.words(s.label) for n, s in numbered.items()
        )
        ask = styled("Which move is it? Type its number, or n for none.", REFUSAL)
        return Reply("question", [ask, spans.joined(options, "; ")])

    def _select(self, selection: Selection, cards: Sequence[Card | int]) -> Reply:
        play = partial(self.viewpoint.presenter.play_selection, self.table, selection, cards)
        return self._confirmed(selection.question, play)

    def _confirmed(self, question: Text, play: Callable[[], None]) -> Reply:
        def make() -> Reply:
            play()
            self.viewpoint.note_move()
            return Reply("moved")

        if not (question and self._confirms):
            return make()
        self._answers = {"y": make, "yes": make}
        return Reply("question", [self.style.words(question, REFUSAL) + styled(" (y/n)", REFUSAL)])


def _first_pause(moments: Sequence[Moment]) -> int:
    return next((n for n, moment in enumerate(moments) if moment.frame.pause), len(moments))


def note(sentence: str) -> Reply:
    return Reply("note", [styled(sentence)])


def refusal(sentence: str) -> Reply:
    return Reply("refusal", [styled(sentence, REFUSAL)])


def seconds_of(pace: str) -> float | None:
    try:
        seconds = PACES[pace] if pace in PACES else float(pace)
    except ValueError:
        return None
    return seconds if 0 <= seconds <= SLOWEST else None
