"""How cards, players and values are written on this terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

import tabletop
from tabletop import Card
from tabletop_repl.text import DIM, Line, clean, clipped, joined, listed, styled, unstyled

_COLOURS = {
    "red": "ansibrightred",
    "green": "ansigreen",
    "blue": "ansibrightblue",
    "yellow": "ansiyellow",
    "gold": "ansiyellow",
    "orange": "ansiyellow",
    "purple": "ansimagenta",
}
_SUIT_COLOURS = ("ansiyellow", "ansibrightred", "ansibrightblue", "ansigreen", "ansimagenta")
_DRAWING = "╭─┬╮│╰┴╯▒▸·"
_ASCII = str.maketrans(_DRAWING, "+-++|+++#>-")
_LONGEST_NAME = 16


class Style:
    """With no `encoding`, it keeps to letters, which a screen reader can say."""

    def __init__(self, game: tabletop.Game, names: Sequence[str], encoding: str | None) -> None:
        self.names = [clean(name) for name in names]
        self.by_rank = False
        self._suits = game.deck.suits if game.deck else ()
        self._draws = _can_write(_DRAWING, encoding)
        self._symbols = _can_write("".join(suit.symbol for suit in self._suits), encoding)
        self._ranks = {rank: n for n, rank in enumerate(game.deck.ranks if game.deck else ())}

    def drawn(self, glyphs: str) -> str:
        return glyphs if self._draws else glyphs.translate(_ASCII)

    def card(self, card: Card | None) -> Line:
        if card is None:
            return [("class:back", self.drawn("▒▒"))]
        suit = card.suit
        if self._symbols and suit and card.code == card.rank.code + suit.code:
            return styled(card.rank.code + suit.symbol, self._colour(card))
        return styled(card.code, self._colour(card))

    def cards(self, cards: Iterable[Card | None]) -> Line:
        return joined(map(self.card, cards))

    def sorted(self, cards: Iterable[Card | None]) -> list[Card | None]:
        def key(card: Card | None) -> tuple[int, int]:
            if card is None:
                return -1, -1
            return self._ranks.get(card.rank, 0) if self.by_rank else 0, card.order

        return sorted(cards, key=key)

    def short_name(self, seat: int) -> str:
        return unstyled(clipped(styled(self.names[seat]), _LONGEST_NAME))

    def owners(self, seats: Sequence[int]) -> str:
        return listed([self.names[seat] for seat in seats])

    def value(self, kind: str | None, value: object, teams: Sequence[int]) -> Line:
        """A variable's value, or a move's argument."""
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, list | tuple):
            return self.cards(value)
        if value is None:
            return styled("-", DIM)
        if isinstance(value, bool):
            return styled("yes" if value else "no")
        if kind == "player" and isinstance(value, int):
            return styled(self.names[value])
        if kind == "team" and isinstance(value, int):
            return styled(self.owners([seat for seat, team in enumerate(teams) if team == value]))
        return styled(str(value))

    def _colour(self, card: Card) -> str:
        colour = str(card.attributes.get("colour", card.attributes.get("color", ""))).lower()
        if re.fullmatch(r"#[0-9a-f]{6}", colour):
            return f"fg:{colour}"
        if colour in _COLOURS:
            return f"fg:{_COLOURS[colour]}"
        if colour or card.suit not in self._suits:
            return ""  # Black is the terminal's own ink, which shows on any background.
        return f"fg:{_SUIT_COLOURS[self._suits.index(card.suit) % len(_SUIT_COLOURS)]}"


def spoken(name: str) -> str:
    """A name from the rules as words: `side_pot[2]` is `side pot 2`."""
    return clean(re.sub(r"[_\[]", " ", name).replace("]", ""))


def heading(name: str) -> str:
    return spoken(name).capitalize()


def _can_write(text: str, encoding: str | None) -> bool:
    try:
        return encoding is not None and text.encode(encoding).decode(encoding) == text
    except (UnicodeError, LookupError):
        return False
