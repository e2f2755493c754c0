"""Both back ends and the evaluator agree on random programs. `fuzz_back_ends.py` tries more."""

import pytest
from comparison import compare_all, whole_games, written
from random_rules import ruleset_text

from tabletop.compiler.ir.passes import inline


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= 4)) for seed in range(12)]
)
def test_on_a_random_program(tmp_path, monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(inline, "SMALL_GAME", 0)  # so that every call is a real one
    game = written(tmp_path, ruleset_text(seed))
    compare_all(game, game.default_players, range(5), most_moves=60)
    if seed % 3 == 0:
        whole_games(game, game.default_players, 4)
