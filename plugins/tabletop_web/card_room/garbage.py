"""Chooses when Python looks through all of memory for garbage, which stops every table.

With 200 tables that takes seconds, and finds little: most of a table is freed as it is dropped.
"""

from __future__ import annotations

import gc
import time

_NEVER = 2**31 - 1
_LULL = 30.0  # seconds in which nobody has played
_SOONEST, _LATEST = 60.0, 3600.0  # seconds from one collection to the next


class Garbage:
    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(2_000, 5, _NEVER)
        self._collected, self._tables = time.monotonic(), 0

    def consider(self, tables: int, last_used: float) -> None:
        """Given how many tables are in memory, and when any of them was last used."""
        now = time.monotonic()
        has_changed = tables != self._tables or last_used > self._collected
        wait = _SOONEST if now - last_used > _LULL else _LATEST
        if has_changed and now - self._collected > wait:
            gc.collect()
            self._collected, self._tables = time.monotonic(), tables
