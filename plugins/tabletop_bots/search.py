"""A strong bot for any game: it tries each move on sampled worlds, and plays them out."""

from __future__ import annotations

import math
import random
import sys
import time
from collections.abc import Callable

import tabletop

_DEFAULT_MS = 50
_MOST_CANDIDATES = 20
_RATING_WORTH = 1.5  # a unit of rating, in playouts that come out one standard deviation better
_WORST_RATING = 6  # below the favourite's. The policy has seldom tried such a move.
_MOST_WARM_UP = 0.25  # of the time for a move, that the first world counts for
_QUIET_SECONDS = 0.5  # of training, before its progress is shown


class Search:
    """Thinks for `ms` milliseconds a move, or else for so many `playouts`, which is repeatable."""

    def __init__(
        self, seed: int, ms: float | None = None, playouts: int | None = None, training: float = 1
    ) -> None:
        if ms is not None and playouts is not None:
            raise tabletop.TabletopError("give the bot `search` either `ms` or `playouts`")
        _check("ms", ms, 0, 3_600_000)
        _check("playouts", playouts, 0, 1_000_000_000, whole=True)
        _check("training", training, 0, 1000)
        self._random = random.Random(seed)
        self._seconds = (_DEFAULT_MS if ms is None else ms) / 1000
        self._playouts = playouts
        self._training = training
        self._engines: dict[tuple[tabletop.Game, int], tabletop.Playouts] = {}

    @staticmethod
    def suits(game: tabletop.Game) -> int:
        return 50

    def prepare(self, game: tabletop.Game, players: int, progress: Callable[[float], None]) -> None:
        mark = game, players, self._training
        _preparing.append(mark)
        try:
            engine = self._engine(game, players)
            while engine.train():
                progress(engine.trained)
        finally:
            _preparing.remove(mark)

    def choose(self, view: tabletop.View) -> tabletop.Move:
        moves = view.legal_moves()
        return moves[0] if len(moves) == 1 else self._contest(view).winner()

    def advise(self, view: tabletop.View) -> list[tuple[tabletop.Move, float]]:
        """A result is the points gained by the end of the hand, less those of a sole rival."""
        return self._contest(view).standings() if view.legal_moves() else []

    def _contest(self, view: tabletop.View) -> _Contest:
        engine = self._engine(view.game, view.players)
        if engine.trained < 1:
            self._train(engine, view)
        contest = _Contest(engine, view, self._random)
        if self._playouts is None:
            contest.warm_up(self._seconds)
            contest.run(self._seconds, lambda: time.perf_counter() - contest.began)
        else:
            contest.run(self._playouts, lambda: contest.playouts)
        return contest

    def _engine(self, game: tabletop.Game, players: int) -> tabletop.Playouts:
        if (game, players) not in self._engines:
            self._engines[game, players] = tabletop.Playouts(game, players, self._training)
        return self._engines[game, players]

    def _train(self, engine: tabletop.Playouts, view: tabletop.View) -> None:
        """Leaves it to a `prepare` that is running, unless the moves must be repeatable."""
        mark, began, line = (view.game, view.players, self._training), time.monotonic(), ""
        while (self._playouts is not None or mark not in _preparing) and engine.train():
            is_slow = time.monotonic() - began > _QUIET_SECONDS
            if is_slow and mark not in _preparing and sys.stderr and sys.stderr.isatty():
                line = f"Learning {view.game.title}, once only: {engine.trained:.0%}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


# What `prepare` is training now. Seats share one training, so none need wait for its own turn.
_preparing: list[tuple[tabletop.Game, int, float]] = []


class _Contest:
    """Sequential halving: each round has an equal share of the budget, and drops the worse half."""

    def __init__(self, engine: tabletop.Playouts, view: tabletop.View, luck: random.Random) -> None:
        self.began = time.perf_counter()
        self.playouts = 0
        self._engine, self._view, self._luck = engine, view, luck
        self._ratings = dict(zip(view.legal_moves(), engine.ratings(view), strict=True))
        self._least_rating = max(self._ratings.values()) - _WORST_RATING
        self._each = 0.0  # the cost of a playout, if it is known before the first round
        self._noise = 0.0  # the standard deviation of the gap between two moves in one world
        self._alive = _shortlist(self._ratings)  # best first
        self._results: dict[tabletop.Move, list[float]] = {move: [] for move in self._alive}

    def warm_up(self, seconds: float) -> None:
        """The first world may take a search of its own, which must not leave no time for others."""
        if seconds > 0:
            before = time.perf_counter()
            self._play(1)
            now = time.perf_counter()
            if now - self.began > seconds * _MOST_WARM_UP:
                self.began = now - seconds * _MOST_WARM_UP
            else:
                self._each = (now - before) / len(self._alive)

    def run(self, budget: float, spent: Callable[[], float]) -> None:
        rounds, each = max(1, math.ceil(math.log2(len(self._alive)))), self._each
        for left in range(rounds, 0, -1):
            until = spent() + (budget - spent()) / left
            while (room := until - spent()) > each * len(self._alive) / 2:
                # A batch is never far larger than those that its cost was measured on.
                wanted = min(room / each, 8 * self.playouts) if each else 0
                before, worlds = spent(), max(1, int(wanted / len(self._alive)))
                self._play(worlds)
                each = (spent() - before) / (worlds * len(self._alive))
            self._rank()
            del self._alive[(len(self._alive) + 1) // 2 :]

    def winner(self) -> tabletop.Move:
        return self._alive[0]

    def standings(self) -> list[tuple[tabletop.Move, float]]:
        """A move is measured against the winner on the worlds that both were tried on."""
        winner = self.winner()
        best = self._results[winner]
        if not best:
            return [(winner, 0.0)]
        estimates = {winner: sum(best) / len(best)}
        for move, results in self._results.items():
            if worlds := len(results):
                lead = (self._merit(move, worlds) - self._merit(winner, worlds)) / worlds
                estimates[move] = estimates[winner] + min(0.0, lead)
        return sorted(estimates.items(), key=lambda item: -item[1])

    def _play(self, worlds: int) -> None:
        found = self._engine.run(self._view, self._alive, worlds, self._luck.getrandbits(64))
        for move, results in zip(self._alive, found, strict=True):
            self._results[move] += results
        self.playouts += worlds * len(self._alive)

    def _rank(self) -> None:
        first, *others = (self._results[move] for move in self._alive)
        if first and others:
            distance = sum(math.dist(first, other) for other in others) / len(others)
            self._noise = distance / math.sqrt(len(first))
            self._alive.sort(key=lambda move: -self._merit(move, len(first)))

    def _merit(self, move: tabletop.Move, worlds: int) -> float:
        """The policy's rating counts for a few playouts, so it decides where those are few."""
        rating = max(self._least_rating, self._ratings[move])
        return sum(self._results[move][:worlds]) + _RATING_WORTH * self._noise * rating


def _shortlist(ratings: dict[tabletop.Move, float]) -> list[tabletop.Move]:
    """Of very many moves: the policy's favourites, and some from end to end of each verb."""
    ranked = sorted(ratings, key=lambda move: -ratings[move])
    if len(ranked) <= _MOST_CANDIDATES:
        return ranked
    by_verb: dict[str, list[tabletop.Move]] = {}
    for move in ratings:
        by_verb.setdefault(move.verb, []).append(move)
    kept = set(ranked[: _MOST_CANDIDATES // 2])
    for moves in by_verb.values():
        kept.update(moves[(len(moves) - 1) >> halvings] for halvings in range(6))
        kept.add(moves[0])
    return [move for move in ranked if move in kept]


def _check(name: str, given: float | None, least: int, most: int, whole: bool = False) -> None:
    is_number = type(given) is int or (type(given) is float and not whole)
    if given is not None and not (is_number and least <= given <= most):
        kind = "a whole number" if whole else "a number"
        raise tabletop.TabletopError(
            f"the setting `{name}` of the bot `search` must be {kind} from {least} to {most:,},"
            f" not `{given}`"
        )
