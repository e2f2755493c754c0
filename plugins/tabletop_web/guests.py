"""The browsers that are connected to one table, and how much each may say."""

from __future__ import annotations

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tabletop_web.allowance import Allowance

MOST_WINDOWS = 8  # at one seat
_LONGEST_BACKLOG = 2000  # messages that a browser has not taken
# WebSocket close codes. The page comes back after any but the last.
DONE, TOO_FAST, LATER, _REPLACED = 1000, 1008, 1013, 4000


@dataclass
class Allowances:
    messages: Allowance = field(default_factory=lambda: Allowance(40, 10))
    weighings: Allowance = field(default_factory=lambda: Allowance(40, 10))
    remarks: Allowance = field(default_factory=lambda: Allowance(5, 0.5))


class Guest:
    """One browser. Its outbox holds messages, and at the last a code to close with."""

    def __init__(self, seat: int | None, allowances: Allowances) -> None:
        self.seat, self.allowances = seat, allowances
        self.outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self.is_dismissed = False

    def send(self, kind: str, **fields: object) -> None:
        if self.outbox.qsize() >= _LONGEST_BACKLOG:
            self.dismiss()
        elif not self.is_dismissed:
            self.outbox.put_nowait(json.dumps({"type": kind, **fields}, separators=(",", ":")))

    def dismiss(self, code: int = DONE) -> None:
        if not self.is_dismissed:
            self.is_dismissed = True
            self.outbox.put_nowait(code)

    def send_away(self, words: str, for_good: bool) -> None:
        """The page shows the words, and keeps trying to come back unless it is `for_good`."""
        self.send("closed" if for_good else "trouble", text=words)
        self.dismiss(DONE if for_good else LATER)


class Guests:
    def __init__(self) -> None:
        self._guests: list[Guest] = []
        # By seat, so that connecting again does not start the count again.
        self._allowances: dict[int, Allowances] = defaultdict(Allowances)
        self._began = time.monotonic()
        self.waiting_since = self._began  # for the move that is now wanted
        self._last_seen: dict[int | None, float] = {}

    def __iter__(self) -> Iterator[Guest]:
        return iter([guest for guest in self._guests if not guest.is_dismissed])

    def __bool__(self) -> bool:
        return bool(self._guests)

    @property
    def present(self) -> list[int]:
        return sorted({guest.seat for guest in self if guest.seat is not None})

    @property
    def watchers(self) -> int:
        return sum(guest.seat is None for guest in self)

    def seconds_away(self, seat: int) -> float:
        last_seen = self._last_seen.get(seat, self._began)
        return 0 if seat in self.present else time.monotonic() - last_seen

    def admit(self, seat: int | None, most_windows: int) -> Guest | None:
        """`None` if that seat has been connecting too often."""
        # Watchers share a link, and one of them must not use up the others' allowance.
        guest = Guest(seat, Allowances() if seat is None else self._allowances[seat])
        if not guest.allowances.messages.spend():
            return None
        others = [other for other in self if other.seat == seat]
        if len(others) >= most_windows:
            others[0].dismiss(_REPLACED)
        self._guests.append(guest)
        return guest

    def remove(self, guest: Guest) -> None:
        self._guests.remove(guest)
        self._last_seen[guest.seat] = time.monotonic()
