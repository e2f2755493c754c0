"""Runs bots' `prepare` in the background, one by one, so that they can share cached work."""

from __future__ import annotations

import sys
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

from tabletop.engine.game import Game
from tabletop.table.guarded_bots import GuardedBot


class Preparation:
    def __init__(self, game: Game, players: int) -> None:
        self.progress: float | None = None
        self._game = game
        self._players = players
        self._one_at_a_time = threading.Lock()

    def start(self, guarded_bots: Iterable[GuardedBot]) -> None:
        if waiting := [bot for bot in guarded_bots if bot.has("prepare")]:
            self._start(waiting)

    def _start(self, waiting: list[GuardedBot]) -> None:
        threading.Thread(target=self._run, args=(waiting,), name="prepare", daemon=True).start()

    def _run(self, waiting: list[GuardedBot]) -> None:
        with self._one_at_a_time:
            for bot in waiting:
                self.progress = 0.0
                bot.prepare(self._game, self._players, self._note)
            self.progress = None

    def _note(self, fraction: float) -> None:
        self.progress = min(1.0, max(0.0, float(fraction)))


class _Paused(BaseException):
    """Leaves a `prepare` at its word of progress."""


class SlicedPreparation(Preparation):
    """For a browser, which has no threads: the event loop runs between slices of the work.

    Only bundled bots play there, and their `prepare` goes on from where it was left.
    """

    def __init__(self, game: Game, players: int) -> None:
        super().__init__(game, players)
        self._waiting: deque[GuardedBot] = deque()

    def _start(self, waiting: list[GuardedBot]) -> None:
        import asyncio  # slow to import

        async def work() -> None:
            while self._waiting:
                await asyncio.sleep(0)
                with suppress(_Paused):
                    self._waiting[0].prepare(self._game, self._players, self._pause)
                    self._waiting.popleft()
            self.progress = None

        self._waiting += waiting
        if self.progress is None:
            self.progress, self._task = 0.0, asyncio.create_task(work())

    def _pause(self, fraction: float) -> None:
        self._note(fraction)
        raise _Paused


def preparation_for(game: Game, players: int) -> Preparation:
    return (SlicedPreparation if sys.platform == "emscripten" else Preparation)(game, players)
