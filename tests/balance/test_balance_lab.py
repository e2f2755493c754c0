"""A change to a game does what it says, and nothing else."""

from itertools import product
from random import Random

import pytest
from planted_games import DUEL, DUEL_DECK, PLANTED, written
from small_games import one_hand

import tabletop
from tabletop.balance.choice_hooks import BARRED
from tabletop.balance.lab import Change, Lab
from tabletop.balance.runner import module_of
from tabletop.balance.taking import taking_verbs
from tabletop.search.training.trainer import trainer_for

SLOW = [pytest.param(name, marks=pytest.mark.slow) for name in ("euchre", "scopa", "yacht")]


def lab_of(game):
    players = game.default_players
    module, trainer = (
        module_of(game, players, taking_verbs(game, players)),
        trainer_for(game, players, 0.002),
    )
    while trainer.advance():
        pass
    assert module.network.tables == trainer.module.network.tables
    return Lab(module, 1, trainer.policy.weights, trainer.policy.weights), module.subjects.all


@pytest.mark.parametrize("name", ["draft", *SLOW])
def test_a_bar_holds_and_a_game_is_the_same_until_it_matters(name, tmp_path):
    lab, subjects = lab_of(
        tabletop.load(PLANTED[name](tmp_path)) if name in PLANTED else one_hand(name)
    )
    barred = forced = 0
    for deal, (number, subject) in product(range(12), enumerate(subjects)):
        free, usage = lab.play(deal, Change()), lab.usage()
        assert lab.play(deal, Change(second_seats=Random(deal).getrandbits(8))) == free
        change = (
            Change(withheld=subject.card) if subject.kind == "dealt" else Change(number, BARRED)
        )
        without = lab.play(deal, change._replace(most_moves=5_000))
        assert without.fault is None
        assert without == free or usage.uses[number]
        if subject.kind != "dealt":
            assert lab.usage().uses[number] == 0
            urged, first_use = lab.play(deal, Change(number, due=1)), lab.usage().first_use[number]
            assert first_use == bool(usage.chances[number])
            assert urged == free or usage.first_use[number] != first_use
            barred, forced = barred + (without != free), forced + (urged != free)
    assert barred and forced


@pytest.mark.parametrize(
    "old, new",
    [
        ("", ""),
        ("zone hand", "pile hand"),
        ("deal 6 to p.hand", "repeat 6:\n            move stock.top to p.hand"),
    ],
)
def test_a_withheld_card_goes_to_a_rival_and_no_card_is_lost(tmp_path, old, new):
    rules = DUEL.replace(old, new).replace(" + random(1 to 4)", "")
    lab, subjects = lab_of(tabletop.load(written(tmp_path, rules, DUEL_DECK.replace("12", "100"))))
    [jackpot] = [one.card for one in subjects if one.name == "Jackpot"]
    for deal in range(40):
        scores = lab.play(deal, Change(withheld=jackpot)).scores
        assert sum(scores) == 130 and scores[lab.side_in(deal)] < 100


@pytest.mark.parametrize(
    "name, verbs",
    [("hearts", ""), ("bridge", ""), ("branch_line", "pick"), ("smallholding", "borrow buy sow")],
)
def test_taking_a_card_is_told_from_playing_one(name, verbs):
    game = tabletop.load(name)
    assert sorted(taking_verbs(game, game.default_players)) == verbs.split()
