"""Lays the cards out on sheets, each followed by its backs, and notes what could not be printed."""

from __future__ import annotations

import io
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps
from reportlab.lib import pagesizes
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tabletop.card_sets import members
from tabletop.cards import Card
from tabletop.compiler.syntax.sources import code_point
from tabletop.engine.game import Game
from tabletop.presentation.faces import Faces
from tabletop.printing import emblems, lettering, rulebook
from tabletop.printing.cards import HEIGHT, WIDTH, CardPainter
from tabletop.printing.lettering import Box

_PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_ACROSS = _DOWN = 3
_GAP, _MARK = 2, 14  # of a cut mark, from the cards
_SHARPEST = 700, 1000  # pixels, which is 300 to the inch
_MOST_PIXELS = 50_000_000
_MOST_NAMED = 5  # characters that a font lacks


@dataclass
class Printed:
    cards: int
    sheets: int
    pages: int
    warnings: list[str]


def write_pdf(
    path: Path, game: Game, table_sizes: Iterable[int], paper: str, font: Path | None
) -> Printed:
    """With cards enough for any of these table sizes."""
    copies = Counter[Card]()
    for program in map(game.program, table_sizes):
        copies |= Counter(program.cards[number] for number in members(program.in_play))
    return _Document(path, game, paper, font).write(dict(sorted(copies.items())))


class _Document:
    def __init__(self, path: Path, game: Game, paper: str, font: Path | None) -> None:
        self._game, self._faces, self._fonts = game, Faces(game.deck), lettering.fonts(font)
        self._page = Box(0, 0, *_PAPERS[paper])
        self._canvas = Canvas(str(path), _PAPERS[paper], invariant=True)
        self._painter = CardPainter(self._canvas, self._fonts)
        self._pictures: dict[str, ImageReader | None] = {}
        self._warnings: dict[str, None] = {}

    def write(self, copies: dict[Card, int]) -> Printed:
        canvas, size = self._canvas, _ACROSS * _DOWN
        canvas.setTitle(self._game.title)
        canvas.setViewerPreference("PrintScaling", "None")
        cards = [card for card, count in copies.items() for _ in range(count)]
        sheets = [cards[first : first + size] for first in range(0, len(cards), size)]
        for sheet in sheets:
            self._fronts(sheet)
            self._backs(len(sheet))
        faces = [(self._faces.of(card), count) for card, count in copies.items()]
        text = list(rulebook.paragraphs(self._game, faces))
        rulebook.draw(canvas, self._fonts, self._page, text)
        self._check_letters(" ".join(line.text for line in text), copies)
        pages = canvas.getPageNumber() - 1
        canvas.save()
        return Printed(len(cards), len(sheets), pages, list(self._warnings))

    def _fronts(self, cards: Sequence[Card]) -> None:
        for number, card in enumerate(cards):
            self._move_to(*divmod(number, _ACROSS))
            for part in self._painter.face(self._faces.of(card), self._picture(card)):
                self._warn(
                    f"the {part} of `{card.name}` does not fit, even at {lettering.SMALLEST:g}"
                    " points, and is cut short\nhelp: shorten it"
                )
            self._canvas.restoreState()
        self._cut_marks()
        self._canvas.showPage()

    def _backs(self, count: int) -> None:
        """Mirrored, for a sheet that is turned over its long edge."""
        for row, column in (divmod(number, _ACROSS) for number in range(count)):
            self._move_to(row, _ACROSS - 1 - column)
            if not self._painter.back(self._game.title):
                self._warn("the title does not fit on the backs, and is cut short")
            self._canvas.restoreState()
        self._canvas.showPage()

    def _grid(self) -> Box:
        (across, up), width, height = self._page.middle, _ACROSS * WIDTH, _DOWN * HEIGHT
        return Box(across - width / 2, up - height / 2, width, height)

    def _move_to(self, row: int, column: int) -> None:
        grid = self._grid()
        self._canvas.saveState()
        self._canvas.translate(grid.left + column * WIDTH, grid.top - (row + 1) * HEIGHT)

    def _cut_marks(self) -> None:
        """In the margins, and at each corner, since a printer may not reach the margins."""
        canvas, grid = self._canvas, self._grid()
        columns = [grid.left + n * WIDTH for n in range(_ACROSS + 1)]
        rows = [grid.bottom + n * HEIGHT for n in range(_DOWN + 1)]
        canvas.setLineWidth(0.4)
        for end, way in (0, -1), (-1, 1):
            near, far = way * _GAP, way * (_GAP + _MARK)
            canvas.lines([(x, rows[end] + near, x, rows[end] + far) for x in columns])
            canvas.lines([(columns[end] + near, y, columns[end] + far, y) for y in rows])
        canvas.setStrokeGray(0.6)
        for x, y in ((x, y) for x in columns for y in rows):
            canvas.lines([(x - 4, y, x + 4, y), (x, y - 4, x, y + 4)])

    def _picture(self, card: Card) -> ImageReader | None:
        if card.image and card.image not in self._pictures:
            found = self._faces.pictures.of(card)
            self._pictures[card.image] = _decoded(found.data) if found else None
            if not self._pictures[card.image]:
                self._warn(f"the picture `{card.image}` cannot be read, and is left out")
        return self._pictures.get(card.image or "")

    def _check_letters(self, rules: str, cards: Iterable[Card]) -> None:
        """A card is named for its own letters, though the rules list it too."""
        texts = {}
        for card in cards:
            face = self._faces.of(card)
            words = [face.name, face.text, *(word for pair in face.printed for word in pair)]
            sign = emblems.sign_of(face.suit)
            texts[f"`{card.name}`"] = " ".join([*words, sign * (not self._fonts.signs.has(sign))])
        blamed: set[str] = set()
        for owner, text in (*texts.items(), ("the rules", rules)):
            if lacking := [char for char in self._fonts.plain.lacks(text) if char not in blamed]:
                blamed.update(lacking)
                named = ", ".join(map(code_point, lacking[:_MOST_NAMED]))
                self._warn(
                    f"the font cannot print all of {owner}: {named}\n"
                    "help: name a font that has these with --font, if they read from left to right"
                )

    def _warn(self, message: str) -> None:
        self._warnings[message] = None


def _decoded(data: bytes) -> ImageReader | None:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as image:
            if image.width * image.height > _MOST_PIXELS:
                return None
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            upright.thumbnail(_SHARPEST)
            return ImageReader(upright)
    except Exception:  # a damaged file can make a decoder raise nearly anything
        return None
