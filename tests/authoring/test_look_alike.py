"""`check` and `check_game` compare two real games that look the same to a seat."""

import re
from random import Random

import pytest
from playing import faces
from small_games import rules_file

import tabletop
from tabletop.authoring.look_alike import look_alike
from tabletop.engine.history.recorder import Recorder
from tabletop.testing import check_game

COIN = """\
game "Coin"
players 2
var coin: 1 to 100
rules:
    coin = random(1 to 100)
    ask seat(0) to guess n in 1 to 2
    seat(0).score = number(n == coin)
highest score wins
"""

# The second round's only legal move names the card, which comes there by way of a loop.
TELLTALE = """\
game "Telltale"
players 2
deck "french"
zone hand per player, seen by owner
rules:
    shuffle stock
    deal 1 to seat(1).hand
    answer = random(2 to 14)
    repeat 2:
        ask seat(0) to name n in 2 to 14:
            require n == answer "Try again."
        answer = min(c.pips for c in seat(1).hand)
highest score wins
"""


def test_the_second_game_looks_the_same_and_is_another():
    state = tabletop.load("hearts").start(seed=1)
    for _ in range(30):
        state.apply(state.legal_moves()[0])
    other, world = look_alike(state.view(0), Random(0))
    assert other.to_json() == state.view(0).to_json()
    assert other._memory is not state.view(0)._memory
    assert world.zones != state._snapshot().zones
    assert faces(other.sample(1)) == faces(state.view(0).sample(1))


def test_a_kept_secret_passes(tmp_path, cli):
    path = rules_file(tmp_path, COIN)
    check_game(path)
    assert "no faults found" in cli("check", path).out


def test_a_secret_that_reaches_a_view_is_found(tmp_path, monkeypatch, cli):
    monkeypatch.setattr(Recorder, "hide", lambda *_: None)
    monkeypatch.setattr("tabletop.authoring.look_alike._Retelling.hide", lambda *_: None)
    path = rules_file(tmp_path, COIN)
    with pytest.raises(AssertionError, match="look the same give it different views"):
        check_game(path)
    checked = cli("check", path)
    assert checked.status == 1
    assert "two games that look the same to seat 0 give it different views" in checked.err


def test_a_leak_in_the_legal_moves_fails_both_checks_but_plays_with_a_warning(tmp_path, cli):
    path = rules_file(tmp_path, TELLTALE)
    with pytest.warns(UserWarning, match="gives a secret away"):
        game = tabletop.load(path)
    with pytest.raises(AssertionError, match="gives a secret away"):
        check_game(game)
    checked = cli("check", path)
    assert checked.status == 1
    assert re.search(r"`c` takes it from `hand`.*\n.*`answer` takes it from `c`", checked.err)
    for command in (("play", path, "--seats", "random"), ("simulate", path, "--games", "3")):
        played = cli(*command)
        assert played.status == 0
        assert played.err.startswith("warning: this depends on `hand`")
