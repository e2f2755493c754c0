import threading

import pytest
from playing import step, views
from small_games import DUEL

import tabletop
from tabletop import IllegalMove, Table, TabletopError


class First:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        return view.legal_moves()[0]


def test_seats_have_distinct_names_and_keep_those_given(duel):
    table = Table(duel, ["human", "human:ann", "random", "human:Tom & Jo"])
    assert [seat.name for seat in table.seats] == ["Ben", "ann", "Cleo", "Tom & Jo"]
    assert [seat.is_human for seat in table.seats] == [True, True, False, True]


def test_the_largest_table_has_distinct_short_names():
    table = Table(tabletop.load("old_maid"), ["human"] * 51)
    names = {seat.name for seat in table.seats}
    assert len(names) == 51 and max(map(len, names)) <= 5


@pytest.mark.parametrize("other", ["human:ANN", "human:\x1b[2J", "human:" + "x" * 25])
def test_a_bad_name_is_refused(duel, other):
    with pytest.raises(TabletopError, match="name") as refusal:
        Table(duel, ["human:Ann", other])
    assert "\x1b" not in str(refusal.value)


def test_only_the_person_to_move_may_play(duel):
    table = Table(duel, ["random", "human"], seed=1)
    move = table.view(0).legal_moves()[0]
    with pytest.raises(IllegalMove, match="not your turn"):
        table.play(1, move)
    with pytest.raises(IllegalMove, match="bot plays"):
        table.play(0, move)
    step(table, 999)
    with pytest.raises(IllegalMove, match="over"):
        table.play(1, move)


def test_a_list_is_made_whole_or_not_at_all(duel):
    table = Table(duel, ["human", "random"], seed=1)
    moves, before = table.view(0).legal_moves(), views(table)
    for wrong in ([], [moves[0], moves[0]], [moves[0], "nonsense"], moves[:3]):
        with pytest.raises(IllegalMove):
            table.play(0, wrong)
        assert views(table) == before
    table.play(0, moves[:2])
    assert table.to_move == 1


def test_cards_stand_for_their_moves(duel):
    table, typed = (Table(duel, ["human", "human"], seed=1) for _ in range(2))
    mine, theirs = table.view(0).cards("hand"), table.view(1).cards("hand")
    for wrong in ([mine[0], theirs[0]], [mine[0], mine[0]], mine[:3]):
        with pytest.raises(IllegalMove):
            table.play(0, wrong)
    table.play(0, mine[:2])
    table.play(1, (theirs[0], f"keep {theirs[1]}"))
    table.play(0, mine[2])
    for move in (*(f"keep {card}" for card in mine[:2] + theirs[:2]), f"play {mine[2]}"):
        typed.play(typed.to_move, move)
    assert views(table) == views(typed)


def test_undo_takes_back_a_whole_list_and_the_replies(duel):
    table = Table(duel, ["human", "random"], seed=1)
    before = views(table)
    assert not table.can_undo
    table.play(0, table.view(0).legal_moves()[:2])
    step(table, 2)
    table.emote(1, "Ha!")
    table.undo()
    assert views(table) == before and not table.can_undo


def test_two_people_cannot_undo(duel):
    table = Table(duel, ["human", "human"], seed=1)
    step(table)
    assert not table.can_undo
    with pytest.raises(IllegalMove, match="one person"):
        table.undo()


def test_bots_get_views_and_seeds_of_their_own(duel, add_plugin):
    seeds, given = [], []

    class Spy(First):
        def __init__(self, seed):
            seeds.append(seed)

        def choose(self, view):
            given.append(view)
            return super().choose(view)

    add_plugin("bots", spy=Spy)
    for seed in (7, 7, 8):
        step(Table(duel, ["spy", "spy"], seed=seed), 4)
    assert seeds[:2] == seeds[2:4] and len({*seeds, 7, 8}) == 6
    assert all(isinstance(view, tabletop.View) and view.seat == view.to_move for view in given)


def test_neither_bots_nor_hints_change_the_third_deal(duel, add_plugin):
    class Sage(First):
        suits = staticmethod(lambda game: 999)

        def advise(self, view):
            view.sample(self.seed)
            return [(move, 1) for move in reversed(view.legal_moves())]

    add_plugin("bots", sage=Sage)
    plain, hinted = Table(duel, ["human", "random"], seed=3), Table(duel, ["human", "sage"], seed=3)
    assert hinted.hint(0)[0] == (hinted.view(0).legal_moves()[-1], 1.0)
    assert hinted.hint(1) == []
    step(plain, 16)
    step(hinted, 16)
    assert plain.view(0).value("hand_number") == 3
    assert plain.view(0).cards("hand") == hinted.view(0).cards("hand")


def _raises(view):
    raise KeyError("a secret")


def _exits(view):
    raise SystemExit(3)


@pytest.mark.parametrize("choose", [_raises, _exits, lambda view: "a secret", lambda view: None])
@pytest.mark.parametrize("other", ["human", "random"])
def test_a_failing_bot_is_named_once_and_the_game_ends(duel, add_plugin, choose, other):
    add_plugin("bots", broken=type("Broken", (First,), {"choose": staticmethod(choose)}))
    table = Table(duel, [other, "broken"], seed=1)
    step(table, 999)
    (notice,) = table.take_notices()
    assert table.is_over and "Ben (the bot `broken`)" in notice and not table.take_notices()
    if other == "human":
        assert "secret" not in notice
    elif choose is _raises:
        assert "KeyError: 'a secret' at test_table.py:" in notice


def test_a_reaction_reaches_the_table_as_one_safe_line(duel, add_plugin):
    add_plugin("bots", loud=type("Loud", (First,), {"react": lambda self, view: "Oh\n\x1b[2Jno"}))
    table = Table(duel, ["human", "loud"], seed=1)
    step(table)
    event = table.view(0).history[-1]
    assert (event.kind, event.seat, event.text) == ("emote", 1, "Oh ?[2Jno")


def test_play_goes_on_while_a_bot_prepares(duel, add_plugin):
    started, finish = threading.Event(), threading.Event()

    class Student(First):
        def prepare(self, game, players, progress):
            progress(0.25)
            started.set()
            finish.wait(30)

    add_plugin("bots", student=Student)
    table = Table(duel, ["human", "student"], seed=1)
    assert started.wait(30)
    step(table, 999)
    assert table.is_over and table.preparing == 0.25
    finish.set()


def test_a_move_thought_out_before_an_undo_is_dropped(duel, add_plugin):
    thinking, finish = threading.Event(), threading.Event()

    class Slow(First):
        def choose(self, view):
            thinking.set()
            finish.wait(30)
            return super().choose(view)

    add_plugin("bots", slow=Slow)
    table = Table(duel, ["human", "slow"], seed=1)
    before = views(table)
    table.play(0, table.view(0).legal_moves()[:2])
    thinker = threading.Thread(target=table.play_bot)
    thinker.start()
    assert thinking.wait(30)
    table.undo()
    finish.set()
    thinker.join()
    assert views(table) == before


def test_many_threads_play_one_sound_game(duel, tmp_path):
    def play_out():
        while not table.is_over:
            table.play_bot()
            table.emote(0, "Hm.")

    with Table(duel, ["random"] * 4, seed=1, save=tmp_path / "save") as table:
        threads = [threading.Thread(target=play_out) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    with Table.resume(tmp_path / "save") as again:
        assert again.is_over and views(again) == views(table)


def test_a_fault_in_the_rules_leaves_the_table_as_it_was(duel_file):
    duel_file.write_text(DUEL.replace("p.score += card.pips", 'fail "Broken." if card.pips > 0'))
    table = Table(tabletop.load(duel_file), ["human", "human"], seed=1)
    step(table, 4)
    before = views(table)
    with pytest.raises(tabletop.RulesError, match="Broken"):
        step(table)
    assert views(table) == before


def test_a_stand_in_moves_only_for_the_seat_that_it_is_given():
    table = tabletop.Table(tabletop.load("goofspiel"), ["human", "human"], seed=1)
    table.play_for(1, "random")
    assert table.to_move == 0
    table.play_for(0, "random")
    table.play_for(0, "random")
    assert table.to_move == 1
    assert table.seats[0].is_human


def test_playing_again_keeps_the_seats_and_leaves_the_last_save_whole(tmp_path):
    first = tmp_path / "first.jsonl"
    with tabletop.Table(tabletop.load("goofspiel"), ["human:Jo", "random"], 1, first) as table:
        with pytest.raises(tabletop.IllegalMove, match="not over"):
            table.play_again()
        while not table.is_over:
            table.play_for(table.to_move, "random")
        seats, finished = table.seats, first.read_bytes()
        table.play_again()
        table.play(0, "bid 2")
        table.play_bot()
        second = table.save_path
        assert (table.seats, second.parent, first.read_bytes()) == (seats, tmp_path, finished)
    with tabletop.Table.resume(second) as again, tabletop.Table.resume(first) as earlier:
        assert again.view(0) == table.view(0)
        assert earlier.is_over
        assert again.game is earlier.game
