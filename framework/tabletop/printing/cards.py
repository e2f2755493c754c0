"""Draws one card's face or back."""

from __future__ import annotations

from reportlab.lib import colors
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tabletop.presentation.english import capitalised
from tabletop.presentation.model import Face
from tabletop.printing import emblems
from tabletop.printing.lettering import Box, Font, Fonts, fitted

WIDTH, HEIGHT = 180, 252  # poker size: 2.5 by 3.5 inches

_CARD = Box(0, 0, WIDTH, HEIGHT)
_SAFE = _CARD.inset(10)  # even if the cut is not quite true
_INKS = {
    "black": "#1b1b1b", "red": "#c1272d", "blue": "#1f55a5", "green": "#22773f",
    "gold": "#a87900", "orange": "#c45f00", "yellow": "#b89400", "white": "#767676",
}  # fmt: skip
_LEAST_PICTURE = 50
_BADGES_A_ROW = 3


class CardPainter:
    """Draws with the card's corner at the canvas's origin."""

    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self._canvas, self._fonts = canvas, fonts
        self._misfits: list[str] = []

    def face(self, face: Face, picture: ImageReader | None) -> list[str]:
        """Gives the parts that did not fit."""
        self._misfits = []
        self._canvas.setStrokeGray(0.8)
        self._canvas.setLineWidth(0.5)
        self._canvas.roundRect(*_CARD.inset(5), 8)
        ink = colors.toColor(_INKS.get(face.ink, face.ink), colors.black)
        self._canvas.setFillColor(ink)
        self._canvas.setStrokeColor(ink)
        if face.text or face.printed or picture:
            self._described(face, picture, ink)
        elif face.ends:
            self._tile(face)
        else:
            self._playing_card(face)
        return self._misfits

    def back(self, title: str) -> bool:
        """Says whether the title fits. Its edges are blank, as printers shift a second side."""
        self._misfits = []
        canvas, frame = self._canvas, _CARD.inset(16)
        canvas.setStrokeColor(_INKS["blue"])
        canvas.setFillColor(_INKS["blue"])
        for margin, weight in (0, 2.5), (6, 0.5):
            canvas.setLineWidth(weight)
            canvas.roundRect(*frame.inset(margin), 10 - margin)
        self._write(title, "title", self._fonts.bold, frame.inset(14), 20)
        return not self._misfits

    def _described(self, face: Face, picture: ImageReader | None, ink: colors.Color) -> None:
        canvas, fonts = self._canvas, self._fonts
        head, rest = _SAFE.split(34)
        canvas.roundRect(*head, 5, stroke=0, fill=1)
        canvas.setFillColor(colors.black if sum(ink.rgb()) > 2 else colors.white)
        self._write(capitalised(face.name), "name", fonts.bold, head.inset(3), 14)
        badges = [(face.suit.name, emblems.sign_of(face.suit))] if face.suit else []
        badges += face.printed
        rows = -(-len(badges) // _BADGES_A_ROW)
        for number in range(rows):
            row, rest = rest.split(34)
            own = badges[number * len(badges) // rows : (number + 1) * len(badges) // rows]
            self._badges(own, row, ink)
        canvas.setFillColor(colors.black)
        body = rest.inset(3)
        if picture:
            needed = fitted(face.text, fonts.plain, body, 9).height + 8 if face.text else 0
            frame, body = body.split(max(_LEAST_PICTURE, body.height - needed))
            canvas.drawImage(picture, *frame, mask="auto", preserveAspectRatio=True)
        if face.text:
            self._write(face.text, "text", fonts.plain, body, 9 if picture else 11)

    def _badges(self, badges: list[tuple[str, str]], row: Box, ink: colors.Color) -> None:
        width = row.width / len(badges)
        for number, (label, value) in enumerate(badges):
            badge = row._replace(left=row.left + number * width, width=width).inset(2)
            self._canvas.setFillColor(ink)
            if value:
                top, badge = badge.split(21)
                is_sign = not self._fonts.bold.has(value)
                self._write(
                    value, label, self._fonts.signs if is_sign else self._fonts.bold, top, 16
                )
                self._canvas.setFillColor(colors.black)
            self._write(label, label, self._fonts.plain, badge, 7 if value else 10)

    def _playing_card(self, face: Face) -> None:
        canvas, fonts, sign = self._canvas, self._fonts, emblems.sign_of(face.suit)
        signs = fonts.signs if fonts.signs.has(sign) else fonts.plain
        for is_upside_down in (False, True) if len(face.index) <= 3 else ():
            canvas.saveState()
            if is_upside_down:
                canvas.transform(-1, 0, 0, -1, WIDTH, HEIGHT)
            self._write(face.index, "code", fonts.bold, Box(8, HEIGHT - 38, 28, 28), 20)
            emblems.draw_sign(canvas, signs, sign, 20, (22, HEIGHT - 47))
            canvas.restoreState()
        if face.pips:
            emblems.draw_pips(canvas, signs, sign, face.pips, Box(60, 54, 60, 144))
        elif face.figure:
            emblems.draw_sign(canvas, fonts.signs, emblems.FIGURES[face.figure], 110, _CARD.middle)
        else:
            words = face.caption or face.index
            self._write(
                words, "name", fonts.bold, Box(20, 66, 140, 120), 24 if face.caption else 72
            )
        if face.caption != face.name:
            self._write(face.name, "name", fonts.plain, Box(38, 10, 104, 16), 7)

    def _tile(self, face: Face) -> None:
        self._canvas.setLineWidth(2)
        self._canvas.line(_SAFE.left, HEIGHT / 2, WIDTH - _SAFE.left, HEIGHT / 2)
        for end, half in zip(face.ends, _CARD.split(HEIGHT / 2), strict=True):
            emblems.draw_end(self._canvas, self._fonts.bold, end, half)

    def _write(self, text: str, part: str, font: Font, box: Box, largest: float) -> None:
        setting = fitted(text, font, box, largest)
        setting.draw(self._canvas, box)
        if not setting.is_whole and part not in self._misfits:
            self._misfits.append(part)
