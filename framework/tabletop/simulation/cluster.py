"""Runs chunks of games on a Dask cluster, which plays again any chunk that a lost worker had."""

from __future__ import annotations

import logging
import time
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any, Generic

from tabletop.diagnostics import TabletopError
from tabletop.environment.extras import needs_extra
from tabletop.environment.owner import DISTRIBUTION
from tabletop.simulation.workers import Chunk, Result
from tabletop.wording import describe, one_line

CONNECT_SECONDS = 10
NO_WORKERS_SECONDS = 60

# These print tracebacks when a connection is lost, which `Cluster` reports in its own words.
_CLIENT_LOGS = ("distributed.client", "distributed.batched")


class Cluster(Generic[Chunk, Result]):
    """Each worker is first sent the chunk `nothing`, so that it compiles the game."""

    def __init__(self, address: str, play: Callable[[Chunk], Result], nothing: Chunk) -> None:
        try:
            import distributed
        except ImportError:
            raise TabletopError(f"a cluster needs Dask\nhelp: {needs_extra('cluster')}") from None
        self.size = 1
        self._play, self._nothing = play, nothing
        self._address = address
        self._version = version(DISTRIBUTION)
        self._dask: Any = distributed
        try:
            # A client that meets a malformed address hangs as the program exits.
            self._dask.comm.addressing.get_address_host_port(address)
        except ValueError as failure:
            raise TabletopError(
                f"`{one_line(address)}` is not a scheduler's address\nhelp: write tcp://HOST:PORT"
            ) from failure
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as failure:
            message = f"there is no Dask scheduler to be reached at {address}: {failure}"
            raise TabletopError(message) from failure
        for name in _CLIENT_LOGS:
            logging.getLogger(name).addFilter(self._is_worth_logging)

    def start(self) -> None:
        with self._explaining():
            self._await_workers()
            compiling = [
                self._submit(self._nothing, workers=[worker], allow_other_workers=True)
                for worker in self._client.nthreads()
            ]
        for pending in compiling:
            pending()

    def submit(self, chunk: Chunk) -> Callable[[], Result]:
        return self._submit(chunk)

    def close(self) -> None:
        try:
            self._client.close()
        finally:
            for name in _CLIENT_LOGS:
                logging.getLogger(name).removeFilter(self._is_worth_logging)

    def _is_worth_logging(self, record: logging.LogRecord) -> bool:
        return not record.exc_info and self._client.status == "running"

    def _submit(self, chunk: Chunk, **placement: object) -> Callable[[], Result]:
        task = partial(_checked, self._version, partial(self._play, chunk))
        with self._explaining():
            future = self._client.submit(task, pure=False, **placement)
        return partial(self._result, future)

    def _result(self, future: Any) -> Result:
        with self._explaining():
            while not self._is_done(future):
                self._await_workers()
            if future.status == "error":
                raise self._failed(future.exception())
            result: Result = future.result()
        return result

    def _is_done(self, future: Any) -> bool:
        try:
            future.exception(timeout=1)
        except TimeoutError:
            return False
        return True

    def _await_workers(self) -> None:
        deadline = time.monotonic() + NO_WORKERS_SECONDS
        while not (threads := self._client.nthreads()):
            if time.monotonic() > deadline:
                raise TabletopError(
                    f"the cluster at {self._address} had no workers for {NO_WORKERS_SECONDS} s"
                )
            time.sleep(0.1)
        self.size = sum(threads.values())

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except TabletopError:
            raise
        except (Exception, CancelledError) as failure:
            is_cut_off = isinstance(failure, OSError | CancelledError | self._dask.CancelledError)
            if is_cut_off or self._client.status != "running":
                raise TabletopError(
                    f"the Dask scheduler at {self._address} stopped answering;"
                    " start it again, and repeat the run"
                ) from failure
            raise self._failed(failure) from failure

    def _failed(self, failure: BaseException) -> TabletopError:
        if isinstance(failure, TabletopError):
            return failure
        return TabletopError(
            f"the cluster at {self._address} failed: {describe(failure)}\n"
            "help: its scheduler and workers need this version of Tabletop, and any bots' plugins"
        )


def check_cluster(address: str) -> None:
    """Raises unless a scheduler answers there."""
    Cluster(address, str, "").close()


def _checked(wanted: str, play: Callable[[], Result]) -> Result:
    if (found := version(DISTRIBUTION)) != wanted:
        raise TabletopError(f"a worker has Tabletop {found}, but this is {wanted}")
    return play()
