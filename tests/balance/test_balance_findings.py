"""`tabletop balance`, on games whose answers are known."""

import json
import os
import sys

import pexpect
import pytest
from planted_games import DUEL, DUEL_DECK, PLANTED, smallholding, written

from tabletop import limits
from tabletop.balance import study

LUCK = """\
game "Luck"
players 2
rules:
    starter = random(players)
    play hands until hand_number == 3:
        for p in players from starter:
            repeat 2:
                ask p:
                    to shake
                    to blow
            p.score += random(1 to 6) if hand_number == 1 else 0
    starter.score += {bonus}
highest score wins
"""


@pytest.fixture
def balance(cli):
    def balance(path, *words, effort=0.02):
        result = cli("balance", path, "--seed", 1, "--effort", effort, "--jobs", 1, *words)
        assert result.status == 0, result.err
        return json.loads(result.out) if "--json" in words else " ".join(result.out.split())

    return balance


def assert_planted_cards_come_first_and_last(cards):
    assert (cards[0]["name"], cards[0]["verdict"]) == ("Jackpot", "too strong")
    assert cards[-1]["name"] == "Dud" and cards[-1]["high"] < 0
    assert all(card["low"] <= card["effect"] <= card["high"] for card in cards)
    assert [card["effect"] for card in cards] == sorted(c["effect"] for c in cards)[::-1]


@pytest.mark.parametrize("kind", PLANTED)
@pytest.mark.slow
def test_a_broken_card_comes_first_and_a_useless_one_last(kind, tmp_path, balance):
    cards = balance(PLANTED[kind](tmp_path), "--json", effort=0.05)["cards"]
    assert_planted_cards_come_first_and_last(cards)
    assert {card["experiment"] for card in cards} == {"dealt" if "dealt" in kind else "taken"}


@pytest.mark.slow
def test_planted_cards_are_found_in_a_large_deck_builder(tmp_path, balance):
    """Beside such a card most others are a waste too, so the useless one need not be last."""
    cards = balance(smallholding(tmp_path), "--json", "--jobs", 2, effort=0.5)["cards"]
    assert (cards[0]["name"], cards[0]["verdict"]) == ("Jackpot", "too strong")
    assert {card["name"]: card["verdict"] for card in cards}["Dud"] == "never worth it"


def test_a_card_that_only_winners_hold_has_no_effect(tmp_path, balance):
    rules = """\
game "Trophy"
players 2
deck "own"
zone shop, seen by all
zone shelf per player, seen by all
rules:
    move stock to shop
    for p in players:
        p.score = random(1 to 100)
        if p.score > 80:
            ask p to take card from shop to p.shelf
highest score wins
"""
    cards = balance(written(tmp_path, rules, "name,copies\nCup,2\nVase,2"), "--json")["cards"]
    assert [(card["effect"], card["verdict"]) for card in cards] == [(0, "shows nothing")] * 2
    assert all(card["low"] < 0 < card["high"] for card in cards)


def test_a_game_of_luck_shows_nothing(tmp_path, balance):
    text = balance(written(tmp_path, LUCK.format(bonus=0)))
    for words in (
        "until more training no longer helped",
        "This shows no edge either way.",
        "it lasts 3 hands, 6 turns and 12 moves.",
        "This shows no skill.",
        "The leader at half time goes on to win 100.0%",
        "This shows nothing: no move's effect can be told from zero.",
    ):
        assert words in text


def test_the_edge_is_that_of_whoever_starts(tmp_path, balance):
    first = balance(written(tmp_path, LUCK.format(bonus=1)), "--json", effort=0.1)["first_player"]
    exact = (21 + 5 / 2) / 36  # a tie counts half
    assert first["low"] < exact < first["high"] < first["low"] + 0.05


def test_a_lone_player_is_measured_in_points(tmp_path, balance):
    rules = """\
game "Putt"
players 1
enum club: wood, iron, spoon
rules:
    repeat 3:
        ask seat(0) to swing stick in club
        seat(0).score += random(1 to 3) + (1 if stick is iron else 5 if stick is wood else 3)
lowest score wins
"""
    found = balance(written(tmp_path, rules), "--json")
    assert found["measure"] == "score"
    effects = [(move["name"], move["effect"]) for move in found["moves"]]
    assert effects[1:] == [("swing spoon", -2), ("swing wood", -4)]
    assert effects[0][0] == "swing iron" and 3 * 2 <= effects[0][1] <= 3 * 4
    assert found["skill"]["skilled"]["low"] < 9 < found["skill"]["skilled"]["high"]
    assert found["skill"]["random"]["score"] == pytest.approx(15, abs=2)


def test_a_move_without_which_no_game_ends_is_named(tmp_path, balance):
    rules = """\
game "Dawdle"
players 2
rules:
    while seat(0).score + seat(1).score < 2:
        for p in players if p.score == 0:
            ask p:
                to wait
                to stop:
                    p.score = 1
highest score wins
"""
    assert "too many games did not end: stop." in balance(written(tmp_path, rules))


@pytest.mark.parametrize(
    "ending, words",
    [
        ("while true:\n        ask seat(0) to wait", "came to an end"),
        ('fail "Oops."', "own.rules:5"),
    ],
)
def test_a_game_that_cannot_be_played_out_is_refused(tmp_path, cli, monkeypatch, ending, words):
    monkeypatch.setattr(limits, "MOVES_A_GAME", 50)
    rules = (
        f'game "Bad"\nplayers 2\nrules:\n    ask seat(0) to go\n    {ending}\nhighest score wins'
    )
    result = cli("balance", written(tmp_path, rules), "--effort", 0.01)
    assert result.status == 1 and words in result.err


@pytest.mark.slow
def test_training_goes_on_only_while_it_helps(tmp_path, balance, monkeypatch):
    monkeypatch.setattr(study, "_FIRST_TRAINING", 0.001)
    monkeypatch.setattr(study, "_LAST_TRAINING", 0.4)
    monkeypatch.setattr(study, "_GROWTH", 20)
    learning = balance(PLANTED["deck-builder"](tmp_path), "--json", effort=0.1)["training"]
    idle = balance(written(tmp_path, LUCK.format(bonus=0)), "--json", effort=0.1)["training"]
    assert idle["rounds"] == 2 < learning["rounds"]


def test_jobs_change_nothing_and_the_report_keeps_names_as_text(tmp_path, balance):
    path = written(tmp_path, DUEL, DUEL_DECK.replace("Squire", "<b>$x^$ 従者"))
    report = tmp_path / "page.html"
    assert balance(path, "--json") == balance(path, "--json", "--jobs", 3, "--report", report)
    page = report.read_text(encoding="utf-8")
    assert page.count("<svg") == 3 and page.count("&lt;b&gt;$x^$ 従者") == 2
    assert not any(word in page for word in ("<b>", "<script", "src=", 'href="http', "<link"))


@pytest.mark.parametrize("words", ["--effort 0", "--effort nan", "--report a.rules", "--jobs 0"])
def test_wrong_usage(cli, words):
    assert cli("balance", "pig", *words.split()).status == 2


@pytest.mark.slow
def test_a_bar_shows_the_progress_and_ctrl_c_stops_it():
    words, environment = ["-m", "tabletop", "balance", "pig"], {**os.environ, "TERM": "xterm"}
    with pexpect.spawn(sys.executable, words, env=environment, timeout=120) as child:
        child.expect(r"\[#+\.+\] +\d+%  training a bot")
        child.sendintr()
        child.expect(pexpect.EOF)
        assert b"Traceback" not in child.before
    assert child.exitstatus == 130
