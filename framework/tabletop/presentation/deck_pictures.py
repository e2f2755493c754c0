"""Finds the pictures of a deck, even one that came from a save."""

from __future__ import annotations

import contextlib
import hashlib
import os
from pathlib import Path

from tabletop import folders
from tabletop.cards import Card, Deck
from tabletop.compiler.syntax.decks import read_file
from tabletop.diagnostics import RulesError
from tabletop.pictures import NoPicture, Picture, read_picture


class DeckPictures:
    def __init__(self, deck: Deck | None) -> None:
        has_pictures = deck and any(card.image for card in deck.cards)
        self._folder = _folder_of(deck) if deck and has_pictures else None

    def of(self, card: Card) -> Picture | None:
        if self._folder and card.image:
            with contextlib.suppress(NoPicture):
                return read_picture(self._folder, card.image)
        return None


def record_name(deck: Deck) -> str:
    """The file in the cache folder that says where this deck was seen."""
    return f"decks/{hashlib.sha256(deck.place.source.text.encode()).hexdigest()}"


def _folder_of(deck: Deck) -> Path | None:
    """A save may be a stranger's, so it names no folder: the cache says where its deck was seen."""
    source = deck.place.source
    record, path = folders.cache_folder() / record_name(deck), Path(source.name).absolute()
    if _holds(path, source.text):
        with contextlib.suppress(OSError):
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_bytes(os.fsencode(path))
        return path.parent
    try:
        path = Path(os.fsdecode(record.read_bytes()))
    except OSError:
        return None
    return path.parent if path.is_file() else None


def _holds(path: Path, text: str) -> bool:
    """Apart from its indents, since a deck's tabs are read as spaces."""
    try:
        return read_file(path).text.split() == text.split()
    except RulesError:
        return False
