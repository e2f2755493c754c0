"""Who sits at a table that is taken up from a save."""

from __future__ import annotations

from tabletop import bots
from tabletop.saves.format import SavedGame, SaveError
from tabletop.table.levels import LEVELS, at_level
from tabletop.table.seats import Seat, is_from_python
from tabletop.wording import one_line


def saved_seats(saved: SavedGame) -> tuple[Seat, ...]:
    """Raises `SaveError` at a bot that a save cannot seat."""
    seats = tuple(Seat(*seat) for seat in saved.header.seats)
    if isinstance(level := saved.level, str) and level in LEVELS:
        seats = tuple(Seat(seat.name, at_level(seat.spec, level)) for seat in seats)
    for seat in seats:
        if bots.is_file(seat.spec):
            raise SaveError(
                f"{saved.name}:1:1: {seat.name} was played by `{one_line(seat.spec)}`, a file,"
                " which a save may not run\n"
                "help: if you trust that file, seat it again with --seats"
            )
        if is_from_python(seat.spec):
            raise SaveError(
                f"{saved.name}:1:1: {seat.name} was played by `{one_line(seat.spec)}`, a Python"
                " object, which a save does not hold\n"
                "help: pass it again to `Table.resume`, or seat others with --seats"
            )
    return seats
