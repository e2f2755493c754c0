"""Places in a source file, and the one form that every fault is reported in."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

_WIDEST_EXCERPT = 160


@dataclass(frozen=True, slots=True)
class Source:
    """A file's name as the user knows it, and its text with plain newlines."""

    name: str
    text: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Place:
    """A stretch of one line. Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1
    length: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    @property
    def text(self) -> str:
        return self.line_text[self.column - 1 : self.column - 1 + self.length]

    @property
    def line_text(self) -> str:
        lines = self.source.text.split("\n", self.line)
        return lines[self.line - 1] if self.line <= len(lines) else ""


@dataclass(frozen=True, slots=True)
class Cell(Place):
    """A place in a sheet. A row of it may take several lines of its text."""

    row: int = 1
    across: int = 0  # its column, from 0

    def __str__(self) -> str:
        letters, left = "", self.across + 1
        while left:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("A") + letter) + letters
        has_lines = not self.source.name.lower().endswith(".xlsx")
        file = Place.__str__(self) if has_lines else self.source.name
        return f"{file} (row {self.row}, column {letters})"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    message: str
    place: Place
    help: str = ""
    notes: tuple[str, ...] = ()
    severity: str = "error"

    def __str__(self) -> str:
        lines = [f"{self.severity}: {self.message}", f"  --> {self.place}", *_excerpt(self.place)]
        lines += [f"note: {note}" for note in self.notes]
        if self.help:
            lines.append(f"help: {self.help}")
        return "\n".join(printable(line) for line in lines)


class TabletopError(Exception):
    """A fault in a file, game or plugin, worded for the person who has to mend it."""


class RulesError(TabletopError):
    """One or more faults in a ruleset or deck, each with its place."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(str(diagnostic) for diagnostic in self.diagnostics)


class IllegalMove(TabletopError, ValueError):
    """A move that the rules refuse. Its text is the rule's own sentence."""

    _words: Callable[[Sequence[str] | None, Callable[[Any], str]], str] | None = None
    _wording: tuple[Any, ...] = ()  # the same, with its cards and players apart

    def describe(self, names: Sequence[str] | None = None, show: Callable[[Any], str] = str) -> str:
        """The same sentence, given each seat's name and a way to write a card."""
        return self._words(names, show) if self._words else str(self)


def error(message: str, place: Place, help: str = "", notes: Iterable[str] = ()) -> RulesError:
    return RulesError(Diagnostic(message, place, help, tuple(notes)))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A help line that names the nearest known word, or nothing if none is near."""
    by_lower_case = {name.lower(): name for name in sorted(known)}
    nearest = difflib.get_close_matches(word.lower()[:80], by_lower_case, n=1, cutoff=0.7)
    return f"did you mean `{by_lower_case[nearest[0]]}`?" if nearest else ""


def printable(text: str) -> str:
    """One line of a stranger's text, made safe for a terminal without changing its length."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _stand_in(char) for char in text)


def _stand_in(char: str) -> str:
    return " " if char == "\t" or unicodedata.category(char) == "Zs" else "?"


def _excerpt(place: Place) -> list[str]:
    text = place.line_text
    if not text.strip():
        return []
    start = max(0, place.column - _WIDEST_EXCERPT // 2) if len(text) > _WIDEST_EXCERPT else 0
    shown = text[start : start + _WIDEST_EXCERPT]
    indent = place.column - 1 - start
    underline = "^" * max(1, min(place.length, len(shown) - indent))
    gutter = f"{place.row if isinstance(place, Cell) else place.line:>2}"
    return [f"{gutter} | {shown}", f"{' ' * len(gutter)} | {' ' * indent}{underline}"]
