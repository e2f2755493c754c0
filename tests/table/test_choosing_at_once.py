"""With `at_once`, people make a `together` choice without waiting for each other."""

import json
import random

import pytest

import tabletop
from tabletop.presentation import Presenter

HEAD = 'game "Small"\nplayers 3\ndeck "french"\nzone hand per player, seen by owner\n'
DEAL = ["shuffle stock", "for p in players:", "    deal 4 to p.hand"]
GUESS = "var guess per player: 0 to 6, seen by owner\n"


def people(game, count, seed=1, **settings):
    table = tabletop.Table(tabletop.load(game), ["human"] * count, seed, **settings)
    table.at_once = True
    return table


@pytest.fixture
def small(tmp_path):
    def table(declarations, rules, seed=1):
        body = "".join(f"    {line}\n" for line in [*DEAL, *rules])
        path = tmp_path / "small.rules"
        path.write_text(f"{HEAD}{declarations}rules:\n{body}highest score wins\n")
        return people(path, 3, seed)

    return table


def asked(table):
    return [seat for seat in range(len(table.seats)) if table.view(seat).legal_moves()]


def moves_in(path):
    return [(line["seat"], line["move"]) for line in map(json.loads, path.open()) if "move" in line]


def test_a_table_is_one_by_one_unless_it_is_told_otherwise():
    table = tabletop.Table(tabletop.load("goofspiel"), ["human"] * 2, 1)
    assert asked(table) == [0]
    with pytest.raises(tabletop.IllegalMove, match="not your turn"):
        table.play(1, "bid 2")


def test_passing_in_any_order_gives_the_same_save(tmp_path):
    for name, order in [("a", (0, 1, 2, 3)), ("b", (3, 1, 0, 2))]:
        with people("hearts", 4, save=tmp_path / name) as table:
            for done, seat in enumerate(order):
                assert asked(table) == sorted(order[done:])
                table.play(seat, table.view(seat).cards("hand")[:3])
            assert asked(table) == [table.to_move]
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()
    assert len(moves_in(tmp_path / "b")) == 12


def test_a_held_move_is_seen_by_nobody_else():
    table = people("goofspiel", 3)
    before = [table.view(seat).to_json() for seat in (None, 0, 1)]
    table.play(2, "bid 5")
    assert [table.view(seat).to_json() for seat in (None, 0, 1)] == before
    assert [table.view(seat).held for seat in range(3)] == [(), (), ("bid 5C",)]
    with pytest.raises(tabletop.IllegalMove, match="not your turn"):
        table.play(2, "bid 6")


def test_an_early_choice_has_its_own_prompt_and_refusals():
    table = people("black_maria", 4)
    seat = table.to_move + 2 & 3
    names = [one.name for one in table.seats]
    presenter = Presenter(table.view(seat), names)
    choice = presenter.frame.choice
    assert presenter.frame.to_move == table.to_move
    assert str(choice.prompt).startswith("Pass 3 cards to ")
    assert names[seat] not in str(choice.prompt)
    with pytest.raises(tabletop.IllegalMove):
        table.play(seat, table.view(table.to_move).cards("hand")[:3])
    presenter.play_selection(table, choice.selections[0], choice.selections[0].cards[:3])
    (frame,) = presenter.advance(table.view(seat))
    assert (frame.choice, frame.lines, len(table.view(seat).held)) == (None, (), 3)


@pytest.mark.parametrize(
    ("game", "count"),
    [("hearts", 4), ("cribbage", 3), ("goofspiel", 3), ("branch_line", 3), ("false_lights", 5)],
)
def test_whoever_answers_first_the_game_is_one_that_the_referee_accepts(game, count, tmp_path):
    chance, given, early = random.Random(1), [], 0
    with people(game, count, save=tmp_path / "save") as table:
        while not table.is_over and (len(given) < 70 or len(asked(table)) > 1 or any_held(table)):
            seat = chance.choice(asked(table))
            early += seat != table.to_move
            given.append((seat, chance.choice(table.view(seat).legal_moves())))
            table.play(*given[-1])
    assert early >= 3
    # The table itself passes for a person who has no other move out of turn.
    saved = [made for made in moves_in(tmp_path / "save") if made[1] != "pass"]
    assert sorted(saved) == sorted(made for made in given if made[1] != "pass")
    with tabletop.Table.resume(tmp_path / "save") as again:
        assert again.view(None) == table.view(None)


def any_held(table):
    return any(table.view(seat).held for seat in range(len(table.seats)))


def test_the_next_round_is_not_offered_before_this_one_is_shown(small):
    table = small(
        GUESS,
        [
            "repeat 2:",
            "    together for p in players:",
            "        ask p to guess n in 1 to 6:",
            "            p.guess = n",
            "    for p in players:",
            '        announce "{p} guessed {public(p.guess)}."',
        ],
    )
    assert asked(table) == [0, 1, 2]
    table.play(0, "guess 1")
    table.play(2, "guess 3")
    assert asked(table) == [1]
    table.play(1, "guess 2")
    assert asked(table) == [0, 1, 2]
    assert table.view(2).value("guess") == 3


def test_a_seat_that_would_be_given_a_card_first_waits_for_it(small):
    rules = ["together for p in players:", "    ask p to give card from p.hand to p.left.hand"]
    table = small("", rules)
    assert asked(table) == [0]


def test_a_held_move_is_dropped_if_the_real_moves_show_its_seat_something(small):
    table = small(
        "",
        [
            "together for p in players:",
            "    ask p:",
            "        to keep",
            "        to give card from p.hand to p.left.hand",
        ],
    )
    table.play(1, "keep")
    table.play(2, "keep")
    table.play(0, table.view(0).legal_moves()[-1])
    assert (table.to_move, table.view(1).held, table.view(2).held) == (1, (), ("keep",))
    table.play(1, "keep")
    assert table.is_over


def test_selections_and_second_choices_are_made_early_too(small):
    table = small(
        "zone aside per player, seen by owner\n",
        [
            "together for p in players:",
            "    ask p to keep card from p.hand to p.aside",
            "    ask p to drop some cards from p.hand to p.aside",
        ],
    )
    for seat in (2, 1, 0):
        first, *rest = table.view(seat).cards("hand")
        table.play(seat, f"keep {first}")
        table.play(seat, f"drop {rest[0]} {rest[1]}")
        assert seat not in asked(table)
    assert table.is_over
    assert [len(table.view(seat).cards("hand")) for seat in range(3)] == [1, 1, 1]


def test_whether_a_choice_is_offered_tells_nothing_of_the_hidden_cards(small):
    rules = [
        "together for p in players:",
        "    ask p to drop card from p.hand to p.aside",
        "    break if card.suit is clubs",
    ]
    offered, has_clubs = set(), set()
    for seed in range(12):
        table, twin = (small("zone aside per player, seen by owner\n", rules) for _ in range(2))
        twin._state = table._state.view(1).sample(seed)
        has_clubs.add(twin.view(0).legal_moves()[0].args[0].suit.name == "clubs")
        offered.add(twin.view(1).legal_moves() == table.view(1).legal_moves())
    assert (offered, has_clubs) == ({True}, {True, False})
