"""The solver, the tree, and the aim of winning."""

from collections import Counter

import pytest
from paths import ROOT
from playing import after_moves
from small_games import written

import tabletop

UNTAUGHT = "search:playouts=300:training=0"
NIM = """
var heap = 18, seen by all
rules:
    p = seat(0)
    while heap > 0:
        ask p to take n in 1 to min(3, heap)
        heap -= n
        p.score = 1 if heap == 0
        p = p.left
"""
# A die bars the solver. One line of 81 pays, so playouts alone would take the sure thing.
LOCK = """
var code = 0, seen by all
rules:
    ask seat(0) to choose way in 0 to 1
    repeat 4:
        ask seat(0) to dial digit in 1 to 3
        code = code * 10 + digit
    seat(0).score = random(0 to 1) + (2 if way == 0 else 10 if code == 2313 else 0)
"""
RACE = """
option start = 0 "Both sides' points"
rules:
    seat(0).score = start
    seat(1).score = start
    play hands until any(p.score >= 30 for p in players):
        ask seat(0):
            to plod:
                (seat(0) if random(1 to 10) <= 9 else seat(1)).score += 1
            to dash:
                (seat(0) if random(1 to 10) <= 7 else seat(1)).score += 6
"""


@pytest.fixture(scope="module")
def noughts():
    return tabletop.load(ROOT / "benchmarks" / "noughts.rules")


@pytest.mark.parametrize(
    ("marks", "best"), [("1 5 2", 3), ("1 4 2 5", 3), ("1", 5), ("5 1 9 3", 2), ("1 5 8 3", 7)]
)
def test_it_blocks_wins_and_sees_a_fork_coming(noughts, marks, best):
    state = after_moves(noughts.start(seed=0), *(f"mark {n}" for n in marks.split()))
    assert tabletop.bot(UNTAUGHT).choose(state.view(state.to_move)) == f"mark {best}"


def test_it_draws_with_itself_even_in_no_time(noughts):
    for seed in range(5):
        state = after_moves(noughts.start(seed=0), f"mark {seed + 1}")
        while not state.is_over:
            state.apply(
                tabletop.bot("search:ms=0.01:training=0", seed).choose(state.view(state.to_move))
            )
        assert state.winners == [0, 1]


def test_an_open_game_is_solved_far_ahead(tmp_path):
    view = written(tmp_path, NIM, deck="").start(seed=0).view(0)
    advice = tabletop.bot(UNTAUGHT).advise(view)
    [(best, won), (_, lost), (_, also_lost)] = advice
    assert best == "take 2" and won > 0 > lost == also_lost


def test_the_tree_finds_a_line_that_the_policy_does_not_know(tmp_path):
    game = written(tmp_path, LOCK, players="1", deck="")
    playouts, view = tabletop.Playouts(game, training=0), game.start(seed=0).view(0)
    sure, risky = map(sum, playouts.run(view, view.legal_moves(), 500, 1))
    assert risky < sure
    assert playouts.search(view, 1, playouts=4000)[0][0] == "choose 1"


@pytest.mark.parametrize(("start", "wanted"), [(0, "dash"), (29, "plod")])
def test_points_past_the_target_are_worth_nothing(tmp_path, start, wanted):
    written(tmp_path, RACE, deck="")
    view = tabletop.load(tmp_path / "trial.rules", {"start": start}).start(seed=0).view(0)
    bots = (tabletop.bot("search:playouts=2000:training=0.005", seed) for seed in range(5))
    assert Counter(bot.choose(view) for bot in bots) == {wanted: 5}
