"""Training is repeatable and shared, and its cache can only ever cost time."""

import os
import subprocess
import sys
import threading

import pytest
from small_games import one_hand, written

import tabletop
from tabletop.search.training import cache, trainer

MATCHING = """
deck "french"
option prize = 1 "Points for a match"
zone hand per player, seen by owner
pile table, seen by all
rules:
    play hands until hand_number == 3:
        gather
        shuffle stock
        deal 1 to table
        for p in players:
            deal 9 to p.hand
            ask p to play card from p.hand
            p.score += prize if card.suit is table.top.suit
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_CACHE_DIR", str(tmp_path / "cache"))
    trainer._trainer.cache_clear()
    return tmp_path / "cache" / "policies"


@pytest.fixture
def game(tmp_path):
    return written(tmp_path, MATCHING, players="2 to 3", deck="")


def afresh(game, players=None, amount=0.002):
    """As a new process would find it."""
    trainer._trainer.cache_clear()
    return tabletop.Playouts(game, players, amount)


def taught(playouts):
    while playouts.train():
        pass
    return playouts._trainer.policy


def test_the_policy_teaches_itself_what_scores(game, folder):
    playouts = afresh(game, amount=0.01)
    taught(playouts)
    for seed in range(20):
        view = game.start(seed=seed).view(0)
        ratings = dict(zip(view.legal_moves(), playouts.ratings(view), strict=True))
        matches = [move for move in ratings if move.args[0].suit == view.cards("table")[0].suit]
        assert not matches or max(ratings, key=ratings.get) in matches


def test_the_cache_is_keyed_by_rules_options_table_size_and_version(
    game, folder, tmp_path, monkeypatch
):
    skill = taught(afresh(game))
    assert afresh(game).trained == 1 and taught(afresh(game)) == skill
    assert afresh(game, players=3).trained == 0
    assert afresh(game, amount=0.003).trained == 0
    assert afresh(tabletop.load(tmp_path / "trial.rules", {"prize": 2})).trained == 0
    assert (
        afresh(written(tmp_path, MATCHING.replace("deal 9", "deal 8"), "2 to 3", deck="")).trained
        == 0
    )
    monkeypatch.setattr(trainer, "VERSION", trainer.VERSION + 1)
    assert afresh(game).trained == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda old: old[:-4],
        lambda old: old + b"x",
        lambda old: old[:-4] + b"\xff" * 4,
    ],
    ids=["empty", "short", "long", "changed"],
)
def test_a_damaged_file_is_replaced_by_the_same_training(game, folder, damage):
    skill = taught(afresh(game))
    [file] = folder.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    playouts = afresh(game)
    assert playouts.trained == 0 and taught(playouts) == skill and file.read_bytes() == whole


def test_a_cache_that_cannot_be_written_only_costs_time(game, folder, tmp_path, monkeypatch):
    skill = taught(afresh(game))
    [file] = folder.iterdir()
    file.unlink()
    file.mkdir()
    assert taught(afresh(game)) == skill and list(folder.iterdir()) == [file]
    monkeypatch.setenv("TABLETOP_CACHE_DIR", str(tmp_path / "trial.rules"))
    assert taught(afresh(game)) == skill


def test_old_files_make_room(game, folder, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_FILES", 1)
    taught(afresh(game))
    os.utime(next(folder.iterdir()), (0, 0))
    taught(afresh(game, players=3))
    assert len(list(folder.iterdir())) == 1 and afresh(game, players=3).trained == 1


def test_no_seat_waits_for_more_than_sensible_play(game, folder, monkeypatch):
    monkeypatch.setattr("tabletop_bots.search._SENSIBLE", 0.002)
    first, second = (tabletop.bot("search:ms=1:training=0.004", seed) for seed in (0, 1))
    fractions, begun, answered = [], threading.Event(), threading.Event()

    def progress(fraction):
        fractions.append(fraction)
        begun.set()
        answered.wait(60)

    thread = threading.Thread(target=first.prepare, args=(game, 2, progress))
    thread.start()
    assert begun.wait(60)
    view, shared = game.start(seed=0).view(0), tabletop.Playouts(game, training=0.004)
    assert {first.choose(view), second.choose(view)} <= set(view.legal_moves())
    assert fractions[0] < 0.5 <= shared.trained < 0.8
    answered.set()
    thread.join()
    assert shared.trained == 1 and fractions == sorted(fractions)


def test_choose_trains_when_nothing_has_prepared(game, folder):
    tabletop.bot("search:ms=1:training=0.002").choose(game.start(seed=0).view(0))
    assert afresh(game).trained == 1


def test_a_single_legal_move_is_answered_without_training(folder):
    state = tabletop.load("hearts", {"passing": False}).start(seed=0)
    assert tabletop.bot("search").choose(state.view(state.to_move)) == "play 2C"
    assert not folder.exists()


def python(script, **environment):
    command = [sys.executable, "-c", f"import tabletop, time\n{script}"]
    environment = {**os.environ, **environment}
    return subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment)


def test_a_process_can_exit_in_the_middle_of_training(folder):
    ran = python(
        "table = tabletop.Table(tabletop.load('pig'), ['human', 'search:training=1000'])\n"
        "while not table.preparing: time.sleep(0.01)"
    )
    assert (ran.returncode, ran.stderr) == (0, "") and not folder.exists()


def test_another_process_trains_the_very_same_weights(folder, tmp_path):
    taught(afresh(one_hand("euchre")))
    [file] = folder.iterdir()
    python(
        "playouts = tabletop.Playouts(tabletop.load('euchre', {'hands': 1}), training=0.002)\n"
        "while playouts.train(): pass",
        TABLETOP_CACHE_DIR=str(tmp_path / "other"),
        PYTHONHASHSEED="1",
    )
    assert (tmp_path / "other" / "policies" / file.name).read_bytes() == file.read_bytes()
