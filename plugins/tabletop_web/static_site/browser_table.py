"""The table of a static site. It runs in Pyodide, in the worker that page/site/worker.js starts."""

from __future__ import annotations

import asyncio
import json
import time
import traceback
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import tabletop
from tabletop import Move, Table
from tabletop_web.guests import Guest
from tabletop_web.party import Party
from tabletop_web.refusal import Refusal
from tabletop_web.static_site.warm_up import compiled
from tabletop_web.venue import Notes, usual_pace
from tabletop_web.workers import Workers

T = TypeVar("T")
# Takes a kind of news and its fields, as JSON. page/site/engine.js gives their types.
Post = Callable[[str], None]

_A_MOMENT = 0.02  # seconds


class InPlace(Workers):
    """There is no other thread, and none is needed: the page itself runs apart from this one."""

    async def _run(self, work: Callable[[], T]) -> T:
        return work()

    async def move(self, table: Table, seat: int, stand_in: str | None) -> None:
        await _prepared(table)
        await super().move(table, seat, stand_in)

    async def hint(self, table: Table, seat: int) -> list[tuple[Move, float]]:
        await _prepared(table)
        return await super().hint(table, seat)


async def _prepared(table: Table) -> None:
    while table.preparing is not None:
        await asyncio.sleep(_A_MOMENT)


class BrowserTable:
    """A venue. Each person has a guest, though the page shows only one of them at a time."""

    def __init__(self, post: Post, saves: str) -> None:
        self.notes = Notes()
        self.workers: Workers = InPlace()
        self.welcome: dict[str, object] = {"pace": usual_pace(), "version": "", "has_lobby": True}
        self._post, self._saves, self._party = post, Path(saves), Party(self)
        self._guests: dict[int, Guest] = {}
        self._carriers: set[asyncio.Task[None]] = set()
        self._kept: object = None

    async def obey(self, text: str) -> None:
        """Takes each of the page's requests, in order."""
        try:
            match json.loads(text):
                case {"kind": "deal", "rules": rules, "seats": seats, "options": options}:
                    await self._begin(lambda: self._dealt(rules, seats, options))
                case {"kind": "resume", "table": kept}:
                    await self._begin(lambda: self._resumed(kept))
                case {"kind": "message", "seat": seat, "text": message}:
                    await self._party.hear(self._guests[seat], message)
                case {"kind": "afresh", "seat": seat}:
                    await self._seat(seat)
        except Refusal as refusal:
            self._tell("refusal", text=str(refusal))

    def picture(self, seat: int, code: str) -> tuple[str, bytes] | None:
        return self._party.picture(seat, code)

    async def _begin(self, make: Callable[[], Table]) -> None:
        try:
            self._table = make()
        except tabletop.TabletopError as fault:
            if isinstance(mistake := fault.__cause__, tabletop.RulesError):
                why = mistake.diagnostics[0].message
                raise Refusal(f"The game cannot be played like that: {why}.") from None
            raise Refusal(f"The game cannot be opened: {str(fault).splitlines()[0]}.") from None
        self._tell("opened", people=self._people())
        for seat in self._people():
            await self._seat(seat)

    def _people(self) -> list[int]:
        return [number for number, seat in enumerate(self._table.seats) if seat.is_human]

    def _dealt(self, rules: str, seats: list[str], options: dict[str, object]) -> Table:
        game = compiled(rules, options, len(seats))
        name = f"{game.name}-{time.strftime('%Y%m%d-%H%M%S')}.jsonl"
        return Table(game, seats, save=self._saves / name)

    def _resumed(self, kept: dict[str, Any]) -> Table:
        self.notes = Notes.from_json(kept["notes"])
        path = self._saves / kept["name"]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(kept["save"], encoding="utf-8")
        return Table.resume(path)

    async def _seat(self, seat: int) -> None:
        """A new guest is sent the table as it stands, and then all that happens."""
        if guest := self._party.guests.admit(seat, most_windows=1):
            self._guests[seat] = guest
            carrier = asyncio.create_task(self._carry(guest))
            self._carriers.add(carrier)
            carrier.add_done_callback(self._carriers.discard)
            await self._party.join(guest)

    async def _carry(self, guest: Guest) -> None:
        while isinstance(message := await guest.outbox.get(), str):
            self._tell("message", seat=guest.seat, text=message)
        await self._party.leave(guest)

    def _tell(self, kind: str, **fields: object) -> None:
        self._post(json.dumps({"kind": kind, **fields}))

    async def open(self) -> Table:
        return self._table

    def keep(self, table: Table, asked: list[int]) -> None:
        if not (path := table.save_path):
            return
        kept = {
            "name": path.name,
            "game": table.game.name,
            "title": table.game.title,
            "names": [seat.name for seat in table.seats],
            "people": self._people(),
            "asked": [seat for seat in asked if seat not in self.notes.stand_ins],
            "is_over": table.is_over,
            "notes": asdict(self.notes),
        }
        if (now := (kept, path.stat().st_size)) != self._kept:
            self._kept = now
            self._tell("keep", table={**kept, "save": path.read_text(encoding="utf-8")})

    def close(self, table: Table) -> None:
        """It lasts as long as the worker does."""

    def report(self, notice: str) -> None:
        """The people at the table have been told, and there is nobody else."""

    def fail(self, fault: Exception) -> str:
        traceback.print_exception(fault)
        return "A fault has stopped the game. To report it, download the save under More."
