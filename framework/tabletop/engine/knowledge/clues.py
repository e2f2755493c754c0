"""What one seat learns of where the cards are. A card is a face, and a zone is a cell number."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

ON_TOP = -1


class Fit(IntEnum):
    """How well the deals that agree with a seat's `Knowledge` stand for the possible games."""

    LOOSE = 0  # some of them could not have happened
    UNEVEN = 1  # each could have, but some are likelier than others
    EXACT = 2


class Moved(NamedTuple):
    cards: tuple[int | None, ...]  # all known, or all None
    source: int
    target: int
    origins: tuple[int, ...] | None  # where each lay, if that is known and the source is a pile
    position: int | None  # of a single card in the target; None if that is not known
    in_order: bool  # the cards are listed as they arrive
    chosen: bool  # by the move just made
    among: int  # the set that unseen cards are from


class Shuffled(NamedTuple):
    zone: int
    moment: int  # its index in `Turn.shown`


class Unordered(NamedTuple):
    """This pile may have been reordered unseen."""

    zone: int


class Revealed(NamedTuple):
    cards: tuple[int, ...]
    zone: int


class Holds(NamedTuple):
    """The zone, or one position in it, has from `least` to `most` of a set of cards."""

    zone: int
    cards: int
    least: int
    most: int
    position: int | None


class Peeked(NamedTuple):
    """The rules acted on which of these cards are in these zones, or on where they lie."""

    zones: range
    cards: int
    in_order: bool


class Doubt(NamedTuple):
    """Something happened that no other clue can say."""

    fit: Fit


class Gathered(NamedTuple):
    pass


class Forgotten(NamedTuple):
    """Nothing is known but how many cards each zone holds."""


Clue = Moved | Shuffled | Unordered | Revealed | Holds | Peeked | Doubt | Gathered | Forgotten
