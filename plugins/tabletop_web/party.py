"""The people at one table. Their connections outlast its time in memory, and its games."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Coroutine
from functools import partial
from typing import TypeVar

from tabletop import IllegalMove
from tabletop_web.answers import answer
from tabletop_web.guests import Guest, Guests
from tabletop_web.live_table import LiveTable
from tabletop_web.refusal import Refusal
from tabletop_web.venue import Venue

_TICK, _TRAINING_TICK = 3, 1  # seconds

T = TypeVar("T")


class Party:
    """Used only from the event loop. A fault stops this table, and never reaches the caller."""

    def __init__(self, venue: Venue) -> None:
        self.guests = Guests()
        self.live: LiveTable | None = None
        self._venue = venue
        self._lock = asyncio.Lock()
        self._tasks: dict[object, asyncio.Task[None]] = {}

    async def join(self, guest: Guest) -> None:
        async with self._guarded():
            if not guest.is_dismissed:
                live = await self._awake()
                if guest not in live.feeds:
                    await live.welcome(guest)
                if guest.seat is not None:
                    live.stand_ins.remove(guest.seat, guest.seat)
                self._use(live)
                live.refresh()

    async def hear(self, guest: Guest, text: str) -> None:
        async with self._guarded():
            live = self.live if guest.is_dismissed else await self._awake()
            if live and guest in live.feeds:
                await answer(live, guest, text, partial(self._start_hint, live, guest))
                self._use(live)

    async def leave(self, guest: Guest) -> None:
        async with self._lock:
            self.guests.remove(guest)
            if self.live:
                self.live.feeds.pop(guest, None)
                self.live.share_status()

    def picture(self, seat: int | None, code: str) -> tuple[str, bytes] | None:
        feeds = self.live.feeds.items() if self.live else ()
        pictures = (feed.picture(code) for guest, feed in feeds if guest.seat == seat)
        return next(filter(None, pictures), None)

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    def rest(self) -> None:
        """Lets the table leave memory. Anyone's next message or visit brings it back."""
        live, self.live = self.live, None
        while self._tasks:
            self._tasks.popitem()[1].cancel()
        if live:
            self._venue.close(live.table)

    def send_away(self, words: str, for_good: bool) -> None:
        for guest in self.guests:
            guest.send_away(words, for_good)

    async def end(self, words: str, for_good: bool) -> None:
        self.send_away(words, for_good)
        async with self._lock:
            self.rest()

    @contextlib.asynccontextmanager
    async def _guarded(self) -> AsyncIterator[None]:
        async with self._lock:
            try:
                yield
            except Refusal as refusal:
                self.send_away(str(refusal), for_good=False)
            except Exception as fault:
                self.send_away(self._venue.fail(fault), for_good=True)
                self.rest()

    async def _awake(self) -> LiveTable:
        if self.live is None:
            live = self.live = LiveTable(await self._venue.open(), self.guests, self._venue)
            live.take_up_notes()
            for guest in self.guests:
                await live.welcome(guest)
            live.refresh()
            self._start("watch", self._watch(live))
        return self.live

    def _use(self, live: LiveTable) -> None:
        live.last_used = time.monotonic()
        self._stir(live)

    def _start(self, name: object, work: Coroutine[None, None, None]) -> None:
        self._tasks[name] = asyncio.create_task(work)

    async def _watch(self, live: LiveTable) -> None:
        """Looks for what changes by itself, such as a late move of a bot that overran."""
        while self.live is live:
            await asyncio.sleep(_TICK if live.table.preparing is None else _TRAINING_TICK)
            async with self._guarded():
                live.refresh()
                self._stir(live)

    def _stir(self, live: LiveTable) -> None:
        """Bots play only while somebody is there to see it."""
        table, seat = live.table, live.table.to_move
        if seat is not None and live.feeds and "bot" not in self._tasks:
            stand_in = live.stand_ins.bot_for(seat)
            if stand_in or not table.seats[seat].is_human:
                self._start("bot", self._play_bot(live, seat, stand_in))

    async def _play_bot(self, live: LiveTable, seat: int, stand_in: str | None) -> None:
        thinking = await _finished(live.workers.move(live.table, seat, stand_in))
        async with self._guarded():
            del self._tasks["bot"]
            thinking.result()
            live.refresh()
            self._stir(live)

    def _start_hint(self, live: LiveTable, guest: Guest) -> None:
        if (earlier := self._tasks.get(guest.seat)) and not earlier.done():
            raise IllegalMove("A hint is on its way.")
        self._start(guest.seat, self._hint(live, guest))

    async def _hint(self, live: LiveTable, guest: Guest) -> None:
        feed = live.feeds.get(guest)
        if feed is None or guest.seat is None:
            return
        turn, made = feed.turn, feed.made
        thinking = await _finished(live.workers.hint(live.table, guest.seat))
        async with self._guarded():
            try:
                advice = thinking.result()
            except IllegalMove as refusal:
                guest.send("refusal", text=str(refusal))
            else:
                if live.feeds.get(guest) is feed and feed.is_asked and feed.made == made:
                    guest.send("hint", **feed.hint(advice))
                else:
                    guest.send("hint", turn=turn, moves=[], hints=[], faces={})


async def _finished(work: Coroutine[None, None, T]) -> asyncio.Future[T]:
    """Its result or its fault, to be taken once the table's lock is held."""
    outcome: asyncio.Future[T] = asyncio.Future()
    try:
        outcome.set_result(await work)
    except Exception as fault:
        outcome.set_exception(fault)
    return outcome
