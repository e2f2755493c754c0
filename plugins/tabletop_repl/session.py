"""The people at one keyboard: what each has been told, and the answer to each line they type."""

from __future__ import annotations

import difflib
import os
from collections.abc import Sequence
from dataclasses import dataclass

import tabletop
from tabletop_repl import pages
from tabletop_repl.move_summary import offers, shown
from tabletop_repl.story import Story
from tabletop_repl.style import Style
from tabletop_repl.text import REFUSAL, Line, clean, styled, unstyled
from tabletop_repl.typed_moves import moves_in
from tabletop_repl.wording import EMOTES

PACES = {"slow": 1.2, "normal": 0.6, "fast": 0.2}
_SLOWEST = 10
_ALIASES = {"?": "help", "exit": "quit", "scores": "score", "emote": "say"}


@dataclass(frozen=True)
class Reply:
    """`kind` is `note`, `page`, `refusal`, `moved`, `undone`, `table` or `quit`."""

    kind: str
    lines: Sequence[Line] = ()


class Session:
    def __init__(self, table: tabletop.Table, encoding: str | None) -> None:
        self.table = table
        self.style = Style(table.game, [seat.name for seat in table.seats], encoding)
        self.people = [n for n, seat in enumerate(table.seats) if seat.is_human]
        # Where the keyboard is shared, nobody's cards show until they have taken it.
        self.viewer = self.people[0] if len(self.people) == 1 else None
        pace = _seconds(os.environ.get("TABLETOP_PACE", ""))
        self.pace = PACES["normal"] if pace is None else pace
        self._sort_chosen = False
        self._stories: dict[int | None, Story] = {}

    @property
    def bot_to_move(self) -> bool:
        return not self.table.is_over and self.table.to_move not in self.people

    @property
    def must_hand_over(self) -> bool:
        return self.table.to_move in self.people and self.table.to_move != self.viewer

    def view(self) -> tabletop.View:
        view = self.table.view(self.viewer)
        # A game whose moves name ranks is easier to play with like ranks together.
        if not self._sort_chosen and any("rank" in move.kinds for move in view.legal_moves()):
            self.style.by_rank = True
        return view

    def story(self, view: tabletop.View) -> Story:
        if view.seat not in self._stories:
            self._stories[view.seat] = Story(self.style)
        self._stories[view.seat].catch_up(view)
        return self._stories[view.seat]

    def notices(self) -> list[Line]:
        return [styled(notice, REFUSAL) for notice in self.table.take_notices()]

    def is_command(self, line: str, view: tabletop.View) -> bool:
        """A legal move wins over a command of the same name, unless a slash comes first."""
        word = "".join(line.lower().split()[:1])
        if word.startswith("/"):
            return True
        if word not in (*pages.COMMANDS, *EMOTES, *_ALIASES):
            return False
        moves = view.legal_moves()
        return not any(word == move.verb.lower() or (word,) == tuple(move.args) for move in moves)

    def answer(self, line: str, cells: int | None = None) -> Reply:
        line, view = clean(line).strip(), self.view()
        try:
            if not self.is_command(line, view):
                return self._move(line, view)
            word, _, rest = line.removeprefix("/").partition(" ")
            return self._command(
                _ALIASES.get(word.lower(), word.lower()), rest.strip(), view, cells
            )
        except tabletop.IllegalMove as refusal:
            return _refusal(self._worded(refusal))

    def _worded(self, refusal: tabletop.IllegalMove) -> str:
        return refusal.describe(self.style.names, lambda card: unstyled(self.style.card(card)))

    def _move(self, line: str, view: tabletop.View) -> Reply:
        if self.viewer is None or not view.legal_moves():
            return _refusal("It is not your turn.")
        try:
            moves = moves_in(line, view, self.style)
        except tabletop.IllegalMove as refusal:
            near = difflib.get_close_matches(line.lower(), [*pages.COMMANDS, *EMOTES], 1, 0.74)
            return _refusal(self._worded(refusal) + (f" Did you mean {near[0]}?" if near else ""))
        self.table.play(self.viewer, moves)
        return Reply("moved")

    def _command(self, word: str, rest: str, view: tabletop.View, cells: int | None) -> Reply:
        match word:
            case "help":
                return Reply("page", pages.help_page())
            case "rules":
                return Reply("page", pages.rules_page(view.game))
            case "score":
                return Reply("page", pages.score_sheet(view, self.story(view), cells))
            case "last":
                return Reply("page", pages.last_page(self.story(view)))
            case "moves":
                return Reply("page", offers(view, self.style) or [styled("It is not your turn.")])
            case "table" | "quit":
                return Reply(word)
            case "hint":
                return self._hint(view)
            case "undo":
                return self._undo()
            case "sort":
                self._sort_chosen = True
                self.style.by_rank = rest == "rank" if rest else not self.style.by_rank
                return _note(f"Cards are sorted by {'rank' if self.style.by_rank else 'suit'}.")
            case "pace":
                return self._set_pace(rest)
            case "say":
                return self._emote(rest)
        if word in EMOTES:
            return self._emote(word)
        return _refusal(f"There is no command called {word}. Type help to see them.")

    def _hint(self, view: tabletop.View) -> Reply:
        if self.viewer is None or not view.legal_moves():
            return _refusal("Hints are for your own turn.")
        advice = [
            (shown(move, self.style), result) for move, result in self.table.hint(self.viewer)
        ]
        return Reply("note", pages.hint_lines(advice))

    def _undo(self) -> Reply:
        if len(self.people) != 1:
            return _refusal("A move can be taken back only when one person plays against bots.")
        if not self.table.can_undo:
            return _refusal("You have no move to take back.")
        self.table.undo()
        self._stories.clear()
        return Reply("undone", [styled("Your last move is taken back.")])

    def _set_pace(self, wanted: str) -> Reply:
        seconds = _seconds(wanted)
        if seconds is None:
            return _refusal(f"The pace is slow, normal, fast, or from 0 to {_SLOWEST} seconds.")
        self.pace = seconds
        return _note(f"A bot's move is shown for {seconds:g} seconds.")

    def _emote(self, words: str) -> Reply:
        if self.viewer is None:
            return _refusal("Only the players may talk at the table.")
        if not words:
            return _refusal(f"Say what? Try say good luck, or one of: {', '.join(EMOTES)}.")
        try:
            self.table.emote(self.viewer, words)
        except tabletop.TabletopError as refusal:
            return _refusal(str(refusal))
        return Reply("note")


def _note(sentence: str) -> Reply:
    return Reply("note", [styled(sentence)])


def _refusal(sentence: str) -> Reply:
    return Reply("refusal", [styled(sentence, REFUSAL)])


def _seconds(pace: str) -> float | None:
    try:
        seconds = PACES[pace] if pace in PACES else float(pace)
    except ValueError:
        return None
    return seconds if 0 <= seconds <= _SLOWEST else None
