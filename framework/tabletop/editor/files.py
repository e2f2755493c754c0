"""A game's files as the editor has them, saved or not."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from tabletop.cards import Deck
from tabletop.compiler.syntax.blocks import ParsedFile, parse_file
from tabletop.compiler.syntax.deck_entries import DeckNotes
from tabletop.compiler.syntax.decks import read_deck_with_notes, read_file
from tabletop.compiler.syntax.file_reader import FileReader
from tabletop.compiler.syntax.sources import clean_source
from tabletop.diagnostics import RulesError, Source

_NAMES_A_FILE = re.compile(r"^(use|extend)[ \t]+(\w+)", re.MULTILINE)

# Each keystroke leaves a tree behind, and many would slow the garbage collector.
_parsed = lru_cache(maxsize=16)(parse_file)
deck_with_notes = lru_cache(maxsize=8)(read_deck_with_notes)


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


class Files(FileReader):
    def __init__(self, texts: Mapping[Path, str]) -> None:
        self.texts = {real(path): text for path, text in texts.items()}  # of the open ones

    def source(self, path: Path) -> Source:
        if (text := self.texts.get(real(path))) is not None:
            return clean_source(str(path), text)
        with suppress(OSError):
            return _saved(path, (state := path.stat()).st_mtime_ns, state.st_size)
        return read_file(path)

    def parsed(self, source: Source, is_library: bool) -> ParsedFile:
        return _parsed(source, is_library)

    def deck(self, name: str, source: Source) -> Deck:
        return deck_with_notes(name, source)[0]

    def notes_on(self, deck: Deck) -> DeckNotes:
        return deck_with_notes(deck.name, deck.place.source)[1]

    def games_that_read(self, path: Path) -> list[Path]:
        """The other games of its folder that use or extend a file, directly or not."""
        folder = game_folder(path)
        games = sorted(folder.glob("*.rules"))
        named = {one: self._named_in(one, folder) for one in (*games, *folder.glob("lib/*.rules"))}
        reached = {path}
        while more := {one for one in named if named[one] & reached} - reached:
            reached |= more
        return [game for game in games if game in reached and game != path]

    def _named_in(self, path: Path, folder: Path) -> set[Path]:
        try:
            found = _NAMES_A_FILE.findall(self.source(path).text)
        except RulesError:
            return set()
        return {folder / ("lib" if word == "use" else "") / f"{name}.rules" for word, name in found}


def is_library(path: Path) -> bool:
    return path.parent.name == "lib"


def game_folder(path: Path) -> Path:
    return path.parent.parent if is_library(path) else path.parent


@lru_cache(maxsize=256)
def _saved(path: Path, changed_at: int, size: int) -> Source:
    return read_file(path)
