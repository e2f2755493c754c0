"""Runs chunks of games in other processes, for play that holds the GIL."""

from __future__ import annotations

import multiprocessing
import multiprocessing.connection
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from multiprocessing.synchronize import Barrier
from typing import Any

from tabletop.diagnostics import TabletopError
from tabletop.parent_process import exit_with_parent
from tabletop.shell import is_windows
from tabletop.simulation.job import Job
from tabletop.simulation.runner import play_afar
from tabletop.simulation.tally import Tally
from tabletop.simulation.workers import result
from tabletop.wording import describe

_MOST_ON_WINDOWS = 61  # processes that it can wait for at once


class Processes:
    def __init__(self, job: Job, size: int) -> None:
        _check_portable(job)
        self.size = size = min(size, _MOST_ON_WINDOWS) if is_windows() else size
        self._job = job
        self._listener, self._stop = multiprocessing.Pipe(duplex=False)
        arguments = (job, self._listener, multiprocessing.Barrier(size))
        self._pool = ProcessPoolExecutor(size, initializer=_set_up, initargs=arguments)

    def start(self) -> None:
        for pending in [self.submit(range(0)) for _ in range(self.size)]:
            pending()

    def submit(self, games: range) -> Callable[[], Tally]:
        future = _unless_broken(self._pool.submit, play_afar, self._job, games)
        return partial(_unless_broken, result, future)

    def close(self) -> None:
        self._stop.send_bytes(b"")
        self._pool.shutdown(cancel_futures=True)
        self._stop.close()
        self._listener.close()


def _check_portable(job: Job) -> None:
    for name, entry in job.objects.items():
        try:
            pickle.dumps(entry)
        except Exception as failure:
            raise TabletopError(
                f"the bot `{name}` cannot be sent to another process: {describe(failure)}\n"
                "help: pass its class, defined at the top of a module, or else use one job"
            ) from failure


def _unless_broken(function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except BrokenProcessPool:
        raise TabletopError(
            "a worker process died\nhelp: try one job, to see why; a script that uses several"
            ' must call `simulate` under `if __name__ == "__main__":`'
        ) from None


def _set_up(job: Job, stop: multiprocessing.connection.Connection, ready: Barrier) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and stops this process
    exit_with_parent(stop)
    with suppress(TabletopError):  # the first chunk meets it again, and reports it
        play_afar(job, range(0))
    ready.wait()
