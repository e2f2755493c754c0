"""Fonts, and setting a text as large as its box allows."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import matplotlib
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tabletop.diagnostics import TabletopError

SMALLEST = 6.0  # that can still be read at a table
LEADING = 1.22


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.bottom + self.height / 2

    def inset(self, margin: float) -> Box:
        width, height = self.width - 2 * margin, self.height - 2 * margin
        return Box(self.left + margin, self.bottom + margin, width, height)

    def split(self, height: float) -> tuple[Box, Box]:
        """Its top part of this height, and the rest."""
        rest = self._replace(height=self.height - height)
        return self._replace(bottom=rest.top, height=height), rest


class Font:
    def __init__(self, path: Path) -> None:
        try:
            self._font = TTFont(f"{path.stem}-{len(path.read_bytes())}", str(path))
        except Exception as fault:  # a damaged file can make the parser raise nearly anything
            reason = getattr(fault, "strerror", None) or "it is not a TrueType font"
            raise TabletopError(f"cannot use the font {path}: {reason}") from fault
        registerFont(self._font)
        self.name: str = self._font.fontName

    def width(self, text: str, size: float) -> float:
        return float(self._font.stringWidth(text, size))

    def has(self, text: str) -> bool:
        return not self.lacks(text)

    def lacks(self, text: str) -> list[str]:
        """The characters that it has no shape for, or would set in the wrong direction."""
        known = self._font.face.charToGlyph
        odd = (char for char in dict.fromkeys(text) if not char.isspace())
        return [
            c for c in odd if ord(c) not in known or unicodedata.bidirectional(c) in ("R", "AL")
        ]

    def wrapped(self, text: str, size: float, width: float) -> Iterator[str]:
        """A word that is wider than a line is cut."""
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split():
                if line and self.width(f"{line} {word}", size) > width:
                    yield line
                    line = ""
                line += " " * bool(line)
                for char in word if self.width(word, size) > width else [word]:
                    if line.strip() and self.width(line + char, size) > width:
                        yield line
                        line = ""
                    line += char
            yield line


class Fonts(NamedTuple):
    plain: Font
    bold: Font
    signs: Font  # for suits and figures


def fonts(own: Path | None) -> Fonts:
    """Unless it is given one, it takes DejaVu Sans, which comes with matplotlib."""
    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    usual = Font(folder / "DejaVuSans.ttf")
    if own is None:
        return Fonts(usual, Font(folder / "DejaVuSans-Bold.ttf"), usual)
    return Fonts(given := Font(own), given, usual)


class Setting(NamedTuple):
    """A text in lines. If it is not whole, its end has been cut off."""

    font: Font
    size: float
    lines: list[str]
    is_whole: bool

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def draw(self, canvas: Canvas, box: Box) -> None:
        """In the middle of the box."""
        across, up = box.middle
        canvas.setFont(self.font.name, self.size)
        for number, line in enumerate(self.lines):
            drop = (number * LEADING + 0.95) * self.size
            canvas.drawCentredString(across, up + self.height / 2 - drop, line)


def fitted(text: str, font: Font, box: Box, largest: float) -> Setting:
    size = largest
    while size > SMALLEST:
        setting = Setting(font, size, list(font.wrapped(text, size, box.width)), True)
        cuts_a_word = any(font.width(word, size) > box.width for word in text.split())
        if setting.height <= box.height and (not cuts_a_word or size <= 0.7 * largest):
            return setting
        size -= 0.5
    lines = list(font.wrapped(text, SMALLEST, box.width))
    room = max(1, int(box.height / (SMALLEST * LEADING)))
    if len(lines) <= room:
        return Setting(font, SMALLEST, lines, True)
    return Setting(font, SMALLEST, [*lines[: room - 1], lines[room - 1][:-2] + "…"], False)
