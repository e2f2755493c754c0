"""`tabletop check`, as it is typed."""

import re
import shlex
from functools import partial

import pytest
from paths import ROOT
from small_games import SAMPLER, rules_file

from tabletop.authoring.ruleset_check import RulesetCheck
from tabletop.testing import check_game

HEAD = """\
game "Faulty"
players 2 to 6
deck "french"
zone hand per player, seen by owner
highest score wins
"""


@pytest.fixture
def check(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(
        "tabletop.cli.commands.check.RulesetCheck", partial(RulesetCheck, moves=3_000)
    )
    return lambda *parts: cli("check", rules_file(tmp_path, *parts, name="my game"))


def repeated(cli, ran):
    words = shlex.split(re.search(r"to see it happen: tabletop (.*)", ran.err)[1])
    return cli(*words)


def test_every_mistake_is_reported_once_with_its_sizes(check):
    ran = check(
        HEAD,
        """
        teams 2
        rules:
            deal 1 to seat(0).hnad
            shuffle stokc
        test "it":
            expect scroe == 1
        """,
    )
    errors = ran.err.strip().split("\n\n")
    assert ran.status == 1
    assert [re.search(r"rules:(\d+)", error)[1] for error in errors] == ["6", "8", "9", "11"]
    assert ["found with" in error for error in errors] == [True, False, False, False]
    assert "found with 3, 5 players" in errors[0]
    assert "4 errors" in ran.out


def test_warnings_alone_exit_with_0(check):
    ran = check(
        HEAD,
        """
        var top: card, seen by all
        define idle() = 1
        define for_tests() = 2
        rules:
            deal count(seat(0).hand) to stock
            top = stock.top
        test "it":
            expect for_tests() == 2
        """,
    )
    assert (ran.status, ran.err.count("  --> ")) == (0, 2)
    assert "`idle` is never called" in ran.err
    assert "leaks `stock`" in ran.err


FAULTS = {
    "no legal move": (
        """
        rules:
            shuffle stock
            deal 9 to seat(0).hand
            while true:
                ask seat(0) to play card from seat(0).hand to stock
        """,
        10,
        "no legal move",
    ),
    "empty stock at large tables": (
        """
        rules:
            for p in players:
                deal 11 to p.hand
        """,
        8,
        "found with 5, 6 players",
    ),
    "a truth option": (
        """
        option greedy = false
        rules:
            deal (60 if greedy else 1) to seat(0).hand
        """,
        8,
        "the option greedy=true",
    ),
    "a word option": (
        """
        option mode = calm in [calm, brisk, wild]
        rules:
            deal (60 if mode is wild else 1) to seat(0).hand
        """,
        8,
        "the option mode=wild",
    ),
    "a rare fault in a late hand": (
        """
        rules:
            play hands until hand_number == 5:
                ask seat(0) to say n in 1 to 5
                deal 60 to seat(0).hand if n == 3 and hand_number == 5
        """,
        9,
        "enough cards",
    ),
}


@pytest.mark.parametrize(("rules", "line", "words"), FAULTS.values(), ids=FAULTS)
def test_play_finds_a_fault_and_its_command_repeats_it(rules, line, words, check, cli):
    ran = check(HEAD, rules)
    assert (ran.status, ran.err.count("error:")) == (1, 1)
    assert words in ran.err
    again = repeated(cli, ran)
    assert again.status == 1
    assert again.err.split("\n")[:2] == ran.err.split("\n")[:2]
    assert f"my game.rules:{line}:" in again.err
    assert f"my game.rules:{line} |" in again.out


SOLO = 'game "Solo"\nplayers 1\nhighest score wins\n'


def test_a_loop_with_no_choice_is_found(check):
    ran = check(SOLO, "rules:\n    while true:\n        seat(0).score = 1\n")
    assert ran.status == 1
    assert "my game.rules:5:" in ran.err


def test_players_who_go_round_for_ever_are_found(check, cli):
    ran = check(SOLO, "rules:\n    while true:\n        ask seat(0) to wait\n")
    assert ran.status == 1
    assert "after 20,000 moves\n  --> " in ran.err
    assert "Move 20,001: seat 0 may wait" in repeated(cli, ran).out


@pytest.mark.parametrize(
    ("until", "status", "words"),
    [("false", 1, "error: these hands can never"), ("seat(0).score > 0", 0, "note: random play")],
)
def test_hands_that_go_on_for_ever(until, status, words, check):
    ran = check(SOLO, f"rules:\n    play hands until {until}:\n        ask seat(0) to wait\n")
    assert ran.status == status
    assert words in ran.err


def test_a_game_past_the_limit_on_size_is_read_only_once(check, monkeypatch):
    monkeypatch.setattr("tabletop.limits.COMPILED_SIZE", 5)
    ran = check(SAMPLER)
    assert (ran.status, "past the limit" in ran.err) == (1, True)
    assert "checked for 2 players" in ran.out


def test_a_library_names_the_games_that_use_it(tmp_path, cli):
    (tmp_path / "lib").mkdir()
    library = rules_file(tmp_path / "lib", "define one() = 1\n", name="sums")
    rules_file(tmp_path, SAMPLER, "use sums\n", name="user")
    rules_file(tmp_path, SAMPLER, name="stranger")
    ran = cli("check", library)
    assert (ran.status, "user.rules" in ran.out, "stranger" in ran.out) == (0, True, False)
    library.write_text("define one(\n")
    assert cli("check", library).status == 1


@pytest.mark.parametrize("is_used", [True, False])
def test_a_library_is_checked_for_syntax_names_and_types(tmp_path, cli, is_used):
    (tmp_path / "lib").mkdir()
    text = "define one(\ndefine two(p) = p.score + bonnus\ndefine three():\n    shuffle hearts\n"
    library = rules_file(tmp_path / "lib", text, name="sums")
    rules_file(tmp_path, SAMPLER, "use sums\n" * is_used, name="user")
    ran = cli("check", library)
    assert (ran.status, re.findall(r"--> .*sums.rules:(\d)", ran.err)) == (1, ["1", "2", "4"])
    assert ("with the French deck" in ran.err) != is_used
    assert cli("check", tmp_path / "user.rules").err.count("--> " + str(library)) == 3 * is_used


def test_a_show_in_a_library_is_a_fault_only_if_it_fits_no_game(tmp_path, cli):
    (tmp_path / "lib").mkdir()
    library = rules_file(tmp_path / "lib", "var pot = 0\nshow pot as chips\n", name="pots")
    rules_file(tmp_path, SAMPLER, "use pots\nvar pot: suit\n", name="odd")
    assert "`chips` shows a number" in cli("check", library).err
    rules_file(tmp_path, SAMPLER, "use pots\n", name="user")
    assert cli("check", library).status == 0


def test_a_faulty_show_fails_the_checks(tmp_path, cli):
    path = rules_file(tmp_path, SAMPLER, "show tabel as row\n")
    ran = cli("check", path)
    assert (ran.status, "did you mean `table`?" in ran.err) == (1, True)
    with pytest.raises(AssertionError, match="did you mean `table`"):
        check_game(path)


def test_a_deck_is_checked_as_a_deck(tmp_path, cli):
    ran = cli("check", ROOT / "rulesets/decks/french.yaml")
    assert (ran.status, "a sound deck of 52 cards" in ran.out) == (0, True)
    (tmp_path / "odd.yaml").write_text("siuts: []\n")
    ran = cli("check", tmp_path / "odd.yaml")
    assert (ran.status, "odd.yaml:1:1" in ran.err) == (1, True)


def test_a_show_that_faults_only_in_play_is_reported(cli, tmp_path):
    path = tmp_path / "game.rules"
    rules = "rules:\n    repeat 3:\n        ask seat(0) to go\n        left -= 1\n"
    shown = 'highest score wins\nreadout share "{12 / left}"\n'
    path.write_text(f'game "T"\nplayers 2\nvar left = 2, seen by all\n{rules}{shown}')
    checked = cli("check", path)
    assert checked.status == 1
    assert "game.rules:9" in checked.out + checked.err
    assert "after 2 moves" in checked.out + checked.err


def test_a_slip_in_a_show_stops_play_before_anything_is_saved(cli, tmp_path):
    path, save = tmp_path / "game.rules", tmp_path / "save.jsonl"
    rules = "rules:\n    ask seat(0) to go\nhighest score wins\n"
    path.write_text(f'game "T"\nplayers 2\n{rules}show scor "Chips"\n')
    played = cli("play", path, "--seats", "human,random", "--save", save)
    assert (played.status, save.exists()) == (1, False)
    assert "did you mean `score`" in played.err
