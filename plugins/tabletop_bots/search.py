"""A strong bot for any game, at three levels, and the self-taught policy that it is built on."""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import tabletop


class _Effort(NamedTuple):
    ms: float
    training: float
    lapses: float = 0  # the share of its moves that come from a policy which has barely trained


_USUAL = _Effort(ms=50, training=1)
_LEVELS = {
    "easy": _Effort(ms=0, training=0.25, lapses=0.7),
    "normal": _Effort(ms=1, training=0.25),
    "hard": _Effort(ms=250, training=3),
}
_BEGINNER = 0.006  # So little training finds the first rules of thumb, but not their exceptions.
_SENSIBLE = 0.12  # Even while it trains in the background, a first move waits for this much.
_QUIET_SECONDS = 0.5  # of training, before its progress is shown


class Search:
    """Thinks for `ms` milliseconds a move, or else for so many `playouts`, which is repeatable.

    A `level` stands for an amount of thought and of `training`, unless those are given too.
    """

    def __init__(
        self,
        seed: int,
        ms: float | None = None,
        playouts: int | None = None,
        training: float | None = None,
        level: str | None = None,
    ) -> None:
        if ms is not None and playouts is not None:
            raise tabletop.TabletopError("give the bot `search` either `ms` or `playouts`")
        _check("ms", ms, 0, 3_600_000)
        _check("playouts", playouts, 0, 1_000_000_000, whole=True)
        _check("training", training, 0, 1000)
        if level is not None and level not in _LEVELS:
            raise tabletop.TabletopError(
                f"the setting `level` of the bot `search` is easy, normal or hard, not `{level}`"
            )
        effort = _USUAL if level is None else _LEVELS[level]
        self._random = random.Random(seed)
        self._playouts = playouts
        self._ms = None if playouts is not None else effort.ms if ms is None else ms
        self._training = effort.training if training is None else training
        self._lapses = effort.lapses
        self._engines: dict[tuple[tabletop.Game, int, float], tabletop.Playouts] = {}

    @staticmethod
    def suits(game: tabletop.Game) -> int:
        return 50

    def prepare(self, game: tabletop.Game, players: int, progress: Callable[[float], None]) -> None:
        mark = game, players
        _preparing.append(mark)
        try:
            engine = self._engine(game, players, self._training)
            while engine.train():
                progress(engine.trained)
        finally:
            _preparing.remove(mark)

    def choose(self, view: tabletop.View) -> tabletop.Move:
        if len(legal := view.legal_moves()) == 1:
            return legal[0]
        is_lapse = self._lapses and self._random.random() < self._lapses
        training = min(self._training, _BEGINNER) if is_lapse else self._training
        moves, _, chances = zip(*self._search(view, training), strict=True)
        chosen: tabletop.Move = self._random.choices(moves, chances)[0]
        return chosen

    def advise(self, view: tabletop.View) -> list[tuple[tabletop.Move, float]]:
        """A result is the points gained by the end of the hand, less those of a sole rival."""
        found = self._search(view, self._training) if view.legal_moves() else []
        return sorted(((move, result) for move, result, _ in found), key=lambda one: -one[1])

    def _search(
        self, view: tabletop.View, training: float
    ) -> list[tuple[tabletop.Move, float, float]]:
        engine = self._engine(view.game, view.players, training)
        if engine.trained < 1:
            self._train(engine, view, training)
        seed = self._random.getrandbits(64)
        return engine.search(view, seed, ms=self._ms, playouts=self._playouts)

    def _engine(self, game: tabletop.Game, players: int, training: float) -> tabletop.Playouts:
        if (key := (game, players, training)) not in self._engines:
            self._engines[key] = tabletop.Playouts(*key)
        return self._engines[key]

    def _train(self, engine: tabletop.Playouts, view: tabletop.View, training: float) -> None:
        """Leaves most of it to a `prepare` that is running, unless the moves must be repeatable."""
        mark, began, line = (view.game, view.players), time.monotonic(), ""

        def is_enough() -> bool:
            is_sensible = engine.trained * training >= _SENSIBLE
            return self._playouts is None and mark in _preparing and is_sensible

        while not is_enough() and engine.train():
            is_slow = time.monotonic() - began > _QUIET_SECONDS
            if is_slow and mark not in _preparing and sys.stderr and sys.stderr.isatty():
                line = f"Learning {view.game.title}, once only: {engine.trained:.0%}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


class Policy:
    """Plays as the policy has taught itself to, with no search."""

    def __init__(self, seed: int) -> None:
        unthinking = Search(seed, ms=0)
        self.prepare, self.choose = unthinking.prepare, unthinking.choose

    @staticmethod
    def suits(game: tabletop.Game) -> int:
        return 10


# Where `prepare` is training now. A table prepares its bots in turn, and none need wait for that.
_preparing: list[tuple[tabletop.Game, int]] = []


def _check(name: str, given: float | None, least: int, most: int, whole: bool = False) -> None:
    is_number = type(given) is int or (type(given) is float and not whole)
    if given is not None and not (is_number and least <= given <= most):
        kind = "a whole number" if whole else "a number"
        raise tabletop.TabletopError(
            f"the setting `{name}` of the bot `search` must be {kind} from {least} to {most:,},"
            f" not `{given}`"
        )
