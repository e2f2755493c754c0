"""Positions from random games of a ruleset that is too large to list."""

from itertools import count
from random import Random


def in_mid_game(game, seed, players=None):
    """From a fifth to nine tenths of the way through a game."""
    random = Random(seed)
    for deal in count(seed * 1000):
        state, moves = game.start(players, deal), []
        while not state.is_over:
            moves.append(random.choice(state.legal_moves()))
            state.apply(moves[-1])
        if moves:
            state = game.start(players, deal)
            for move in moves[: int(len(moves) * random.uniform(0.2, 0.9))]:
                state.apply(move)
            return state
