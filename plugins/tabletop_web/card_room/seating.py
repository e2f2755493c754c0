"""Who may sit where, from the opening of a table until its cards are dealt."""

from __future__ import annotations

from tabletop.presentation import Listing
from tabletop_web.card_room.record import LEVELS, OPEN, PERSON, Chair, Record
from tabletop_web.refusal import Refusal

_LONGEST_NAME = 24  # as in a save


def first_chairs(listing: Listing, name: object, others: object) -> list[Chair]:
    """The host's, and one for each of the `others`: a level, or `OPEN` for a friend."""
    if not isinstance(others, list) or not all(one in (OPEN, *LEVELS) for one in others):
        raise Refusal("Each other seat is for a friend, or for an easy, normal or hard bot.")
    if len(others) + 1 not in listing.player_counts:
        raise Refusal(f"{listing.title} is not for a table of {len(others) + 1}.")
    if not name and OPEN not in others:
        name = "Player"
    return [Chair(PERSON, _checked_name(name, [])), *map(Chair, others)]


def sit(record: Record, seat: object, name: object) -> int:
    seat = _checked_seat(record, seat)
    if (chair := record.chairs[seat]).holder != OPEN:
        raise Refusal("Somebody has just taken that seat.", 409)
    chair.holder, chair.name = PERSON, _checked_name(name, record.chairs)
    return seat


def reassign(record: Record, seat: object, holder: object) -> int:
    """The host gives a seat to a bot, or opens it to a friend."""
    if not record.is_waiting:
        raise Refusal("The game has begun.", 409)
    seat = _checked_seat(record, seat)
    chair = record.chairs[seat]
    if seat == 0 or holder not in (OPEN, *LEVELS):
        raise Refusal("Only another's seat can be opened, or given to a bot.")
    if chair.holder == PERSON and holder != OPEN:
        raise Refusal("Somebody has just taken that seat.", 409)
    chair.holder, chair.name = str(holder), ""
    return seat


def entries(record: Record) -> list[str]:
    """The seats, as `Table` takes them."""
    return [
        f"human:{chair.name}" if chair.holder == PERSON else f"search:level={chair.holder}"
        for chair in record.chairs
    ]


def _checked_seat(record: Record, seat: object) -> int:
    if type(seat) is not int or seat not in range(len(record.chairs)):
        raise Refusal("This table has no such seat.")
    return seat


def _checked_name(given: object, chairs: list[Chair]) -> str:
    name = " ".join(given.split()) if isinstance(given, str) else ""
    if not name:
        raise Refusal("Give your name, so that the others know who you are.")
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise Refusal(f"A name has up to {_LONGEST_NAME} letters, digits or plain signs.")
    if any(chair.name.casefold() == name.casefold() for chair in chairs):
        raise Refusal(f"Somebody at this table is called {name}. Choose another name.", 409)
    return name
