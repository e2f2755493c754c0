"""Gathering a game's file with the libraries, games and deck that it names."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path

from tabletop import limits
from tabletop.cards import Deck
from tabletop.compiler.garbage import collector_paused
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.decks import DECK_SUFFIXES, DeckError, is_deck_file
from tabletop.compiler.syntax.file_lookup import (
    SHIPPED_PREFIX,
    FileLookup,
    FolderLookup,
    Installed,
    TextLookup,
    home_of,
    installed_key,
)
from tabletop.compiler.syntax.file_reader import FileReader
from tabletop.compiler.syntax.sources import clean_source, quoted
from tabletop.diagnostics import Diagnostic, Place, RulesError, Source, did_you_mean, error
from tabletop.folders import SHIPPED

_PATTERNS = {"library": "lib/{}.rules", "game": "{}.rules", "deck": "decks/{}.yaml"}
_FROM_DISK = FileReader()
_FILE_NAME = re.compile(r"\w[\w -]{0,99}")


def read_ruleset(
    path: Path, installed: Installed = dict, files: FileReader = _FROM_DISK
) -> tree.Ruleset:
    """Reads a game and all that it names, which may be an `installed` game.

    Mistakes go into the ruleset's `faults`. Raises `RulesError` only if this file cannot be read.
    """
    source = files.source(path)
    if is_deck_file(path):
        help = f'a game is a .rules file, which may use this deck with `deck "{path.stem}"`'
        raise error("this is a deck, not a game", Place(source), help)
    is_shipped = os.path.realpath(path.parent) == os.path.realpath(SHIPPED)
    key = SHIPPED_PREFIX + path.name if is_shipped else path.name
    lookup = FolderLookup(path.parent, path.parent if is_shipped else SHIPPED, installed, files)
    return _RulesetReader(lookup, files).ruleset(path.stem, key, source)


def read_library(path: Path, game: str, files: FileReader = _FROM_DISK) -> tree.Ruleset:
    """A library, as it would be used by a game with this text."""
    folder = path.resolve().parent
    lookup = FolderLookup(folder.parent if folder.name == "lib" else folder, SHIPPED, dict, files)
    reader, key = _RulesetReader(lookup, files), "game.rules"
    reader.read(_PATTERNS["library"].format(path.stem), files.source(path), game=key)
    return reader.ruleset(path.stem, key, Source(key, game))


def ruleset_from_texts(name: str, texts: Mapping[str, str]) -> tree.Ruleset:
    """Rebuilds a ruleset from its `texts`, which may be a stranger's, and reads no file."""
    nowhere = Place(Source(f"{name}.rules", ""))
    if not isinstance(texts, Mapping) or not texts:
        raise error("the text of the rules is missing", nowhere)
    if len(texts) > limits.FILES:
        raise _too_many_files(nowhere)
    if not all(isinstance(part, str) for pair in texts.items() for part in pair):
        raise error("the rules and decks must be given as text", nowhere)
    key = next(iter(texts))
    return _RulesetReader(TextLookup(texts)).ruleset(name, key, clean_source(key, texts[key]))


class _RulesetReader:
    def __init__(self, lookup: FileLookup, files: FileReader = _FROM_DISK) -> None:
        self.lookup, self.files = lookup, files
        self.sources: dict[str, Source] = {}
        self.modules: list[tree.Module] = []
        self.reading: list[str] = []  # the chain of files that led here
        # The last `deck` line, or `None` for one that did not parse, and its game.
        self.deck_line: tuple[tree.DeckChoice | None, str] | None = None
        self.faults: list[Diagnostic] = []
        self.lost_modules = 0

    @collector_paused()
    def ruleset(self, name: str, key: str, source: Source) -> tree.Ruleset:
        self.read(key, source, game=key)
        deck, faulty_deck_words = self._deck()
        files = [source.name for source in self.sources.values()]
        files += [fault.place.source.name for fault in self.faults]
        faults = sorted(
            dict.fromkeys(self.faults),  # a file that cannot be read may be named twice
            key=lambda fault: (files.index(fault.place.source.name), fault.place.line),
        )
        return tree.Ruleset(
            name,
            tuple(self.modules),
            deck,
            {key: source.text for key, source in self.sources.items()},
            tuple(faults),
            self.lost_modules > 0,
            faulty_deck_words,
        )

    def read(self, key: str, source: Source, game: str) -> None:
        """`game` is the file itself, or for a library the game that led to it."""
        self.sources[key] = source
        try:
            parsed = self.files.parsed(source, is_library=key != game)
        except RulesError as fault:
            self._lose_module(fault)
            self.modules.append(tree.Module(source, "", (), key != game))
            return
        self.faults += parsed.faults
        self.lost_modules += parsed.lost_a_use
        self.reading.append(key)
        for declaration in parsed.module.declarations:
            if isinstance(declaration, tree.Use) and self.lost_modules < limits.FILES:
                try:
                    self._follow(declaration, game)
                except RulesError as fault:
                    self._lose_module(fault)
        self.reading.pop()
        self.modules.append(parsed.module)
        if parsed.lost_a_deck:
            self.deck_line = None, game
        for declaration in parsed.module.declarations:
            if isinstance(declaration, tree.DeckChoice):
                self.deck_line = declaration, game

    def _lose_module(self, fault: RulesError) -> None:
        self.faults += fault.diagnostics
        self.lost_modules += 1

    def _follow(self, use: tree.Use, game: str) -> None:
        key, source = self._find("game" if use.extends else "library", use.name, use.place, game)
        if key in self.reading:
            circle = [*self.reading[self.reading.index(key) :], key]
            note = " -> ".join(self.sources[link].name for link in circle)
            word = "extend" if use.extends else "use"
            raise error(f"this `{word}` makes a cycle", use.place, "remove one link", [note])
        if key not in self.sources:
            self.read(key, source, key if use.extends else game)

    def _deck(self) -> tuple[Deck | None, frozenset[str] | None]:
        """The deck, or else the words of a faulty one."""
        if self.deck_line is None:
            return None, None
        choice, game = self.deck_line
        if choice is None:
            return None, frozenset()
        try:
            key, source = self._find("deck", choice.name, choice.place, game)
            self.sources[key] = source
            return self.files.deck(choice.name, source), None
        except RulesError as fault:
            self.faults += fault.diagnostics
            return None, fault.words if isinstance(fault, DeckError) else frozenset()

    def _find(self, kind: str, name: str, place: Place, game: str) -> tuple[str, Source]:
        pattern = _PATTERNS[kind]
        if not _FILE_NAME.fullmatch(name):
            hint = f"give just its name, and keep it at `{pattern.format('name')}` beside the game"
            raise error(f"{quoted(name)} cannot be the name of a {kind}", place, hint)
        wanted = pattern.format(name)
        keys = [SHIPPED_PREFIX + wanted]
        if not game.startswith(SHIPPED_PREFIX):
            own = [f"decks/{name}{end}" for end in DECK_SUFFIXES] if kind == "deck" else [wanted]
            keys[:0] = (home_of(game) + key for key in own)
            keys += [installed_key(name)] if kind == "game" else []
        # A file that names itself means the shipped or installed one, if there is one.
        for key in sorted(keys, key=lambda key: [key] == self.reading[-1:]):
            if key in self.sources:
                return key, self.sources[key]
            if source := self.lookup.fetch(key, place):
                if len(self.sources) >= limits.FILES:
                    raise _too_many_files(place)
                self._refuse_second_sheet(key, place)
                return key, source
        known = sorted({stem for key in keys for stem in self.lookup.neighbours(key)})
        listed = "there are " + ", ".join(f"`{stem}`" for stem in known[:30]) if known else ""
        elsewhere = "shipped nor installed" if kind == "game" else "shipped"
        notes = [f"`{wanted}` is neither beside the game nor {elsewhere}"]
        notes += ["a deck may also be a `.csv` or `.xlsx` file"] * (kind == "deck")
        raise error(
            f"there is no {kind} called {quoted(name)}",
            place,
            did_you_mean(name, known) or listed,
            notes,
        )

    def _refuse_second_sheet(self, key: str, place: Place) -> None:
        """One would be an export of the other, and edits to the wrong one would do nothing."""
        if key.endswith(".csv") and self.lookup.has(other := key.removesuffix(".csv") + ".xlsx"):
            message = f"there is both a `{key}` and a `{other}`"
            raise error(message, place, "keep the one that you edit, and move the other away")


def _too_many_files(place: Place) -> RulesError:
    return error(f"this game reads more than the limit of {limits.FILES} files", place)
