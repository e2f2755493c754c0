"""Between the compiler's places and the protocol's positions.

The compiler's text has no byte-order mark, and its accents are composed. The protocol counts from
0, and usually in UTF-16.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from tabletop.diagnostics import Place, Source
from tabletop.editor.files import Files, real


class Positions:
    def __init__(self, files: Files, codec: PositionCodec) -> None:
        self._files, self._codec = files, codec
        self._lines: dict[str, list[str]] = {}

    def range_of(self, place: Place) -> types.Range:
        if place.source.name.endswith(".xlsx"):  # an editor opens no such file as text
            return types.Range(types.Position(0, 0), types.Position(0, 0))
        line, start = self._line(place.source, place.line - 1), place.column - 1
        ends = (self._units(line, column) for column in (start, start + place.length))
        return types.Range(*(types.Position(place.line - 1, end) for end in ends))

    def place_of(self, source: Source, position: types.Position) -> Place:
        line = self._line(source, position.line)
        units = [self._codec.client_num_units(line[:end]) for end in range(len(line) + 1)]
        column = len(_composed(line[: bisect_right(units, position.character) - 1]))
        return Place(source, position.line + 1, column + 1, 0)

    def _units(self, line: str, column: int) -> int:
        if line.isascii():
            return min(column, len(line))
        end = bisect_right(range(len(line) + 1), column, key=lambda n: len(_composed(line[:n]))) - 1
        return int(self._codec.client_num_units(line[:end]))

    def _line(self, source: Source, number: int) -> str:
        if source.name not in self._lines:
            self._lines[source.name] = re.split(r"\r\n|\r|\n", self._text(source))
        lines = self._lines[source.name]
        return lines[number] if number < len(lines) else ""

    def _text(self, source: Source) -> str:
        if (text := self._files.texts.get(real(source.name))) is not None:
            return text
        try:
            return Path(source.name).read_text(encoding="utf-8-sig")
        except (OSError, ValueError):
            return source.text


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text.lstrip("\ufeff"))
