"""Reading cards, and tiles, in the terminal."""

import re

import pytest
from faced_games import guild
from planted_games import written
from terminal_screens import enter, legal, said, screen, sit

from tabletop_repl import sentences

SMITH = "Smith (SMITH): cost 4\n  <b>Draw</b> three.\n  Then rest."


def test_read_gives_a_cards_words(tmp_path):
    session = sit(guild(tmp_path))
    assert said(enter(session, "read smith")) == said(enter(session, "READ smi")) == SMITH
    mine = "Gold mine (GOLD_MINE): cost 5, wild\n  Gain a gold."
    assert said(enter(session, "read gold mine")) == mine
    assert said(enter(session, "read smth")) == "This deck has no such card. Did you mean smith?"
    assert said(enter(session, "read")) == f"Gold (GOLD): cost 1\n{SMITH}\n{mine}"


def test_a_games_own_verb_read_wins(tmp_path):
    session = sit(guild(tmp_path, verb="read"))
    assert said(enter(session, "/read smith")) == SMITH
    assert enter(session, "read smith").kind == "moved"


def test_printed_attributes_are_listed_with_the_cards(tmp_path):
    session = sit(guild(tmp_path))
    assert re.search(r"─c1─+┴─+c4─", screen(session))
    assert "c cost" in screen(session)
    spoken = sentences.describe(session.viewpoint.now(), session.style, False)
    assert "Market: GOLD_MINE (cost 5, wild)." in spoken


def test_a_large_market_counts_its_copies_and_keeps_its_initials_apart(tmp_path):
    deck = "name,copies,cost,coins,points\n" + "".join(f"Ware {n},12,{n},2,1\n" for n in range(9))
    rules = 'game "Shop"\nplayers 1\ndeck "own"\nzone market, seen by all\nrules:\n'
    rules += "    move stock to market\n    ask seat(0) to wait\nhighest score wins\n"
    shown = " ".join(screen(sit(written(tmp_path, rules, deck))).split())
    assert "WARE_0(cos0 coi2 p1)x12 WARE_1" in shown
    assert "cos cost, coi coins, p points" in shown


@pytest.mark.parametrize("typed", ["6-3", "3-6", "63", "36", "play 3|6 3", "six three"])
def test_a_tile_is_typed_either_way_round(typed):
    session = sit("dominoes", seed=3)
    enter(session, "5-5")
    assert enter(session, typed).kind == "moved"
    assert "Ann plays 6-3 on the 3." in screen(session)


def test_tiles_have_pips_and_a_long_line_wraps_with_its_ends_meeting():
    session = sit("dominoes", seed=3, options={"hands": 1})
    assert "│●●●│●  │" in screen(session)
    while not session.table.is_over:
        enter(session, legal(session)[0])
    rows = [re.findall(r"\[(\d)\|(\d)\]", row) for row in screen(session).splitlines()]
    laid = [tile for row in rows for tile in row]
    assert sum(map(bool, rows)) == 2
    assert len(laid) == len(session.viewpoint.view.cards("line"))
    assert [tile[1] for tile in laid[:-1]] == [tile[0] for tile in laid[1:]]
