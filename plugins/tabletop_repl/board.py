"""The whole table, fitted to a screen."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from tabletop.presentation import Area
from tabletop_repl import blocks, spans, talk
from tabletop_repl.areas import Areas
from tabletop_repl.moment import Moment
from tabletop_repl.peg_board import peg_board
from tabletop_repl.seats import Seats
from tabletop_repl.spans import DIM, STRONG, Block, Spans, styled
from tabletop_repl.spots import is_face_down
from tabletop_repl.style import Style

MORE = "There is more than fits here: type table to see it all."
_FEWEST_SEAT_ROWS = 4
_ROWS_FOR_THE_REST = 10
_MOST_OWN_LINES = 5
_AIRY_LOG = 5
_HEAPS = ("stack", "row", "fan")
_GAP = "    "


class _Size(NamedTuple):
    """Whose cards are boxes, and how many rows the words get."""

    others: bool
    middle: bool
    own: bool
    is_upright: bool
    has_pegs: bool
    log_rows: int
    offer_rows: int


_SIZES = (
    _Size(True, True, True, True, True, 4, 8),
    _Size(False, True, True, True, True, 2, 4),
    _Size(False, False, True, True, True, 2, 4),
    _Size(False, False, False, True, True, 1, 4),
    _Size(False, False, True, False, True, 2, 4),
    _Size(False, False, False, False, True, 1, 3),
    _Size(False, False, False, False, False, 1, 2),
)


class Board:
    def __init__(self, moment: Moment, style: Style, cells: int) -> None:
        self._moment, self._style, self._cells = moment, style, cells
        self._areas = Areas(moment, style, cells)
        self._seats = Seats(moment, style, self._areas.spots, cells) if moment.players > 1 else None
        self._seat_lines = cache(lambda most: self._seats.lines(most) if self._seats else [])
        self._drawn = cache(lambda n, *size: self._areas.draw(moment.frame.areas[n], *size))

    def whole(self) -> Block:
        """With nothing left out, however long it is."""
        size = _SIZES[3]
        return [*self._top(size, None), [], *self._middle(size), *self._own(size)]

    def result_page(self, rows: int) -> Block:
        """A result that would crowd out the table, to be read a screen at a time. Else nothing."""
        lines = self._result(is_roomy=False)
        return self._result(is_roomy=True) if len(lines) > rows - 2 else []

    def fitted(self, rows: int, message: Sequence[Spans] = ()) -> Block:
        """Exactly `rows` lines. Cards shrink first, and what is then left out has a sign."""
        moment, style, cells = self._moment, self._style, self._cells
        said = [part for line in message for part in spans.wrapped(line, cells, 2)]
        own_lines = min(talk.own_lines(moment, style, cells), _MOST_OWN_LINES)
        seat_rows = self._seat_rows(rows)
        for size, is_roomy in self._attempts():
            top = self._top(size, seat_rows)
            cards = self._middle(size) + self._own(size)
            words = self._result(is_roomy) or talk.question(moment, style, cells, size.offer_rows)
            log_rows = 0 if moment.frame.pause else 1 + max(size.log_rows, own_lines)
            if len(top) + log_rows + len(cards) + len(words) + len(said) <= rows:
                break
        else:
            top, cards = self._cut(size, rows - len(words) - len(said), log_rows)
        bottom = cards + words + said
        lines = top + self._log(rows - len(top) - len(bottom)) + bottom
        if len(lines) > rows:
            lines = [styled(MORE, DIM), *lines[len(lines) - rows + 1 :]]
        return [spans.clipped(line, cells) for line in lines]

    def _seat_rows(self, rows: int) -> int:
        """Cards shrink so that every player is listed, unless there are too many anyway."""
        most = max(rows - _ROWS_FOR_THE_REST, _FEWEST_SEAT_ROWS)
        is_crowd = self._seats is not None and not self._seats.fit_in(most)
        return max(most * 2 // 3, _FEWEST_SEAT_ROWS) if is_crowd else most

    def _attempts(self) -> list[tuple[_Size, bool]]:
        """A result keeps a line for each sentence for as long as the cards can shrink instead."""
        roomy = [(size, True) for size in _SIZES]
        return (
            roomy[:-1] + [(size, False) for size in _SIZES] if self._moment.frame.pause else roomy
        )

    def _cut(self, size: _Size, rows: int, log_rows: int) -> tuple[Block, Block]:
        """The top and the cards, less some players and then some of the middle."""
        middle, own = self._middle(size), self._own(size)
        spare = rows - len(self._title()) - len(middle) - len(own) - log_rows
        top = self._top(size, max(spare, _FEWEST_SEAT_ROWS))
        if len(top) + len(middle) + len(own) + min(log_rows, 2) <= rows or not middle:
            return top, middle + own
        kept = max(rows - len(top) - len(own) - min(log_rows, 2) - 1, 0)
        return top, [*middle[:kept], styled(MORE, DIM), *own]

    def _title(self) -> Block:
        moment, style = self._moment, self._style
        parts = [styled(moment.heading.title, STRONG)]
        if moment.score_title and not self._seats:
            parts.append(styled(f"{moment.score_title} {moment.frame.scores[0]}"))
        parts += (
            style.readout(one) for one in moment.frame.readouts if not (one.seats and self._seats)
        )
        return spans.flowed(parts, self._cells, "   ")

    def _top(self, size: _Size, seat_rows: int | None) -> Block:
        pegs = peg_board(self._moment, self._style, self._cells) if size.has_pegs else []
        return self._title() + self._seat_lines(seat_rows) + pegs

    def _log(self, rows: int) -> Block:
        if rows < 2:
            return [[] for _ in range(rows)]
        # A blank line sets the words apart from the cards, unless news would be lost for it.
        lines, is_all_news = talk.log(self._moment, self._style, self._cells, rows - 2)
        if rows < _AIRY_LOG or not is_all_news:
            lines, is_all_news = talk.log(self._moment, self._style, self._cells, rows - 1)
        more = [] if is_all_news else styled("type last to see what came before", DIM)
        blank: Block = [[] for _ in range(rows - 1 - len(lines))]
        return [talk.rule(more, self._style, self._cells), *lines, *blank]

    def _result(self, is_roomy: bool) -> Block:
        pause = self._moment.frame.pause
        return talk.result(self._moment, pause, self._style, self._cells, is_roomy) if pause else []

    def _middle(self, size: _Size) -> Block:
        """The shared areas, and then each player's that the list of players does not show."""
        frame, shared, owned, are_heaps = self._moment.frame, [], [], size.middle
        for n, area in enumerate(frame.areas):
            if frame.pause and _is_blank(area):
                continue
            if not area.seats:
                block = self._drawn(n, size.middle, size.is_upright)
                shared.append(((len(block) > 1, area.role != "trick"), block))
                are_heaps &= len(area.spots) == 1 and area.role in _HEAPS
            elif not self._is_held(area) and self._needs_room(area):
                is_mine = self._moment.viewer in area.seats
                is_asked = any(spot.is_numbered for spot in area.spots)
                is_laid_out = area.role in ("grid", "dice", "columns")
                is_boxed = size.others or (size.own and (is_asked or (is_mine and is_laid_out)))
                block = self._drawn(n, is_boxed, size.is_upright)
                owned.append(((not is_mine, is_mine and len(block) > 1), block))
        return self._packed(shared, are_heaps) + self._packed(owned, False)

    def _packed(self, ranked: list[tuple[tuple[bool, bool], Block]], is_inset: bool) -> Block:
        """Single lines go apart from taller blocks, beside which they would be hard to find."""
        drawn, lines = (block for _, block in sorted(ranked, key=lambda pair: pair[0])), []
        for is_tall, same in groupby(drawn, lambda block: len(block) > 1):
            packed = blocks.packed(same, self._cells, _GAP)
            lines += self._inset(packed) if is_tall and is_inset else packed
        return lines

    def _inset(self, lines: Block) -> Block:
        """Heaps that are named beneath line up with the cards that are named to their left."""
        top = spans.unstyled(lines[0])
        inset = blocks.MARGIN - (len(top) - len(top.lstrip()))
        return blocks.indented(lines, min(inset, self._cells - blocks.width(lines)))

    def _own(self, size: _Size) -> Block:
        areas = enumerate(self._moment.frame.areas)
        held = [n for n, area in areas if self._is_held(area)]
        if self._moment.frame.pause:  # A result needs the room more than a second copy does.
            held = [n for n in held if self._needs_room(self._moment.frame.areas[n])]
        return [line for n in held for line in self._drawn(n, size.own, size.is_upright)]

    def _is_held(self, area: Area) -> bool:
        is_own_hand = area.role == "hand" and self._moment.viewer in area.seats
        return is_own_hand and not all(map(is_face_down, area.spots))

    def _needs_room(self, area: Area) -> bool:
        if any(spot.is_numbered for spot in area.spots):
            return True
        is_listed = self._seats is not None and self._seats.shows(area)
        return not (is_listed or (area.role == "hand" and _is_blank(area)))


def _is_blank(area: Area) -> bool:
    spot, *others = area.spots
    return not (others or spot.size or spot.note or spot.value or area.role == "dice")
