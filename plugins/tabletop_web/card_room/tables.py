"""All the tables of a card room: opens and closes them, and decides which are in memory."""

from __future__ import annotations

import asyncio
import itertools
import secrets
import time
from functools import partial
from pathlib import Path

from tabletop.presentation import Presenter
from tabletop_web.card_room.games import Games
from tabletop_web.card_room.garbage import Garbage
from tabletop_web.card_room.index import Index
from tabletop_web.card_room.kept_table import KeptTable, Premises, log
from tabletop_web.card_room.limits import Limits
from tabletop_web.card_room.record import Chair, Record
from tabletop_web.card_room.shared_workers import SharedWorkers
from tabletop_web.guests import Guest
from tabletop_web.party import Party
from tabletop_web.refusal import Refusal

_REPORT_SECONDS = 60
_MOST_VARIANTS = 100  # games with their options in memory, each of which is compiled apart
_FULL = "The card room has as many tables in play as it can hold."


class Tables:
    def __init__(self, index: Index, saves: Path, games: Games, limits: Limits) -> None:
        self.index, self.games, self._limits = index, games, limits
        self._workers = SharedWorkers(limits.thinking_seconds)
        self._premises = Premises(index, saves, games, self._workers, self._make_room)
        self._parties: dict[int, Party] = {}
        self._garbage = Garbage()
        self._door = asyncio.Lock()

    async def open(
        self, name: str, options: dict[str, object], chairs: list[Chair], host: str
    ) -> None:
        """`host` is the secret of the first seat."""
        if self.index.count() >= self._limits.kept_tables:
            raise Refusal("The card room can keep no more tables. Close one of yours first.", 503)
        self._make_room()
        record = await self._workers.load(partial(self._new_record, name, options, chairs))
        if not self.index.find(host):  # Otherwise the same request has come twice.
            self.index.add(record, host)
            log.info("table %d (%s) opened", record.number, name)

    def _new_record(self, name: str, options: dict[str, object], chairs: list[Chair]) -> Record:
        game = self.games.load(name, options, len(chairs))
        view = game.start(len(chairs)).view(None)
        for chair, team in zip(chairs, view.teams, strict=True):
            chair.team = team
        _, *sections = Presenter(view, [chair.holder for chair in chairs]).rules
        settings = [words for section in sections for words in section.paragraphs]
        invitation, watching = secrets.token_urlsafe(16), secrets.token_urlsafe(16)
        return Record(0, name, game.title, options, settings, chairs, invitation, watching)

    async def close(self, record: Record) -> None:
        """Its links stop working. Its saves stay."""
        self.index.remove(record)
        log.info("table %d (%s) closed", record.number, record.game)
        if party := self._parties.get(record.number):
            await party.end("The host has closed this table.", for_good=True)

    def party(self, record: Record) -> Party:
        if record.number not in self._parties:
            self._parties[record.number] = Party(KeptTable(record, self._premises))
        return self._parties[record.number]

    def picture(self, record: Record, seat: int | None, code: str) -> tuple[str, bytes] | None:
        party = self._parties.get(record.number)
        return party.picture(seat, code) if party else None

    async def join(self, party: Party, guest: Guest) -> None:
        """One at a time, so that after a restart the first to come back do not wait for all."""
        async with self._door:
            await party.join(guest)

    async def look_after(self) -> None:
        """Runs for as long as the server does."""
        for second in itertools.count(1):
            await asyncio.sleep(1)
            self._sweep()
            if second % _REPORT_SECONDS == 0:
                self._report_hurry()

    async def stop(self) -> None:
        words = "The card room has stopped, and your game is saved. Waiting for it to come back…"
        await asyncio.gather(*(party.end(words, False) for party in self._parties.values()))

    def _sweep(self) -> None:
        long_ago = time.monotonic() - self._limits.idle_seconds
        for number, party in list(self._parties.items()):
            if party.live and party.live.last_used < long_ago and not party.is_busy:
                party.rest()
            if not (party.live or party.guests):
                del self._parties[number]
        uses = [party.live.last_used for party in self._parties.values() if party.live]
        self._garbage.consider(len(uses), max(uses, default=0))

    def _awake(self) -> list[Party]:
        return [party for party in self._parties.values() if party.live]

    def _make_room(self) -> None:
        while self._is_full():
            empty = [party for party in self._awake() if not (party.guests or party.is_busy)]
            if not empty:
                raise Refusal(f"{_FULL} Try again in a few minutes.", 503)
            min(empty, key=lambda party: party.live.last_used if party.live else 0).rest()

    def _is_full(self) -> bool:
        games = [party.live.table.game for party in self._parties.values() if party.live]
        return len(games) >= self._limits.tables or len({*map(id, games)}) >= _MOST_VARIANTS

    def _report_hurry(self) -> None:
        workers = self._workers
        if moves := workers.moves:
            log.info("bots were hurried in %d of their %d moves", workers.hurried_moves, moves)
        workers.moves = workers.hurried_moves = 0
