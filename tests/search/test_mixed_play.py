"""Where a rival could read it, the bot mixes its moves near an equilibrium."""

import pytest
from small_games import written

import tabletop

# The hider loses 3 if found on the left and 1 on the right, so both go left one time in four.
HIDING = """
var place per player: 0 to 1, seen by owner
rules:
    ask seat(0) secretly to hide side in 0 to 1
    seat(0).place = side
    ask seat(1) to seek sought in 0 to 1
    if sought == seat(0).place:
        seat(1).score = 3 if sought == 0 else 1
"""


def trained(game, amount):
    playouts = tabletop.Playouts(game, training=amount)
    while playouts.train():
        pass
    return playouts


def chances(playouts, view, budget):
    return {move: chance for move, _, chance in playouts.search(view, 1, playouts=budget)}


@pytest.mark.parametrize("budget", [0, 2000])
def test_a_guessing_game_is_played_at_its_equilibrium(tmp_path, budget):
    game = written(tmp_path, HIDING, deck="", ending="highest score wins if false")
    playouts, state = trained(game, 0.1), game.start(seed=0)
    assert chances(playouts, state.view(0), budget)["hide 0"] == pytest.approx(0.25, abs=0.1)
    state.apply("hide 1")
    assert chances(playouts, state.view(1), budget)["seek 0"] == pytest.approx(0.25, abs=0.1)


def test_it_sometimes_bluffs_with_the_worst_card_and_never_folds_the_best():
    game = tabletop.load("kuhn_poker")
    playouts, bets, folds = trained(game, 0.15), {}, {}
    for seed in range(20):
        for opening, found, verb in (("check", bets, "bet"), ("bet", folds, "fold")):
            (state := game.start(seed=seed)).apply(opening)
            rank = state.cards("hand", state.to_move)[0].rank.code
            found[rank] = chances(playouts, state.view(state.to_move), 500).get(verb, 0)
    assert 0.15 < bets["J"] < 0.55 and bets["K"] > 0.95
    assert folds["J"] > 0.95 and folds["K"] < 0.01


def test_only_a_few_telling_amounts_are_weighed():
    game = tabletop.load("texas_holdem")
    state = game.start(seed=0)
    view = state.view(state.to_move)
    raises = [move for move in view.legal_moves() if move.verb == "raise"]
    weighed = chances(tabletop.Playouts(game, training=0), view, 0)
    assert len(raises) > 100 and len(weighed) < 15
    assert {"fold", "call", raises[0], raises[-1]} <= set(weighed)
    assert sum(weighed.values()) == pytest.approx(1)


@pytest.mark.parametrize("budget", [{}, {"ms": 1, "playouts": 1}, {"ms": -1}, {"ms": float("nan")}])
def test_a_search_takes_one_budget(budget):
    game = tabletop.load("kuhn_poker")
    state = game.start(seed=0)
    with pytest.raises(ValueError, match="either `ms` or `playouts`"):
        tabletop.Playouts(game, training=0).search(state.view(state.to_move), 0, **budget)
