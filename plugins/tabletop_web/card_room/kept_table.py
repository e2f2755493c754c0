"""One table of a card room, as a save file and a record in the index."""

from __future__ import annotations

import copy
import logging
import secrets
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tabletop import Table, TabletopError
from tabletop_web import page_files
from tabletop_web.card_room import seating
from tabletop_web.card_room.games import Games
from tabletop_web.card_room.index import Index
from tabletop_web.card_room.record import Record
from tabletop_web.venue import usual_pace
from tabletop_web.workers import Workers

log = logging.getLogger("tabletop.serve")


@dataclass(frozen=True)
class Premises:
    """What all the tables share."""

    index: Index
    saves: Path
    games: Games
    workers: Workers
    make_room: Callable[[], None]  # for one more table in memory, or raises `Refusal`


class KeptTable:
    """The venue of such a table."""

    def __init__(self, record: Record, premises: Premises) -> None:
        self.record, self.notes, self.workers = record, record.notes, premises.workers
        self.welcome: dict[str, object] = {
            "pace": usual_pace(),
            "version": page_files.VERSION,
            "watching": record.watching_link,
        }
        self._premises = premises
        self._kept_notes = copy.deepcopy(record.notes)
        self._is_behind = False

    async def open(self) -> Table:
        self._premises.make_room()
        table = await self.workers.load(self._from_disk if self.record.save else self._dealt)
        for chair, seat in zip(self.record.chairs, table.seats, strict=True):
            chair.name = seat.name
        return table

    def _dealt(self) -> Table:
        record, premises = self.record, self._premises
        game = premises.games.load(record.game, record.options, len(record.chairs))
        name = f"{record.game}-table-{record.number}-{secrets.token_hex(3)}.jsonl"
        return Table(game, seating.entries(record), save=premises.saves / name)

    def _from_disk(self) -> Table:
        table = Table.resume(self._premises.saves / str(self.record.save))
        for seat in range(len(table.seats)):
            table.view(seat)  # The first is slow, and would otherwise hold up the event loop.
        return table

    def keep(self, table: Table, asked: list[int]) -> None:
        record = self.record
        save = table.save_path.name if table.save_path else record.save
        matters = self._is_behind or (save, self.notes) != (record.save, self._kept_notes)
        if not matters and (asked, table.is_over) == (record.asked, record.is_over):
            return
        record.save, record.asked, record.is_over = save, asked, table.is_over
        try:
            self._premises.index.keep(record, to_disk=matters)
        except sqlite3.Error as fault:  # As with a save, a full disk does not stop play.
            if not self._is_behind:
                self.report(f"the index cannot be written just now: {fault}")
            self._is_behind = True
        else:
            self._is_behind = False
            self._kept_notes = copy.deepcopy(self.notes) if matters else self._kept_notes

    def close(self, table: Table) -> None:
        try:
            with table:
                self.keep(table, self.record.asked)
        except TabletopError as fault:
            self.report(str(fault))

    def report(self, notice: str) -> None:
        log.warning("table %d (%s): %s", self.record.number, self.record.game, notice)

    def fail(self, fault: Exception) -> str:
        trace = None if isinstance(fault, TabletopError) else fault
        record = self.record
        log.error("table %d (%s) stopped: %s", record.number, record.game, fault, exc_info=trace)
        return (
            f"A fault has stopped this table. Whoever runs the card room can see what, under table "
            f"{record.number} in its log. Reload to try again."
        )
