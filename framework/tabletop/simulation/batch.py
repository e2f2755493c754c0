"""Cuts a batch of games into chunks, and adds up their tallies in order."""

from __future__ import annotations

import os
import time
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from tabletop import limits
from tabletop.backends.outcome import dealer_variable
from tabletop.catalogue import load
from tabletop.diagnostics import RulesError, TabletopError
from tabletop.engine.game import Game
from tabletop.simulation.job import RANDOM, Job
from tabletop.simulation.results import Results, summarise
from tabletop.simulation.runner import Runner, play_afar
from tabletop.simulation.stepped import Progress, Watcher
from tabletop.simulation.tally import Tally
from tabletop.simulation.workers import Here, Threads, Workers

MOST_GAMES = 10**15
MOST_JOBS = 1024

TRIAL_DEALS = 100  # if no game of so many ends, the rest of the batch is not played

_CHUNK_SECONDS = 0.25


def simulate(
    game: Game | str | os.PathLike[str],
    games: int,
    *,
    players: int | None = None,
    seed: int | None = None,
    seats: str | Sequence[object] | None = None,
    rotate: bool = False,
    jobs: int = 1,
    cluster: str | None = None,
    backend: str = "wasm",
    only: int | None = None,
) -> Results:
    """Plays many games between bots, which are random unless `seats` gives others.

    More bots than seats play a round robin, and the results have their `ratings`.

    One seed gives one result, whatever `jobs`, `cluster` and `backend` are. With `only`, it plays
    just the game of the batch that has that number, from 0.
    """
    loaded = game if isinstance(game, Game) else load(game)
    batch = Batch(loaded, Job.of(loaded, players, seed, seats, rotate, backend), games, only)
    batch.play(jobs, cluster)
    batch.raise_failure(lambda number: f"pass seed={batch.job.seed}, only={number}")
    if batch.was_given_up:
        warnings.warn(batch.why_given_up(), stacklevel=2)
    return batch.results()


class Batch:
    """At any moment its tally is that of the first so many games, even after Ctrl-C."""

    def __init__(self, game: Game, job: Job, games: int, only: int | None = None) -> None:
        _check_count("games", games, 1, MOST_GAMES)
        self.game = game
        self.job = job
        self.numbers = range(games + -games % job.rotations)
        if only is not None:
            _check_count("only", only, 0, MOST_GAMES)
            self.numbers = range(only, only + 1)
        self.tally = Tally()
        self.seconds = 0.0
        self._trial = self.numbers[: TRIAL_DEALS * job.rotations]

    def play(
        self,
        jobs: int = 1,
        cluster: str | None = None,
        *,
        on_chunk: Callable[[Tally], None] = lambda _: None,
        on_preparing: Progress = lambda _: None,
        on_move: Watcher | None = None,
    ) -> None:
        _check_count("jobs", jobs, 1, MOST_JOBS)
        if cluster is None or on_move:
            runner = Runner(self.job, self.game, on_preparing, on_move)
            workers = _local_workers(runner, min(jobs, len(self.numbers)))
        else:
            from tabletop.simulation.cluster import Cluster

            workers = Cluster(cluster, partial(play_afar, self.job), range(0))
        with closing(workers):
            workers.start()
            self._share_out(workers, on_chunk)

    def results(self) -> Results:
        seatings = {self.job.seats_in(number) for number in self.numbers[: self.job.rotations]}
        seats = seatings.pop() if len(seatings) == 1 else None
        return summarise(self.job, self.tally, self.seconds, seats)

    @property
    def has_dealer(self) -> bool:
        return dealer_variable(self.game.program(self.job.players)) is not None

    @property
    def was_given_up(self) -> bool:
        return not self.tally.finished and len(self._trial) == self.tally.games < len(self.numbers)

    def why_given_up(self) -> str:
        play = "random play" if set(self.job.seats) == {RANDOM} else "these bots"
        return (
            f"none of the first {self.tally.games:,} games ended within {limits.MOVES_A_GAME:,}"
            f" moves, so the other {len(self.numbers) - self.tally.games:,} were not played\n"
            f"help: give the rules an ending that {play} can reach, or seat other bots"
        )

    def raise_failure(self, how_to_repeat: Callable[[int], str]) -> None:
        if self.tally.failure is None:
            return
        number, failure = self.tally.failure
        note = f"this was in game {number} of the batch; to play it alone, {how_to_repeat(number)}"
        if isinstance(failure, RulesError):
            fault = failure.diagnostics[0]
            raise RulesError(replace(fault, notes=(*fault.notes, note)))
        raise TabletopError(f"{failure}\nnote: {note}") from failure.__cause__

    def _share_out(self, workers: Workers[range, Tally], on_chunk: Callable[[Tally], None]) -> None:
        began = time.perf_counter()
        sent = 0
        running: deque[Callable[[], Tally]] = deque()
        while not self.tally.failure:
            wanted = self.numbers if self.tally.finished else self._trial
            while (left := wanted[sent:]) and len(running) < 3 * workers.size:
                games = left[: self._chunk_size(len(left), workers.size)]
                running.append(workers.submit(games))
                sent += len(games)
            if not running:
                return
            chunk = running.popleft()()
            merged = Tally()  # so that Ctrl-C never finds half of a chunk added
            merged.merge(self.tally)
            merged.merge(chunk)
            self.tally, self.seconds = merged, time.perf_counter() - began
            on_chunk(chunk)

    def _chunk_size(self, left: int, workers: int) -> int:
        """Whole deals, enough to be worth sending; fewer near the end, so all stop together."""
        rate = self.tally.games / self.seconds / workers if self.seconds else 0
        size = min(int(rate * _CHUNK_SECONDS), 16 * self.tally.games)
        if workers > 1:
            size = min(size, max(left // (2 * workers), size // 16))
        return max(1, size // self.job.rotations) * self.job.rotations


def _local_workers(runner: Runner, jobs: int) -> Workers[range, Tally]:
    if runner.releases_the_gil:
        return Threads(runner.play, jobs, runner.stop)
    if jobs == 1:
        return Here(runner.play)
    from tabletop.simulation.processes import Processes

    return Processes(runner.job, jobs)


def _check_count(name: str, count: object, least: int, most: int) -> None:
    if not isinstance(count, int) or not least <= count <= most:
        raise TabletopError(f"`{name}` is a whole number from {least} to {most:,}, not {count!r}")
