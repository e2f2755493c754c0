"""Does slow work on other threads, so that the event loop goes on answering."""

from __future__ import annotations

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from tabletop import Move, Table

T = TypeVar("T")

_Jobs = queue.SimpleQueue[Callable[[], None]]
# Threads are used again, the latest first, since each has to set up a bot's WebAssembly afresh.
_idle: list[_Jobs] = []


class Workers:
    """For a table that has the computer to itself: nothing is limited."""

    async def load(self, work: Callable[[], T]) -> T:
        """For work that grows with the length of a game, such as playing it through."""
        return await self._run(work)

    async def move(self, table: Table, seat: int, stand_in: str | None) -> None:
        """The seat is to move, and is a bot's unless it has a stand-in."""
        await self._run(partial(table.play_for, seat, stand_in) if stand_in else table.play_bot)

    async def hint(self, table: Table, seat: int) -> list[tuple[Move, float]]:
        return await self._run(partial(table.hint, seat))

    async def _run(self, work: Callable[[], T]) -> T:
        return await in_background(work)


def in_background(work: Callable[[], T]) -> asyncio.Future[T]:
    """Unlike `asyncio.to_thread`, this does not make Ctrl-C wait for a slow bot."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()
    try:
        jobs = _idle.pop()
    except IndexError:
        jobs = _Jobs()
        threading.Thread(target=_work_through, args=(jobs,), name="worker", daemon=True).start()

    def work_and_report() -> None:
        try:
            report = partial(outcome.set_result, work())
        except Exception as fault:
            report = partial(outcome.set_exception, fault)
        _idle.append(jobs)
        report()

    jobs.put(work_and_report)
    return asyncio.wrap_future(outcome)


def _work_through(jobs: _Jobs) -> None:
    while True:
        jobs.get()()
