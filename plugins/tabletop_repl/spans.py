"""Styled lines of text, measured in terminal cells. An emphasis is never parsed out of a text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wcwidth import wcwidth

Span = tuple[str, str]  # an emphasis, and its text
Spans = list[Span]  # one line
Block = list[Spans]  # several, one above another

DIM = "class:dim"
STRONG = "class:strong"
ACCENT = "class:accent"
REFUSAL = "class:refusal"
TALK = "class:talk"
LEGAL = "class:legal"
NAMED = "class:named"
BACK = "class:back"
CHIPS = "class:chips"
BADGE = "class:badge"

_UNSAFE = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}


def clean(text: str) -> str:
    """Text with nothing left in it that a terminal would obey."""
    if text.isprintable():
        return text
    spaced = re.sub(r"\s", " ", text)
    return "".join(c for c in spaced if unicodedata.category(c) not in _UNSAFE)


def styled(text: str, emphasis: str = "") -> Spans:
    return [(emphasis, clean(text))] if text else []


def restyled(line: Spans, emphasis: str) -> Spans:
    return [(f"{own} {emphasis}", text) for own, text in line]


def unstyled(line: Spans) -> str:
    return "".join([text for _, text in line])


def width(line: Spans) -> int:
    text = unstyled(line)
    return len(text) if text.isascii() else _cells(text)


@lru_cache(maxsize=4096)
def _cells(text: str) -> int:
    return sum(max(wcwidth(character), 0) for character in text)


def joined(parts: Iterable[Spans], gap: str = " ") -> Spans:
    line: Spans = []
    for part in parts:
        if part:
            line += [("", gap), *part] if line else part
    return line


def padded(line: Spans, cells: int, align: str = "<") -> Spans:
    spare = max(cells - width(line), 0)
    left = {"<": 0, "^": (spare + 1) // 2, ">": spare}[align]
    return [("", " " * left), *line, ("", " " * (spare - left))]


def _split(line: Spans, cells: int) -> tuple[Spans, Spans]:
    if width(line) <= cells:
        return line, []
    for n, (emphasis, text) in enumerate(line):
        for at, character in enumerate(text):
            cells -= max(wcwidth(character), 0)
            if cells < 0:
                return [*line[:n], (emphasis, text[:at])], [(emphasis, text[at:]), *line[n + 1 :]]
    return line, []


def clipped(line: Spans, cells: int) -> Spans:
    if width(line) <= cells:
        return line
    return [*_split(line, cells - 2)[0], (DIM, ".."[:cells])]


def flowed(parts: Iterable[Spans], cells: int, gap: str = " ", indent: int = 0) -> Block:
    """As many parts on each line as fit. A part is broken only if no line could hold it."""
    lines: Block = []
    used = 0
    margin: Spans = [("", " " * indent)]
    for part in parts:
        size = width(part)
        if lines and used + len(gap) + size <= cells:
            lines[-1] += [("", gap), *part]
            used += len(gap) + size
            continue
        start = [*margin, *part] if lines else list(part)
        lines += [start] if width(start) <= cells else wrapped(start, cells, indent + 2)
        used = width(lines[-1])
    return lines


def wrapped(line: Spans, cells: int, indent: int = 0) -> Block:
    """A line broken at its spaces."""
    cells = max(cells, 2)
    indent = min(indent, cells - 2)
    lines: Block = []
    while True:
        head, rest = _split(line, cells)
        if not rest:
            return [*lines, line]
        space = (unstyled(head) + unstyled(rest)[:1]).rfind(" ")
        if space > indent:
            head, rest = _split(line, width([("", unstyled(line)[:space])]))
        lines.append(head)
        while rest and not rest[0][1].strip():
            rest = rest[1:]
        if not rest:
            return lines
        line = [("", " " * indent), (rest[0][0], rest[0][1].lstrip()), *rest[1:]]


def tabulated(rows: Sequence[Sequence[Spans]], aligns: Sequence[str], gap: str = "  ") -> Block:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        joined((padded(*cell) for cell in zip(row, widths, aligns, strict=True)), gap)
        for row in rows
    ]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
