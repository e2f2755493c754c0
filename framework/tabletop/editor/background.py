"""Looks for every kind of mistake in another process, so that typing never waits for it."""

from __future__ import annotations

import multiprocessing
import multiprocessing.connection
import os
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from tabletop.diagnostics import Diagnostic
from tabletop.editor import mistakes
from tabletop.editor.files import Files


class Background:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._latest: dict[Path, Future[list[Diagnostic]]] = {}

    def check(self, path: Path, files: Files) -> Future[list[Diagnostic]]:
        """It takes the place of any check of this file that has not begun."""
        if path in self._latest:
            self._latest[path].cancel()
        try:
            future = self._started().submit(mistakes.of_all_kinds, path, files)
        except BrokenProcessPool:
            self._pool = None
            future = self._started().submit(mistakes.of_all_kinds, path, files)
        self._latest[path] = future
        return future

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")  # the server has threads
        self._pool = self._pool or ProcessPoolExecutor(1, context, _follow_the_server)
        return self._pool


def _follow_the_server() -> None:
    def exit_with_it() -> None:
        server = multiprocessing.parent_process()
        assert server is not None
        multiprocessing.connection.wait([server.sentinel])
        os._exit(0)

    threading.Thread(target=exit_with_it, daemon=True).start()
