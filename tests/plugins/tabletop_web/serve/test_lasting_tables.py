"""Nothing is lost: not by a kill, an upgrade, or a table's leaving memory."""

import json
import random
import shutil
import signal
import sqlite3
import threading
from contextlib import closing, suppress

import pytest

pytest.importorskip("segno", reason="the `web` extra is not installed")
from card_room import wait_until
from paths import ROOT
from websockets.exceptions import ConnectionClosed

import tabletop

pytestmark = pytest.mark.slow

ROOMS = ROOT / "tests/fixtures/card_rooms"


def test_a_kill_keeps_links_moves_remarks_and_a_choice_made_early(room, sit):
    links, waiting = room.table("goofspiel", ["open"]), room.open("pig", ["open"])
    invitation = room.invitation(waiting)
    ann, bo = (sit(room, link) for link in links)
    ann.move(), bo.move()
    early, remark = bo.move(), bo.remark("Your go")
    assert bo.order(**remark) is None
    room.restart()
    ann, bo = (sit(room, link) for link in links)
    assert bo.latest["update"]["moments"][-1]["held"] == ["3H"]
    assert bo.order(**early, resent=True) is bo.order(**remark, resent=True) is None
    ann.move()
    made = [line.get("move") or line["emote"] for line in room.lines()]
    assert made == ["bid 2S", "bid 2H", "Your go", "bid 3S", "bid 3H"]
    assert room.fetch(f"{invitation}/seating", {"seat": 1, "name": "Cy"})


def test_an_undo_a_level_and_a_stand_in_outlast_a_kill(room, sit):
    alone, (host, _) = room.open("klondike", []), room.table("goofspiel", ["open", "easy"])
    player, ann = sit(room, alone), sit(room, host)
    for _ in range(2):
        assert player.order(**player.next_move() | {"moves": ["draw"]}) is None
    assert player.order(type="undo", undos=0) is None
    assert ann.order(type="level", level="normal") is None
    assert ann.order(type="stand-in", seat=1, on=True) is None
    room.restart()
    player = sit(room, alone)
    assert player.order(type="undo", undos=0, resent=True) is None
    assert player.latest["update"]["turn"] == [1, 1]
    sit(room, host).status(level="normal", stand_ins=[1])


def test_the_next_game_has_the_same_links_after_a_kill(room, sit):
    link = room.open("kuhn_poker", ["easy"], options={"hands": 1})
    ann = sit(room, link)
    while ann.next_move():
        ann.move()
    assert ann.order(type="again", game=0) is None
    room.restart()
    ann = sit(room, link)
    assert ann.order(type="again", game=0, resent=True) is None
    assert (ann.latest["welcome"]["game"], len(room.saves())) == (1, 2)
    assert room.lines(0)[-1]["over"]
    assert ann.next_move()


def test_kills_at_any_moment_lose_no_acknowledged_move_and_double_none(room, sit):
    link, chance = room.open("klondike", [], options={"passes": 99}), random.Random(1)
    made, unacknowledged = 0, None
    for round in range(7):
        player = sit(room, link)
        assert player.latest["update"]["made"] - made in (0, bool(unacknowledged))
        if unacknowledged:
            assert player.order(**unacknowledged, resent=True) is None
            made += 1
        assert player.latest["update"]["made"] == made
        killer = threading.Timer(chance.uniform(0.02, 0.3), room.stop)
        killer.start()
        with suppress(ConnectionClosed):
            while True:
                unacknowledged = player.next_move(
                    lambda moves: next(m for m in moves if m["verb"] in ("draw", "redeal"))
                )
                refusal = player.order(**unacknowledged)
                assert refusal is None, round
                made += 1
        killer.join()
        room.start()
    assert made > 20


def test_a_table_is_an_ordinary_save(room, sit, cli):
    sit(room, room.open("goofspiel", ["easy"])).move()
    room.stop()
    (save,) = room.saves()
    assert json.loads(cli("replay", save, "--json").out)["game"] == "goofspiel"
    with tabletop.Table.resume(save) as table:
        assert [seat.spec for seat in table.seats] == ["human", "search:level=easy"]


def test_a_table_outlasts_its_games_being_uninstalled(start_room, sit, install, data_folder):
    install("mine", 'extend pig\ngame "Mine"\n')
    room = start_room()
    link = room.table("mine", ["open"])[0]
    sit(room, link)
    shutil.rmtree(data_folder / "games")
    room.restart()
    assert sit(room, link).latest["welcome"]["title"] == "Mine"


def is_in_memory(save):
    try:
        tabletop.Table.resume(save).close()
    except tabletop.TabletopError as fault:
        return "in use" in str(fault)
    return False


def test_an_idle_table_leaves_memory_and_its_open_pages_still_work(start_room, sit):
    room = start_room("--limit", "idle_seconds=2")
    ann, bo = (sit(room, link) for link in room.table("goofspiel", ["open"]))
    bo.move()
    assert is_in_memory(room.saves()[0])
    wait_until(lambda: not is_in_memory(room.saves()[0]))
    ann.move()
    bo.hear("update", that=lambda news: news["turn"] == [0, 2])
    assert [line["move"] for line in room.lines()] == ["bid 2S", "bid 2H"]


@pytest.mark.parametrize("by", [signal.SIGINT, signal.SIGTERM])
def test_pages_are_told_to_wait_when_the_room_stops(room, sit, by):
    ann = sit(room, room.open("klondike", []))
    room.stop(by)
    assert "your game is saved" in ann.hear("trouble")["text"]
    assert room.process.returncode == (0 if by == signal.SIGINT else -by)
    assert "Traceback" not in room.log


@pytest.mark.parametrize("stored", sorted(ROOMS.glob("format-*")), ids=lambda path: path.name)
def test_a_room_of_an_earlier_release_opens_whole(stored, start_room, sit, tmp_path):
    folder = shutil.copytree(stored, tmp_path / "room")
    with closing(sqlite3.connect(folder / "index.sqlite")) as index:
        index.executescript((folder / "index.sql").read_text())
    room, links = start_room(), json.loads((folder / "links.json").read_text())
    own = room.fetch("/tables/own", {"secrets": [links[name][6:] for name in ("Bo", "Cy")]})
    assert [(one["title"], one["is_waiting"]) for one in own] == [("Goofspiel", 0), ("Pig", 1)]
    ann, bo = sit(room, links["Ann"]), sit(room, links["Bo"])
    assert (bo.latest["update"]["made"], bo.choice["moves"]) == (2, [])
    ann.move()
    assert {"seat": 1, "move": "bid 3H"} in room.lines()
    assert sit(room, links["watching"]).latest["welcome"]["seat"] is None
    di = room.fetch(f"{links['invitation']}/seating", {"seat": 1, "name": "Di"})["link"]
    assert sit(room, di).latest["welcome"]["seats"][0]["name"] == "Cy"
