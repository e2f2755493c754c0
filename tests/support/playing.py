"""Ways to walk through a game, and to look at it."""

import random
from types import SimpleNamespace

from tabletop.search.sampling.sampler import PossibleWorlds


def positions(game, players=None, seed=0, most=150):
    """One state, at each choice of a random game and at its end."""
    state, chooser = game.start(players, seed), random.Random(seed)
    for _ in range(most):
        yield state
        if state.is_over:
            return
        state.apply(chooser.choice(state.legal_moves()))


def choices(game, players=None, seed=0, every=1, most=120):
    """One state, at some of the real choices of a random game."""
    state, chooser, seen = game.start(players, seed), random.Random(seed), 0
    for _ in range(most):
        if state.is_over:
            return
        if state.legal_moves()[1:]:
            if seen % every == 0:
                yield state
            seen += 1
        state.apply(chooser.choice(state.legal_moves()))


def step(table, moves=1):
    """Plays on, with each person making their first legal move."""
    for _ in range(moves):
        if table.is_over:
            return
        if table.seats[table.to_move].is_human:
            table.play(table.to_move, table.view(table.to_move).legal_moves()[0])
        else:
            table.play_bot()


def views(table):
    return [table.view(seat).to_json() for seat in range(len(table.seats))]


def codes(cards):
    return [str(card) for card in cards]


def faces(state):
    """Every zone's cards, as the referee sees them."""
    cards = state.game.program(state.players).cards
    return [[cards[card].code for card in zone] for zone in state._snapshot().zones]


def is_a_fair_fit(drawn, exact):
    """Pearson's statistic, within four standard deviations of its mean."""
    scale, freedom = drawn.total() / exact.total(), len(exact) - 1
    statistic = sum((drawn[key] - n * scale) ** 2 / (n * scale) for key, n in exact.items())
    return drawn.keys() <= exact.keys() and statistic < freedom + 4 * (2 * freedom) ** 0.5


def after_moves(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def only(snapshot):
    """A source of worlds for a `PlayoutRunner`, which has just this one."""
    world = PossibleWorlds(snapshot)
    return SimpleNamespace(one=lambda: world, shares=lambda n, _: [(world, n)], is_grouped=False)
