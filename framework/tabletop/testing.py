"""Checks for the tests of games and bots. Each raises `AssertionError` at the first fault."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

from tabletop import folders
from tabletop.authoring.conformance import bot_checks, game_checks
from tabletop.catalogue import load
from tabletop.engine.game import Game

__all__ = ["check_bot", "check_game"]

_AnyGame = Game | str | os.PathLike[str]


def check_game(game: _AnyGame, *, games: int = 3, seed: int = 0) -> None:
    """Runs the conformance suite on a game, or on the one with this name or path.

    Random play must end at every table size. So many `games`, shared among the usual, largest and
    smallest tables, are examined closely. Where a game has hands, one is played.
    """
    __tracebackhide__ = True
    if games < 1:
        raise ValueError("`games` must be 1 or more")
    game_checks.check(_one_hand_of(game), games, seed)


def check_bot(
    factory_or_spec: Callable[..., object] | str,
    games: Iterable[_AnyGame] | _AnyGame | None = None,
    *,
    moves: int = 60,
    seed: int = 0,
) -> None:
    """Has a bot play every seat for up to so many `moves` of each game.

    The default is every shipped game, but for those that the bot's `suits` rates at 0.
    """
    __tracebackhide__ = True
    if moves < 1:
        raise ValueError("`moves` must be 1 or more")
    chosen = [games] if isinstance(games, Game | str | os.PathLike) else games
    loaded = map(_one_hand_of, folders.shipped_games().values() if chosen is None else chosen)
    bot_checks.check(factory_or_spec, loaded, moves, seed, only_suited=games is None)


def _one_hand_of(game: _AnyGame) -> Game:
    loaded = game if isinstance(game, Game) else load(game)
    if loaded.options.get("hands") == 0:
        return Game(loaded.ruleset, {**loaded.options, "hands": 1})
    return loaded
