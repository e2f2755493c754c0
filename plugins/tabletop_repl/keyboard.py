"""The lines that have been entered, and the moves among them that must wait for their turn."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable


class Keyboard:
    def __init__(self) -> None:
        self._unread: deque[str] = deque()
        self._early: deque[str] = deque()
        self._woken = asyncio.Event()

    @property
    def has_waiting_line(self) -> bool:
        return bool(self._early)

    @property
    def has_unread_line(self) -> bool:
        return bool(self._unread)

    def enter(self, line: str) -> None:
        self._unread.append(line)
        self._woken.set()

    async def read(self) -> str:
        while not self._unread:
            self._woken.clear()
            await self._woken.wait()
        return self._unread.popleft()

    async def read_in_turn(self) -> str:
        return self._early.popleft() if self._early else await self.read()

    def keep_for_turn(self, line: str) -> None:
        self._early.append(line)

    def stop_for_result(self, is_for_turn: Callable[[str], bool]) -> None:
        """Neither Enter nor one early move, typed before a result came up, dismisses it unseen.

        Further lines do, so that a pasted game plays through.
        """
        while self._unread and not self._unread[0].strip():
            self._unread.popleft()
        if len(self._unread) == 1 and not self._early and is_for_turn(self._unread[0]):
            self._early.append(self._unread.popleft())

    def clear(self) -> None:
        self._unread.clear()
        self._early.clear()
