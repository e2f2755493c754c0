"""Keeps a table's save file up to date, and plays on when the disk is full."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tabletop.saves.files import SaveFile
from tabletop.saves.format import Entry, SaveError, Undone


class Autosave:
    """With no file it does nothing."""

    def __init__(self, file: SaveFile | None, notify: Callable[[str], None]) -> None:
        self._file, self._notify = file, notify
        self._is_behind = False

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def add(self, item: Entry | Undone) -> None:
        if self._file:
            self._file.append(item)

    def write(self, to_disk: bool = False) -> None:
        """All that has been added goes in one write, so that a kill cannot split a move."""
        if self._file is None:
            return
        try:
            self._file.flush(to_disk)
        except OSError as fault:
            if not self._is_behind:
                self._notify(
                    f"The game cannot be saved just now: {fault.strerror}. Play on: each move "
                    "tries again, and the save catches up once there is room."
                )
            self._is_behind = True
        else:
            if self._is_behind:
                self._notify("The save has caught up.")
            self._is_behind = False

    def close(self) -> None:
        file, self._file = self._file, None
        if file is None:
            return
        try:
            file.flush(to_disk=True)
        except OSError as fault:
            raise SaveError(
                f"the latest moves could not be written to {file.path}: {fault.strerror}\n"
                "note: every move before those is safe there"
            ) from fault
        finally:
            file.close()
