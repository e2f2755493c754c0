"""Bots that play for people who have left, and who may seat them."""

from __future__ import annotations

import time

from tabletop import IllegalMove, Table
from tabletop_web.guests import Guests
from tabletop_web.venue import Notes

PATIENCE = 120.0  # seconds, after which a person who is silent or away counts as gone


class StandIns:
    def __init__(self, table: Table, guests: Guests, notes: Notes) -> None:
        self._table, self._guests, self.seats = table, guests, notes.stand_ins
        self._people = [n for n, seat in enumerate(table.seats) if seat.is_human]

    @property
    def host(self) -> int | None:
        """The first person at the table, or the next while that one is gone."""
        staying = (seat for seat in self._people if self._guests.seconds_away(seat) < PATIENCE)
        return next(staying, None)

    @property
    def gone(self) -> list[int]:
        """Those who could be given a stand-in."""
        is_late = time.monotonic() - self._guests.waiting_since > PATIENCE
        present, late = self._guests.present, self._table.to_move if is_late else None
        absent = (seat for seat in self._people if seat not in present or seat == late)
        return [seat for seat in absent if seat not in self.seats and seat != self.host]

    def bot_for(self, seat: int) -> str | None:
        return f"search:level={self._table.level or 'normal'}" if seat in self.seats else None

    def start_waiting(self) -> None:
        self._guests.waiting_since = time.monotonic()

    def add(self, seat: int, asker: int) -> None:
        self._check_host(asker)
        if seat in self.gone:
            self.seats.append(seat)
        elif seat not in self.seats:
            raise IllegalMove("A bot can play only for somebody who has left.")

    def remove(self, seat: int, asker: int) -> None:
        if seat != asker:
            self._check_host(asker)
        if seat in self.seats:
            self.seats.remove(seat)
            self.start_waiting()

    def _check_host(self, asker: int) -> None:
        if asker != self.host:
            raise IllegalMove("Only the host can do that.")
