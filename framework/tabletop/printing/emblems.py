"""The middle of a playing card or a tile: its pips, or a figure."""

from __future__ import annotations

from reportlab.pdfgen.canvas import Canvas

from tabletop.presentation.model import SuitFace
from tabletop.printing.lettering import Box, Font

FIGURES = {"page": "♟", "knight": "♞", "queen": "♛", "king": "♚", "joker": "☺"}

_SIGNS = {
    "clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠",
    "coins": "◉", "cups": "⚱", "swords": "⚔", "batons": "❚",
}  # fmt: skip
# How many pips the outer columns and the middle one have, by the number of pips.
_COLUMNS = [(0, 0), (0, 1), (0, 2), (0, 3), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2), (4, 1), (4, 2)]
# The squares of a three by three grid that hold a tile's pips.
_DOTS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"]


def sign_of(suit: SuitFace | None) -> str:
    return _SIGNS.get(suit.emblem) or suit.symbol if suit else ""


def draw_sign(canvas: Canvas, font: Font, sign: str, size: float, at: tuple[float, float]) -> None:
    canvas.setFont(font.name, size)
    canvas.drawCentredString(at[0], at[1] - 0.36 * size, sign)


def draw_pips(canvas: Canvas, font: Font, sign: str, pips: int, box: Box) -> None:
    outer, inner = _COLUMNS[pips]
    places = [(x, n / (outer - 1)) for x in (0.0, 1.0) for n in range(outer)]
    if outer:
        heights = [0.75 if pips == 7 else 0.5] if inner == 1 else [0.2, 0.8][:inner]
    else:
        heights = [n / (inner - 1) for n in range(inner)] if inner > 1 else [0.5]
    for across, up in (*places, *((0.5, height) for height in heights)):
        at = box.left + across * box.width, box.bottom + up * box.height
        draw_sign(canvas, font, sign, 84 if pips == 1 else 36, at)


def draw_end(canvas: Canvas, font: Font, end: int, box: Box) -> None:
    """One half of a tile."""
    if end >= len(_DOTS):
        draw_sign(canvas, font, str(end), min(48, 140 / len(str(end))), box.middle)
        return
    across, up = box.middle
    for row, column in (divmod(int(square), 3) for square in _DOTS[end]):
        canvas.circle(across + (column - 1) * 34, up + (row - 1) * 34, 11, stroke=0, fill=1)
