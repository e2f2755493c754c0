"""The lobby and invitations, as a program sees them. One room serves all these tests."""

import json
import re
from urllib.parse import urlsplit

import pytest

pytest.importorskip("segno", reason="the `web` extra is not installed")
from card_room import CardRoom, Refused
from websockets.exceptions import InvalidStatus

from tabletop import folders


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = CardRoom(tmp_path_factory.mktemp("lobby") / "room", "--limit", "address_tables=500")
    yield room
    room.stop()
    assert "Traceback" not in room.log


def secret(link):
    return link.rpartition("/")[2]


def test_the_first_line_is_the_lobbys_address_on_loopback(room):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\n", room.first_line)
    assert b"lobby.js" in room.fetch("/")


def test_every_game_has_a_family_a_line_and_a_picture(room):
    games = room.fetch("/games")["games"]
    assert {game["name"] for game in games} == set(folders.shipped_games())
    assert all(game["family"] and game["summary"] for game in games)
    pictures = [json.dumps([list(game["cards"].values()), game["dice"]]) for game in games]
    assert len(set(pictures)) == len(games)
    farm = next(game for game in games if game["name"] == "smallholding")
    assert room.fetch(f"/picture/{next(iter(farm['cards']))}")
    assert room.headers["Content-Type"].startswith("image/")


def test_options_come_in_words_with_their_choices(room):
    games = {game["name"]: game["settings"] for game in room.fetch("/games")["games"]}
    assert games["goofspiel"][0] == {
        "name": "ties",
        "label": "What becomes of a prize when the highest bids tie",
        "usual": "lose",
        "values": ["lose", "carry", "split"],
    }
    link = room.open("hearts", ["open"] * 3, options={"target": 50})
    assert "The game ends when a score reaches 50." in room.fetch(f"{link}/seating")["settings"]


def test_friends_choose_a_name_and_a_seat_and_each_gets_a_secret(room, sit):
    host = room.open("euchre", ["open", "open", "open"])
    seating = f"{room.invitation(host)}/seating"
    assert [chair["team"] for chair in room.fetch(seating)["chairs"]] == [0, 1, 0, 1]
    cy = room.fetch(seating, {"seat": 2, "name": "  Cy  Li "})["link"]
    for body, words in [
        ({"seat": 2, "name": "Di"}, "just taken"),
        ({"seat": 0, "name": "Di"}, "just taken"),
        ({"seat": 1, "name": "cy li"}, "another name"),
        ({"seat": 1, "name": " "}, "Give your name"),
        ({"seat": 1, "name": "x" * 25}, "up to 24"),
        ({"seat": 1, "name": "\x1b[2J"}, "up to 24"),
        ({"seat": True, "name": "Di"}, "no such seat"),
        ({"seat": -1, "name": "Di"}, "no such seat"),
        ({"seat": 1, "name": "Di", "secret": "short"}, "22 to 64"),
    ]:
        with pytest.raises(Refused, match=words):
            room.fetch(seating, body)
    assert b"seating.js" in room.fetch(cy)
    links = [room.fetch(seating, {"seat": n, "name": f"{n}: <b>"})["link"] for n in (1, 3)]
    assert len({host, cy, *links}) == 4
    assert b"main.js" in room.fetch(cy)
    welcome = sit(room, cy).latest["welcome"]
    assert welcome["seat"] == 2
    assert [seat["name"] for seat in welcome["seats"]] == ["Ann", "1: <b>", "Cy Li", "3: <b>"]


def test_a_request_that_comes_twice_gives_one_table_and_one_seat(room):
    hosts = {room.open("pig", ["open", "open"], secret="h" * 22) for _ in range(2)}
    seating = f"{room.invitation(*hosts)}/seating"
    asking = {"seat": 1, "name": "Bo", "secret": "b" * 22}
    assert room.fetch(seating, asking) == room.fetch(seating, asking)
    assert [chair["name"] for chair in room.fetch(seating)["chairs"]] == ["Ann", "Bo", ""]


def test_only_the_host_frees_a_seat_or_gives_it_to_a_bot(room, sit):
    host = room.open("goofspiel", ["open", "open"])
    bo = room.fetch(f"{room.invitation(host)}/seating", {"seat": 1, "name": "Bo"})["link"]
    with pytest.raises(Refused, match="Only the host"):
        room.fetch(f"{bo}/seating", {"seat": 2, "holder": "easy"})
    room.fetch(f"{host}/seating", {"seat": 1, "holder": "open"})
    with pytest.raises(Refused, match="404"):
        room.fetch(bo)
    for seat in (1, 2):
        room.fetch(f"{host}/seating", {"seat": seat, "holder": "easy"})
    with pytest.raises(Refused, match="has begun"):
        room.fetch(f"{host}/seating", {"seat": 1, "holder": "open"})
    assert sit(room, host).status(level="easy")


def test_the_qr_code_holds_the_invitation(room):
    zxing = pytest.importorskip("zxingcpp")
    from PIL import Image

    host = room.open("pig", ["open"])
    drawing = room.fetch(f"{room.invitation(host)}/code.svg").decode()
    size = int(re.search(r'viewBox="0 0 (\d+)', drawing)[1])
    image, x, y = Image.new("L", (size, size), 255), 0, 0
    strokes = re.search(r'stroke="#000" d="([^"]+)"', drawing)[1]
    for across, down, length in re.findall(r"[Mm](-?\d+) (-?[\d.]+)h(\d+)", strokes):
        x, y = x + int(across), y + float(down)
        image.paste(0, (x, int(y), x := x + int(length), int(y) + 1))
    (code,) = zxing.read_barcodes(image.resize((8 * size, 8 * size), Image.NEAREST))
    assert code.text == room.fetch(f"{host}/seating")["invitation"]


def test_a_watcher_sees_no_hand_and_can_neither_play_nor_sit(room, sit):
    host, _ = room.table("gin_rummy", ["open"])
    watching = room.fetch(f"{room.invitation(host)}/seating")["watching"]
    ann, watcher = sit(room, host), sit(room, watching)
    assert (len(ann.latest["update"]["faces"]), len(watcher.latest["update"]["faces"])) == (11, 1)
    assert watcher.order(type="emote", text="psst") == "You are only watching."
    assert "invitation" not in room.fetch(f"{watching}/seating")
    ann.status(watchers=1)


def test_each_kind_of_secret_opens_only_its_own_door(room, sit):
    host, _ = room.table("pig", ["open"])
    invitation = secret(room.invitation(host))
    for path in (f"/seat/{invitation}", f"/join/{secret(host)}", "/seat/%C3%A9", "/page/..%2Fx"):
        with pytest.raises(Refused, match="404 There is no table"):
            room.fetch(path)
    for link in (f"/seat/{invitation}", room.open("pig", ["open"])):
        with pytest.raises(InvalidStatus, match="403"):
            sit(room, link)


def test_the_lobby_lists_only_the_tables_whose_secrets_are_given(room, sit):
    (ann, bo), other = room.table("goofspiel", ["open"]), room.open("pig", ["open"], name="Zed")
    sit(room, ann).move()
    given = [secret(bo), "made-up", secret(room.invitation(other)), 7]
    (own,) = room.fetch("/tables/own", {"secrets": given})
    assert (own["names"], own["seat"], own["asked"]) == (["Ann", "Bo"], 1, [1])
    assert secret(ann) not in json.dumps(own)
    assert room.fetch("/tables/own", {"secrets": []}) == []


def test_only_the_host_closes_a_table_and_its_save_stays(room, sit):
    ann, bo = room.table("pig", ["open"])
    guest, saves = sit(room, bo), room.saves()
    with pytest.raises(Refused, match="Only the host"):
        room.fetch(bo, method="DELETE")
    room.fetch(ann, method="DELETE")
    assert guest.hear("closed")["text"] == "The host has closed this table."
    with pytest.raises(Refused, match="404"):
        room.fetch(bo)
    assert room.saves() == saves


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": str(folders.SHIPPED / "pig.rules")}, "no such game"),
        ({"game": "../rulesets/pig"}, "no such game"),
        ({"game": ["pig"]}, "no such game"),
        ({"others": ["bot.py"]}, "for a friend, or"),
        ({"others": ["hard:ms=3600000"]}, "for a friend, or"),
        ({"others": [["easy"]]}, "for a friend, or"),
        ({"others": []}, "not for a table of 1"),
        ({"options": {"colour": 1}}, "no such option"),
        ({"options": []}, "no such option"),
        ({"options": {"target": 10**30}}, "not one of the choices"),
        ({"options": {"target": True}}, "not one of the choices"),
        ({"name": "", "others": ["open"]}, "Give your name"),
    ],
)
def test_a_visitor_brings_no_rules_bots_or_nonsense(room, change, words):
    with pytest.raises(Refused, match=words):
        room.fetch("/tables", {"game": "pig", "others": ["easy"], "name": "Ann"} | change)


def test_requests_that_are_not_small_json_objects_are_refused(room):
    for body, status in [(b"{", 400), (b"[]", 400), (b"[" * 9000, 400), (b" " * 20_000, 413)]:
        with pytest.raises(Refused, match=str(status)):
            room.fetch("/tables", body)
    with pytest.raises(Refused, match="415"):  # as a form on another site would send
        room.fetch("/tables", {"game": "klondike"}, headers={"Content-Type": "text/plain"})


def test_every_page_keeps_its_address_from_referrers_and_caches(room):
    host = room.open("pig", ["open"])
    for path in ("/", host, room.invitation(host), room.open("klondike", [])):
        room.fetch(path)
        assert room.headers["Referrer-Policy"] == "no-referrer"
        assert room.headers["Cache-Control"] == "no-store"
        assert "default-src 'none'" in room.headers["Content-Security-Policy"]


def test_an_invitation_has_the_address_that_the_host_came_by(room):
    host = room.open("pig", ["open"])
    assert room.fetch(f"{host}/seating")["is_local"]
    proxied = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
    shown = room.fetch(f"{host}/seating", headers=proxied)
    assert urlsplit(shown["invitation"])[:2] == ("https", "cards.example.org")
    assert not shown["is_local"]
