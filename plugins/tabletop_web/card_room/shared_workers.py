"""Shares the processor among the tables, so that bots think less before people wait."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tabletop import IllegalMove, Move, Table
from tabletop_web.workers import Workers, in_background

T = TypeVar("T")

_LONGEST_QUEUE = 0.25  # seconds that a bot waits for its turn to think
_LONGEST_LESSON = 2.0  # seconds that a move waits for its bot to be trained enough
_IDLE_PASS = 0.0003  # seconds. A pass of the event loop that takes no longer has served nobody.
_IDLE_PASSES = 4  # in a row, since a message takes several to get from its socket to its table
_MOST_PASSES = 60  # that a bot gives way for
# It plays by a policy that takes a moment to train, and so never waits for a longer training.
_BEGINNER = "search:ms=0:training=0.006"


class _Lane:
    """So many threads at once. One that overruns keeps its place until it really ends."""

    def __init__(self, width: int) -> None:
        self._places = asyncio.Semaphore(width)

    async def run(self, work: Callable[[], T], queuing: float, seconds: float) -> T:
        """Raises `TimeoutError` if there is no place in time, or the work overruns."""
        async with asyncio.timeout(queuing):
            await self._places.acquire()
        outcome = in_background(work)
        outcome.add_done_callback(self._free)
        async with asyncio.timeout(seconds):
            return await asyncio.shield(outcome)

    def _free(self, outcome: asyncio.Future[T]) -> None:
        self._places.release()
        outcome.exception()  # Nobody may be waiting for it by now.


class SharedWorkers(Workers):
    def __init__(self, thinking_seconds: float) -> None:
        self._seconds = thinking_seconds
        self._loading = asyncio.Lock()
        # A bot that is still training may be slow, and must not take the place of the others.
        self._thinking, self._learning, self._glancing = _Lane(2), _Lane(3), _Lane(2)
        self._bots_turn = asyncio.Lock()
        self.moves = self.hurried_moves = 0

    async def _give_way(self) -> None:
        """Bots go one at a time, each when the event loop has nothing to do for people."""
        async with self._bots_turn:
            idle = 0
            for _ in range(_MOST_PASSES):
                began = time.thread_time()
                await asyncio.sleep(0)
                idle = idle + 1 if time.thread_time() - began < _IDLE_PASS else 0
                if idle == _IDLE_PASSES:
                    break

    async def load(self, work: Callable[[], T]) -> T:
        async with self._loading:
            return await in_background(work)

    async def move(self, table: Table, seat: int, stand_in: str | None) -> None:
        self.moves += 1
        work = partial(table.play_for, seat, stand_in) if stand_in else table.play_bot
        try:
            if table.preparing is None:
                await self._think(self._thinking, work, self._seconds)
            else:
                await self._think(self._learning, work, min(self._seconds, _LONGEST_LESSON))
        except TimeoutError:
            self.hurried_moves += 1
            await self._glance(table, seat, stand_in or table.seats[seat].spec)
        await self._give_way()  # Showing the move is more work than finding it.

    async def hint(self, table: Table, seat: int) -> list[tuple[Move, float]]:
        try:
            return await self._think(self._learning, partial(table.hint, seat), self._seconds)
        except TimeoutError:
            raise IllegalMove("The bots are too busy for a hint. Try again soon.") from None

    async def _think(self, lane: _Lane, work: Callable[[], T], seconds: float) -> T:
        began = time.monotonic()
        await self._give_way()
        if time.monotonic() - began > _LONGEST_QUEUE:
            raise TimeoutError
        return await lane.run(work, _LONGEST_QUEUE, seconds)

    async def _glance(self, table: Table, seat: int, spec: str) -> None:
        """Moves by the policy alone, or if even that overruns, at random."""
        is_trained = table.preparing is None and spec.startswith("search:level=")
        work = partial(table.play_for, seat, f"{spec}:ms=0" if is_trained else _BEGINNER)
        try:
            await self._glancing.run(work, self._seconds, self._seconds)
        except TimeoutError:
            await self.load(partial(table.play_for, seat, "random"))
