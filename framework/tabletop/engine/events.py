"""What a seat saw happen, and the words for it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tabletop.cards import Card

Names = Sequence[str] | None
Show = Callable[[Card], str]

_PLURAL = re.compile(r"[^siu]s$")


@dataclass(frozen=True, slots=True)
class Address:
    """Which zone. `seats` are its owners, if any."""

    name: str
    seats: tuple[int, ...]


class Mention(NamedTuple):
    """Cards or players in a sentence, which each front end writes in its own way."""

    cards: tuple[Card, ...] = ()
    seats: tuple[int, ...] = ()
    typed: bool = False  # as part of a move, where a seat with no name is a bare number


Wording = tuple[str | Mention, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Event:
    """One line of a history. Fields that do not apply to its `kind` are `None` or empty."""

    kind: str
    seat: int | None = None
    verb: str | None = None
    args: tuple[Any, ...] = ()
    kinds: tuple[str, ...] = ()
    cards: tuple[Card | None, ...] = ()
    source: Address | None = None
    target: Address | None = None
    chosen: bool = False
    text: str | None = None
    scores: tuple[int, ...] = ()
    _wording: Wording = field(default=())

    def describe(self, names: Names = None, show: Show = str) -> str:
        """One line of English, given each seat's name and a way to write a card."""
        match self.kind:
            case "move":
                return f"{self._speaker(names)}: {in_words(self._wording, names, show)}"
            case "cards":
                return self._motion(names, show)
            case "reveal":
                to = "" if self.seat is None else f" to {_name(self.seat, names)}"
                return f"Shown{to} from {_zone(self.source, names)}: {_cards(self.cards, show)}."
            case "shuffle":
                zone = _opening(_zone(self.source, names), names)
                return f"{zone} {'are' if _PLURAL.search(zone) else 'is'} shuffled."
            case "gather":
                return "The cards are gathered."
            case "emote":
                return f'{self._speaker(names)}: "{self.text}"'
            case "hand":
                scores = (f"{n} for {_name(seat, names)}" for seat, n in enumerate(self.scores))
                return f"The hand is over. Scores: {', '.join(scores)}."
        return in_words(self._wording, names, show)

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<Event {self.kind}: {self.describe()}>"

    def _speaker(self, names: Names) -> str:
        assert self.seat is not None
        return _opening(_name(self.seat, names), names)

    def _motion(self, names: Names, show: Show) -> str:
        cards, is_one = _cards(self.cards, show), len(self.cards) == 1
        subject = "A card" if self.cards == (None,) else cards
        source, target = _zone(self.source, names), _zone(self.target, names)
        if self.source == self.target:
            return f"{subject} {'moves' if is_one else 'move'} within {source}."
        return f"{subject} {'goes' if is_one else 'go'} from {source} to {target}."


def in_words(wording: Wording, names: Names = None, show: Show = str) -> str:
    text = "".join(
        part if isinstance(part, str) else _mentioned(part, names, show) for part in wording
    )
    return _opening(text, names) if wording and isinstance(wording[0], Mention) else text


def _mentioned(mention: Mention, names: Names, show: Show) -> str:
    if mention.cards:
        return _cards(mention.cards, show)
    if mention.typed and names is None:
        return str(mention.seats[0])
    return _together(mention.seats, names)


def _name(seat: int, names: Names) -> str:
    return f"seat {seat}" if names is None else names[seat]


def _together(seats: Iterable[int], names: Names) -> str:
    return " and ".join(_name(seat, names) for seat in seats)


def _opening(text: str, names: Names) -> str:
    """A capital for our own first word, but never for a name or a card."""
    is_ours = text.startswith("the ") or (names is None and text.startswith("seat "))
    return text[0].upper() + text[1:] if is_ours else text


def _zone(zone: Address | None, names: Names) -> str:
    assert zone is not None
    name, _, slot = zone.name.replace("_", " ").removesuffix("]").partition("[")
    words = f"{name} {slot}" if slot.isdecimal() else f"{slot} {name}".lstrip()
    if zone.seats:
        return f"{_together(zone.seats, names)}'s {words}"
    return words if slot.isdecimal() else f"the {words}"


def _cards(cards: Sequence[Card | None], show: Show) -> str:
    seen = [show(card) for card in cards if card is not None]
    return " ".join(seen) if seen else f"{len(cards)} cards"
