"""What is on the screen, in Chromium."""

import random
import re
from pathlib import Path

import pytest
from player import GO_ON, button
from served_table import offered, until

pytestmark = pytest.mark.slow

GOLF = Path(__file__).parents[3] / "examples" / "golf.rules"
NAMES = [
    "Alexandra",
    "Alexander",
    "Christopher",
    "Christina",
    "Bartholomew",
    "Bo",
    "Maximilian",
    "Wilhelmina",
]
MELDS = """game "Melds"
players 4
teams 2
deck "french":
    packs 2
zone hand per player, seen by owner
zone meld[7] per team, seen by all
rules:
    for t in teams:
        for n in 1 to 7:
            deal 5 to t.meld[n]
    deal 11 to seat(0).hand
    ask seat(0) to play card from seat(0).hand
highest score wins
"""


def test_the_numbers_of_a_showdown_are_those_of_its_result(serve, visit):
    site = serve("texas_holdem", 4, seed=2, before=offered("all_in"))
    player = visit(site)
    player.press(button("All in"))
    assert player.wait() == "pause"
    stacks = [int(n) for n in re.findall(r"-?\d+", " ".join(texts(player, ".score")))]
    assert sum(stacks) == 800
    assert player.count(".is-chips") == 0
    assert " wins " in player.text("#result") and player.count("#result .card") >= 5
    assert player.count(".seat .open") > 0 and player.count(".named") == 5
    assert player.layout_faults() == []


def texts(player, selector):
    return player.page.locator(selector).all_text_contents()


def test_the_count_agrees_with_the_caption_and_the_show_waits(serve, visit):
    site = serve("cribbage", 2, seed=5)
    player = visit(site, "phone")
    chance, counts = random.Random(1), []
    while player.wait() == "turn":
        if said := re.findall(r"The count is (\d+)", player.text("#caption")):
            counts.append(said[-1])
            assert f"Count {said[-1]}" in player.text(".middle .facts")
        player.move(chance)
    assert counts
    for _ in range(3):
        assert player.wait() == "pause"
        assert player.count(".laid-out .card") == 5
        pegs = [int(n) for n in attributes(player, ".front-peg", "data-hole")]
        back = [int(n) for n in attributes(player, ".back-peg", "data-hole")]
        player.press(GO_ON)
    assert pegs == list(site.table.view(0).scores)
    assert all(behind < front for behind, front in zip(back, pegs, strict=True))


def attributes(player, selector, name):
    return [node.get_attribute(name) for node in player.page.locator(selector).all()]


def test_a_grid_of_cards_has_rows_that_keep_their_places(serve, visit):
    player = visit(serve(GOLF, 4), "phone")
    player.wait_for_turn()
    places = [player.middle_of(f".near .spot >> nth={n}") for n in range(6)]
    assert [len({round(place[axis]) for place in places}) for axis in (0, 1)] == [3, 2]
    player.press(".near .cover >> nth=4")
    player.page.wait_for_selector(".near .spot:nth-child(5) [data-card]")


def test_a_waste_shows_three_and_a_run_shows_its_suits(serve, visit):
    player = visit(serve("klondike", 1, options={"draw_size": 3}))
    player.press(button("Draw"))
    player.wait_for_turn()
    assert len(player.cards("[aria-label^=Waste]")) == 3
    site = serve("klondike", 1, before=offered("move"))
    site.table.play(0, next(m for m in site.table.view(0).legal_moves() if m.verb == "move"))
    player = visit(site)
    covered = player.page.locator(".cascade .slot:not(.down):has(+ .slot)").first
    strip, sign = covered.bounding_box(), covered.locator(".beside:visible").bounding_box()
    assert sign["y"] + sign["height"] <= strip["y"] + strip["height"]


def test_trumps_are_tagged_and_the_rules_say_who_takes_a_trick(serve, visit):
    player = visit(serve("euchre", 4, seed=2, before=offered("play")))
    assert texts(player, "#hand .tag") == ["trump"] * 2
    assert player.cards()[-1] == "JH"
    player.press("#rules")
    assert "highest trump" in player.text("dialog")
    assert "A defender may play alone against a lone maker: no." in player.text("dialog")


def test_the_points_taken_so_far_stand_beside_each_seat(serve, visit):
    site = serve("black_maria", 4, seed=2)
    until(lambda moves: moves and len(site.table.view(0).cards("hand")) == 2)(site.table)
    player = visit(site)
    taken = [int(words.split()[1]) for words in texts(player, ".fact:has-text('Taken')")]
    assert sum(taken) > 0
    assert set(texts(player, ".score")) == {"Points 0"}


def test_a_doubled_bet_is_shown_with_its_card(serve, visit):
    site = serve("blackjack", 1, seed=3, pace=10, before=lambda table: table.play(0, "bet 2"))
    player = visit(site)
    assert player.text("#own .is-chips") == "Bet 2"
    player.press(button("Double"))
    player.page.wait_for_selector("#hand .slot:nth-child(3)")
    assert player.text("#own .is-chips") == "Bet 4"


def test_a_die_shows_its_throw(serve, visit):
    player = visit(serve("pig", 2, seed=3, before=offered("roll")))
    player.press(button("Roll"))
    player.wait_for_turn()
    assert f"throws a {player.count('.die circle')}" in player.text("#caption")


def test_books_and_a_last_showdown_are_face_up(serve, visit):
    for game, options in [("go_fish", {}), ("gnav", {"tokens": 1})]:
        site = serve(game, 3, options=options)
        until(lambda moves, table=site.table: table.is_over)(site.table)
        player = visit(site, "phone")
        assert player.wait() == "over"
        assert player.count(".seat [data-card]") > 0
        assert player.count(".seat .back") == 0


@pytest.mark.parametrize("screen", ["desktop", "phone", "sideways"])
def test_eight_long_names_and_their_remarks_stay_readable(serve, visit, screen):
    def play_a_hand(table):
        while sum(event.kind == "hand" for event in table.view(0).history) < 2 or table.to_move:
            table.play(table.to_move, table.view(table.to_move).legal_moves()[0])

    site = serve("black_maria", [f"human:{name}" for name in NAMES], before=play_a_hand)
    player = visit(site, screen)
    player.press("#say")
    player.page.fill("dialog input", "Who has the queen? " * 4)
    player.page.keyboard.press("Enter")
    player.page.wait_for_selector(".bubble")
    assert sorted(texts(player, ".who b")) == sorted(NAMES)
    assert all(name.bounding_box()["height"] < 20 for name in player.page.locator(".who b").all())
    assert player.layout_faults() == []
    player.press("#scores")
    assert texts(player, "td.total") == [str(score) for score in site.table.view(0).scores]
    assert player.page.eval_on_selector(".score-sheet", "n => n.scrollWidth <= n.clientWidth")


@pytest.mark.parametrize("screen", ["phone", "sideways"])
def test_hints_have_their_meanings_and_hide_nothing(serve, visit, monkeypatch, screen):
    site = serve("spades", 4, before=offered("bid"))
    advice = [(move, -7.0 * n) for n, move in enumerate(site.table.view(0).legal_moves()[2:])]
    monkeypatch.setattr(site.table, "hint", lambda seat: advice)
    player = visit(site, screen)
    player.press("#hint")
    assert "7.0 points worse" in player.text(".hints")
    assert player.count(".hints li") == 3 and player.text(".action.hinted") == "2"
    assert player.page.is_visible("small:text-is('partner')")
    assert player.layout_faults() == []


@pytest.mark.parametrize("screen", ["desktop", "phone", "sideways"])
def test_many_melds_and_many_seats_fit(serve, visit, write, screen):
    for site in (serve(write(MELDS), 4), serve("old_maid", 30, seed=2)):
        player = visit(site, screen)
        player.wait_for_turn()
        assert player.layout_faults() == []


def test_cards_fly_unless_motion_is_reduced(serve, visit):
    flights = {}
    for motion in ("no-preference", "reduce"):
        player = visit(serve("klondike", 1, pace=1))
        player.page.emulate_media(reduced_motion=motion)
        player.page.evaluate(
            """() => {
                const {animate} = Element.prototype;
                window.flights = 0;
                Element.prototype.animate = function (...how) {
                    window.flights++;
                    return animate.apply(this, how);
                };
            }"""
        )
        player.press(button("Draw"))
        player.wait_for_turn()
        flights[motion] = player.page.evaluate("flights")
    assert flights["no-preference"] > 0 == flights["reduce"]


def test_names_rules_and_decks_stay_text(serve, visit, write, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "odd.yaml").write_text(
        "suits: [{name: fire, symbol: '<u>', colour: teal}]\nranks: [1, dragon]\n"
    )
    rules = write(
        '## <u>help</u>\ngame "<u>title</u>"\nplayers 1\ndeck "odd"\n'
        "zone hand per player, seen by owner\nrules:\n    deal 2 to seat(0).hand\n"
        '    announce "<u>news</u>"\n    ask seat(0) to play card from seat(0).hand\n'
        "highest score wins\n"
    )
    page = visit(serve(rules, ["human:<u>Ann</u>"])).page
    page.keyboard.press("t")
    page.fill("dialog input", "<u>talk</u>")
    page.keyboard.press("Enter")
    assert "<u>talk</u>" in page.inner_text(".bubble")
    page.click("#rules")
    shown = page.inner_text("body")
    assert all(f"<u>{word}</u>" in shown for word in ("help", "title", "news", "Ann"))
    assert page.locator("u").count() == 0
    assert "<u>" in page.text_content("#hand svg")
    assert page.eval_on_selector("#hand .card", "n => getComputedStyle(n).color") == (
        "rgb(0, 128, 128)"
    )
