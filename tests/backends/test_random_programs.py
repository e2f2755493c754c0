"""Both back ends and the evaluator agree on random programs. `fuzz_back_ends.py` tries more."""

from functools import cache

import pytest
from comparison import compare_all, whole_games, written
from random_rules import ruleset_text

import tabletop

SEEDS = range(20)


@pytest.mark.parametrize("seed", SEEDS)
def test_on_a_random_program(tmp_path, seed):
    game = written(tmp_path, ruleset_text(seed))
    compare_all(game, game.default_players, range(5), most_moves=60)
    if seed % 3 == 0:
        whole_games(game, game.default_players, 4)
