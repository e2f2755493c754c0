"""Draws a random game, in search of `show` lines that fault. At a table they would say nothing."""

from __future__ import annotations

from tabletop.authoring.random_play import RandomGame, RandomPlay
from tabletop.engine.game import Game
from tabletop.presentation import Presenter

_MOVES = 80


def first_fault_in_showing(game: Game, seed: int) -> RandomGame | None:
    """Watches from the seat that moves first. Raises `RulesError` if the rules themselves fault."""
    state, player = game.start(seed=seed), RandomPlay(seed)
    seat, names = state.to_move, [f"seat {number}" for number in range(state.players)]
    presenter = Presenter(state.view(seat), names)
    for moves in range(_MOVES):
        for fault in presenter._cx.declared.faults:
            return RandomGame(moves, fault.diagnostics[0])
        if state.is_over:
            break
        state.apply(player.choose(state))
        presenter.advance(state.view(seat))
    return None
