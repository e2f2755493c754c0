"""A card room's password, its limits, and what a fault does to it."""

import pytest

pytest.importorskip("segno", reason="the `web` extra is not installed")
from card_room import Refused, wait_until
from websockets.exceptions import ConnectionClosed

pytestmark = pytest.mark.slow

FAULTY = """game "Faulty"
players 1 to 2
option teamed = false
teams 2 if teamed
var zero = 0
rules:
    ask seat(0):
        to go:
            seat(0).score = 1 / zero
        to stay
highest score wins
"""
# Its bots of the usual kind misbehave, and those that only glance do not.
BAD_BOT = """
import threading, tabletop_bots.search as search
choose = search.Search.choose
def misbehave(bot, view):
    if bot._ms and view.game.name == "goofspiel":
        {}
    return choose(bot, view)
search.Search.choose = misbehave
"""


def trouble(sit, room, link, **settings):
    return sit(room, link, waits=False, **settings).hear("trouble", "update").get("text", "")


def test_the_password_is_for_opening_tables_and_cannot_be_guessed_quickly(start_room, sit):
    room = start_room(TABLETOP_PASSWORD="sésame")
    assert room.fetch("/games")["has_password"]
    with pytest.raises(Refused, match=r"401 .* asks for its password"):
        room.open("pig", ["open"])
    for guess in "abcd\ud800":
        with pytest.raises(Refused, match="401 That is not"):
            room.open("pig", ["open"], password=guess, address="10.0.0.1")
    with pytest.raises(Refused, match=r"429 .* wrong passwords"):
        room.open("pig", ["open"], password="sésame", address="10.0.0.1")
    for _ in range(6):
        _, bo = room.table("pig", ["open"], password="sésame", address="10.0.0.2")
    assert sit(room, bo).latest["welcome"]["seat"] == 1


def test_tables_are_limited_by_address_and_in_all(start_room):
    room = start_room("--limit", "address_tables=2", "--limit", "kept_tables=3")
    first = room.open("klondike", [], address="2001:db8::1")
    room.open("klondike", [], address="2001:db8::2")
    with pytest.raises(Refused, match="429 Your network has opened many"):
        room.open("klondike", [], address="2001:db8::3")
    room.open("klondike", [], address="10.0.0.1")
    with pytest.raises(Refused, match=r"503 .* no more tables"):
        room.open("klondike", [], address="10.0.0.2")
    room.fetch(first, method="DELETE")
    assert room.open("klondike", [], address="10.0.0.2")


def test_a_table_with_nobody_at_it_makes_way_and_one_in_use_does_not(start_room, sit):
    room = start_room("--limit", "tables=1")
    first, second = room.open("klondike", []), room.open("klondike", [])
    player = sit(room, first)
    assert "as many tables in play" in trouble(sit, room, second)
    with pytest.raises(Refused, match=r"503 .* as many tables in play"):
        room.open("klondike", [])
    player.move()
    player.close()
    wait_until(lambda: not trouble(sit, room, second))


def test_connections_are_limited_by_address_by_table_and_in_all(start_room, sit):
    limits = ["connections=12", "address_connections=10", "watchers=1"]
    room = start_room(*(word for limit in limits for word in ("--limit", limit)))
    links = room.table("pig", ["open"])
    watching = room.fetch(f"{links[0]}/seating")["watching"]
    for number in range(10):
        sit(room, links[number % 2], address="10.0.0.1")
    assert "Your network has too many" in trouble(sit, room, links[0], address="10.0.0.1")
    sit(room, watching, address="10.0.0.2")
    assert "as many watchers" in trouble(sit, room, watching, address="10.0.0.3")
    sit(room, links[0], address="10.0.0.3")
    assert "as many people" in trouble(sit, room, links[0], address="10.0.0.4")


def test_a_flood_of_requests_or_messages_stops_only_its_sender(start_room, sit):
    room = start_room("--limit", "address_connections=4")
    ann, bo = room.table("goofspiel", ["open"])
    with pytest.raises(Refused, match="429 Too many requests"):
        for _ in range(200):
            room.fetch("/", address="10.0.0.1")
    flooder = sit(room, bo, address="10.0.0.1")
    with pytest.raises(ConnectionClosed) as closed:
        for _ in range(30):  # fewer than a seat may send, but more than its address may
            flooder.order(type="nothing")
    assert closed.value.rcvd.code == 1008
    sit(room, ann, address="10.0.0.2").move()


def test_a_fault_in_the_rules_stops_only_its_table(start_room, sit, install):
    install("faulty", FAULTY)
    room = start_room()
    link, other = room.open("faulty", []), sit(room, room.open("klondike", []))
    player = sit(room, link)
    with pytest.raises(ConnectionClosed):
        player.move()
    assert "under table 1 in its log" in player.latest["closed"]["text"]
    assert "faulty.rules" not in player.latest["closed"]["text"]
    assert "table 1 (faulty) stopped" in room.log
    assert "1 / zero" in room.log
    other.move()
    again = sit(room, link)
    assert again.order(**again.next_move(lambda moves: moves[-1])) is None
    with pytest.raises(Refused, match=r"like that: 1 players cannot form 2 equal teams\.\n$"):
        room.open("faulty", [], options={"teamed": True})


def test_a_damaged_save_stops_only_its_table_and_is_left_alone(room, sit):
    links = [room.open("klondike", []) for _ in range(2)]
    for link in links:
        sit(room, link).move()
    room.stop()
    save = room.saves()[0]
    save.write_text(damaged := save.read_text() + "nonsense\n{}\n")
    room.start()
    assert "A fault" in sit(room, links[0], waits=False).hear("closed")["text"]
    assert f"{save.name}:3:1" in room.log
    assert save.read_text() == damaged
    sit(room, links[1]).move()


@pytest.mark.parametrize("fault", ["raise MemoryError", "threading.Event().wait()"])
def test_a_bot_that_fails_or_hangs_holds_up_no_table(start_room, sit, fault):
    room = start_room("--limit", "thinking_seconds=1", prelude=BAD_BOT.format(fault))
    ann = sit(room, room.open("goofspiel", ["normal"]))
    other = sit(room, room.open("kuhn_poker", ["normal"]))
    for _ in range(8):  # more than there are places to think in
        ann.move()
    other.move()
    other.move()


def test_no_secret_is_logged_or_kept_whole(start_room, sit, install):
    install("faulty", FAULTY)
    room = start_room(TABLETOP_PASSWORD="sesame")
    links = room.table("faulty", ["open"], password="sesame")
    others = [room.invitation(links[0]), room.fetch(f"{links[0]}/seating")["watching"]]
    with pytest.raises(ConnectionClosed):
        sit(room, links[0]).move()
    with pytest.raises(Refused):
        room.fetch(f"{links[1]}/nothing")
    printed = room.stop(15) + room.log
    assert "stopped" in printed
    assert not any(link[6:] in printed for link in [*links, *others, "......sesame"])
    stored = b"".join(path.read_bytes() for path in room.folder.rglob("*") if path.is_file())
    assert not any(link[6:].encode() in stored for link in links)
    assert room.folder.stat().st_mode & 0o077 == 0
