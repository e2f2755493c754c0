"""Words for people, in which cards and players stay what they are."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tabletop.cards import Card


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    name: str

    def __str__(self) -> str:
        return self.name


Token = str | Card | Player


class Text(tuple[Token, ...]):
    """A series of strings, cards and players. It holds its own spaces, and is false if empty."""

    __slots__ = ()

    def written(self, show: Callable[[Card], str] = str) -> str:
        """As a string, given a way to write a card."""
        return "".join(show(token) if isinstance(token, Card) else str(token) for token in self)

    def __str__(self) -> str:
        return self.written()

    def __repr__(self) -> str:
        return f"<Text {self.written()!r}>"


NO_TEXT = Text()
Words = Token | Text


def text(*parts: Words) -> Text:
    """The parts end to end."""
    tokens: list[Token] = []
    for part in parts:
        for token in part if isinstance(part, Text) else (part,):
            if tokens and isinstance(token, str) and isinstance(tokens[-1], str):
                tokens[-1] += token
            elif token != "":
                tokens.append(token)
    return Text(tokens)


def joined(parts: Iterable[Words], between: str = " ") -> Text:
    """Empty parts are left out."""
    kept = [part for part in parts if part]
    return text(*[piece for part in kept for piece in (between, part)][1:])


def listed(parts: Iterable[Words], last: str = "and") -> Text:
    """Such as `Ann, Ben and Cleo`."""
    every = list(parts)
    return joined([joined(every[:-1], ", "), *every[-1:]], f" {last} ")


def cards_in(words: Text) -> list[Card]:
    return [token for token in words if isinstance(token, Card)]
