"""The bot itself: it is repeatable, fair and strong, and its advice means something."""

import pytest
from playing import choices
from small_games import one_hand, written

import tabletop
from tabletop import bots, testing

QUICK = "search:playouts=60:training=0.03"


@pytest.mark.slow
def test_it_passes_the_trials_of_a_bot_in_every_game():
    testing.check_bot("search:playouts=8:training=0", moves=20)


def test_it_is_the_default_but_where_a_game_has_its_own_experts():
    assert bots.best(one_hand("black_maria")) == bots.best(one_hand("pig")) == ["search"]
    assert "search" not in bots.best(one_hand("old_maid"))


def played(game, specs, seed):
    state, moves = game.start(len(specs), seed), []
    seated = [tabletop.bot(spec, seat) for seat, spec in enumerate(specs)]
    while not state.is_over:
        moves.append(seated[state.to_move].choose(state.view(state.to_move)))
        state.apply(moves[-1])
    return moves, state.scores


def test_a_fixed_number_of_playouts_repeats_exactly():
    game = one_hand("hearts")
    assert played(game, [QUICK] * 4, seed=3) == played(game, [QUICK] * 4, seed=3)


def test_it_takes_far_fewer_points_than_random_play():
    ours = theirs = 0
    for seed in range(10):
        for side in (0, 1):
            specs = [QUICK if seat % 2 == side else "random" for seat in range(4)]
            _, scores = played(one_hand("hearts"), specs, seed)
            ours, theirs = ours + sum(scores[side::2]), theirs + sum(scores[1 - side :: 2])
    assert ours < 0.5 * theirs


@pytest.mark.parametrize("name", ["hearts", "go_fish", "goofspiel", "texas_holdem"])
def test_hidden_cards_change_no_advice(name):
    spec = "search:playouts=60:training=0"
    for state in choices(one_hand(name), every=9):
        seat = state.to_move
        twin = state.view(seat).sample(5)
        advice = [tabletop.bot(spec).advise(each.view(seat)) for each in (state, twin)]
        assert advice[0] == advice[1]


def test_neither_hints_nor_thinking_change_a_later_deal(monkeypatch):
    monkeypatch.setattr(bots, "best_first", lambda _: ["search:playouts=10:training=0"])

    def third_hand(opponent, hints):
        game = tabletop.load("oh_hell", {"most_cards": 4})
        table = tabletop.Table(game, ["human", opponent, opponent, opponent], seed=4)
        while table.view(0).value("hand_number") < 3:
            if table.to_move == 0:
                assert not hints or table.hint(0)
                table.play(0, table.view(0).legal_moves()[0])
            else:
                table.play_bot()
        return [table.view(seat).cards("hand") for seat in range(4)]

    assert third_hand("search:ms=1:training=0", hints=True) == third_hand("random", hints=False)


def test_advice_is_in_points_and_best_first(tmp_path):
    rules = """
    rules:
        play hands until hand_number == 9:
            ask seat(0) to take n in 1 to 3
            seat(0).score += 10 * n + random(0 to 2)
    """
    view = written(tmp_path, rules, ending="lowest score wins", deck="").start(seed=0).view(0)
    advice = tabletop.bot("search:playouts=600:training=0").advise(view)
    assert [move for move, _ in advice] == ["take 1", "take 2", "take 3"]
    assert [points for _, points in advice] == pytest.approx([-11, -21, -31], abs=0.3)


def test_among_thousands_of_amounts_it_finds_a_good_one(tmp_path):
    rules = """
    rules:
        ask seat(0):
            to bet n in 1 to 5000:
                seat(0).score = 1000 - abs(n - 1200)
            to check
    """
    view = written(tmp_path, rules, deck="").start(seed=0).view(0)
    move = tabletop.bot("search:playouts=200:training=0").choose(view)
    assert move.verb == "bet" and abs(move.args[0] - 1200) < 200


def test_it_still_moves_when_no_world_can_finish(tmp_path):
    rules = 'rules:\n    ask seat(0) to take n in 1 to 3\n    fail "No."\n'
    view = written(tmp_path, rules, deck="").start(seed=0).view(0)
    for budget in ("ms=1", "playouts=20", "playouts=0"):
        assert tabletop.bot(f"search:{budget}:training=0.001").choose(view) in view.legal_moves()


@pytest.mark.parametrize(
    "settings",
    ["ms=-1", "ms=fast", "ms=true", "playouts=1.5", "training=-1", "ms=1:playouts=1", "level=best"],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(tabletop.TabletopError, match=f"`{settings.partition('=')[0]}`"):
        tabletop.bot(f"search:{settings}")
