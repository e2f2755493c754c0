"""The bot `policy` as the simulator seats it. It makes the same moves in either of two ways."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tabletop import chance, limits
from tabletop.backends.wasm.runtime import Instance
from tabletop.backends.wasm.whole_games import CompiledGames
from tabletop.engine.game import Game
from tabletop.search.choosers import HALT, RATE, START
from tabletop.search.training.trainer import trainer_for


class PolicyTable:
    """It trains first. Threads may share it."""

    def __init__(self, game: Game, players: int, progress: Callable[[float], None]) -> None:
        trainer = trainer_for(game, players, 1)
        while trainer.advance():
            progress(trainer.done)
        self._module, self._policy = trainer.module, trainer.policy

    def games(self, seed: int, random_seats: Iterable[int]) -> CompiledGames:
        """Games that never leave WebAssembly."""
        instance, seats = self._instance(), sum(1 << seat for seat in random_seats)
        instance.write(self._module.random_seats, seats)
        return CompiledGames(self._module.whole_games, instance, seed)

    def follower(self) -> Follower:
        return Follower(self._instance(), self._module.choosers.drawn)

    def _instance(self) -> Instance:
        module = self._module
        module.use(instance := module.instance(), self._policy)
        instance.words[module.layout.move_limit // 8] = limits.MOVES_A_GAME
        instance.words[module.emitter.most_work // 8] = -1
        return instance


class Follower:
    """Follows a game that is played a move at a time."""

    def __init__(self, instance: Instance, drawn: int) -> None:
        self._instance, self._drawn = instance, drawn

    def start(self, seed: int) -> None:
        self._instance.call("hand", START, HALT, seed)

    def choose(self, stream: int) -> int:
        """The index of one of two or more moves, given the stream as a random draw leaves it."""
        self._instance.call("hand", RATE, HALT, stream - chance.STEP)
        return self._instance.words[self._drawn // 8]

    def apply(self, index: int) -> None:
        self._instance.call("hand", index, HALT, 0)
