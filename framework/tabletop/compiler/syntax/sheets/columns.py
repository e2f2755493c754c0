"""What each column of a sheet is for, and which of its rows are cards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tabletop.compiler.syntax.deck_entries import (
    DeckNotes,
    name,
    nearest_setting,
    refuse_picture,
    too_like,
)
from tabletop.compiler.syntax.faults import noted
from tabletop.compiler.syntax.sheets.rows import NAME_HEADINGS, Row, Sheet, heading_of
from tabletop.compiler.syntax.sheets.values import LEAVE_IT_OUT, is_comment, is_number, is_prose
from tabletop.compiler.syntax.sources import quoted
from tabletop.compiler.syntax.yaml_nodes import Scalar
from tabletop.diagnostics import Diagnostic, error

# Of the headings for one purpose, the first that a sheet has is the one. The rest are attributes.
_HEADINGS = {
    "name": NAME_HEADINGS,
    "code": ("code",),
    "suit": ("suit",),
    "copies": ("copies", "qty", "quantity", "count"),
    "text": ("text", "card_text", "rules_text"),
    "image": ("image", "picture"),
}
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
_TOTALS = ("", "total", "totals", "sum", "grand_total")


@dataclass(frozen=True)
class Columns:
    own: dict[str, int]  # by purpose
    attributes: dict[int, Scalar]  # each with its name in rules


def card_rows(sheet: Sheet, notes: DeckNotes) -> tuple[Columns, list[Row]]:
    headings = _headings(sheet.header, notes)
    own = {}
    for purpose, words in _HEADINGS.items():
        if found := [headings[word] for word in words if word in headings]:
            own[purpose] = found[0]
    if "name" not in own:
        raise error("this sheet has no column headed `name`", sheet.header[min(sheet.header)].place)
    rows = [row for row in sheet.rows if not _is_aside(row, sheet.header, own["name"])]
    if len(rows) > 1 and _is_total(rows[-1], rows[:-1], own["name"]):
        rows.pop()
    notes.faults += _unheaded(sheet.header, rows)
    attributes = {}
    for word, column in headings.items():
        key, cells = sheet.header[column], [row[column] for row in rows if column in row]
        with noted(notes.faults):
            if column not in own.values() and _is_attribute(word, key, cells, own, notes):
                attributes[column] = Scalar(key.place, name(Scalar(key.place, word)))
    return Columns(own, attributes), rows


def _headings(header: Row, notes: DeckNotes) -> dict[str, int]:
    found: dict[str, int] = {}
    for column, cell in header.items():
        word = heading_of(cell.text)
        if cell.text.startswith("#") or word in _REMARKS:
            continue
        if (first := found.setdefault(word or cell.text, column)) != column:
            message, note = f"{quoted(cell.text)} heads two columns", header[first].place
            fault = Diagnostic(message, cell.place, LEAVE_IT_OUT, (f"the first is at {note}",))
            notes.faults.append(fault)
    return found


def _is_aside(row: Row, header: Row, names: int) -> bool:
    """A comment, or the header over again."""
    first = row.get(names, row[min(row)])
    is_header = all(n in row and row[n].text == cell.text for n, cell in header.items())
    return is_header or is_comment(first)


def _is_total(last: Row, others: list[Row], names: int) -> bool:
    if names in last and heading_of(last[names].text) not in _TOTALS:
        return False

    def amount(row: Row, column: int) -> int:
        whole = row[column].text.replace(",", ".").partition(".")[0] if column in row else ""
        return int(whole) if whole.lstrip("-").isdecimal() and len(whole) < 20 else 0

    sums = ((amount(last, n), sum(amount(row, n) for row in others)) for n in last)
    return any(0 != given == wanted for given, wanted in sums)


def _unheaded(header: Row, rows: list[Row]) -> Iterator[Diagnostic]:
    """Those left of every heading only number the rows."""
    strays = {n: row[n] for row in reversed(rows) for n in row if n not in header}
    for column, cell in strays.items():
        if column > min(header):
            hint = "put a text in quotes if it holds the separator, or else head this column `#`"
            yield Diagnostic("this cell is in a column with no heading", cell.place, hint)


def _is_attribute(
    word: str, key: Scalar, cells: list[Scalar], own: dict[str, int], notes: DeckNotes
) -> bool:
    if not cells:
        return False
    if word == "rank":
        hint = "call the column something else, such as `level`"
        raise error("a card's `rank` comes from its name", key.place, hint)
    missing = [purpose for purpose in ("code", "copies") if purpose not in own]
    if near := nearest_setting(word, missing):
        raise too_like(key, near[0])
    refuse_picture(key, cells[0].text)
    if any(map(is_prose, cells)) and not any(map(is_number, cells)):
        message = f"the column {quoted(key.text)} holds sentences, so the game leaves it out"
        hint = "head it `text` to print it on the cards, or start its heading with `#`"
        notes.warnings.append(Diagnostic(message, key.place, hint, severity="warning"))
        return False
    return True
