"""The pages of rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from tabletop.engine.game import Game
from tabletop.presentation import english, rules_page
from tabletop.presentation.model import Face
from tabletop.printing.lettering import Box, Fonts

_MARGIN = 64
_TITLE, _HEADING, _BODY = 22, 14, 10.5
_LEADING = 1.4


class Paragraph(NamedTuple):
    text: str
    size: float = _BODY


def paragraphs(game: Game, cards: Sequence[tuple[Face, int]]) -> Iterator[Paragraph]:
    """The cards are listed if they have anything to read, in full."""
    yield from (Paragraph(game.title, _TITLE), Paragraph(f"For {game._sizes()}."))
    for section in rules_page.sections(game):
        yield Paragraph(section.title, _HEADING)
        yield from (Paragraph(text.replace("`", '"')) for text in section.paragraphs)
    if any(face.text or face.printed for face, _ in cards):
        yield Paragraph("The cards", _HEADING)
        for face, copies in cards:
            printed = ", ".join(f"{name} {value}".strip() for name, value in face.printed)
            head = f"{copies} × {english.capitalised(face.name)}" + f" ({printed})" * bool(printed)
            yield Paragraph(f"{head}. {' '.join(face.text.split())}")


def draw(canvas: Canvas, fonts: Fonts, page: Box, text: Sequence[Paragraph]) -> None:
    box = page.inset(_MARGIN)
    height = box.top
    for words, size in text:
        font, step = fonts.plain if size == _BODY else fonts.bold, size * _LEADING
        height -= size * (0.5 if size == _BODY else 1) * (height != box.top)
        for line in font.wrapped(words, size, box.width):
            if height - step * (1 if size == _BODY else 3) < box.bottom:  # no heading ends a page
                canvas.showPage()
                height = box.top
            height -= step
            canvas.setFont(font.name, size)
            canvas.drawString(box.left, height, line)
    canvas.showPage()
