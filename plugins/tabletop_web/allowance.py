"""How often something may be done."""

from __future__ import annotations

import time


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._counted = float(burst), time.monotonic()

    @property
    def is_whole(self) -> bool:
        return self._refilled() >= self._burst

    def spend(self) -> bool:
        if self._refilled() < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1

    def _refilled(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        return self._left
