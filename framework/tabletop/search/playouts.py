"""The public face of the playouts."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from random import Random

from tabletop.engine.game import Game
from tabletop.engine.moves.move import Move
from tabletop.engine.view import View
from tabletop.search.budget import Budget, CountedBudget, TimedBudget
from tabletop.search.contest import Contest
from tabletop.search.runner import PlayoutRunner
from tabletop.search.sampling.from_view import WorldSource
from tabletop.search.training.trainer import trainer_for

_MOST_TRAINING = 1000


class Playouts:
    """Tries moves on worlds sampled from a view, at the speed of machine code.

    `training` scales the work that the policy is given to teach itself. Any thread may `train`,
    but only one at a time may use the other methods.
    """

    def __init__(self, game: Game, players: int | None = None, training: float = 1.0) -> None:
        if not 0 <= training <= _MOST_TRAINING:
            raise ValueError(f"`training` must be from 0 to {_MOST_TRAINING}, not {training!r}")
        self._game, self._players = game, game.program(players).players
        self._trainer = trainer_for(game, self._players, training)
        self._source: WorldSource | None = None  # of the latest view, since worlds are slow to find

    @property
    def trained(self) -> float:
        """How far training has come, from 0 to 1."""
        return self._trainer.done

    def train(self) -> bool:
        """Trains for a fraction of a second, and says whether there is more to do."""
        return self._trainer.advance()

    def ratings(self, view: View) -> list[float]:
        """How much the policy likes each legal move, as the logarithm of its odds."""
        runner, count = self._facing(view), len(view.legal_moves())
        return (runner.ratings() if count > 1 else None) or [0.0] * count

    def run(self, view: View, moves: Iterable[str], worlds: int, seed: int) -> list[list[float]]:
        """For each move, its result in each world. Worlds that do not finish are left out."""
        runner = self._facing(view)
        if index(worlds) < 0:
            raise ValueError(f"`worlds` must be 0 or more, not {worlds}")
        legal: dict[str, int] = {move: number for number, move in enumerate(view.legal_moves())}
        wanted = [legal[move if move in legal else view.parse(move)] for move in moves]
        distinct = list(dict.fromkeys(wanted))
        if not distinct:
            return []
        source, self._source = self._source, None  # in case the search for worlds is interrupted
        found = runner.results(distinct, view.teams[view._redacted.to_move], worlds, index(seed))
        self._source = source
        by_move = dict(zip(distinct, found, strict=True))
        prize = self._trainer.policy.win_value
        return [[p + prize * v for p, v in zip(*by_move[move], strict=True)] for move in wanted]

    def search(
        self, view: View, seed: int, *, ms: float | None = None, playouts: int | None = None
    ) -> list[tuple[Move, float, float]]:
        """Some legal moves, each with its result and the chance of making it, likeliest first."""
        if (ms is None) == (playouts is None) or not (ms or playouts or 0) >= 0:
            raise ValueError("give either `ms` or `playouts`, as 0 or more")
        budget: Budget = CountedBudget(index(playouts or 0))
        if ms is not None:
            budget = TimedBudget(ms / 1000, self._trainer.runner(), self._trainer.pace)
        runner = self._facing(view, budget.is_hurried or budget.is_empty)
        self._source = None
        contest = Contest(runner, view, budget, Random(index(seed)))
        legal = view._sight.legal
        return [(legal[move], result, chance) for move, result, chance in contest.standings()]

    def _facing(self, view: View, is_hurried: bool = False) -> PlayoutRunner:
        if (view.game, view.players) != (self._game, self._players):
            raise ValueError(f"{view!r} is of another game or table size than these playouts")
        if not (legal := view._sight.legal):
            raise ValueError(f"{view!r} has no move to make")
        if self._source is None or not self._source.is_of(view, is_hurried):
            self._source = WorldSource(view, is_hurried)
        runner, witness = self._trainer.runner(), self._trainer.witness
        runner.recall(witness.evidence(view._memory), witness.variable_addresses(view.seat))
        runner.look_at(self._source, legal)
        return runner
