"""The list of players, with all that the rules keep for each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import tabletop
from tabletop_repl import text
from tabletop_repl.frame import Frame
from tabletop_repl.scene import Spot
from tabletop_repl.style import Style, heading
from tabletop_repl.text import ACCENT, DIM, STRONG, Line, styled

_WIDEST_CELL = 30
_GUTTER = "    "


@dataclass(frozen=True)
class Column:
    title: str
    cells: list[Line]  # one a seat
    align: str = ">"
    zone: str | None = None  # whose cards it shows in full


def _value_columns(frame: Frame, style: Style) -> list[Column]:
    view, columns = frame.view, []
    if len(set(view.teams)) < view.players:
        columns.append(Column("Team", [styled(str(team + 1)) for team in view.teams]))
    if any(frame.scores) or "hands" in view.game.options:
        columns.append(Column("Score", [styled(str(score), STRONG) for score in frame.scores]))
    cells: dict[str, list[Line]] = {}
    for value in view.values:
        if value.seats and not is_blank(value.value):
            for seat in value.seats:
                row = cells.setdefault(value.name, [[] for _ in range(view.players)])
                row[seat] = style.value(value.kind, value.value, view.teams)
    return columns + [Column(heading(name), row) for name, row in cells.items()]


def is_blank(value: object) -> bool:
    return value is None or value is False or value in ([], ())


def _zone_columns(view: tabletop.View, spots: Sequence[Spot], style: Style) -> list[Column]:
    """Cards where other players' can be seen and will fit, and otherwise how many there are."""
    families: dict[str, dict[int, Spot]] = {}
    for spot in spots:
        if spot.cards and not spot.index:
            for seat in spot.seats:
                families.setdefault(spot.name, {})[seat] = spot
    columns = []
    for name, owned in families.items():
        row = [owned.get(seat, Spot(name)) for seat in range(view.players)]
        faces = [contents(spot, style) if spot.cards else [] for spot in row]
        open_to_us = any(spot.face_up and view.seat not in spot.seats for spot in row)
        if open_to_us and max(map(text.width, faces)) <= _WIDEST_CELL:
            columns.append(Column(heading(name), faces, "<", name))
        elif not _repeats_a_value(row, view):
            counts = [styled(str(len(spot.cards)), "" if spot.cards else DIM) for spot in row]
            columns.append(Column(heading(name), counts))
    return columns


def _repeats_a_value(row: Sequence[Spot], view: tabletop.View) -> bool:
    """Whether these are heaps of whole tricks, which a variable already counts."""
    sizes = [len(spot.cards) for spot in row]
    counts: dict[str, list[object]] = {}
    for value in view.values:
        if value.kind == "number":
            counts.setdefault(value.name, []).extend(
                value.value * view.players for _ in value.seats
            )
    return any(spot.stacked for spot in row) and sizes in counts.values()


def contents(spot: Spot, style: Style) -> Line:
    """A zone's cards on one line."""
    size = len(spot.cards)
    if not size:
        return styled("empty", DIM)
    if spot.places:
        pairs = zip(spot.places, spot.cards, strict=True)
        return text.joined(styled(f"{place}:", DIM) + style.card(card) for place, card in pairs)
    if not spot.face_up:
        return styled(text.counted(size, "card"))
    if spot.stacked:
        return style.card(spot.cards[-1]) + (styled(f" ({size})", DIM) if size > 1 else [])
    return style.cards(spot.cards if spot.ordered else style.sorted(spot.cards))


class Seats:
    def __init__(self, frame: Frame, style: Style, cells: int) -> None:
        self._view, self._style, self._cells = frame.view, style, cells
        self._to_move = None if frame.paused else frame.view.to_move
        self._columns = _value_columns(frame, style) + _zone_columns(frame.view, frame.spots, style)
        self._left_out: list[Column] = []
        while self._columns and self._width() > cells:
            self._left_out.insert(0, self._columns.pop())
        self.zones_shown = {column.zone for column in self._columns if column.zone}

    def lines(self, most: int | None = None) -> list[Line]:
        """In at most so many lines, by standing side by side and then by leaving players out."""
        players = self._view.players
        across = max((self._cells + len(_GUTTER)) // (self._width() + len(_GUTTER)), 1)
        if most is None:
            return self._folded(range(players), across if players > 12 else 1) + self._overflow()
        needed = -(-players // max(min(most - 1, 5), 1))
        if -(-players // across) < most:
            lines = self._folded(range(players), min(needed, across))
            return lines + self._overflow()[: most - len(lines)]
        shown = self._nearest(max(most - 2, 1) * across)
        more = f"  and {players - len(shown)} more: type table to see them all"
        return [*self._folded(shown, across), styled(more, DIM)]

    def _nearest(self, count: int) -> list[int]:
        """The viewer, and the players on either side of the turn."""
        view = self._view
        first = (view.to_move or 0) - count // 2
        seats = [(first + step) % view.players for step in range(min(count, view.players))]
        if view.seat is not None and view.seat not in seats:
            seats = [view.seat, *seats[1:]]
        return seats

    def _width(self) -> int:
        return text.width(self._block(range(self._view.players))[0])

    def _overflow(self) -> list[Line]:
        lines = []
        for column in self._left_out:
            if column.zone is None:
                named = zip(self._style.names, column.cells, strict=True)
                parts = [styled(f"{name} ") + cell for name, cell in named if cell]
                lines += text.flowed([styled(column.title, DIM), *parts], self._cells, "  ", 2)
        return lines

    def _folded(self, seats: Sequence[int], across: int) -> list[Line]:
        titles, *rows = self._block(seats)
        down = -(-len(rows) // across)
        blocks = [[titles, *rows[at : at + down]] for at in range(0, len(rows), down)]
        return [text.joined(filter(None, row), _GUTTER) for row in zip_longest(*blocks)]

    def _block(self, seats: Sequence[int]) -> list[Line]:
        rows = [[[], *(styled(column.title, DIM) for column in self._columns)]]
        rows += [[self._name(seat), *(c.cells[seat] for c in self._columns)] for seat in seats]
        return text.tabulated(rows, ["<", *(column.align for column in self._columns)])

    def _name(self, seat: int) -> Line:
        to_move = seat == self._to_move
        name = self._style.short_name(seat)
        line = styled(f"{self._style.drawn('▸') if to_move else ' '} {name}", ACCENT * to_move)
        return line + styled(" (you)", DIM) if seat == self._view.seat else line
