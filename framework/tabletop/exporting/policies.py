"""Trains the policies that a site brings with it: those of each game's usual table."""

import threading
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import replace

from tabletop.engine.game import Game
from tabletop.exporting.packs import Files
from tabletop.search.policy.network import TrainedPolicy
from tabletop.search.training import cache
from tabletop.search.training.trainer import BRIEF, THOROUGH, Trainer, trainer_for

AMOUNTS = (THOROUGH, BRIEF)


def train(games: Sequence[Game], jobs: int, progress: Callable[[float], None]) -> list[Files]:
    """Each game's files, by their paths in the cache folder."""
    wanted = [(number, amount) for amount in AMOUNTS for number in range(len(games))]
    done, stop = dict.fromkeys(wanted, 0.0), threading.Event()

    def learn(number: int, amount: float) -> Trainer:
        trainer = trainer_for(games[number], games[number].default_players, amount)
        while trainer.done < 1 and not stop.is_set():
            trainer.lesson()
            done[number, amount] = amount * trainer.done
        done[number, amount] = amount
        return trainer

    pool = ThreadPoolExecutor(jobs)
    try:
        work = [pool.submit(learn, *one) for one in wanted]
        while (now := wait(work, 0.1, FIRST_EXCEPTION)).not_done:
            for finished in now.done:
                finished.result()
            progress(sum(done.values()) / (sum(AMOUNTS) * len(games)))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    files: list[Files] = [{} for _ in games]
    for (number, _), finished in zip(wanted, work, strict=True):
        trainer = finished.result()
        files[number][cache.name(trainer.key)] = cache.encode(trainer.key, rounded(trainer.policy))
    return files


def rounded(policy: TrainedPolicy) -> TrainedPolicy:
    """Each weight keeps the top half of its bits, which more than halves the download."""
    halves = ((bits + 0x8000) & 0xFFFF0000 for bits in array("I", policy.weights))
    return replace(policy, weights=array("I", halves).tobytes())
