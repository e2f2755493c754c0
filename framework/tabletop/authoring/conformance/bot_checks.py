"""What must hold of every bot."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from tabletop import bots
from tabletop.authoring.conformance.failures import during, require
from tabletop.engine.game import Game
from tabletop.engine.state import State
from tabletop.engine.view import View

Maker = Callable[..., object] | str

_ADVICE_EVERY = 10  # moves


def check(maker: Maker, games: Iterable[Game], moves: int, seed: int, only_suited: bool) -> None:
    played = 0
    for game in games:
        with during(f"{game.name}, {game.default_players} players, seed {seed}"):
            seated = [_made(maker, seed + seat) for seat in range(game.default_players)]
            if _suits(seated[0], game) or not only_suited:
                _play(game.start(seed=seed), seated, moves)
                played += 1
    require(played, "there is no game for this bot to play; name some with `games`")


def _made(maker: Maker, seed: int) -> Any:
    if isinstance(maker, str):
        return bots.bot(maker, seed)
    bot = bots.call_factory(maker, seed, {})
    require(callable(getattr(bot, "choose", None)), "the bot has no method `choose`")
    return bot


def _suits(bot: Any, game: Game) -> bool:
    if not hasattr(bot, "suits"):
        return True
    rating = type(bot).suits(game)  # a table asks before it has made a bot
    require(isinstance(rating, Real) and float(rating) >= 0, f"`suits` gives {rating!r}")
    return bool(rating)


def _play(state: State, seated: list[Any], moves: int) -> None:
    for number in range(moves):
        if state.to_move is None:
            return
        with during(f"seat {state.to_move}, move {number + 1}"):
            bot, view = seated[state.to_move], state.view(state.to_move)
            if number % _ADVICE_EVERY == 0 and hasattr(bot, "advise"):
                _check_advice(list(bot.advise(view)), view)
            move = bot.choose(view)
            require(move in view.legal_moves(), f"`choose` gives {move!r}, which is not legal")
            state.apply(move)
            for seat, other in enumerate(seated):
                if hasattr(other, "react"):
                    emote = other.react(state.view(seat))
                    require(isinstance(emote, str | None), f"`react` gives {emote!r}, not a text")
                    if emote:
                        state.emote(seat, emote)


def _check_advice(advice: list[Any], view: View) -> None:
    for move, estimate in advice:
        require(move in view.legal_moves(), f"`advise` gives {move!r}, which is not legal")
        require(isinstance(estimate, Real), f"`advise` estimates {estimate!r}, not a number")
    require(len({move for move, _ in advice}) == len(advice), "`advise` gives a move twice")
