"""Chromium, through a proxy that stalls and drops."""

import time

import pytest
from flaky_proxy import DOWN, UP, FlakyProxy

pytestmark = pytest.mark.slow

HEARTBEAT = 15  # seconds, as the manual promises


@pytest.fixture
def table(room, stranger, sit):
    """Ann comes through the proxy. Bo is a program on a sound line, who sees what she does."""
    links, proxy = room.table("goofspiel", ["open"]), FlakyProxy(room.port)
    ann = stranger("phone").sit(proxy.origin + links[0])
    ann.wait_for_turn()
    yield proxy, ann, sit(room, links[1])
    proxy.close()


def say(player, words):
    player.page.click("#say")
    player.page.get_by_label("Your words").fill(words)
    player.page.keyboard.press("Enter")


def wait_until_sound(ann):
    ann.page.wait_for_selector("#trouble", state="hidden")
    ann.page.wait_for_selector("#log li:has-text('Sorry')", state="attached")
    ann.page.wait_for_selector("#prompt:has-text('Waiting for Bo')")


@pytest.mark.parametrize("ways", [(UP, DOWN), (UP,), (DOWN,)], ids=["both", "up", "down"])
def test_a_stall_is_found_and_a_move_and_a_remark_are_made_once(room, table, ways):
    proxy, ann, bo = table
    bo.status(present=[0, 1])
    proxy.stall(*ways)
    deadline = time.monotonic() + HEARTBEAT
    ann.press(".legal")
    say(ann, "Sorry")
    left = 1000 * (deadline - time.monotonic())
    ann.page.wait_for_selector("#trouble:has-text('has dropped')", timeout=left)
    bo.status(present=[1], seconds=max(0.1, deadline - time.monotonic()))
    assert len(room.lines()) == (UP not in ways)
    proxy.mend()
    wait_until_sound(ann)
    assert [next(iter(line.keys() - {"seat"})) for line in room.lines()] == ["move", "emote"]
    assert not ann.count(".notice")


def test_a_remark_whose_acknowledgement_is_lost_is_not_said_twice(room, table):
    proxy, ann, bo = table
    proxy.stall(DOWN)
    say(ann, "Sorry")
    bo.hear("update", that=lambda news: "talk" in news)
    proxy.mend()
    proxy.drop()
    ann.press(".legal")
    wait_until_sound(ann)
    assert [line.get("emote") for line in room.lines()] == ["Sorry", None]


def test_a_whole_game_with_a_drop_at_every_move(room, table):
    proxy, ann, bo = table
    for number in range(12):
        ann.wait_for_turn()
        proxy.stall([UP, DOWN][number % 2])
        ann.press(".legal")
        ann.page.wait_for_timeout(50)
        proxy.mend()
        proxy.drop()
        bo.move()
        ann.page.wait_for_function(f"() => document.body.dataset.turn > '' || {number} === 11")
    ann.page.wait_for_function("() => document.querySelectorAll('#hand .slot').length < 2")
    assert [line["seat"] for line in room.lines()][:24] == [0, 1] * 12
