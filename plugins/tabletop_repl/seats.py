"""The list of players: their scores, their read-outs, and whatever cards fit beside them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.presentation import Area
from tabletop_repl import blocks, spans
from tabletop_repl.moment import Moment
from tabletop_repl.spans import ACCENT, DIM, STRONG, Block, Spans, styled
from tabletop_repl.spots import Spots, is_face_down
from tabletop_repl.style import Style

_WIDEST_CELL = 32
_LONGEST_UNFOLDED = 8
_GUTTER = "    "


@dataclass(frozen=True)
class _Column:
    title: Spans
    cells: list[Spans]  # one a seat
    align: str = ">"
    areas: Sequence[Area] = ()  # those that it shows in full


class Seats:
    def __init__(self, moment: Moment, style: Style, spots: Spots, cells: int) -> None:
        self._moment, self._style, self._spots, self._cells = moment, style, spots, cells
        self._everyone = range(moment.players)
        self._columns = self._scores()
        self._readouts = self._readout_columns()
        self._is_aligned = False
        loose = max(spans.width(self._remarks(seat)) for seat in self._everyone)
        for column in self._area_columns():
            self._columns.append(column)
            # Cards can go in the middle instead, which read-outs cannot.
            if self._width() + (loose + 2) * (column.align == "<") > cells:
                self._columns.pop()
        self._is_aligned = True
        self._is_aligned = self._width() <= cells

    def shows(self, area: Area) -> bool:
        return any(area is one for column in self._columns for one in column.areas)

    def lines(self, most: int | None = None) -> Block:
        """In about so many lines, by standing side by side and then by leaving players out."""
        teams = self._team_readouts()
        return self._players(most and most - len(teams)) + teams

    def fit_in(self, rows: int) -> bool:
        return len(self._folded(self._everyone, self._across()) + self._team_readouts()) <= rows

    def _across(self) -> int:
        across = (self._cells + len(_GUTTER)) // (self._width() + len(_GUTTER))
        return max(across, 1) if self._is_aligned else 1

    def _team_readouts(self) -> Block:
        said: dict[tuple[int, ...], list[Spans]] = {}
        for readout in self._moment.frame.readouts:
            if len(readout.seats) > 1:
                said.setdefault(readout.seats, []).append(self._style.readout(readout))
        parts = (
            styled(f"  {self._style.owners(seats)}: ", DIM) + spans.joined(words, "  ")
            for seats, words in said.items()
        )
        return spans.flowed(parts, self._cells, "  ")

    def _players(self, most: int | None) -> Block:
        players, across = self._moment.players, self._across()
        lines = self._folded(self._everyone, min(-(-players // _LONGEST_UNFOLDED), across))
        if most is None or len(lines) <= most:
            return lines
        if len(lines := self._folded(self._everyone, across)) <= most:
            return lines
        for count in range(min(max(most - 2, 1) * across, players - 1), 0, -1):
            if len(lines := self._folded(self._nearest(count), across)) < most:
                break
        return [*lines, styled(f"  and {players - count} more: type table to see them all", DIM)]

    def _scores(self) -> list[_Column]:
        heading, columns = self._moment.heading, []
        if len(heading.sides) < self._moment.players:
            team = {seat: n for n, side in enumerate(heading.sides, 1) for seat in side}
            numbers = [styled(str(team[seat])) for seat in self._everyone]
            columns.append(_Column(styled("Team", DIM), numbers))
        if title := self._moment.score_title:
            scores = [styled(str(score), STRONG) for score in self._moment.frame.scores]
            columns.append(_Column(styled(title, DIM), scores))
        return columns

    def _readout_columns(self) -> list[_Column]:
        rows: dict[str, list[Spans]] = {}
        for readout in self._moment.frame.readouts:
            if len(readout.seats) == 1:
                seat = readout.seats[0]
                row = rows.setdefault(readout.name, [[] for _ in self._everyone])
                row[seat] = spans.joined([row[seat], self._style.readout(readout)], "  ")
        # Those that only some have share the last column, so that a lone badge leaves no gap.
        common = [row for row in rows.values() if all(row)]
        rare = [row for row in rows.values() if not all(row)]
        last = [[spans.joined(cells, "  ") for cells in zip(*rare, strict=True)]] if rare else []
        return [_Column([], row, "<") for row in common + last]

    def _area_columns(self) -> list[_Column]:
        """How many cards each has, or the cards themselves where another's can be seen."""
        families: dict[tuple[str, str], list[Area]] = {}
        for area in self._moment.frame.areas:
            if area.seats and _is_one_heap(area):
                families.setdefault((area.name, str(area.label)), []).append(area)
        columns = []
        for family in families.values():
            others = [area for area in family if self._moment.viewer not in area.seats]
            column = self._faces(family) if not all(map(_says_only_its_size, others)) else None
            counted = [area for area in family if _says_only_its_size(area)]
            if column or (counted and any(area.spots[0].size for area in family)):
                columns.append(column or self._sizes(family))
        return sorted(columns, key=lambda column: column.align == "<")

    def _faces(self, family: list[Area]) -> _Column | None:
        shown = {seat: area.spots[0] for area in family for seat in area.seats}
        cells = [
            spans.joined([self._spots.line(spot), *self._spots.key([spot])], "  ")
            if (spot := shown.get(seat)) and (spot.size or spot.note)
            else []
            for seat in self._everyone
        ]
        title = self._style.words(family[0].label, DIM)
        return _Column(title, cells, "<", family) if blocks.width(cells) <= _WIDEST_CELL else None

    def _sizes(self, family: list[Area]) -> _Column:
        sizes = {seat: area.spots[0].size for area in family for seat in area.seats}
        cells = [
            styled(str(sizes.get(seat, 0)), DIM * (not sizes.get(seat))) for seat in self._everyone
        ]
        title = self._style.words(family[0].label, DIM)
        return _Column(title, cells, ">", list(filter(_says_only_its_size, family)))

    def _nearest(self, count: int) -> list[int]:
        """The viewer, and the players on either side of the turn."""
        moment = self._moment
        turn = moment.frame.to_move
        first = (moment.viewer or 0) if turn is None else turn - count // 2
        seats = [(first + step) % moment.players for step in range(count)]
        if moment.viewer is not None and moment.viewer not in seats:
            seats = [moment.viewer, *seats[1:]]
        return seats

    def _width(self) -> int:
        columns = self._columns + self._readouts * self._is_aligned
        names = blocks.width([self._name(seat) for seat in self._everyone])
        return names + sum(2 + blocks.width([one.title, *one.cells]) for one in columns)

    def _remarks(self, seat: int) -> Spans:
        return spans.joined((column.cells[seat] for column in self._readouts), "  ")

    def _folded(self, seats: Sequence[int], across: int) -> Block:
        columns = self._columns + self._readouts * self._is_aligned
        table = [[[], *(column.title for column in columns)]]
        table += [[self._name(seat), *(column.cells[seat] for column in columns)] for seat in seats]
        titles, *lines = spans.tabulated(table, ["<", *(column.align for column in columns)])
        rows = [self._row(seat, line) for seat, line in zip(seats, lines, strict=True)]
        down = -(-len(rows) // across)
        parts = (rows[at : at + down] for at in range(0, len(rows), down))
        folds = [[titles, *(line for row in part for line in row)] for part in parts]
        return blocks.side_by_side(folds, _GUTTER)

    def _row(self, seat: int, line: Spans) -> Block:
        remarks = [] if self._is_aligned else [one.cells[seat] for one in self._readouts]
        lines = spans.flowed([line, *filter(None, remarks)], self._cells, "  ", 4)
        is_out = any(one.role == "out" and seat in one.seats for one in self._moment.frame.readouts)
        return [spans.restyled(line, DIM) for line in lines] if is_out else lines

    def _name(self, seat: int) -> Spans:
        to_move = seat == self._moment.frame.to_move
        name = self._style.short_name(seat)
        line = styled(f"{self._style.drawn('▸') if to_move else ' '} {name}", ACCENT * to_move)
        return line + styled(" (you)", DIM) if seat == self._moment.viewer else line


def _is_one_heap(area: Area) -> bool:
    is_heap = area.role in ("hand", "fan", "row", "stack", "melds") and len(area.spots) == 1
    return is_heap and not area.spots[0].label


def _says_only_its_size(area: Area) -> bool:
    return is_face_down(area.spots[0]) and not area.spots[0].note
