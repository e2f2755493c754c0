"""What runs chunks of games, and the two ways to do that within this process."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Generic, Protocol, TypeVar

Chunk = TypeVar("Chunk", contravariant=True)
Result = TypeVar("Result", covariant=True)


class Workers(Protocol[Chunk, Result]):
    @property
    def size(self) -> int:
        """How many chunks can run at once."""

    def start(self) -> None:
        """Returns once all are ready to play."""

    def submit(self, chunk: Chunk, /) -> Callable[[], Result]:
        """Gives a function that waits for the result."""

    def close(self) -> None:
        """Abandons whatever is still running."""


def result(future: Future[Result]) -> Result:
    while not wait([future], timeout=0.1).done:
        pass  # on some systems Ctrl-C cannot end a wait
    return future.result()


class Here(Generic[Chunk, Result]):
    size = 1

    def __init__(self, play: Callable[[Chunk], Result]) -> None:
        self._play = play

    def start(self) -> None:
        pass

    def submit(self, chunk: Chunk) -> Callable[[], Result]:
        return partial(self._play, chunk)

    def close(self) -> None:
        pass


class Threads(Generic[Chunk, Result]):
    """Even one job gets a thread, which leaves this one free to hear Ctrl-C."""

    def __init__(
        self, play: Callable[[Chunk], Result], size: int, stop: Callable[[], None] = lambda: None
    ) -> None:
        self.size = size
        self._play, self._stop = play, stop
        self._pool = ThreadPoolExecutor(size, "simulate")

    def start(self) -> None:
        pass

    def submit(self, chunk: Chunk) -> Callable[[], Result]:
        return partial(result, self._pool.submit(self._play, chunk))

    def close(self) -> None:
        self._stop()
        self._pool.shutdown(cancel_futures=True)
