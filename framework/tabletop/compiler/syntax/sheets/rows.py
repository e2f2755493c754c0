"""From the text of a sheet to its header and its rows, with the place of every cell."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from tabletop.compiler.syntax.yaml_nodes import Scalar
from tabletop.diagnostics import Cell, Source, error

NAME_HEADINGS = ("name", "card_name", "card")  # the first of these that a header has is the one
MOST_ROWS_ABOVE = 100  # the header

_SEPARATORS = ",;\t"
_MOST_CELLS = 30_000  # that hold something

Row = dict[int, Scalar]  # the cells that hold something, by their column from 0


@dataclass(frozen=True)
class Sheet:
    header: Row
    rows: list[Row]  # none is empty


def heading_of(text: str) -> str:
    """`victory_points` for `Victory Points:`."""
    return "_".join(re.findall(r"[^\W_]+", text.lower()))


def is_header(cells: Sequence[str]) -> bool:
    return any(heading_of(cell[:40]) in NAME_HEADINGS for cell in cells)


def read_sheet(source: Source) -> Sheet:
    found = {sign: _find_header(source.text, sign) for sign in _SEPARATORS}
    separator = max(found, key=lambda sign: found[sign][0])
    if not (line := found[separator][1]):
        hint = "above the cards, put a row such as `name, copies, cost`"
        raise error("this sheet has no column headed `name`", Cell(source), hint)
    rows, cells = [], 0
    for row in _rows(source, separator, line):
        rows.append(row)
        if (cells := cells + len(row)) > _MOST_CELLS:
            message = f"this sheet has more than the limit of {_MOST_CELLS:,} cells"
            raise error(message, row[min(row)].place)
    return Sheet(rows[0], rows[1:])


def _find_header(text: str, separator: str) -> tuple[tuple[bool, int], int]:
    """How much the likeliest row is like a header, and its line. A title may say `Name` too."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    best, line = ((False, 0), 0), 1
    with suppress(csv.Error):  # reading the rows meets it again, if it matters
        for cells in islice(reader, MOST_ROWS_ABOVE):
            headings = [heading_of(cell[:40]) for cell in cells if cell.strip()]
            likeness = "name" in headings, len(headings)
            if is_header(cells) and likeness > best[0]:
                best = likeness, line
            line = reader.line_num + 1
    return best


def _rows(source: Source, separator: str, first_line: int) -> Iterator[Row]:
    # The mark shows whether the last quote was closed.
    marked = io.StringIO(source.text + "\n\x01")
    reader = csv.reader(marked, delimiter=separator, skipinitialspace=True)
    lines, line, number = source.text.split("\n"), 1, 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == ["\x01"]:
                return
            row = _placed(source, number, line, lines[line - 1 : reader.line_num], cells)
            if cells and cells[-1].endswith("\x01"):
                raise error("this quote is never closed", row[len(cells) - 1].place)
            if line >= first_line and row:
                _refuse_stray_quote(row, lines[line - 1 : reader.line_num], separator)
                yield row
            line = reader.line_num + 1
    except csv.Error:
        place = Cell(source, line, row=number + 1)
        raise error("a cell of this row is far too long", place, "close its quote") from None


def _refuse_stray_quote(row: Row, lines: list[str], separator: str) -> None:
    """A quote that the next row's quote seems to close would silently swallow a card."""
    if len(lines) > 1:
        try:
            list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            cell = next((one for one in row.values() if "\n" in one.text), row[max(row)])
            raise error("this quote is never closed", cell.place) from None


def _placed(source: Source, number: int, line: int, lines: list[str], cells: list[str]) -> Row:
    row, written, at = {}, "\n".join(lines), 0
    for column, cell in enumerate(cells):
        if text := cell.strip():
            start = text.partition("\n")[0].partition('"')[0] or '"'
            at = max(at, written.find(start, at))
            down, across = written.count("\n", 0, at), at - written.rfind("\n", 0, at)
            place = Cell(source, line + down, across, len(start), number, column)
            row[column] = Scalar(place, text)
            at += len(text)
    return row
