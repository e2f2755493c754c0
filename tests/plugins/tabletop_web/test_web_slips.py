"""One press makes one move, and never another than the one that was meant."""

import pytest
from player import GO_ON, button, card
from served_table import offered, until

pytestmark = pytest.mark.slow

POINTERS = pytest.mark.parametrize("screen", ["desktop", "phone"])


@POINTERS
def test_draw_stays_put_and_giving_up_asks_first(serve, visit, screen):
    site = serve("klondike", 1, options={"draw_size": 3, "passes": 1})
    player = visit(site, screen)
    place = player.middle_of(button("Draw"))
    for _ in range(8):
        assert player.middle_of(".action") == place
        player.press_at(*place)
        player.wait_for_turn()
    player.press_at(*place)
    assert "no cards left" in player.text(".notice") or "again" in player.text(".notice")
    player.double_press(button("Give up"))
    assert player.text("dialog h2") == "Give up this game?"
    player.page.keyboard.press("Enter")
    assert player.count("dialog[open]") == 0
    assert site.moves_of(0) == ["draw"] * 8
    player.press(button("Give up"))
    player.press("dialog .grave")
    assert player.wait() == "over"


@POINTERS
def test_a_double_press_makes_one_move(serve, visit, screen):
    site = serve("blackjack", 1, seed=3, before=lambda table: table.play(0, "bet 2"))
    player = visit(site, screen)
    player.double_press(button("Hit"))
    assert site.moves_of(0) == ["bet", "hit"]
    player.press(button("Hit"))
    player.wait()
    assert site.moves_of(0) == ["bet", "hit", "hit"]


@POINTERS
def test_the_second_press_is_not_taken_by_the_next_question(serve, visit, screen):
    site = serve("euchre", ["human"] * 4, seed=4, before=all_pass)
    seat = site.table.to_move
    player = visit(site, screen, seat)
    suit = ".action:not([aria-disabled]) >> nth=-1"
    made = len(site.moves())
    player.double_press(suit)
    assert site.table.to_move == seat
    assert len(site.moves()) == made + 1


def all_pass(table):
    for _ in range(4):
        table.play(table.to_move, "pass")


def test_the_keyboard_cannot_give_up_by_repeating_itself(serve, visit):
    site = serve("klondike", 1, options={"draw_size": 3, "passes": 1}, before=offered("resign"))
    player = visit(site)
    player.page.focus(button("Give up"))
    for _ in range(4):
        player.page.keyboard.press("Enter")
    assert player.wait() == "turn"
    assert not site.table.is_over


def test_a_selection_outlasts_a_refusal_and_a_hint(serve, visit, monkeypatch):
    def holds_the_queen(table):
        offered("pass")(table)
        assert "QS" in map(str, table.view(0).cards("hand"))

    site = serve("black_maria", 4, seed=4, before=holds_the_queen)
    advice = [(move, -n) for n, move in enumerate(site.table.view(0).legal_moves())]
    monkeypatch.setattr(site.table, "hint", lambda seat: advice[3:])
    player = visit(site, "phone")
    chosen = player.cards()[:2]
    for code in chosen:
        player.press(card(code))
    assert "2 of 3" in player.text("#buttons")
    player.press(card("QS"))
    assert "queen" in player.text(".notice").lower() or player.count(".notice .card-word")
    player.press("#hint")
    player.page.wait_for_selector(".hints")
    player.press(".hints li")
    assert player.page.get_attribute(".hinted", "data-card") == advice[3][0].args[0].code
    assert [code for code in player.cards() if player.count(f".picked{card(code)}")] == chosen
    assert site.moves_of(0) == []
    player.press("[data-control=Cancel]")
    assert player.count(".picked") == 0


def test_a_result_stays_until_enter_even_at_no_pace(serve, visit):
    site = serve("whist", 4, before=until(lambda moves: moves))
    for _ in range(12):
        site.table.play(0, site.table.view(0).legal_moves()[0])
        until(lambda moves: moves)(site.table)
    player = visit(site)
    player.press("#hand .legal")
    assert player.wait() == "pause"
    player.page.keyboard.press("Escape")
    player.page.wait_for_timeout(700)
    assert player.text("#result h2") == "Hand 1"
    tricks = player.page.locator(".fact:has-text('Tricks')").all_inner_texts()
    assert sum(int(words.split()[-1]) for words in tricks) == 13
    player.page.keyboard.press("Enter")
    assert player.wait() == "turn"
    assert len(player.cards()) == 13


def test_skipping_stops_at_a_result(serve, visit):
    site = serve("blackjack", 1, seed=3, pace=10, before=lambda table: table.play(0, "bet 2"))
    player = visit(site)
    player.press(button("Stand"))
    player.press("[data-control='Skip ahead']")
    assert player.wait() == "pause"
    assert player.count(GO_ON) == 1


def test_a_spectators_pauses_pass_by_themselves(serve, visit):
    site = serve("blackjack", ["random"], options={"rounds": 3})
    page = visit(site, seat=None).page
    page.wait_for_selector("body[data-waiting=over]")
    assert page.locator("#log .told-hand").count() == 3
