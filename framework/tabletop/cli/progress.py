"""The progress bar of a long command."""

import os
import shutil
import sys
import time


class ProgressBar:
    """One line on standard error, if that is a terminal."""

    def __init__(self) -> None:
        self._is_wanted = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._shown_at: float | None = None

    def show(self, fraction: float, words: str) -> None:
        now = time.monotonic()
        if self._is_wanted and (self._shown_at is None or now - self._shown_at > 0.1):
            self._shown_at, fraction = now, min(1.0, max(0.0, fraction))
            line = f"[{'#' * int(fraction * 24):.<24}] {fraction:4.0%}  {words}"
            self._write(line[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        if self._shown_at is not None:
            self._shown_at = None
            self._write("")

    def _write(self, line: str) -> None:
        print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
