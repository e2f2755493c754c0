"""Changes to a text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tabletop.diagnostics import Place, Source


class Edit(NamedTuple):
    place: Place
    text: str


def edited(source: Source, edits: Iterable[Edit]) -> str:
    lines = source.text.split("\n")
    for place, text in sorted(edits, key=lambda edit: -edit.place.column):
        line, start = lines[place.line - 1], place.column - 1
        lines[place.line - 1] = line[:start] + text + line[start + place.length :]
    return "\n".join(lines)
