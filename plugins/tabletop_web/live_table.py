"""A table that is in memory: keeps each browser's picture of it up to date."""

from __future__ import annotations

import contextlib
import time
from functools import partial

from tabletop import IllegalMove, Table
from tabletop_web.feed import Feed, moves_by
from tabletop_web.guests import Guest, Guests
from tabletop_web.stand_ins import StandIns
from tabletop_web.venue import Held, Venue


class LiveTable:
    """Its party's lock guards it."""

    def __init__(self, table: Table, guests: Guests, venue: Venue) -> None:
        self.table, self.notes, self.workers = table, venue.notes, venue.workers
        self.stand_ins = StandIns(table, guests, venue.notes)
        self.feeds: dict[Guest, Feed] = {}
        self.last_used = time.monotonic()
        self._guests, self._venue = guests, venue
        self._status: dict[str, object] = {}
        self._notices: list[str] = []
        self._events: int | None = None  # in the history, when it was last looked at

    def take_up_notes(self) -> None:
        table, notes = self.table, self.notes
        table.at_once = True
        if notes.level in table.levels and notes.level != table.level:
            table.level = str(notes.level)
        held, notes.held = notes.held, []  # or a move at which the rules fault would come back
        for one in held:
            made = moves_by(table.view(one.seat)) - one.after  # if it stopped among them
            with contextlib.suppress(IllegalMove):
                for move in one.moves[made:] if made >= 0 else ():
                    table.play(one.seat, move)

    async def welcome(self, guest: Guest) -> None:
        await self._start_feed(guest, with_welcome=True)
        self._status = {}

    async def undo(self) -> None:
        self._rewind()
        await self.workers.load(self.table.undo)
        for guest in list(self.feeds):
            await self._start_feed(guest, with_welcome=False)

    async def play_again(self) -> None:
        self._rewind()
        await self.workers.load(self.table.play_again)
        self.notes.games += 1
        self._keep()
        for guest in list(self.feeds):
            await self.welcome(guest)

    def _rewind(self) -> None:
        """Kept first, so that a message which is sent again after a crash is not obeyed twice."""
        self.notes.rewinds += 1
        self._keep()

    async def _start_feed(self, guest: Guest, with_welcome: bool) -> None:
        feed = await self.workers.load(partial(Feed, self.table, guest.seat, self.notes.rewinds))
        self.feeds[guest] = feed
        if with_welcome:
            guest.send("welcome", **feed.welcome(), **self._venue.welcome, game=self.notes.games)

    def refresh(self) -> None:
        """Keeps and sends whatever has changed."""
        self._keep()
        for guest in self.feeds:
            self.update(guest)
        self.share_status()

    def update(self, guest: Guest) -> None:
        if news := self.feeds[guest].news():
            guest.send("update", **news)

    def _keep(self) -> None:
        table = self.table
        views = {n: table.view(n) for n, seat in enumerate(table.seats) if seat.is_human}
        self.notes.held = [
            Held(seat, moves_by(view), list(map(str, view.held)))
            for seat, view in views.items()
            if view.held
        ]
        self._venue.keep(table, [seat for seat, view in views.items() if view.legal_moves()])
        history = next(iter(views.values())).history if views else ()
        if self._events not in (None, len(history)):
            self.last_used = time.monotonic()
            if not history or history[-1].kind != "emote":
                self.stand_ins.start_waiting()
        self._events = len(history)

    def share_status(self) -> None:
        table, stand_ins = self.table, self.stand_ins
        for notice in table.take_notices():
            self._venue.report(notice)
            self._notices.append(notice)
        while self._notices and self.feeds:
            self._tell_all("notice", text=self._notices.pop(0))
        status: dict[str, object] = {
            "present": self._guests.present,
            "watchers": self._guests.watchers,
            "host": stand_ins.host,
            "gone": stand_ins.gone,
            "stand_ins": list(stand_ins.seats),
            "preparing": int(100 * (table.preparing or 0)) or None,
            "levels": list(table.levels),
            "level": table.level,
        }
        if status != self._status:
            self._status = status
            self._tell_all("status", **status)

    def _tell_all(self, kind: str, **fields: object) -> None:
        for guest in self.feeds:
            guest.send(kind, **fields)
