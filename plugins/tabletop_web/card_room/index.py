"""The SQLite index of a card room: its tables, and the links that lead to them."""

from __future__ import annotations

import hashlib
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from tabletop import TabletopError
from tabletop_web.card_room.record import Record

FORMAT = 1
# What a link leads to, where that is not a seat.
INVITED, WATCHING = -2, -1

_UNDEALT_SECONDS = 30 * 86400
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (number INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL,
    is_dealt INTEGER NOT NULL, used REAL NOT NULL);
CREATE TABLE links (digest TEXT PRIMARY KEY, seat INTEGER NOT NULL,
    number INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE);
CREATE INDEX links_of_a_table ON links (number);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Link(NamedTuple):
    record: Record
    seat: int
    used: float  # when its table last changed

    @property
    def player(self) -> int | None:
        """Its seat, if it leads to one."""
        return None if self.seat in (INVITED, WATCHING) else self.seat


class Index:
    """A seat's secret is kept only as a digest, so the index alone lets nobody into a seat."""

    def __init__(self, folder: Path) -> None:
        path = folder / "index.sqlite"
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)
            with ExitStack() as opened:
                opened.enter_context(closing(_lock(folder)))
                self._db = opened.enter_context(closing(sqlite3.connect(path)))
                self._set_up(path)
                self._opened = opened.pop_all()
        except OSError as fault:
            raise TabletopError(
                f"cannot keep tables in {folder}: {fault.strerror}\n"
                "help: name another folder with --data"
            ) from None
        except sqlite3.Error as fault:
            raise TabletopError(
                f"cannot read the index {path}: {fault}\n"
                "help: put back a copy of it, or move it away to start a new one; "
                "`tabletop resume` still opens each game in the folder of saves"
            ) from None

    def _set_up(self, path: Path) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise TabletopError(
                f"{path} is in format {version}, which is newer than this Tabletop reads "
                f"({FORMAT})\nhelp: upgrade Tabletop to open it"
            )
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")
        if not version:
            self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._opened.close()

    def find(self, secret: str) -> Link | None:
        query = (
            "SELECT number, record, seat, used FROM links JOIN tables USING (number) "
            "WHERE digest = ?"
        )
        row = self._db.execute(query, [_digest(secret)]).fetchone()
        return Link(Record.from_json(*row[:2]), *row[2:]) if row else None

    def count(self) -> int:
        """After forgetting the tables that nobody has come to for a month, and never dealt."""
        with self._writing():
            long_ago = time.time() - _UNDEALT_SECONDS
            self._db.execute("DELETE FROM tables WHERE NOT is_dealt AND used < ?", [long_ago])
        return int(self._db.execute("SELECT count(*) FROM tables").fetchone()[0])

    def add(self, record: Record, host: str) -> None:
        """Gives the record its number. `host` is the secret of the first seat."""
        with self._writing():
            insert = "INSERT INTO tables (record, is_dealt, used) VALUES (?, 0, ?)"
            record.number = self._db.execute(insert, [record.to_json(), time.time()]).lastrowid or 0
            self._link(record, 0, host)
            self._link(record, INVITED, record.invitation)
            self._link(record, WATCHING, record.watching)

    def keep(self, record: Record, to_disk: bool = True) -> None:
        """Without `to_disk` it outlasts a kill, but perhaps not a power cut."""
        with self._writing(to_disk):
            self._update(record)

    def reseat(self, record: Record, seat: int, secret: str | None) -> None:
        """Keeps the record, with a new link for one seat, or none."""
        with self._writing():
            self._update(record)
            unlink = "DELETE FROM links WHERE number = ? AND seat = ?"
            self._db.execute(unlink, [record.number, seat])
            if secret:
                self._link(record, seat, secret)

    def remove(self, record: Record) -> None:
        with self._writing():
            self._db.execute("DELETE FROM tables WHERE number = ?", [record.number])

    def _update(self, record: Record) -> None:
        self._db.execute(
            "UPDATE tables SET record = ?, is_dealt = ?, used = ? WHERE number = ?",
            [record.to_json(), record.save is not None, time.time(), record.number],
        )

    def _link(self, record: Record, seat: int, secret: str) -> None:
        row = [_digest(secret), seat, record.number]
        self._db.execute("INSERT INTO links (digest, seat, number) VALUES (?, ?, ?)", row)

    @contextmanager
    def _writing(self, to_disk: bool = True) -> Iterator[None]:
        self._db.execute(f"PRAGMA synchronous = {'FULL' if to_disk else 'NORMAL'}")
        with self._db:
            yield


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's locks work on every system, and end with the process. The index stays readable."""
    lock = sqlite3.connect(folder / "lock", timeout=2)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as fault:
        if fault.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise TabletopError(
            f"another card room is using {folder}\nhelp: stop it, or name another with --data"
        ) from None
    return lock


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
