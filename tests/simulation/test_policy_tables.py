"""The bot `policy` plays the same games within WebAssembly as it does a move at a time."""

import pytest
from game_cases import for_each
from paths import SHIPPED_RULESETS
from small_games import one_hand

import tabletop
from tabletop.search.training import trainer
from tabletop.simulation import stepped


@pytest.fixture(autouse=True)
def short_training(monkeypatch):
    monkeypatch.setattr(trainer, "_FULL_WORK", 100_000_000)
    trainer._trainer.cache_clear()
    yield
    trainer._trainer.cache_clear()


def figures(game, games, **settings):
    results = tabletop.simulate(game, games, seed=3, **settings).to_json()
    return {name: figure for name, figure in results.items() if name not in ("seconds", "backend")}


@for_each(SHIPPED_RULESETS)
def test_both_back_ends_give_one_result(path):
    game = one_hand(path)
    for seats in (["policy"], ["random", "policy"][: game.default_players]):
        settings = {"seats": seats, "players": game.default_players, "rotate": len(seats) > 1}
        assert figures(game, 2, **settings) == figures(game, 2, **settings, backend="python")


@pytest.mark.parametrize("rotate", [False, True])
def test_a_game_of_many_hands_is_the_same_on_any_workers(rotate):
    settings = {"seats": "policy,random,policy,random", "rotate": rotate}
    alone = figures("hearts", 8, **settings)
    assert alone == figures("hearts", 8, **settings, jobs=2)
    assert alone == figures("hearts", 8, **settings, jobs=2, backend="python")


def test_it_beats_random_play_and_never_leaves_webassembly(monkeypatch):
    monkeypatch.delattr(stepped.SteppedGames, "play")
    policy, random = figures(one_hand("hearts"), 2000, seats="policy,random", rotate=True)["bots"]
    assert policy["score_high"] < 0.7 * random["score_low"]


def test_it_sits_beside_a_python_bot():
    rows = figures(one_hand("black_maria"), 60, seats="ducker,policy,random,random")["bots"]
    assert [row["bot"] for row in rows] == ["ducker", "policy", "random"]
    assert rows[1]["score_high"] < rows[2]["score_low"]


def test_a_plugin_that_had_the_name_keeps_it(duel, add_plugin):
    asked = []

    class Older:
        def __init__(self, seed):
            pass

        def choose(self, view):
            asked.append(view)
            return view.legal_moves()[0]

    assert add_plugin("bots", policy=Older).failure is None
    assert tabletop.simulate(duel, 1, seats="policy").moves == len(asked)
    assert "is taken" in add_plugin("bots", other=Older, policy=Older).failure
