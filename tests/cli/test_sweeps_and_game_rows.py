"""`tabletop simulate --sweep` and `--csv`."""

import csv
import io
import json
import os
from dataclasses import replace

import pytest

import tabletop
from tabletop import limits
from tabletop.backends.outcome import Outcome
from tabletop.simulation.game_rows import GameRows
from tabletop.simulation.job import Job

RACE = """\
game "Race"
players 2
option bonus = 0 in 0 to 9 "For going first"
option moves = walk in [walk, stall, trip] "How it goes"
rules:
    starter = random(players)
    for p in players from starter:
        ask p to go
        p.score = random(1 to 6) - 4
    starter.score += bonus
    while moves is stall and starter is seat(0):
        ask starter to wait
    fail "Tripped." if moves is trip
highest score wins
"""


@pytest.fixture
def race(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "race.rules").write_text(RACE)
    return "race.rules"


def rows_of(name):
    with open(name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_sweep_gives_the_usual_result_for_each_value(race, cli):
    swept = json.loads(cli("simulate", race, "--games", 500, "--sweep", "bonus=0,2", "--json").out)
    for bonus, results in zip((0, 2), swept, strict=True):
        words = ["--seed", swept[0]["seed"], "--option", f"bonus={bonus}", "--json"]
        alone = json.loads(cli("simulate", race, "--games", 500, *words).out)
        assert {**results, "seconds": 0} == {**alone, "seconds": 0}
    first, second = (results["from_first"][0]["mean_score"] for results in swept)
    assert second - first == pytest.approx(2)


def test_a_sweep_has_a_table_and_a_page(race, cli, tmp_path):
    words = ["--games", 300, "--sweep", "bonus=0,9", "--report", "page.html"]
    lines = [line.split() for line in cli("simulate", race, *words).out.splitlines()]
    assert lines[2][:4] == ["bonus", "Going", "first", "wins"]
    assert lines[4][:2] == ["9", "100.0%"]
    assert "<td>100.0%</td>" in (page := (tmp_path / "page.html").read_text()) and "<svg" in page


@pytest.mark.parametrize("sweep, words", [("bonus=1,10", "0 to 9"), ("bonsu=1,2", "`bonus`")])
def test_a_wrong_value_is_refused_before_any_is_played(race, cli, sweep, words):
    result = cli("simulate", race, "--games", 10**14, "--sweep", sweep)
    assert result.status == 1 and words in result.err


@pytest.mark.parametrize("way", ["", "--jobs 3", "--backend python --jobs 2"])
def test_the_rows_are_the_games_in_order(race, cli, way):
    words = ["--games", 300, "--seed", 1, "--sweep", "bonus=0,3", "--csv", "a.csv", "--json"]
    swept = json.loads(cli("simulate", race, *words, *way.split()).out)
    rows = rows_of("a.csv")
    assert [(row["bonus"], int(row["game"])) for row in rows] == [
        (bonus, game) for bonus in "03" for game in range(300)
    ]
    for results, games in zip(swept, (rows[:300], rows[300:]), strict=True):
        wins = sum(int(row[f"won_{row['first_player']}"]) for row in games)
        assert wins / 300 == results["from_first"][0]["win_rate"]
        assert sum(int(row["score_1"]) for row in games) / 300 == results["seats"][1]["mean_score"]


def test_a_game_that_did_not_finish_has_no_score(race, cli, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_GAME", 50)
    cli("simulate", race, "--games", 20, "--seed", 1, "--option", "moves=stall", "--csv", "a.csv")
    kinds = {(row["finished"], row["moves"], row["won_0"] == "") for row in rows_of("a.csv")}
    assert kinds == {("0", "50", True), ("1", "2", False)}


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "\t=a", "=a;=b"])
def test_no_text_becomes_a_formula(race, name):
    job = Job.of(tabletop.load(race), 2, 1, None, False, "wasm")
    job, file = replace(job, seatings=((name, "random"),)), io.StringIO()
    GameRows(file, job, has_dealer=False).add(job, [(0, Outcome(2, 2, 0, 0, (-3, 1), (0, 1)))])
    assert file.getvalue().endswith(f',"\'{name}",-3,0,"random",1,1\n')


def test_a_failed_run_leaves_the_older_file(race, cli, tmp_path):
    (tmp_path / "a.csv").write_text("older")
    result = cli("simulate", race, "--games", 9, "--sweep", "moves=walk,trip", "--csv", "a.csv")
    assert "--option moves=trip" in result.err
    assert {path.name for path in tmp_path.iterdir()} == {"a.csv", "race.rules"}
    assert (tmp_path / "a.csv").read_text() == "older"


def test_the_deck_is_not_written_over(race, cli, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/own.csv").write_text("name\nace\n")
    (tmp_path / race).write_text(f'{RACE}deck "own"\n')
    assert "it is the deck" in cli("simulate", race, "--games", 9, "--csv", "decks/own.csv").err
    assert (tmp_path / "decks/own.csv").read_text() == "name\nace\n"


def test_a_pipe_is_written_to_and_not_replaced(race, cli, tmp_path):
    os.mkfifo(pipe := tmp_path / "a.csv")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        cli("simulate", race, "--games", 3, "--csv", pipe)
        assert len(reader.readlines()) == 4 and pipe.is_fifo()
