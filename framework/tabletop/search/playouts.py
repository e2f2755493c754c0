"""The public face of the playouts."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index

from tabletop.engine.game import Game
from tabletop.engine.view import View
from tabletop.search.policy.network import TrainedPolicy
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
        self._runner: PlayoutRunner | None = None
        self._policy: TrainedPolicy | None = None
        self._view: View | None = None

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
        self._view = None  # in case the search for worlds is interrupted
        found = runner.results(distinct, view.teams[view._redacted.to_move], worlds, index(seed))
        self._view = view
        by_move = dict(zip(distinct, found, strict=True))
        return [by_move[move].copy() for move in wanted]

    def _facing(self, view: View) -> PlayoutRunner:
        self._runner = runner = self._runner or PlayoutRunner(self._trainer.module)
        if self._policy is not (policy := self._trainer.policy):
            runner.use(policy)
            self._policy = policy
        if view is not self._view:
            if (view.game, view.players) != (self._game, self._players):
                raise ValueError(f"{view!r} is of another game or table size than these playouts")
            if not (legal := view.legal_moves()):
                raise ValueError(f"{view!r} has no move to make")
            runner.look_at(WorldSource(view), legal)
            self._view = view
        return runner
