"""Choosing how well the bots play: on the command line, and at the table."""

import json
import threading

import pytest
from playing import step
from small_games import one_hand

import tabletop
from tabletop import Table, TabletopError
from tabletop_bots import search


@pytest.fixture
def untrained(monkeypatch):
    for level in search._LEVELS:
        monkeypatch.setitem(search._LEVELS, level, search._Effort(ms=0, training=0))


def saved_specs(path):
    return [seat["spec"] for seat in json.loads(path.read_text().splitlines()[0])["seats"]]


@pytest.mark.parametrize(
    ("seats", "wanted"),
    [
        ([], "human L L"),
        (["--players=3", "--seats=human,human"], "human human L"),
        (["--seats=search,human,random"], "L human random"),
    ],
)
def test_the_flag_seats_search_at_a_level(cli, duel_file, tmp_path, untrained, seats, wanted):
    save = tmp_path / "game.jsonl"
    assert (
        cli("play", duel_file, "--level=hard", *seats, "--save", save, typed="quit\n").status == 0
    )
    assert saved_specs(save) == wanted.replace("L", "search:level=hard").split()


@pytest.mark.parametrize(
    ("seats", "words"),
    [("human,random", "has no seat"), ("human,search:ms=5", "would replace the settings")],
)
def test_a_flag_that_cannot_be_obeyed_is_refused(cli, duel_file, seats, words):
    refused = cli("play", duel_file, "--level=easy", "--seats", seats)
    assert refused.status == 2 and words in refused.err


def test_a_level_that_is_set_in_play_is_saved_even_past_an_undo(duel, tmp_path, untrained):
    save = tmp_path / "game.jsonl"
    with Table(duel, ["human", "search:training=0", "random"], seed=1, save=save) as table:
        assert (table.level, table.levels) == (None, ("easy", "normal", "hard"))
        table.level = "easy"
        step(table, 4)
        table.undo()
    with Table.resume(save) as table:
        assert [seat.spec for seat in table.seats] == ["human", "search:level=easy", "random"]
        with pytest.raises(TabletopError, match="easy, normal or hard, not `expert`"):
            table.level = "expert"
        assert table.level == "easy"


def test_a_table_without_search_has_no_levels(duel):
    table = Table(duel, ["human", "random"])
    with pytest.raises(TabletopError, match="no bot at this table has levels"):
        table.level = "easy"
    assert (table.level, table.levels) == (None, ())


def test_a_replaced_bot_stops_training(duel, untrained):
    others = set(threading.enumerate())
    table = Table(duel, ["human", "search:training=1000"])
    [training] = set(threading.enumerate()) - others
    table.level = "easy"
    training.join(60)
    assert not training.is_alive() and table.take_notices() == []


def test_the_level_is_typed_at_the_terminal(cli, duel_file, untrained):
    typed = "level\nlevel HARD\nlevel best\nquit\n"
    out = cli("play", duel_file, "--level=easy", typed=typed).out
    assert "The level is easy." in out and "The level is now hard." in out
    assert "The level is hard." in out and "Type level easy" in out


@pytest.mark.slow
def test_easy_is_well_above_random_and_well_below_normal():
    easy, normal = (f"search:level={level}:training=0.1" for level in ("easy", "normal"))
    for seats in ([easy, "random"] * 2, [f"{normal}:playouts=50", easy] * 2):
        better, worse = tabletop.simulate(
            one_hand("hearts"), 80, seed=1, seats=seats, rotate=True
        ).bots
        assert better["score_high"] < worse["score_low"]
