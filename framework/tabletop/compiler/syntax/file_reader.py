"""The slow steps of reading a game."""

from __future__ import annotations

from pathlib import Path

from tabletop.cards import Deck
from tabletop.compiler.syntax.blocks import ParsedFile, parse_file
from tabletop.compiler.syntax.decks import read_deck, read_file
from tabletop.diagnostics import Source


class FileReader:
    """An editor has one of its own, which reads unsaved text and remembers what has not changed."""

    def source(self, path: Path) -> Source:
        return read_file(path)

    def parsed(self, source: Source, is_library: bool) -> ParsedFile:
        return parse_file(source, is_library)

    def deck(self, name: str, source: Source) -> Deck:
        return read_deck(name, source)
