"""From an .xlsx workbook to the CSV text of its sheet of cards."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from tabletop import limits
from tabletop.compiler.syntax.sheets.rows import MOST_ROWS_ABOVE, is_header
from tabletop.compiler.syntax.sources import clean_source, is_safe, read_bytes
from tabletop.diagnostics import Cell, Place, RulesError, Source, error
from tabletop.environment.extras import needs_extra

_MOST_VISITS = 2_000_000  # to cells, of which most may be empty
_MOST_TABS = 50
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell [^<>]*?ref=\"([A-Z]+[0-9]+:[A-Z]+[0-9]+)\"")
_SAVE_AGAIN = "open it in a spreadsheet program, and save it as .xlsx or .csv"

Grid = list[list[str]]


def read_workbook(path: Path) -> Source:
    nowhere = Place(Source(str(path), ""))
    if not (find_spec("openpyxl") and find_spec("defusedxml")):
        hint = f"save the sheet as .csv; or {needs_extra('design')}"
        raise error("reading a workbook needs openpyxl and defusedxml", nowhere, hint)
    data = read_bytes(path, nowhere, limits.WORKBOOK_BYTES)
    try:
        _check_unpacked_size(data, nowhere)
        with warnings.catch_warnings(action="ignore"):  # of the styles and charts that it drops
            grid = _Workbook(data, nowhere.source).cards(path.stem)
    except RulesError:
        raise
    except Exception:  # a damaged file can make openpyxl raise nearly anything
        message = "this is not a workbook, or it is damaged or has a password"
        raise error(message, nowhere, _SAVE_AGAIN) from None
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(grid)
    return clean_source(str(path), text.getvalue())


def _check_unpacked_size(data: bytes, place: Place) -> None:
    """`zipfile` stops at the size that a part declares, if the part is packed in a usual way."""
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
        message = f"this workbook unpacks to more than the limit of {limits.WORKBOOK_BYTES:,} bytes"
        raise error(message, place, "copy the cards to a workbook of their own, with no pictures")


class _Workbook:
    def __init__(self, data: bytes, source: Source) -> None:
        from openpyxl import load_workbook

        self._source = source
        self._visits = self._characters = 0
        self._values, self._formulas = (
            load_workbook(io.BytesIO(data), read_only=True, data_only=is_stored, keep_links=False)
            for is_stored in (True, False)
        )

    def cards(self, deck_name: str) -> Grid:
        """From the tab that has the deck's name or is called Cards, or else the first with any."""
        tabs = [tab for tab in self._values.worksheets[:_MOST_TABS] if tab.sheet_state == "visible"]
        tabs.sort(key=lambda tab: tab.title.strip().lower() not in (deck_name.lower(), "cards"))
        for tab in tabs:
            top = islice(self._rows(tab), MOST_ROWS_ABOVE)
            if any(is_header([str(cell.value)[:40] for cell in row if cell.value]) for row in top):
                return self._merged(tab, self._grid(tab))
        return []

    def _rows(self, tab: Any) -> Iterator[tuple[Any, ...]]:
        tab.reset_dimensions()  # some programs state them wrongly
        for number, row in enumerate(tab.iter_rows(), 1):
            self._visit(max(1, len(row)), number)
            yield row

    def _visit(self, cells: int, row: int) -> None:
        self._visits += cells
        if self._visits > _MOST_VISITS:
            message = f"this workbook spreads over more than the limit of {_MOST_VISITS:,} cells"
            hint = "copy the cards to a new workbook"
            raise error(message, Cell(self._source, row=row), hint)

    def _grid(self, tab: Any) -> Grid:
        grid: Grid = []
        formulas = self._formulas[tab.title]
        formulas.reset_dimensions()
        for number, (row, written) in enumerate(
            zip(self._rows(tab), formulas.iter_rows(), strict=True), 1
        ):
            cells = {
                n: self._text(cell, Cell(self._source, row=number, across=n))
                for n, (cell, formula) in enumerate(zip(row, written, strict=True))
                if formula.value is not None
            }
            if cells:
                grid += ([] for _ in range(number - 1 - len(grid)))
                grid.append([cells.get(n, "") for n in range(max(cells) + 1)])
        return grid

    def _text(self, cell: Any, place: Cell) -> str:
        from openpyxl.utils.escape import unescape

        value = cell.value
        if value is None and cell.data_type == "n":
            raise error("the formula in this cell has no stored value", place, _SAVE_AGAIN)
        if isinstance(value, float):
            return f"{value:.12g}" if abs(value) >= 1e-9 else "0"  # as a spreadsheet shows it
        text = "" if value is None else unescape(str(value))
        self._count(text, place)
        if not all(map(is_safe, re.split(r"[\r\n\t]", text))):
            raise error("this cell holds a control character", place, "type it again")
        return text

    def _count(self, text: str, place: Cell) -> None:
        """One long text may be stored once, and used in every cell."""
        self._characters += len(text)
        if self._characters > limits.FILE_BYTES:
            message = f"this sheet holds more than the limit of {limits.FILE_BYTES:,} characters"
            raise error(message, place)

    def _merged(self, tab: Any, grid: Grid) -> Grid:
        """A cell that is merged down a column holds for each of its rows."""
        from openpyxl.worksheet.cell_range import CellRange

        with tab._get_source() as part:  # a read-only sheet does not list them
            spans = [CellRange(found.decode()) for found in _MERGED.findall(part.read())]
        header = next(n for n, row in enumerate(grid, 1) if is_header(row))
        for span in spans:
            rows, column = grid[span.min_row - 1 : span.max_row], span.min_col - 1
            self._visit(len(rows) * span.min_col, span.min_row)
            if span.min_row > header and rows and (shared := rows[0][column : column + 1]):
                for row in filter(None, rows[1:]):
                    self._count(shared[0], Cell(self._source, row=span.min_row, across=column))
                    row += [""] * (column + 1 - len(row))
                    row[column] = shared[0]
        return grid
