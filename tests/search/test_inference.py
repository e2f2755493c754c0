"""Worlds are weighed by what the others chose."""

from statistics import mean

import pytest
from playing import positions
from small_games import one_hand, written

import tabletop
from tabletop.search.policy_table import Follower

# Seat 0 has nothing at stake in the guess, and seat 2 only makes up a table of several sides.
CLAIM = """
zone hand per player, seen by owner
rules:
    shuffle stock
    deal 1 to seat(0).hand
    ask seat(0) to claim said in suits
    ask seat(1) to guess guessed in suits
    for card in seat(0).hand:
        move card to shown
        seat(0).score = 1 if card.suit is said
        seat(1).score = 10 if card.suit is guessed
"""
KEEP = """
zone hand per player, seen by owner
rules:
    shuffle stock
    deal 2 to seat(0).hand
    ask seat(0) to play card from seat(0).hand to shown
    seat(0).score = card.pips
    ask seat(1) to guess is_higher in 0 to 1
    for kept in seat(0).hand:
        move kept to shown
        seat(1).score = 10 if (kept.pips > card.pips) == (is_higher == 1)
"""


def trained(folder, rules):
    text = f"pile shown, seen by all\n{rules}"
    game = written(folder, text, players="3", ending="highest score wins if false")
    playouts = tabletop.Playouts(game, training=0.02)
    while playouts.train():
        pass
    return game, playouts


def test_a_claim_that_pays_to_be_true_is_believed(tmp_path):
    game, playouts = trained(tmp_path, CLAIM)
    for claim in game.start(seed=0).legal_moves():
        (state := game.start(seed=0)).apply(claim)
        move, result, _ = playouts.search(state.view(1), 1, playouts=1000)[0]
        [unweighed] = playouts.run(state.view(1), [move], 1000, 1)
        assert move.args == claim.args and result > 2.5 * mean(unweighed) > 0


def test_a_played_card_tells_of_the_one_that_was_kept(tmp_path):
    game, playouts = trained(tmp_path, KEEP)
    states = (game.start(seed=seed) for seed in range(100))
    state = next(one for one in states if one.cards("hand", 0)[0].rank.code == "7")
    state.apply(state.legal_moves()[0])
    results = {move: result for move, result, _ in playouts.search(state.view(1), 1, playouts=2000)}
    lower, higher = map(mean, playouts.run(state.view(1), ["guess 0", "guess 1"], 2000, 1))
    assert lower < higher and results["guess 0"] > 1.4 * results["guess 1"]


@pytest.mark.parametrize("name", ["bridge", "texas_holdem", "liars_dice", "soundings"])
def test_a_seat_recalls_the_same_calls_as_a_playout_does(name):
    game = one_hand(name)
    trainer, seen = tabletop.Playouts(game, training=0)._trainer, set()
    instance, spare = trainer.module.instance(), trainer.module.layout.spare
    follower, legal = Follower(instance, 0), []
    follower.start(5)
    for state in positions(game, seed=5, most=30):
        if state.is_over:
            break
        if legal:
            follower.apply(legal.index(state._inputs[1]))
        legal = state.legal_moves()
        trail = trainer.witness.evidence(state.view(state.to_move)._memory).trail
        assert list(trail) == instance.read(spare, len(trail))
        seen.add(trail)
    assert len(seen) > 1


@pytest.mark.parametrize("deck", ['deck "french"', 'deck "french_jokers"'])
def test_the_rules_may_keep_sets_of_cards_while_another_chooses(tmp_path, deck):
    rules = """
    zone hand per player, seen by owner
    zone table, seen by all
    var marked: cards, seen by all
    rules:
        shuffle stock
        deal 3 to table
        marked = table
        first = table
        for p in players:
            deal 2 to p.hand
            ask p to play card from p.hand to table
            p.score = count(marked) + count(first) + card.pips
    """
    game = written(tmp_path, rules, deck=deck)
    assert tabletop.simulate(game, 1, seats="search:playouts=20:training=0").finished == 1
