"""The whole table, fitted to a screen."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop_repl import text
from tabletop_repl.frame import Frame
from tabletop_repl.move_summary import offers
from tabletop_repl.seats import Seats, is_blank
from tabletop_repl.style import Style, heading
from tabletop_repl.text import DIM, STRONG, Line, styled
from tabletop_repl.zones import Zones

_LEAST_LOG = 3
_MOST_OFFER_LINES = 3


def draw(
    frame: Frame, style: Style, cells: int, rows: int, message: Sequence[Line] = ()
) -> list[Line]:
    """Exactly `rows` lines. Cards are drawn smaller before anything is left out."""
    board = Board(frame, style, cells)
    top, asked = board.title(), board.question()
    several = frame.view.players > 1
    seat_rows = rows // 2
    # Cards give way so that every player is listed, unless there are too many for that anyway.
    fewest = seat_rows if frame.view.players < 2 * seat_rows else seat_rows // 2
    wanted = len(board.seats.lines(max(fewest, 3))) + _LEAST_LOG + 1 if several else 1
    for size in (3, 2, 1, 0):
        cards = board.zones.middle(tall=size > 2, upright=size > 1) + board.zones.own(tall=size > 0)
        room = rows - len(top) - len(cards) - len(asked)
        if room >= wanted:
            break
    if several:
        top += board.seats.lines(max(min(room - _LEAST_LOG - 1, seat_rows), 3))
    said = [part for line in message for part in text.wrapped(line, cells)]
    bottom = cards + asked + said
    room = rows - len(top) - len(bottom)
    ruled = room > 1
    room -= ruled
    log, is_all_news = board.log(room - (room > _LEAST_LOG + 1))
    if ruled:
        rule = "" if is_all_news else "── type last to see what came before "
        top.append(styled(style.drawn(rule.ljust(cells, "─")[:cells]), DIM))
    lines = top + log + [[] for _ in range(room - len(log))] + bottom
    if len(lines) > rows:
        warning = styled("There is more than fits here: type table to see it all.", DIM)
        lines = [warning, *lines[len(lines) - rows + 1 :]]
    return [text.clipped(line, cells) for line in lines[:rows]]


class Board:
    def __init__(self, frame: Frame, style: Style, cells: int) -> None:
        self._frame, self._view, self._style, self._cells = frame, frame.view, style, cells
        self.seats = Seats(frame, style, cells)
        self.zones = Zones(frame, style, cells, self.seats.zones_shown)

    def whole(self) -> list[Line]:
        cards = self.zones.middle(tall=False, upright=False) + self.zones.own(tall=False)
        return [*self.title(), *self.seats.lines(), [], *cards]

    def title(self) -> list[Line]:
        view = self._view
        parts = [styled(view.game.title, STRONG)]
        if "hands" in view.game.options:
            parts.append(styled("Hand ", DIM) + styled(str(max(self._frame.hand, 1))))
        if view.players == 1:
            parts.append(styled("Score ", DIM) + styled(str(self._frame.scores[0])))
        for value in view.values:
            ours = not value.seats or view.players == 1
            if ours and not is_blank(value.value) and value.name != "hand_number":
                shown = self._style.value(value.kind, value.value, view.teams)
                name = heading(value.name)
                parts.append(
                    styled(name) if value.value is True else styled(f"{name} ", DIM) + shown
                )
        return text.flowed(parts, self._cells, "   ")

    def log(self, rows: int) -> tuple[list[Line], bool]:
        """The latest sentences, and whether they reach back to the viewer's last move."""
        paragraphs: list[list[Line]] = []
        previous, first_fresh = "", 0
        for n, sentence in enumerate(self._frame.log):
            # Bare moves run on in one paragraph, until something comes of them.
            new_turn = sentence.kind in ("move", "turn") and previous != "move"
            if not paragraphs or new_turn or previous == "hand":
                paragraphs.append([])
            if n <= self._frame.fresh:
                first_fresh = len(paragraphs) - 1
            is_old = n < self._frame.fresh
            paragraphs[-1].append(text.restyled(sentence.line, DIM) if is_old else sentence.line)
            previous = previous if sentence.kind == "emote" else sentence.kind
        lines: list[Line] = []
        while paragraphs and len(lines) < rows:
            lines[:0] = text.flowed(paragraphs.pop(), self._cells)
        whole_from = len(paragraphs) + (len(lines) > rows)
        return lines[-rows:] if rows > 0 else [], whole_from <= first_fresh

    def question(self) -> list[Line]:
        view, style = self._view, self._style
        if self._frame.paused or view.to_move is None:
            return [[]]
        if not view.legal_moves():
            return [styled(f"Waiting for {style.names[view.to_move]}...", DIM)]
        lead = f"Choose {view.remaining}:" if view.remaining > 1 else "Your move:"
        first, *others = offers(view, style)
        parts = [styled(f"{lead} ", STRONG) + first, *others]
        lines = text.flowed(parts, self._cells, style.drawn("  ·  "), len(lead) + 1)
        if len(lines) > _MOST_OFFER_LINES:
            lines[_MOST_OFFER_LINES - 1 :] = [styled("and more: type moves to see them all", DIM)]
        return lines
