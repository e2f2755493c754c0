"""What a playout's result means, on games small enough to work out."""

from statistics import mean

import pytest
from playing import choices
from small_games import one_hand, written

import tabletop

TAKE = """
rules:
    seat(0).score = 50
    play hands until hand_number == 9:
        ask seat(0) to take n in 1 to 3
        seat(0).score += 6 * n
        seat(1).score += 3
"""


def results(game, moves, worlds=1, players=None):
    view = game.start(players, seed=0).view(0)
    return tabletop.Playouts(game, players, training=0).run(view, moves, worlds, seed=0)


@pytest.mark.parametrize(
    ("players", "ending", "expected"),
    [
        ("2", "highest score wins", [3, 15]),
        ("2", "lowest score wins", [-3, -15]),
        ("4", "highest score wins", [6, 18]),
        ("4\nteams 2", "highest score wins", [3, 15]),
    ],
)
def test_a_result_is_this_hands_gain_less_a_sole_rivals(tmp_path, players, ending, expected):
    found = results(
        written(tmp_path, TAKE, players, ending=ending, deck=""), ["take 1", "take 3"], worlds=2
    )
    assert found == [[result] * 2 for result in expected]


def test_the_others_share_the_loss_of_what_a_sole_scorer_gains(tmp_path):
    rules = TAKE.replace("seat(0).score += 6 * n", "seat(1).score += 6 * n")
    game = written(tmp_path, rules, "4", deck="")
    assert results(game, ["take 1", "take 3"]) == [[-3], [-7]]


POT = """
rules:
    play hands until hand_number == 9:
        for p in players:
            p.score -= 5
        ask seat(0):
            to fold:
                seat(1).score += 20
            to call:
                seat(0).score -= 2
                seat(1).score += 22
"""


def test_a_pot_that_one_player_takes_is_no_further_loss_to_those_who_fold(tmp_path):
    assert results(written(tmp_path, POT, "4", deck=""), ["fold", "call"]) == [[0], [-2]]
    game = tabletop.load("texas_holdem", {"hands": 1})
    state = game.start(6, seed=0)
    for _ in range(4):
        state.apply("fold")
    playouts = tabletop.Playouts(game, 6, training=0)
    assert playouts.run(state.view(state.to_move), ["fold"], 2, seed=0) == [[0, 0]]


def test_alone_and_with_no_hands_a_result_is_the_gain_and_the_win(tmp_path):
    rules = "rules:\n    ask seat(0) to take n in 1 to 3\n    seat(0).score += n\n"
    game = written(tmp_path, rules, "1", ending="highest score wins if seat(0).score == 3", deck="")
    assert results(game, ["take 1", "take 2", "take 3"]) == [[1], [2], [3 + 1]]


def test_winning_the_game_is_worth_more_than_points(tmp_path):
    rules = """
    rules:
        seat(0).score = 20
        play hands until seat(1).score > 0:
            ask seat(0):
                to finish:
                    seat(1).score += 1
                to gamble:
                    seat(0).score += random(0 to 1)
                    seat(0).score -= 1 if seat(0).score > 20 and random(0 to 1) == 1
    """
    game = written(tmp_path, rules, deck="")
    playouts = tabletop.Playouts(game, training=0.001)
    while playouts.train():
        pass
    finish, gamble = playouts.run(game.start(seed=0).view(0), ["finish", "gamble"], 200, seed=0)
    assert set(gamble) == {0, 1} and mean(finish) > mean(gamble)


def test_every_move_meets_the_same_worlds_and_luck(tmp_path):
    rules = """
    deck "french"
    rules:
        shuffle stock
        play hands until hand_number == 9:
            ask seat(0) to take n in 1 to 2
            ask seat(1) to add m in 1 to 9
            seat(0).score += 1000 * n + 10 * stock.top.pips + m + random(1 to 6)
    """
    one, two = results(written(tmp_path, rules, deck=""), ["take 1", "take 2"], worlds=300)
    assert len(set(one)) > 50 and two == [result + 1000 for result in one]


@pytest.mark.parametrize("trouble", ['fail "No."', "while true:\n{0}    ask seat(1) to wait"])
def test_a_world_that_faults_or_never_ends_is_dropped_for_every_move(tmp_path, trouble):
    rules = f"""
    rules:
        ask seat(0) to take n in 1 to 2
        seat(0).score = random(1 to 4)
        if n == 2 and seat(0).score == 4:
            {trouble.format(" " * 12)}
    """
    one, two = results(written(tmp_path, rules, deck=""), ["take 1", "take 2"], worlds=100)
    assert one == two and 50 < len(one) < 95 and len(set(one)) == 3


def test_a_world_that_would_offer_other_moves_is_dropped():
    game = one_hand("hearts")
    playouts, view = tabletop.Playouts(game, training=0), game.start(seed=0).view(0)
    assert len(playouts.run(view, view.legal_moves()[:1], 5, seed=0)[0]) == 5
    other_hand = game.start(seed=1).view(0)
    other_hand._sight = view._sight
    assert playouts.run(other_hand, view.legal_moves()[:1], 5, seed=0) == [[]]


def test_a_run_depends_only_on_its_arguments():
    game = one_hand("hearts")
    playouts = tabletop.Playouts(game, training=0)
    first, *_, last = [state.view(state.to_move) for state in choices(game, every=9)]
    moves = first.legal_moves()[:2]
    found = playouts.run(first, moves, 20, seed=1)
    playouts.run(last, last.legal_moves(), 20, seed=1)
    assert playouts.run(first, moves, 20, seed=2) != found
    assert playouts.run(first, [moves[1], moves[0].lower()], 20, seed=1) == found[::-1]


def test_wrong_arguments_are_refused():
    game = one_hand("hearts")
    playouts, state = tabletop.Playouts(game, training=0), game.start(seed=0)
    view = state.view(state.to_move)
    with pytest.raises(ValueError, match="no move to make"):
        playouts.ratings(state.view(None))
    with pytest.raises(ValueError, match="another game"):
        playouts.ratings(one_hand("pig").start().view(0))
    with pytest.raises(ValueError, match="`worlds`"):
        playouts.run(view, view.legal_moves(), -1, seed=0)
    with pytest.raises(tabletop.IllegalMove):
        playouts.run(view, ["bid 3"], 1, seed=0)
    with pytest.raises(ValueError, match="`training`"):
        tabletop.Playouts(game, training=float("nan"))


@pytest.mark.slow
def test_rivals_who_each_gain_by_going_on_still_end_the_hand():
    game = tabletop.load("golf", {"hands": 1})
    for seed in range(6):
        state, bot = game.start(4, seed), tabletop.bot("search:playouts=30:training=0.25", seed)
        for _ in range(250):
            if not state.is_over:
                state.apply(bot.choose(state.view(state.to_move)))
        assert state.is_over
    view = game.start(4, seed=0).view(game.start(4, seed=0).to_move)
    [points] = tabletop.Playouts(game, 4, 0.25).run(view, view.legal_moves()[:1], 20, seed=0)
    assert points == pytest.approx([round(strokes) for strokes in points], abs=0.001)
