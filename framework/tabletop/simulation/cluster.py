"""Runs chunks of games on a Dask cluster, which plays again any chunk that a lost worker had."""

from __future__ import annotations

import time
from functools import partial
from importlib.metadata import version
from typing import Any

from tabletop.diagnostics import TabletopError
from tabletop.registry import DISTRIBUTION
from tabletop.simulation.job import Job
from tabletop.simulation.runner import play_afar
from tabletop.simulation.tally import Tally
from tabletop.simulation.workers import Pending
from tabletop.wording import describe, one_line

CONNECT_SECONDS = 10
NO_WORKERS_SECONDS = 60


class Cluster:
    def __init__(self, job: Job, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise TabletopError(
                f"a cluster needs Dask\nhelp: install the extra `{DISTRIBUTION}[cluster]`"
            ) from None
        self.size = 1
        self._job = job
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

    def start(self) -> None:
        self._await_workers()
        compiling = [
            self._submit(range(0), workers=[worker], allow_other_workers=True)
            for worker in self._client.nthreads()
        ]
        for pending in compiling:
            pending()

    def submit(self, games: range) -> Pending:
        return self._submit(games)

    def close(self) -> None:
        self._client.close()

    def _submit(self, games: range, **placement: object) -> Pending:
        task = partial(_play, self._version, self._job, games)
        try:
            future = self._client.submit(task, pure=False, **placement)
        except Exception as failure:
            raise self._failed(failure) from failure
        return partial(self._result, future)

    def _result(self, future: Any) -> Tally:
        try:
            while not self._is_done(future):
                self._await_workers()
            tally: Tally = future.result()
        except TabletopError:
            raise
        except Exception as failure:
            raise self._failed(failure) from failure
        return tally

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

    def _failed(self, failure: Exception) -> TabletopError:
        return TabletopError(
            f"the cluster at {self._address} failed: {describe(failure)}\n"
            "help: its scheduler and workers need this version of Tabletop, and any bots' plugins"
        )


def _play(wanted: str, job: Job, games: range) -> Tally:
    if (found := version(DISTRIBUTION)) != wanted:
        raise TabletopError(f"a worker has Tabletop {found}, but this is {wanted}")
    return play_afar(job, games)
