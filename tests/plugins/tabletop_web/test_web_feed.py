"""What a browser is sent, with no server."""

import json
import random
import re
import subprocess
import sys
from dataclasses import fields
from itertools import islice
from pathlib import Path

import pytest

import tabletop
import tabletop_web
from tabletop import presentation
from tabletop_web.feed import Feed


def sent(message):
    return json.loads(json.dumps(message))


def updates(game, moves, seats=4):
    """Yields the table and Ann's update after each move."""
    table = tabletop.Table(tabletop.load(game), ["human:Ann", *["random"] * (seats - 1)], seed=2)
    feed, chance = Feed(table, 0), random.Random(1)
    for _ in range(moves):
        yield table, sent(feed.news())
        if table.to_move == 0:
            table.play(0, chance.choice(table.view(0).legal_moves()))
        else:
            table.play_bot()


def test_the_feed_imports_nothing_of_the_server():
    code = "import sys, tabletop_web.feed; print({'starlette', 'uvicorn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_an_update_keeps_what_release_1_sent():
    table, news = next(islice(updates("goofspiel", 3, seats=2), 2, None))
    assert news.keys() >= {"turn", "afresh", "can_undo", "faces", "moments"}
    last = news["moments"][-1]
    assert last["scores"] == list(table.view(0).scores)
    assert last["choice"].keys() == {"to_move", "winners", "remaining", "moves"}
    move = table.view(0).legal_moves()[0]
    expected = {"text": move, "verb": "bid", "args": [move.args[0].code], "kinds": ["card"]}
    assert last["choice"]["moves"][0] == expected


def test_a_face_is_sent_once_and_only_when_its_card_has_been_seen():
    faces = []
    for table, news in updates("whist", 20):
        view = table.view(0)
        seen = {card.code for event in view.history for card in event.cards if card}
        faces += news["faces"]
        assert set(faces) <= seen
        assert set(faces) >= set(re.findall(r'"card": "(\w+)"', json.dumps(news)))
    assert 13 < len(faces) == len(set(faces)) < 40


def test_an_area_that_has_not_changed_is_not_sent_again():
    areas, numbers = [], 0
    for _, news in updates("whist", 12):
        for moment in news["moments"]:
            assert not any(area in areas for area in moment["areas"])
            numbers += sum(isinstance(area, int) for area in moment["areas"])
            areas = [areas[area] if isinstance(area, int) else area for area in moment["areas"]]
    assert numbers > 20


def test_the_totals_come_with_the_frame_that_ends_a_hand():
    moments = [moment for _, news in updates("whist", 54) for moment in news["moments"]]
    first, ending = (moment for moment in moments if "totals" in moment)
    assert first["totals"] == [[0] * 4]
    assert ending["totals"] == [[0] * 4, ending["scores"]]
    assert ending["pause"]["gains"] == ending["scores"]


def test_a_card_that_has_not_been_seen_cannot_be_asked_about():
    table = tabletop.Table(tabletop.load("whist"), ["human"] * 4, seed=2)
    feed = Feed(table, table.to_move)
    faces = feed.news()["faces"]
    unseen = next(card.code for card in table.game.deck.cards if card.code not in faces)
    with pytest.raises(tabletop.IllegalMove, match="no such card"):
        feed.card_refusal(unseen)


@pytest.mark.parametrize(
    "name",
    [
        "TableCard",
        "Spot",
        "Area",
        "Readout",
        "Flight",
        "Line",
        "Pause",
        "Branch",
        "Amounts",
        "Hint",
        "Face",
    ],
)
def test_the_types_of_the_page_have_the_fields_of_the_model(name):
    types = (Path(tabletop_web.__file__).with_name("page") / "model.js").read_text()
    (declared,) = re.findall(rf"@typedef \{{\{{([^{{}}]*)\}}\}} {name}\b", types)
    model = getattr(presentation, name)
    assert re.findall(r"(\w+):", declared) == [field.name for field in fields(model)]
