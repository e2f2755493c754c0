"""What `tabletop serve` says when it cannot start, and the parts that need no server."""

import asyncio
import socket
import sqlite3
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

pytest.importorskip("segno", reason="the `web` extra is not installed")
from starlette.datastructures import URL

import tabletop
from tabletop_web.card_room import addresses, index
from tabletop_web.card_room.record import Chair, Record
from tabletop_web.card_room.shared_workers import SharedWorkers


def serve(cli, folder, *words):
    result = cli("serve", "--port", 0, "--data", folder, *words)
    return result.status, result.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--port", "70000"], "0 to 65535"),
        (["--limit", "chairs=3"], "the limits are tables, "),
        (["--limit", "tables=none"], "as in tables=50"),
    ],
)
def test_a_slip_in_the_command_is_named(cli, tmp_path, words, said):
    status, error = serve(cli, tmp_path, *words)
    assert (status, said in error) == (2, True)


def test_a_port_in_use_is_not_swapped_for_another(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in serve(cli, tmp_path, "--port", taken.getsockname()[1])[1]


def test_a_folder_serves_one_room_at_a_time(cli, tmp_path):
    with closing(index.Index(tmp_path)):
        assert "another card room is using" in serve(cli, tmp_path)[1]


def test_a_file_is_no_folder(cli, duel_file):
    assert f"cannot keep tables in {duel_file}" in serve(cli, duel_file)[1]


def test_a_damaged_or_newer_index_is_left_as_it_is(cli, tmp_path):
    path = tmp_path / "index.sqlite"
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 99")
    for content, said in [(path.read_bytes(), "upgrade Tabletop"), (b"x" * 999, "cannot read")]:
        path.write_bytes(content)
        status, error = serve(cli, tmp_path)
        assert (status, said in error, path.read_bytes()) == (1, True, content)


def test_only_the_room_needs_the_maker_of_qr_codes(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "segno", None)
    assert "missing: segno" in serve(cli, tmp_path)[1]
    assert cli("play", "pig", "--ui", "web", "--seats", "random").status == 0


def test_an_older_plugins_serve_keeps_its_name(cli, add_plugin):
    assert add_plugin("commands", serve=lambda words: 7).failure is None
    assert cli("serve").status == 7


def test_a_table_that_is_never_dealt_is_forgotten_in_time(tmp_path, monkeypatch):
    with closing(index.Index(tmp_path)) as kept:
        for name, save in [("a", None), ("b", "b.jsonl")]:
            record = Record(
                0, "pig", "Pig", {}, [], [Chair("person")], f"{name}1", f"{name}2", save
            )
            kept.add(record, name)
            kept.keep(record)
        assert kept.count() == 2
        monkeypatch.setattr(index, "_UNDEALT_SECONDS", -1)
        assert (kept.count(), kept.find("a1"), kept.find("b").record) == (1, None, record)


def test_a_host_at_the_servers_own_computer_gets_an_invitation_for_the_network():
    def site(url):
        return addresses.site_for_friends(SimpleNamespace(url=URL(url)), "http://192.168.1.5:80")

    assert site("http://localhost/x") == site("http://127.0.0.1:80/") == "http://192.168.1.5:80"
    assert site("https://cards.example.org/x") == "https://cards.example.org"


def test_bots_that_find_no_place_to_think_move_at_a_glance():
    may_finish, thinking = threading.Event(), []

    class Slow:
        def choose(self, view):
            thinking.append(self)
            may_finish.wait(60)
            return view.legal_moves()[0]

    game = tabletop.load("goofspiel")
    tables = [tabletop.Table(game, [Slow, "human"]) for _ in range(5)]

    async def crowd():
        workers = SharedWorkers(60)
        moving = [asyncio.create_task(workers.move(table, 0, None)) for table in tables]
        while sum(task.done() for task in moving) < 3:
            await asyncio.sleep(0.01)
        assert (len(thinking), workers.hurried_moves) == (2, 3)
        assert sorted(table.to_move for table in tables) == [0, 0, 1, 1, 1]
        may_finish.set()
        await asyncio.gather(*moving)

    asyncio.run(crowd())
    assert [table.to_move for table in tables] == [1] * 5
