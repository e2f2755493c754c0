"""From a deck's file, of any kind, to its cards."""

from __future__ import annotations

import re
from pathlib import Path, PurePath

from tabletop.cards import Deck
from tabletop.compiler.syntax.deck_entries import DeckNotes
from tabletop.compiler.syntax.faults import in_order, noted
from tabletop.compiler.syntax.sources import read_source
from tabletop.compiler.syntax.tokens import is_word
from tabletop.compiler.syntax.yaml_decks import yaml_deck
from tabletop.diagnostics import RulesError, Source

SHEET_SUFFIXES = (".csv", ".xlsx")
DECK_SUFFIXES = (".yaml", *SHEET_SUFFIXES)  # in the order that they are looked for


class DeckError(RulesError):
    """Every fault in a deck."""

    words: frozenset[str] = frozenset()  # the names and codes that it may have meant to give


def is_deck_file(path: Path) -> bool:
    return path.suffix.lower() in (*DECK_SUFFIXES, ".yml")


def read_file(path: Path) -> Source:
    """The text of any file of a game. That of a workbook is its sheet of cards, as CSV."""
    if path.suffix.lower() != ".xlsx":
        return read_source(path, str(path))
    from tabletop.compiler.syntax.sheets.workbook import read_workbook

    return read_workbook(path)


def read_deck(deck_name: str, source: Source) -> Deck:
    """Raises `DeckError`."""
    return read_deck_with_notes(deck_name, source)[0]


def read_deck_with_notes(deck_name: str, source: Source) -> tuple[Deck, DeckNotes]:
    """Raises `DeckError`."""
    notes = DeckNotes()
    is_sheet = PurePath(source.name).suffix.lower() in SHEET_SUFFIXES
    with noted(notes.faults):
        deck = (_sheet_deck if is_sheet else yaml_deck)(deck_name, source, notes)
        if not notes.faults:
            return deck, notes
    # One entry makes a card in each suit, and each of those may have the same fault.
    by_place = {(f.place.line, f.place.column): f for f in reversed(notes.faults)}
    refusal = DeckError(*in_order(by_place.values()))
    text = source.text.lower() if is_sheet else re.sub(r"(?<!\S)#.*", "", source.text)
    refusal.words = frozenset(filter(is_word, [*re.findall(r"\w+", text), *notes.words]))
    raise refusal


def _sheet_deck(deck_name: str, source: Source, notes: DeckNotes) -> Deck:
    """Most games have no sheet, and start sooner without its reader."""
    from tabletop.compiler.syntax.sheets.cards import sheet_deck

    return sheet_deck(deck_name, source, notes)
