"""Shares a trial's deals out among threads or a cluster."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple, Self

from tabletop.balance.lab import Lab
from tabletop.balance.module import StudyModule
from tabletop.balance.sums import Sums
from tabletop.balance.trials import Survey, Trial
from tabletop.engine.game import Game
from tabletop.simulation.workers import Threads, Workers

_WORK_A_CHUNK = 300_000_000  # a fraction of a second


@dataclass(frozen=True)
class Players:
    """All that a worker on another machine needs."""

    game: Game
    count: int
    taking_verbs: frozenset[str]
    seed: int
    weights: bytes = field(repr=False)
    second_weights: bytes = field(default=b"", repr=False)


class Chunk(NamedTuple):
    trial: Trial
    deals: range


class TrialRunner:
    """A context in which trials can be run. What they give does not depend on who plays."""

    def __init__(self, players: Players, jobs: int, cluster: str | None = None) -> None:
        self._workers: Workers[Chunk, Sums]
        if cluster is None:
            self._workers = Threads(partial(play_chunk, players), jobs)
        else:
            from tabletop.simulation.cluster import Cluster

            nothing = Chunk(Survey(), range(0))
            self._workers = Cluster(cluster, partial(play_chunk, players), nothing)

    def __enter__(self) -> Self:
        try:
            self._workers.start()
        except BaseException:
            self._workers.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._workers.close()

    def run(
        self, trial: Trial, deals: range, work: float, progress: Callable[[float], None]
    ) -> Sums:
        """Plays the first of these deals, until they have cost about so much work."""
        sums, wanted = Sums(), min(len(deals), 2)
        while wanted > sums.deals:
            for _ in self._add(trial, deals[sums.deals : wanted], sums):
                progress(min(1.0, max(sums.work / work, sums.deals / len(deals))))
            affordable = int(sums.deals * work / sums.work)
            wanted = min(len(deals), affordable, 8 * sums.deals)
            if wanted < min(len(deals), 1.1 * sums.deals):
                break
        return sums

    def _add(self, trial: Trial, deals: range, sums: Sums) -> Iterator[None]:
        """Pauses after each chunk."""
        workers, running = self._workers, deque[Callable[[], Sums]]()
        size = _WORK_A_CHUNK * sums.deals // sums.work if sums.work else 1
        size = max(1, min(size, len(deals) // workers.size))
        while deals or running:
            while deals and len(running) < 3 * workers.size:
                running.append(workers.submit(Chunk(trial, deals[:size])))
                deals = deals[size:]
            sums.merge(running.popleft()())
            yield


_compiling = threading.Lock()
_labs = threading.local()


@lru_cache(maxsize=2)
def module_of(game: Game, players: int, taking_verbs: frozenset[str]) -> StudyModule:
    return StudyModule(game.program(players), taking_verbs)


def play_chunk(players: Players, chunk: Chunk) -> Sums:
    if vars(_labs).get("players") != players:
        with _compiling:
            module = module_of(players.game, players.count, players.taking_verbs)
        _labs.own = Lab(module, players.seed, players.weights, players.second_weights)
        _labs.players = players
    lab: Lab = _labs.own
    sums, before = Sums(len(chunk.deals)), lab.work
    for deal in chunk.deals:
        chunk.trial.play(lab, deal, sums)
    sums.work = lab.work - before
    return sums
