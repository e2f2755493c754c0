"""What the server answers and refuses, with no browser."""

import json
import random
import re
import signal
import socket
import subprocess
import sys
import threading
import urllib.error
import urllib.request

import pytest

import tabletop
import tabletop_web

client = pytest.importorskip("websockets.sync.client", reason="the `web` extra is not installed")
errors = pytest.importorskip("websockets.exceptions")

TWO = ["human:Ann", "human:Bo"]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def connect(link, origin=None):
    origin = link.partition("/seat/")[0] if origin is None else origin
    return client.connect(f"ws{link[4:]}/socket", origin=origin or None, proxy=None)


def next_of(line, *kinds):
    while (message := json.loads(line.recv(timeout=30)))["type"] not in kinds:
        pass
    return message


def ask(line, **message):
    line.send(json.dumps(message))
    return next_of(line, "update", "refusal", "hint")


@pytest.fixture
def site(serve):
    """Seat 0 is to bid one of the spades."""
    return serve("goofspiel", TWO)


@pytest.fixture
def ann(site):
    with connect(site.link(0)) as line:
        assert next_of(line, "update")["turn"] == [0, 0]
        yield line


def still_plays(site):
    assert site.moves() == []
    with connect(site.link(0)) as line:
        turn = next_of(line, "update")["turn"]
        assert ask(line, type="move", turn=turn, moves=["bid 2S"])["type"] == "update"
    return len(site.moves()) == 1


def test_the_page_comes_with_a_strict_policy(site):
    with DIRECT.open(site.link(0)) as page:
        policy = page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/", "/seat/secret-2", "/seat/%C3%A9", "/page/..%2Froom.py"])
def test_a_wrong_link_gets_no_page(site, path):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        DIRECT.open(site.origin + path)
    assert refusal.value.code == 404
    assert b"no seat at this table" in refusal.value.read()


def test_a_wrong_link_or_origin_gets_no_socket(site):
    others = ["http://elsewhere.invalid", "http://127.0.0.1:1", "null", "http://[", ""]
    for link, origin in [(site.link(2), None), *((site.link(0), other) for other in others)]:
        with pytest.raises(errors.InvalidStatus, match="403"), connect(link, origin):
            pass
    assert still_plays(site)


def test_a_move_out_of_turn_is_refused(serve):
    site = serve("pig", TWO)
    with connect(site.link(1 - site.table.to_move)) as line:
        turn = next_of(line, "update")["turn"]
        assert ask(line, type="move", turn=turn, moves=["roll"])["text"] == "It is not your turn."
    assert site.moves() == []


def test_a_repeated_move_is_refused_though_it_would_be_legal(serve):
    site = serve("klondike", ["human"])
    with connect(site.link(0)) as line:
        draw = {"type": "move", "turn": next_of(line, "update")["turn"], "moves": ["draw"]}
        assert ask(line, **draw)["type"] == "update"
        assert "moved on" in ask(line, **draw)["text"]
        assert len(site.moves()) == 1
        assert ask(line, type="undo", undos=0)["afresh"]
        assert "moved on" in ask(line, **draw)["text"]
        assert "already" in ask(line, type="undo", undos=0)["text"]
    assert site.moves() == []


def test_nonsense_is_refused(site, ann):
    move = {"type": "move", "turn": [0, 0]}
    objects = [move | {"moves": moves} for moves in ([], [1], "bid 2S", ["bid 2H"], ["\ud800"])]
    objects += [{"type": "undo", "undos": 0}, {"type": "emote", "text": 3}, {"type": []}, None]
    select = {"type": "select", "turn": [0, 0], "selection": 0, "cards": ["2S"]}
    objects += [select, select | {"selection": -1}, select | {"cards": [[]]}]
    objects += [{"type": "why", "turn": [0, 0], about: "nothing"} for about in ("card", "verb")]
    for message in [*map(json.dumps, objects), "{", "[" * 4000, b"\x00"]:
        ann.send(message)
        assert next_of(ann, "refusal", "update")["type"] == "refusal", message
    assert still_plays(site)


def test_no_mix_of_fields_stops_the_table(serve):
    chance = random.Random(1)
    kinds = ["move", "select", "weigh", "why", "undo", "again", "emote", "level", "stand-in"]
    names = "moves selection cards picks verb card move undos game text said level seat on"
    values = [
        None,
        True,
        0,
        1,
        -1,
        10**30,
        1.5,
        "",
        "2S",
        "bid",
        "\ud800",
        [],
        [[]],
        ["2S"],
        [3],
        {},
    ]
    for _ in range(8):  # Each table has an allowance of its own.
        site = serve("goofspiel", TWO)
        with connect(site.link(1)) as line:
            for _ in range(35):
                fields = {name: chance.choice(values) for name in names.split()}
                fields |= {"type": chance.choice(kinds), "turn": [0, 0], "id": 1}
                line.send(json.dumps(fields))
                assert next_of(line, "done", "closed")["type"] == "done", fields


def test_an_oversized_message_ends_only_its_connection(site, ann):
    ann.send(json.dumps({"type": "move", "turn": [0, 0], "moves": ["bid 2S" + " " * 5000]}))
    with pytest.raises(errors.ConnectionClosed) as closed:
        next_of(ann, "update")
    assert closed.value.rcvd.code == 1009
    assert still_plays(site)


def test_a_flood_ends_only_its_connection(site, ann):
    with pytest.raises(errors.ConnectionClosed) as closed:
        for _ in range(5000):
            ask(ann, type="nothing")
    assert closed.value.rcvd.code == 1008
    assert site.moves() == []
    with connect(site.link(1)) as bo:
        assert next_of(bo, "welcome")["seat"] == 1


def test_table_talk_is_limited_and_does_not_make_a_move_stale(site, ann):
    answers = [ask(ann, type="emote", text="hello") for _ in range(10)]
    assert [(line["seat"], line["remark"]) for line in answers[0]["talk"]] == [(0, "hello")]
    assert any(answer["type"] == "refusal" for answer in answers)
    assert ask(ann, type="move", turn=[0, 0], moves=["bid 2S"])["type"] == "update"


def test_each_event_is_sent_once(site, ann):
    with connect(site.link(1)) as bo:
        next_of(bo, "update")
        ask(ann, type="move", turn=[0, 0], moves=["bid 2S"])
        news = next_of(bo, "update")
    assert [line["text"] for moment in news["moments"] for line in moment["lines"]] == [
        [{"seat": 0, "name": "Ann"}, " bids a card."]
    ]
    assert news["faces"] == {}


def test_a_selection_is_played_whole_or_not_at_all(serve):
    site = serve("hearts", ["human"] * 4)
    seat = site.table.to_move
    codes = [card.code for card in site.table.view(seat).cards("hand")]
    with connect(site.link(seat)) as line:
        select = {"type": "select", "turn": next_of(line, "update")["turn"], "selection": 0}
        assert "takes 3" in ask(line, **select, cards=codes[:2])["text"]
        assert site.moves() == []
        assert ask(line, **select, cards=codes[:3])["turn"] == [0, 3]


def test_the_table_answers_while_a_bot_thinks(serve, monkeypatch):
    is_thinking, may_finish = threading.Event(), threading.Event()

    def think(bot, view):
        is_thinking.set()
        may_finish.wait(30)
        return view.legal_moves()[0]

    monkeypatch.setattr(type(tabletop.bot("random")), "choose", think)
    site = serve("goofspiel", ["random", "human"])
    with connect(site.link(1)) as line:
        next_of(line, "update")
        assert is_thinking.wait(30)
        assert ask(line, type="emote", text="hurry up")["talk"]
        assert site.moves() == []
        may_finish.set()
        assert next_of(line, "update")["turn"] == [0, 1]


def test_bots_alone_wait_for_a_spectator_who_may_only_watch(serve):
    site = serve("goofspiel", ["random", "random"])
    with connect(site.link(None)) as line:
        news = next_of(line, "update")
        assert news["turn"] == [0, 0]
        while news["moments"][-1]["choice"]["to_move"] is not None:
            news = next_of(line, "update")
        assert ask(line, type="emote", text="boo")["text"] == "You are only watching."
    assert site.table.is_over


def test_a_fault_in_the_rules_stops_the_server_and_is_not_sent(serve, tmp_path):
    rules = tmp_path / "faulty.rules"
    rules.write_text(
        'game "Faulty"\nplayers 1\nvar zero = 0\nrules:\n    ask seat(0) to go\n'
        "    seat(0).score = 1 / zero\nhighest score wins\n"
    )
    site = serve(rules, ["human"])
    with connect(site.link(0)) as line:
        line.send(json.dumps({"type": "move", "turn": [0, 0], "moves": ["go"]}))
        assert "faulty.rules" not in next_of(line, "closed")["text"]
    site.stop()
    assert isinstance(site.fault, tabletop.RulesError)


def front_end():
    registered = {}
    tabletop_web.register_frontends(registered.__setitem__)
    return registered["web"]


def test_a_port_in_use_is_named():
    table = tabletop.Table(tabletop.load("pig"), TWO)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(tabletop.TabletopError, match=f"port {port} is already in use"):
            front_end()(table, port=port)


def test_without_the_extra_the_install_command_is_given(monkeypatch):
    monkeypatch.setitem(sys.modules, "starlette", None)
    with pytest.raises(tabletop.TabletopError, match=re.escape('pip install ".[web]"')):
        front_end()(tabletop.Table(tabletop.load("pig"), TWO))


def test_bots_alone_play_to_the_end_when_piped(capsys):
    table = tabletop.Table(tabletop.load("goofspiel"), ["random", "random"], seed=1)
    front_end()(table)
    assert table.is_over
    assert capsys.readouterr().out.startswith(("Game over. Ann wins.", "Game over. Ben wins."))


def test_the_command_prints_a_link_for_each_person_and_stops_on_ctrl_c():
    main = "import sys, tabletop.cli; sys.exit(tabletop.cli.main())"
    play = ["play", "pig", "--ui", "web", "--port", "0", "--seats", "human:Ann,random,human:Bo"]
    with subprocess.Popen(
        [sys.executable, "-c", main, *play],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            printed = ""
            while "Ctrl-C" not in printed and (more := process.stdout.readline()):
                printed += more
            links = dict(re.findall(r"(\w+) +(http://127\.0\.0\.1:\d+/seat/[\w-]{22})\n", printed))
            assert list(links) == ["Ann", "Bo"]
            with connect(links["Bo"]) as line:
                assert next_of(line, "welcome")["seat"] == 2
                process.send_signal(signal.SIGINT)
                out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, err) == (0, "")
    assert out.endswith("To go on with this game: tabletop resume --ui web --port 0\n")


def test_a_seat_sets_the_level_for_all_to_see(serve):
    site = serve("goofspiel", ["human", "search:training=0"])
    with connect(site.link(0)) as line:
        assert next_of(line, "status")["levels"] == ["easy", "normal", "hard"]
        assert ask(line, type="level", level="best")["type"] == "refusal"
        line.send(json.dumps({"type": "level", "level": "easy"}))
        assert next_of(line, "status")["level"] == "easy"
