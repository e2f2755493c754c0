"""Bots that are not installed, and more of them than there are seats."""

import json
import threading
from functools import partial

import pytest
from small_games import written

import tabletop
from tabletop import TabletopError

PICK = """
rules:
    for p in players:
        ask p to pick n in 0 to 9
        p.score = n + random(0 to 9)
"""


class Picks:
    def __init__(self, number=9):
        self.number, self.asked = number, 0

    def choose(self, view):
        self.asked += 1
        return f"pick {self.number}"


def game_of(folder, players="2", ending="highest score wins"):
    return written(folder, PICK, players, deck="", ending=ending)


def test_objects_and_classes_take_seats(tmp_path):
    low, game = Picks(0), game_of(tmp_path, "4")
    seats = [low, Picks, low, partial(Picks, 4)]
    results = tabletop.simulate(game, 50, seed=1, seats=seats)
    assert low.asked == 100 and results.ratings == []
    found = [(row["bot"], row["seats"], round(row["mean_score"] - 4.5)) for row in results.bots]
    assert found == [("<Picks>", 2, 0), ("<Picks 2>", 1, 9), ("<Picks 3>", 1, 4)]
    assert tabletop.simulate(game, 50, seed=1, seats=seats, jobs=2).bots == results.bots


def test_a_lone_bot_fills_the_table(tmp_path):
    [row] = tabletop.simulate(game_of(tmp_path), 2, seats=Picks).bots
    assert (row["bot"], row["seats"]) == ("<Picks>", 2)


def test_what_cannot_be_seated_or_sent_is_named(tmp_path):
    game, bot = game_of(tmp_path), Picks()
    with pytest.raises(TabletopError, match="a seat takes text, a bot or a bot's class, not 7"):
        tabletop.simulate(game, 2, seats=[7])
    bot.lock = threading.Lock()
    with pytest.raises(TabletopError, match="`<Picks>` cannot be sent to another process"):
        tabletop.simulate(game, 9, seats=[bot], jobs=2)


@pytest.mark.parametrize("players", ["1", "2", "3", "4\nteams 2"])
@pytest.mark.parametrize("ending", ["highest score wins", "lowest score wins"])
def test_the_ratings_put_the_bots_in_order(tmp_path, players, ending):
    numbers = [4, 0, 8, 2, 6]
    game, names = game_of(tmp_path, players, ending), ["<Picks>", *(f"<Picks {n}>" for n in "2345")]
    results = tabletop.simulate(game, 390, seed=1, seats=[*map(Picks, numbers)])
    order = [numbers[names.index(row["bot"])] for row in results.ratings]
    assert order == sorted(numbers, reverse=not game.lowest_wins)
    assert results.games == 400 and {row["matches"] for row in results.ratings} == {80}
    assert sum(row["share_won"] for row in results.ratings) == pytest.approx(2.5)
    best, *_, worst = results.ratings
    assert best["rating_high"] is worst["rating_low"] is None  # with even luck, it is a clean sweep
    assert best["rating"] > best["rating_low"] > 0 > worst["rating_high"] > worst["rating"]


@pytest.mark.slow
def test_an_interval_holds_the_true_rating_of_equal_bots(tmp_path):
    game = game_of(tmp_path)
    makers = [partial(lambda seed, n: tabletop.bot("random", seed + n), n=n) for n in range(3)]
    batches = (tabletop.simulate(game, 180, seed=seed, seats=makers) for seed in range(40))
    rows = [row for results in batches for row in results.ratings]
    assert 0.88 < sum(row["rating_low"] < 0 < row["rating_high"] for row in rows) / len(rows) < 1


def test_the_command_prints_ratings_of_bots_in_files(cli, tmp_path, monkeypatch):
    game_of(tmp_path)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nine.py").write_text("def choose(view):\n    return 'pick 9'\n")
    (tmp_path / "zero.py").write_text("def choose(view):\n    return 'pick 0'\n")
    words = "simulate", "trial.rules", "--games=60", "--seed=1", "--seats=zero.py,random,nine.py"
    lines = cli(*words).out.splitlines()
    assert "a round robin" in lines[0]
    assert lines[3].split() == ["Bot", "Rating", "95%", "interval", "Matches", "Won"]
    assert [line.split()[0] for line in lines[4:7]] == ["nine.py", "random", "zero.py"]
    ratings = [json.loads(cli(*words, "--json", f"--jobs={n}").out)["ratings"] for n in (1, 2)]
    assert ratings[0] == ratings[1]
