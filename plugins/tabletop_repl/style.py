"""How cards, words and read-outs are written on this terminal."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tabletop import Card
from tabletop.presentation import Area, Presenter, Readout, Text
from tabletop_repl.spans import (
    BACK,
    BADGE,
    CHIPS,
    DIM,
    Spans,
    clean,
    clipped,
    listed,
    styled,
    unstyled,
)

# Any other ink, black included, is the terminal's own, which shows on any background.
_INKS = {
    "red": "ansibrightred",
    "green": "ansigreen",
    "blue": "ansibrightblue",
    "yellow": "ansiyellow",
    "gold": "ansiyellow",
    "orange": "ansiyellow",
    "purple": "ansimagenta",
}
_DRAWING = "╭─┬╮│╰┴╯▒▸▾·●○◎━"
_ASCII = str.maketrans(_DRAWING, "+-++|+++#>v-@o$=")
_TAG_SIGNS = "*~%&"
_LONGEST_NAME = 16


class Style:
    """With no `encoding`, it keeps to letters, which a screen reader can say."""

    def __init__(
        self,
        presenter: Presenter,
        names: Sequence[str],
        encoding: str | None,
        printed: Sequence[str],
    ) -> None:
        self.names = [clean(name) for name in names]
        self.face = presenter.face
        self._signs: dict[str, str] = {}
        self._printed = [name.replace("_", " ") for name in printed]
        self._draws = _can_write(_DRAWING, encoding)
        self._suit_names = {one.symbol: one.name for one in presenter.suits if one.symbol}
        self._symbols = _can_write("".join(self._suit_names), encoding)

    def drawn(self, glyphs: str) -> str:
        return glyphs if self._draws else glyphs.translate(_ASCII)

    def sign(self, tag: str) -> str:
        """A tag keeps its sign for the whole game."""
        if not tag:
            return ""
        return self._signs.setdefault(tag, _TAG_SIGNS[len(self._signs) % len(_TAG_SIGNS)])

    def initials(self, name: str) -> str:
        """As little of a printed attribute's name as sets it apart from the others."""
        others = [other for other in self._printed if other != name]
        starts = (name[:length] for length in range(1, len(name)))
        return next((s for s in starts if not any(o.startswith(s) for o in others)), name)

    def card(self, card: Card | None) -> Spans:
        """In a form that can be typed back."""
        if card is None:
            return [(BACK, self.drawn("▒▒"))]
        face = self.face(card)
        ink = face.ink if re.fullmatch(r"#[0-9a-f]{6}", face.ink) else _INKS.get(face.ink)
        symbol = face.suit.symbol if face.suit and self._symbols else ""
        is_regular = card.suit is not None and card.code == face.index + card.suit.code
        written = face.index + symbol if symbol and is_regular else self.code(card)
        return styled(written, f"fg:{ink}" if ink else "")

    def code(self, card: Card) -> str:
        """In letters and digits, or for a tile as its ends."""
        return "-".join(map(str, self.face(card).ends)) or card.code

    def said(self, words: Text) -> str:
        return words.written(self.code)

    def printed(self, card: Card) -> str:
        """Such as `cost 4, points 1`."""
        return ", ".join(" ".join(pair).strip() for pair in self.face(card).printed)

    def words(self, words: Text, emphasis: str = "") -> Spans:
        line: Spans = []
        for token in words:
            line += self.card(token) if isinstance(token, Card) else styled(str(token), emphasis)
        return line

    def label(self, words: Text) -> Spans:
        """A spot's label. One that is a suit's symbol needs the suit's name where symbols fail."""
        name = None if self._symbols else self._suit_names.get(str(words))
        return styled(name, DIM) if name else self.words(words, DIM)

    def readout(self, readout: Readout) -> Spans:
        if readout.role == "chips":
            return styled(self.drawn("◎ "), CHIPS) + self.words(readout.text, CHIPS)
        if readout.role == "text":
            return self.words(readout.text)
        return [(BADGE, "("), *self.words(readout.text, BADGE), (BADGE, ")")]

    def title(self, area: Area, viewer: int | None) -> str:
        """An area's label, with its owners."""
        label = str(area.label)
        if not area.seats:
            return label
        is_own = area.seats == (viewer,)
        owners = listed(["you" if seat == viewer else self.names[seat] for seat in area.seats])
        # The label of a mere heap need not be a noun: "Captured".
        if area.role in ("fan", "row", "stack", "trick") or len(area.seats) > 1:
            return f"{label} ({owners})".strip()
        owner = "Your" if is_own else f"{owners}'s"
        return f"{owner} {label[:1].lower()}{label[1:]}".strip()

    def short_name(self, seat: int) -> str:
        return unstyled(clipped(styled(self.names[seat]), _LONGEST_NAME))

    def owners(self, seats: Sequence[int]) -> str:
        return listed([self.names[seat] for seat in seats])


def _can_write(text: str, encoding: str | None) -> bool:
    try:
        return encoding is not None and text.encode(encoding).decode(encoding) == text
    except (UnicodeError, LookupError):
        return False
