"""Looks for every kind of mistake in another process, so that typing never waits for it."""

from __future__ import annotations

import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from tabletop.diagnostics import Diagnostic
from tabletop.editor import mistakes
from tabletop.editor.files import Files
from tabletop.parent_process import exit_with_parent


class Background:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def check(self, path: Path, files: Files) -> Future[list[Diagnostic]]:
        try:
            return self._started().submit(mistakes.of_all_kinds, path, files)
        except BrokenProcessPool:
            self._pool = None
            return self._started().submit(mistakes.of_all_kinds, path, files)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")  # the server has threads
        self._pool = self._pool or ProcessPoolExecutor(1, context, exit_with_parent)
        return self._pool
