"""The presentation model as JSON. page/model.js gives the types of the result."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import fields
from functools import cache
from typing import Any, cast

from tabletop import Card
from tabletop.presentation import Face, Text

_PLAIN = {type(None), bool, int, float, str}


@cache
def _names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


class Encoder:
    """A card becomes its code. Its face is sent apart, once, when the card is first named.

    A list of the whole deck would name cards that the seat has not seen.
    """

    def __init__(self, face_of: Callable[[Card], Face]) -> None:
        self._face_of = face_of
        self._cards: dict[str, Card] = {}
        self._new_faces: dict[str, object] = {}

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is Card:
            return self._code(value)
        if kind is Text:
            return [
                {"card": self._code(token)} if isinstance(token, Card) else self.encode(token)
                for token in value
            ]
        if isinstance(value, list | tuple):
            return [self.encode(item) for item in value]
        if isinstance(value, str):
            return value
        # Most fields are plain, and a call for each would be most of the work.
        return {
            name: part if type(part := getattr(value, name)) in _PLAIN else self.encode(part)
            for name in _names(cast(Hashable, kind))
        }

    def take_new_faces(self) -> dict[str, object]:
        faces, self._new_faces = self._new_faces, {}
        return faces

    def card(self, code: str) -> Card | None:
        """The card that a code stands for, if it has been sent."""
        return self._cards.get(code)

    def _code(self, card: Card) -> str:
        if card.code not in self._cards:
            self._cards[card.code] = card
            self._new_faces[card.code] = self.encode(self._face_of(card))
        return card.code
