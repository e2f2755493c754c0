"""The manual's own Caddyfile and unit, with a real Caddy on loopback."""

import os
import random
import re
import socket
import ssl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from paths import ROOT

pytestmark = pytest.mark.slow

HOSTING = ROOT / "docs/hosting"
# Caddy signs its own certificate, and opens no other port.
LOCAL = """{
admin off
skip_install_trust
auto_https disable_redirects
default_bind 127.0.0.1
"""


@pytest.fixture
def caddy(room, program, tmp_path):
    from card_room import wait_until

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    text = (HOSTING / "Caddyfile").read_text().replace("{\n", LOCAL, 1)
    text = text.replace("cards.example.org", f"localhost:{port}").replace(":8750", f":{room.port}")
    (tmp_path / "Caddyfile").write_text(text)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    log = tmp_path / "caddy.log"
    with log.open("w") as written:
        command = [program("caddy"), "run", "--config", "Caddyfile"]
        process = subprocess.Popen(command, cwd=tmp_path, env=os.environ | homes, stderr=written)

    def trust():
        assert process.poll() is None, log.read_text()
        with suppress(OSError):
            context = ssl.create_default_context(
                cafile=tmp_path / "caddy/pki/authorities/local/root.crt"
            )
            with socket.create_connection(("127.0.0.1", port)) as line:
                context.wrap_socket(line, server_hostname="localhost").close()
            return context

    try:
        yield SimpleNamespace(origin=f"https://localhost:{port}", ssl=wait_until(trust), log=log)
    finally:
        process.terminate()
        process.wait(30)


def test_friends_play_over_https_and_a_restart_logs_no_secret(room, caddy, stranger):
    ann, bo = (stranger(ignore_https_errors=True) for _ in range(2))
    ann.page.goto(caddy.origin)
    ann.page.click("[data-game=goofspiel]")
    ann.page.fill("[name=name]", "Ann")
    ann.page.select_option("[name='seat 2']", "open")
    ann.page.click(".go")
    invitation = ann.page.input_value("#invitation input")
    assert invitation.startswith(f"{caddy.origin}/join/")
    bo.page.goto(invitation)
    bo.page.fill("[name=name]", "Bo")
    bo.page.click("#chairs .go")
    for player in (ann, bo):
        player.page.wait_for_selector("#own .plate")
    room.stop()
    ann.page.wait_for_selector("#trouble:has-text('not answering')")
    room.start()
    for player in (bo, ann):
        player.page.wait_for_selector("#trouble", state="hidden")
        player.wait_for_turn()
        player.move(random.Random(1))
    bo.page.wait_for_selector("body[data-turn='0,2']")
    logged = caddy.log.read_text()
    assert '"status":502' in logged
    assert not any(link[-22:] in logged for link in (ann.page.url, bo.page.url, invitation))


@pytest.mark.parametrize("room", [["--limit", "address_connections=2"]], indirect=True)
def test_the_room_learns_a_visitors_address_from_caddy_and_not_from_them(room, caddy, sit):
    link = room.open("klondike", [])
    clients = [
        sit(caddy, link, waits=False, address=f"10.0.0.{n}", ssl=caddy.ssl) for n in range(3)
    ]
    heard = [client.hear("update", "trouble").get("text") for client in clients]
    assert heard == [None, None, "Your network has too many tables open. Close a tab or two."]


def test_systemd_finds_no_fault_in_the_unit(program, tmp_path):
    text = (HOSTING / "tabletop.service").read_text()
    unit = tmp_path / "tabletop.service"
    unit.write_text(re.sub("/opt/tabletop/bin", str(Path(sys.executable).parent), text))
    checked = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True)
    assert (checked.returncode, checked.stderr) == (0, b"")
