"""From a sheet, with a row for each card, to a deck."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from tabletop.cards import Card, Deck, Rank, Suit
from tabletop.compiler.syntax import deck_entries as entries
from tabletop.compiler.syntax.deck_entries import DeckNotes
from tabletop.compiler.syntax.faults import MOST_FAULTS, noted
from tabletop.compiler.syntax.sheets import values
from tabletop.compiler.syntax.sheets.columns import Columns, card_rows
from tabletop.compiler.syntax.sheets.rows import Row, read_sheet
from tabletop.compiler.syntax.sources import quoted
from tabletop.compiler.syntax.yaml_nodes import Scalar
from tabletop.diagnostics import Cell, Diagnostic, Place, Source, error

_SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_SUITS = {symbol: name for name, symbol in _SYMBOLS.items()}


@dataclass
class _Line:
    """One row, as it reads by itself."""

    place: Place
    title: str = ""  # as players see it
    rank: str = ""
    code: Scalar | None = None
    suit: Scalar | None = None
    copies: int = 1
    text: str | None = None
    image: str | None = None
    attributes: dict[str, int | str] = field(default_factory=dict)


def sheet_deck(deck_name: str, source: Source, notes: DeckNotes) -> Deck:
    """What is left of the deck without its faulty rows."""
    sheet = read_sheet(source)
    columns, rows = card_rows(sheet, notes)
    start, lines, total = sheet.header[columns.own["name"]].place, [], 0
    for count, row in enumerate(rows, 1):
        line = _read_row(row, columns, notes)
        total += line.copies
        entries.check_size(max(total, count), line.place)
        lines += [line] if line.rank else []
        if len(notes.faults) > MOST_FAULTS:
            break
    notes.check_attributes()
    notes.warnings += _bare_names(rows, columns)
    if not total and not notes.faults:
        raise error("this deck has no cards", start, "give each card a row below this one")
    suits = _suits(lines, notes)
    ranks, faces = _faces(lines, suits, notes)
    shown = (key.text for key in columns.attributes.values() if key.text in notes.uses)
    return Deck(
        deck_name,
        tuple(suits.values()),
        ranks,
        tuple(replace(card, order=order) for order, (card, _) in enumerate(faces)),
        tuple(copies for _, copies in faces),
        start,
        tuple(word for word in shown if word not in ("colour", "color"))[: entries.MOST_PRINTED],
    )


def _read_row(row: Row, columns: Columns, notes: DeckNotes) -> _Line:
    purposes = {column: purpose for purpose, column in columns.own.items()}
    line = _Line(row.get(columns.own["name"], row[min(row)]).place)
    used = [column for column in row if column in purposes or column in columns.attributes]
    if not used:
        return replace(line, copies=0)
    if columns.own["name"] not in row:
        assert isinstance(line.place, Cell)
        place = replace(line.place, across=columns.own["name"])
        notes.faults.append(Diagnostic("this card has no name", place, "fill it in"))
    for column in used:
        cell = row[column]
        with noted(notes.faults):
            values.refuse_failed_formula(cell)
            if purposes.get(column) == "name":
                line.title, line.rank = _name(cell)
            elif values.says_nothing(cell):
                continue
            elif column in purposes:
                _set(line, purposes[column], cell, notes)
            else:
                key = columns.attributes[column]
                line.attributes[key.text] = notes.attribute(key, values.attribute_of(cell))
    return line


def _name(cell: Scalar) -> tuple[str, str]:
    """For players, and for rules."""
    title = " ".join(cell.text.replace("_", " ").split())
    if values.is_number(cell) and title[0].isdigit():
        number = entries.number(values.digits_of(cell))
        return str(number), entries.name_of_number(number)
    word = values.word_of(title)
    if not word:
        raise error(f"the name {quoted(title)} has no letter or digit", cell.place)
    word = word if word[0].isalpha() else f"card_{word}"
    return title, entries.name(entries.scalar(cell, Scalar(cell.place, word)))


def _set(line: _Line, purpose: str, cell: Scalar, notes: DeckNotes) -> None:
    if purpose == "copies":
        line.copies = entries.count_of_copies(values.digits_of(cell))
    elif purpose == "code":
        given = values.digits_of(cell) if values.is_number(cell) else entries.scalar(cell, cell)
        line.code = Scalar(cell.place, entries.code(given))
    elif purpose == "suit":
        word = _SUITS.get(cell.text.rstrip("\ufe0e\ufe0f")) or values.word_of(cell.text)
        line.suit = Scalar(cell.place, entries.name(Scalar(cell.place, word or cell.text)))
    elif purpose == "text":
        parts = cell.text.replace("\t", " ").split("\n")
        line.text = entries.card_text(Scalar(cell.place, "\n".join(map(str.rstrip, parts))))
    else:
        line.image = entries.picture_path(Scalar(cell.place, " ".join(cell.text.split("\n"))))
        notes.pictures.append(Scalar(cell.place, line.image))


def _bare_names(rows: list[Row], columns: Columns) -> list[Diagnostic]:
    """Where every other card says how many copies it has, a lone name may be a heading."""
    names, copies = columns.own["name"], columns.own.get("copies")
    bare = [row[names] for row in rows if row.keys() == {names}]
    if sum(copies in row for row in rows) != len(rows) - len(bare) or len(bare) == len(rows):
        return []
    message, hint = "this row has only a name, and makes one card", "if it is no card, start it `#`"
    return [Diagnostic(message, cell.place, hint, severity="warning") for cell in bare]


def _suits(lines: list[_Line], notes: DeckNotes) -> dict[str, Suit]:
    """A suit's code is as little of its name as sets it apart from those above it."""
    suits: dict[str, Suit] = {}
    for cell in (line.suit for line in lines if line.suit):
        if (name := cell.text) not in suits:
            taken = {suit.code for suit in suits.values()}
            starts = [name[:length].upper() for length in range(1, len(name) + 1)]
            spare = f"{starts[0]}{len(suits) + 1}"
            code = next((start for start in starts if start not in taken), spare)
            notes.claim("name", name, cell.place)
            suits[name] = Suit(name, code, _SYMBOLS.get(name, code))
    return suits


def _faces(
    lines: list[_Line], suits: dict[str, Suit], notes: DeckNotes
) -> tuple[tuple[Rank, ...], list[tuple[Card, int]]]:
    """Rows of one name are one rank. Where names or codes repeat, the suit's code is added."""
    by_rank: dict[str, list[_Line]] = {}
    for line in lines:
        by_rank.setdefault(line.rank, []).append(line)
    codes = Counter(line.code.text.casefold() for line in lines if line.code)
    repeats_names, repeats_codes = len(by_rank) < len(lines), max(codes.values(), default=0) > 1
    ranks, faces = [], []
    for name, alike in by_rank.items():
        rank = None
        for line in alike:
            suit = suits[line.suit.text] if line.suit else None
            own = line.code or Scalar(line.place, _usual_code(line))
            has_ending = suit and (repeats_codes if line.code else repeats_names)
            code = own.text + (suit.code if suit and has_ending else "")
            with noted(notes.faults):
                _refuse_second_row(line, alike)
                notes.claim("card code", code, own.place)
                if rank is None:
                    stem = code.removesuffix(suit.code) if suit and repeats_names else code
                    stem = notes.claim("rank code", stem or code, own.place)
                    rank = Rank(notes.claim("name", name, line.place), stem, _shared(alike))
                    ranks.append(rank)
                title = f"{line.title} of {suit}" if suit and alike[1:] else line.title
                face = line.attributes, line.text, line.image
                card = Card(0, code, title.replace("_", " "), rank, suit, *face)
                faces += [(card, line.copies)] if line.copies else []
    order: dict[Suit | None, int] = {suit: n for n, suit in enumerate(suits.values())}
    return tuple(ranks), sorted(faces, key=lambda face: order.get(face[0].suit, len(order)))


def _usual_code(line: _Line) -> str:
    return line.title if line.title.isdigit() else line.rank.upper()


def _refuse_second_row(line: _Line, alike: list[_Line]) -> None:
    suit = line.suit and line.suit.text
    first = next(other for other in alike if (other.suit and other.suit.text) == suit)
    if first is not line:
        hint = "keep one row, and say how many there are in a column `copies`"
        message = f"the card {quoted(line.title)} has two rows"
        raise error(message, line.place, hint, [f"it is also at {first.place}"])


def _shared(alike: list[_Line]) -> dict[str, int | str]:
    pairs = alike[0].attributes.items()
    return dict(pair for pair in pairs if all(pair in one.attributes.items() for one in alike))
