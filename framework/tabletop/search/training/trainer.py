"""One trainer for each game and table size, which every bot and thread of a process shares."""

from __future__ import annotations

import atexit
import hashlib
import json
import sys
import threading
from functools import lru_cache

from tabletop.engine.game import Game
from tabletop.search.budget import Pace
from tabletop.search.module import PlayoutModule
from tabletop.search.policy.network import TrainedPolicy
from tabletop.search.runner import PlayoutRunner
from tabletop.search.sampling.evidence import Witness
from tabletop.search.training import cache
from tabletop.search.training.learner import Learner

VERSION = 4  # raise it whenever a change gives weights a new meaning, or would train better ones

BRIEF, THOROUGH = 0.25, 3  # the amounts of the bot's levels, which an exported site brings

_FULL_WORK = 60_000_000_000

_finding = threading.Lock()
_working = threading.Lock()  # held while a lesson runs
_exiting = threading.Event()


class Trainer:
    def __init__(self, game: Game, players: int, amount: float) -> None:
        self.module = _module(game, players)
        rules, moves = game._rulebook(players), self.module.choosers.moves
        self.witness = Witness(rules, self.module.layout, self.module.trail, moves.cells)
        self.pace, self._runners = Pace(), threading.local()
        self._work = round(amount * _FULL_WORK)
        # A game cut short by the option `hands` is played for its score alone.
        self._values_wins = not game.options.get("hands")
        network = self.module.network
        texts, options = list(game.ruleset.texts.values()), sorted(game.options.items())
        identity = [VERSION, texts, options, players, self._work, network.tables]
        self.key = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:32]
        self._learner: Learner | None = None
        cached = cache.read(self.key, network.size)
        self.policy = cached or TrainedPolicy(
            bytes(network.size), float(self._values_wins), 1.0, 0.0, 0, False
        )
        self.done = 1.0 if cached else 0.0

    def runner(self) -> PlayoutRunner:
        """With the policy so far. One serves all the bots of a thread, as it is slow to make."""
        runner = self._runners.__dict__.get("own") or PlayoutRunner(self.module)
        self._runners.own = runner
        runner.use(self.policy)
        return runner

    def advance(self) -> bool:
        """Trains for a moment, and says whether there is more to do."""
        if self.done < 1:
            with _working:
                if self.done < 1 and not _exiting.is_set():
                    self.lesson()
        return self.done < 1 and not _exiting.is_set()

    def lesson(self) -> None:
        """Unlike `advance`, this does not take turns with other trainers."""
        # A lesson that Ctrl-C cuts short would change the result, so then training starts again.
        learner, self._learner = self._learner, None
        learner = learner or Learner(self.module, self._work, self._values_wins)
        learner.lesson()
        self.policy = learner.policy()
        if learner.done < 1:
            self._learner = learner
        else:
            cache.write(self.key, self.policy)
        self.done = learner.done


def trainer_for(game: Game, players: int, amount: float) -> Trainer:
    with _finding:
        if sys.platform == "emscripten" and amount > BRIEF:
            # A browser has no thread to train on, and its bots wait until training is over.
            thorough = _trainer(game, players, THOROUGH)
            return thorough if thorough.done == 1 else _trainer(game, players, BRIEF)
        return _trainer(game, players, amount)


_trainer = lru_cache(maxsize=32)(Trainer)


@lru_cache(maxsize=32)
def _module(game: Game, players: int) -> PlayoutModule:
    return PlayoutModule(game.program(players))


@atexit.register
def _stop() -> None:
    """A background thread must be out of WebAssembly before the interpreter frees its memory."""
    _exiting.set()
    for lock in (_working, _finding):
        if lock.acquire(timeout=5):
            lock.release()
