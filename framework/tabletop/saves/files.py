"""Save files on a disk. Each is at every moment a prefix of what its game will write."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from io import FileIO
from pathlib import Path

from tabletop import folders
from tabletop.saves.format import Entry, Header, SavedGame, SaveError, Undone, decode, encode

LARGEST_BYTES = 32_000_000


class SaveFile:
    """A save that this process alone may add to, until it is closed."""

    def __init__(self, path: Path, file: FileIO) -> None:
        self.path = path
        self._file = file
        self._end = 0  # where the unwritten lines belong
        self._unwritten = bytearray()

    @classmethod
    def create(cls, path: Path, header: Header) -> SaveFile:
        with _explained(path, "write"):
            if os.path.lexists(path):
                raise SaveError(
                    f"{path} already exists, and is left as it is\n"
                    "help: save under another name, or go on with that game by `tabletop resume`"
                )
            path.parent.mkdir(parents=True, exist_ok=True)
            save = cls(path, FileIO(path, "x", opener=_open))
            try:
                _lock(save._file, path)
                save.append(header)
                save.flush()
            except BaseException:
                save.close()
                path.unlink(missing_ok=True)
                raise
        return save

    @classmethod
    def reopen(cls, path: Path) -> tuple[SaveFile, SavedGame]:
        """Locks and reads a save. Nothing changes in it until `mend` is called."""
        with _explained(path, "open"):
            save = cls(path, FileIO(path, "r+", opener=_open))
            try:
                _lock(save._file, path)
                return save, _read(save._file, path)
            except BaseException:
                save.close()
                raise

    def mend(self, saved: SavedGame) -> None:
        """Cuts off a torn last line, so that the next line starts cleanly."""
        with _explained(self.path, "write"):
            if saved.torn_line:
                self._file.truncate(saved.sound_bytes)
            self._end = saved.sound_bytes
            self._file.seek(self._end - 1)
            if self._file.read(1) != b"\n":
                self._unwritten += b"\n"

    def append(self, item: Header | Entry | Undone) -> None:
        self._unwritten += encode(item)

    def flush(self, to_disk: bool = False) -> None:
        """After a full disk or Ctrl-C, the next call writes the same bytes in the same place."""
        self._file.seek(self._end)
        rest = bytes(self._unwritten)
        while rest:
            rest = rest[os.write(self._file.fileno(), rest) :]
        self._end, self._unwritten = self._file.tell(), bytearray()
        if to_disk:
            with contextlib.suppress(OSError):  # some file systems have no such call
                os.fsync(self._file.fileno())

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._file.close()


def read(path: Path) -> SavedGame:
    """Reads a save, even one that another process is playing."""
    with _explained(path, "read"), FileIO(path, opener=_open) as file:
        return _read(file, path)


def fresh_path(game: str, folder: Path) -> Path:
    """A name that no other game has, even one started this same second."""
    stem = re.sub(r"\W+", "_", game)[:50] + time.strftime("-%Y%m%d-%H%M%S")
    names = (f"{stem}-{number}.jsonl" for number in itertools.count(os.getpid()))
    paths = (folder / name for name in names)
    return next(path for path in paths if not os.path.lexists(path))


def newest_first() -> list[Path]:
    """The saves folder's games, by when each was last played."""
    times = {}
    for path in folders.saves_folder().glob("*.jsonl"):
        with contextlib.suppress(OSError):
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: (times[path], path.name), reverse=True)


def _open(path: str, flags: int) -> int:
    # A save holds the seed and so every hand: only its owner may read it. A named pipe would
    # hang a blocking open.
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0), 0o600)


def _read(file: FileIO, path: Path) -> SavedGame:
    status = os.fstat(file.fileno())
    if not stat.S_ISREG(status.st_mode):
        raise SaveError(f"{path} is not an ordinary file, so it is not a saved game")
    if status.st_size > LARGEST_BYTES:
        raise SaveError(f"{path} is beyond the limit of {LARGEST_BYTES:,} bytes for a save")
    return decode(str(path), file.readall())


def _lock(file: FileIO, path: Path) -> None:
    """The system frees the lock however the process ends, so none is ever stale."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2**31 - 2)  # a lock there bars readers too, so it goes far past the end
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise SaveError(
            f"{path} is in use by another Tabletop process\nhelp: leave that game first"
        ) from None
    except OSError:
        pass  # a file system without locks is no reason to refuse a game
    file.seek(0)


@contextlib.contextmanager
def _explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise SaveError(f"cannot {verb} the save {path}: {fault.strerror or fault}") from fault
