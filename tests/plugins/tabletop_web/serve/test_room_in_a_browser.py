"""The card room as people use it, in Chromium."""

import random
import re

import pytest
from player import GO_ON, button

pytestmark = pytest.mark.slow

AGAIN = "[data-control=again]"


def play_to_the_end(*players):
    chance = random.Random(1)
    while True:
        wants = [one.page.evaluate("({...document.body.dataset})") for one in players]
        if all(want.get("waiting") == "over" for want in wants):
            return
        for player, want in zip(players, wants, strict=True):
            if want.get("waiting") == "pause":
                player.press(GO_ON)
            elif want.get("turn"):
                player.move(chance)


def select_three(player):
    player.wait_for_turn()
    for _ in range(3):
        player.press("#hand .legal:not(.picked)")
    return player.page.eval_on_selector_all(".picked", "all => all.map(one => one.dataset.card)")


def test_playing_alone_takes_two_clicks(room, stranger):
    ann = stranger()
    ann.page.goto(room.origin)
    ann.page.click("[data-game=gin_rummy]")
    ann.page.click("button:text-is('Play')")
    ann.page.wait_for_selector("#own .plate")
    ann.wait_for_turn()
    assert len(ann.cards()) == 10
    assert ann.errors == []
    assert all(url.startswith(room.origin) for url in ann.requests)


def test_the_lobby_fits_a_phone_and_asks_for_the_password_once(start_room, stranger):
    room, page = start_room(TABLETOP_PASSWORD="sesame"), stranger("phone").page
    page.goto(room.origin)
    page.click("[data-game=klondike]")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.fill("[name=password]", "open")
    page.click(".go")
    page.wait_for_selector(".refusal:has-text('not the card room')")
    page.fill("[name=password]", "sesame")
    page.click(".go")
    page.wait_for_selector("#own .plate")
    page.goto(room.origin)
    page.click("[data-game=freecell]")
    assert page.locator("#own-tables li").count() == 1
    page.click(".go")
    page.wait_for_selector("h1:text-is('FreeCell')")


def test_an_evening_with_a_friend_and_a_watcher(room, stranger):
    ann, bo, cy = stranger(), stranger("phone"), stranger()
    ann.page.goto(room.origin)
    ann.page.click("[data-game=kuhn_poker]")
    ann.page.fill("[name=name]", "Ann")
    ann.page.select_option("[name='seat 2']", label="A friend")
    ann.page.click("dialog summary")
    ann.page.get_by_label("Stop after so many hands").fill("1")
    ann.page.click("button:text-is('Invite friends')")
    invitation = ann.page.get_by_label("Invitation", exact=True).input_value()
    ann.page.wait_for_function("() => document.querySelector('#invitation img').naturalWidth")
    cy.page.goto(invitation)
    cy.page.click("a:text-is('Watch')")
    bo.page.goto(invitation)
    bo.page.fill("[name=name]", "Bo")
    bo.page.click("button:text-is('Sit here')")
    for player in (ann, bo, cy):
        player.page.wait_for_selector("#own .plate")
    links = ann.page.url, bo.page.url
    assert len({*links, cy.page.url, invitation}) == 4
    play_to_the_end(ann, bo)
    assert bo.layout_faults() == []

    ann.press(AGAIN)
    ann.page.wait_for_selector("body[data-waiting='']")
    bo.page.wait_for_selector(button("Next game"))
    assert bo.count("#result:not([hidden])")
    bo.page.wait_for_selector(
        "body[data-waiting='']"
    )  # by itself, once there has been time to read
    play_to_the_end(ann, bo)
    assert (ann.page.url, bo.page.url, len(room.saves())) == (*links, 2)

    bo.page.goto(invitation)
    bo.page.click("a:text-is('Go to your seat')")
    bo.page.wait_for_url(links[1])
    ann.page.click("#lobby")
    assert re.search(r"Kuhn Poker\s+Finished\s.*with Bo", ann.text("#own-tables li"))
    other = stranger().page
    other.goto(room.origin)
    other.wait_for_selector(".game")
    assert other.locator("#own-tables li").count() == 0
    ann.page.get_by_label("Close Kuhn Poker").click()
    ann.page.click(".grave")
    bo.page.wait_for_selector("#trouble:has-text('host has closed')")


def test_both_pass_at_once_and_neither_disturbs_the_other(room, stranger):
    links = room.table("hearts", ["open", "open", "easy"])
    ann, bo, cy = (stranger().sit(room.origin + link) for link in links)
    assert all(one.page.title() == "Your turn · Hearts" for one in (ann, bo, cy))
    given, half_way = select_three(cy), select_three(bo)
    cy.press(button("Pass"))
    cy.page.wait_for_selector("#prompt:has-text('You have chosen')")
    assert (cy.count(".given"), cy.page.title()) == (3, "Hearts")
    assert "your_turn" not in cy.page.get_attribute("#icon", "href")
    assert "your_turn" in bo.page.get_attribute("#icon", "href")
    select_three(ann)
    ann.press(button("Pass"))
    bo.page.wait_for_selector("#log li:has-text('Ann passes')")
    assert bo.count(".picked") == 3
    bo.press(button("Pass"))
    cy.page.wait_for_selector("#hand .received")
    assert set(half_way) <= set(cy.cards())
    assert not set(given) & set(cy.cards())


def test_the_host_lets_a_bot_play_until_a_friend_is_back(room, stranger):
    links = room.table("goofspiel", ["open"])
    ann, bo = (stranger().sit(room.origin + link) for link in links)
    bo.page.goto("about:blank")
    ann.press(".legal")
    ann.page.wait_for_selector(button("Let a bot play for Bo"))
    ann.press(button("Let a bot play for Bo"))
    ann.page.wait_for_selector("body[data-turn='0,2']")
    assert "bot plays" in ann.text("[data-seat='1'] .plate")
    bo.sit(room.origin + links[1]).wait_for_turn()
    ann.page.wait_for_selector("[data-seat='1'] .plate:not(.away)")
    assert len(bo.cards()) == 12


def test_a_page_outlasts_a_kill_and_loads_itself_again_after_an_upgrade(start_room, stranger):
    room = start_room()
    ann = stranger().sit(room.origin + room.table("goofspiel", ["open"])[0])
    ann.page.evaluate("window.isOld = true")
    room.stop()
    ann.page.wait_for_selector("#trouble:has-text('dropped')")
    ann.press(".legal")
    upgrade = "import tabletop_web.page_files as files; files.VERSION = 'later'"
    room = start_room(port=room.port, prelude=upgrade)
    ann.page.wait_for_function("() => !window.isOld && document.querySelector('#own .plate')")
    assert (len(ann.cards()), len(room.lines())) == (12, 1)


def test_play_again_at_a_table_that_is_served_by_itself(serve, visit):
    site = serve("kuhn_poker", ["human:Ann", "human:Bo"], options={"hands": 1})
    ann, bo = visit(site), visit(site, "sideways", 1)
    play_to_the_end(ann, bo)
    assert bo.layout_faults() == []
    for player in (bo, ann):
        player.press(AGAIN)
        player.page.wait_for_selector("body[data-waiting='']")
    assert site.moves() == []
    play_to_the_end(ann, bo)
    site.stop()
    ann.page.wait_for_selector("#trouble:has-text('host has closed the table')")
