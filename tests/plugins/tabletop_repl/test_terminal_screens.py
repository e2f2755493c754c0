"""Whole screens at 80 by 24, as a person would see them."""

from itertools import islice

import pytest
from paths import ROOT, SHIPPED_RULESETS
from terminal_screens import SMALL, moments, screen, sit

from tabletop_repl import sentences

ODD_TABLES = ["score_card", "thirteen_piles", "fourteen_melds", "long_columns", "crowded"]
ODD_TABLES += ["three_in_a_row"]
# So that the first result comes soon.
SHORT = {"pig": {"target": 30}}


@pytest.mark.parametrize(
    "path", [*SHIPPED_RULESETS, ROOT / "examples/golf.rules"], ids=lambda p: p.stem
)
def test_the_start_the_middle_and_a_result(path, snapshot):
    session, asked = sit(path, options=SHORT.get(path.stem)), []
    for moment in moments(session):
        if moment.frame.pause:
            break
        asked += [moment] * (moment.frame.choice is not None)
    assert screen(session, asked[0]) == snapshot(name="1 start")
    assert screen(session, asked[len(asked) // 2]) == snapshot(name="2 middle")
    assert screen(session, moment) == snapshot(name="3 result")


@pytest.mark.parametrize("name", ODD_TABLES)
def test_an_odd_table(name, snapshot):
    session = sit(SMALL / f"{name}.rules")
    assert screen(session) == snapshot(name="drawn")
    said = sentences.describe(session.viewpoint.now(), session.style, everything=True)
    assert "\n".join(said) == snapshot(name="said")


@pytest.mark.parametrize("game", ["cribbage", "klondike", "pig", "texas_holdem"])
def test_letters_stand_in_for_symbols(game, snapshot):
    session = sit(game, encoding="ascii")
    shown = screen(session, list(islice(moments(session), 9))[-1])
    assert shown.isascii()
    assert shown == snapshot
