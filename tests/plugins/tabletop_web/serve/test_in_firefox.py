"""The card room in Firefox."""

import pytest

pytestmark = pytest.mark.slow


def test_a_hand_of_hearts_from_the_lobby_on(room, firefox):
    from card_room import wait_until

    firefox.go(room.origin)
    wait_until(lambda: firefox.click("[data-game=hearts]"))
    firefox.click(".go")
    wait_until(firefox.play_on, seconds=240)
    own = [line["move"].split()[0] for line in room.lines() if line["seat"] == 0]
    assert own[:16] == ["pass"] * 3 + ["play"] * 13
    assert firefox.errors == []
