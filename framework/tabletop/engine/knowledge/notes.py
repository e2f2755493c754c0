"""What happened to the cards. The referee's notes are whole; a seat's clues are the same, redacted.

A card here is always a face (see `Notation.faces`), and a zone is a cell number.
"""

from __future__ import annotations

from typing import NamedTuple

from tabletop.engine.events import Event
from tabletop.engine.moves.move import Move

ON_TOP = -1


class Moved(NamedTuple):
    cards: tuple[int | None, ...]  # in the order in which they arrive
    source: int
    target: int
    origins: tuple[int, ...] | None  # where each lay, if that is known and the source is a pile
    position: int | None = ON_TOP  # of a single card in the target; None if that is not known


class Unordered(NamedTuple):
    """The order of this pile is no longer known."""

    zone: int


class Revealed(NamedTuple):
    cards: tuple[int, ...]
    zone: int


class Holds(NamedTuple):
    """The zone has at least one of a set of cards, or else none of them."""

    zone: int
    cards: int
    some: bool


class Forgotten(NamedTuple):
    """Nothing is known but how many cards each zone holds."""


Clue = Moved | Unordered | Revealed | Holds | Forgotten


class Motion(NamedTuple):
    moved: Moved
    origins_are_public: bool
    position_is_public: bool = True
    chosen: bool = False


class Showing(NamedTuple):
    revealed: Revealed
    to: int | None  # None for all


class Shuffling(NamedTuple):
    zone: int


class Choice(NamedTuple):
    seat: int
    move: Move
    site: int
    seen_with: tuple[tuple[int, ...] | None, ...]  # for each argument, as in `Parameter`


Note = Motion | Showing | Shuffling | Choice | Holds | Event  # an event is seen by all
