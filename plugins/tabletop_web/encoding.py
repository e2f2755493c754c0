"""The presentation model as JSON. page/model.js gives the types of the result."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

from tabletop import Card
from tabletop.presentation import Face, Text


class Encoder:
    """A card becomes its code. Its face is sent apart, once, when the card is first named.

    A list of the whole deck would name cards that the seat has not seen.
    """

    def __init__(self, face_of: Callable[[Card], Face]) -> None:
        self._face_of = face_of
        self._cards: dict[str, Card] = {}
        self._new_faces: dict[str, object] = {}

    def encode(self, value: object) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, Card):
            return self._code(value)
        if isinstance(value, Text):
            return [
                {"card": self._code(token)} if isinstance(token, Card) else self.encode(token)
                for token in value
            ]
        if isinstance(value, list | tuple):
            return [self.encode(item) for item in value]
        assert is_dataclass(value), value
        return {field.name: self.encode(getattr(value, field.name)) for field in fields(value)}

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
