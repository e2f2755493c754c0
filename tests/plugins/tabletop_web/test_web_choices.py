"""Each kind of choice, made in Chromium."""

from itertools import pairwise

import pytest
from player import button, card
from served_table import offered, until

pytestmark = pytest.mark.slow

POINTERS = pytest.mark.parametrize("screen", ["desktop", "phone"])
STRENGTH = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
NOTES = """game "Notes"
players 1
deck "french"
zone hand per player, seen by owner
rules:
    move [{cards}] from stock to seat(0).hand
    ask seat(0) to play card from seat(0).hand
highest score wins
show p to play card:
    note "Worth {{card.ace_low}}" if card.suit is clubs
"""
TWINS = """game "Twins"
players 1
deck "french":
    packs 2
zone hand per player, seen by owner
pile meld, seen by all
rules:
    move [c for c in stock if c is 2C] from stock to meld
    deal 1 from meld to seat(0).hand
    ask seat(0) to play card from seat(0).hand
highest score wins
"""
BURIED_TWIN = """game "Buried"
players 1
deck "french":
    packs 2
pile column[2], seen by all
pile done, seen by all
rules:
    move [c for c in stock if c is 2C] from stock to column[1]
    deal 1 from column[1] to column[2]
    move 9H from stock to column[1]
    ask seat(0) to clear card in [2C]:
        deal 1 from column[2] to done
highest score wins
show column as columns
"""
NOUGHTS = """game "Noughts"
players 2
var cell[9]: player, seen by all
rules:
    for p in players:
        ask p to mark c in 1 to 9:
            require cell[c] is none "Taken."
        cell[c] = p
highest score wins
"""


def test_a_capture_of_several_is_selected_and_confirmed(serve, visit):
    site = serve("scopa", 2, seed=6, before=offered("play"))
    player = visit(site, "phone")
    for code in ("6B", "5D"):
        player.press(card(code))
    assert player.count(".picked") == 2
    assert player.count(f".barred{card('3C')}") == 1
    assert player.count(".confirm") == 0
    player.press(card("AC"))
    assert player.text(".confirm").startswith("Capture with")
    player.press(".confirm")
    player.wait_for_turn()
    assert {"6B", "5D", "AC"} <= {str(one) for move in site.moves() for one in move.args}
    assert site.moves_of(0) == ["play", "take", "take"]


def test_a_claim_names_its_rank_and_lays_the_selected_cards(serve, visit):
    site = serve("cheat", 4, seed=5, before=offered("claim"))
    player = visit(site)
    laid = player.cards()[-2:]
    for code in laid:
        player.press(card(code))
    assert player.text(".confirm") == "Claim 2 aces"
    player.press(".confirm")
    player.wait()
    played = [e.args[0].code for e in site.table.view(0).history if (e.seat, e.verb) == (0, "play")]
    assert sorted(played) == sorted(laid)


def test_a_pair_is_led_by_its_cards(serve, visit):
    site = serve("president", 4, seed=5, before=offered("lead"))
    player = visit(site)
    hand = player.cards()
    assert [code[:-1] for code in hand] == sorted((code[:-1] for code in hand), key=STRENGTH.index)
    pair = next(pair for pair in pairwise(hand) if pair[0][:-1] == pair[1][:-1])
    for code in pair:
        player.press(card(code))
    assert player.text(".confirm").startswith("Lead 2 ")
    player.press(".confirm")
    player.wait()
    assert set(hand) - set(player.cards()) == set(pair)


def test_the_keyboard_alone_passes_cards_and_a_reload_keeps_the_seat(serve, visit):
    site = serve("hearts", ["human"] * 4, seed=3)
    seat = site.table.to_move
    player = visit(site, seat=seat)
    assert player.text("#prompt") == f"Pass 3 cards to {site.table.seats[(seat + 1) % 4].name}."
    before = player.cards()
    for key in ["ArrowRight", "Enter"] * 3 + ["ArrowLeft"] * 5 + ["Enter"]:
        player.page.keyboard.press(key)
    player.page.wait_for_selector(".seat .to-move")
    assert {one.code for one in site.table.view(seat).cards("passed")} == set(before[:3])
    first = next(one for one in site.table.game.deck.cards if one.code == before[0])
    assert first.name in player.page.text_content("#spoken")
    player.page.reload()
    player.page.wait_for_selector("#hand .slot")
    assert player.cards() == before[3:]


def test_an_ordered_hand_is_arranged_only_by_a_move(serve, visit):
    site = serve("old_maid", ["human", "human"])
    player = visit(site, seat=site.table.to_move)
    first, *rest = player.cards()
    assert player.count(".sort") == 0
    player.press(".legal")
    assert player.count(".picked") == 1
    player.press("[aria-label^='place 3 of']")
    player.page.wait_for_selector(".seat .to-move")
    assert player.cards() == [*rest[:2], first, *rest[2:]]


@POINTERS
def test_a_hand_is_arranged_by_dragging_keys_and_sorting(serve, visit, screen):
    site = serve("gin_rummy", 2, seed=2, before=offered("take"))
    player = visit(site, screen)
    assert player.page.locator(".bracket").all_inner_texts() == ["Run", "Run"]
    assert player.text("#own .note").startswith("Deadwood ")
    usual = player.cards()
    player.drag(card(usual[-1]), card(usual[0]))
    assert player.cards() == [usual[-1], *usual[:-1]]
    player.page.focus(card(usual[-1]))
    player.page.keyboard.press("Shift+ArrowRight")
    assert player.cards() == [usual[0], usual[-1], *usual[1:-1]]
    assert player.count(".bracket") == 1
    player.press(".sort")
    assert player.cards() == usual
    player.press(".sort")
    player.press(".sort")
    ranks = ["A23456789".find(code[0]) for code in player.cards() if code[0] in "A23456789"]
    assert ranks == sorted(ranks) and player.cards() != usual
    player.press(".as-stack.open .cover")
    player.wait_for_turn()
    assert site.moves_of(0) == ["take"]


def test_a_few_notes_are_listed_and_their_cards_marked(serve, visit, write):
    player = visit(serve(write(NOTES.format(cards="2C, 3C, 4H")), 1), "phone")
    assert player.count(".noted") == 2
    assert "Worth 3" in player.text("#caption")
    player.press(card("3C"))
    assert player.wait() == "over"


@POINTERS
def test_one_of_many_notes_can_be_read_before_its_move(serve, visit, write, screen):
    site = serve(write(NOTES.format(cards="2C, 3C, 4C, 5C, 6C")), 1)
    player = visit(site, screen)
    if player.has_touch:
        player.press(card("5C"))
    else:
        player.page.mouse.move(*player.middle_of(card("5C")))
    assert player.text(".card-note").endswith("Worth 5")
    assert site.moves() == []
    player.press(card("5C"))
    assert player.wait() == "over"


def test_a_twin_on_the_table_does_not_stand_for_a_card_in_the_hand(serve, visit, write):
    player = visit(serve(write(TWINS), 1))
    assert player.cards("#table") == ["2C"]
    assert (player.count("#table .legal"), player.count("#hand .legal")) == (0, 1)


def test_a_buried_twin_of_a_card_that_can_move_is_not_offered(serve, visit, write):
    player = visit(serve(write(BURIED_TWIN), 1))
    assert (player.count(card("2C")), player.count(".legal")) == (2, 1)
    player.press(card("2C") + ":not(.legal)")
    assert "another like it" in player.text(".notice")
    player.press(".legal")
    assert player.wait() == "over"


def test_an_amount_is_typed_and_undone(serve, visit):
    site = serve("blackjack", 1, seed=3)
    player = visit(site)
    player.page.fill("input[type=number]", "5000")
    player.page.keyboard.press("Enter")
    assert "from 2 to 50" in player.text(".notice")
    player.page.fill("input[type=number]", "17")
    assert player.page.get_attribute("input[type=range]", "aria-valuetext") == "17"
    player.page.keyboard.press("Enter")
    player.page.wait_for_selector("#undo[aria-disabled=false]")
    assert site.moves()[0].args == (17,)
    assert player.text("#own .note") == "Soft 17"
    player.press("#undo")
    player.page.wait_for_selector("body[data-turn='1,0']")
    assert site.moves() == []


def test_a_call_has_a_price_and_a_raise_has_suggestions(serve, visit):
    site = serve("texas_holdem", 4, seed=2, before=offered("raise"))
    player = visit(site, "phone")
    assert player.text(button("Call")) == "Call 2"
    player.press(button("Check"))
    assert player.text(".notice")
    player.press(button("Raise to"))
    amount = int(player.text(".suggested:has(span:has-text('pot')) small >> nth=-1"))
    player.press(".suggested:has(span:has-text('pot')) >> nth=-1")
    player.wait()
    assert next(move for move in site.moves() if move.seat == 0).args == (amount,)


def test_a_barred_card_says_why_and_a_full_trick_stays_on_show(serve, visit):
    site = serve("whist", ["human"] * 4, seed=3, pace=5)
    for _ in range(3):
        site.table.play(site.table.to_move, site.table.view(site.table.to_move).legal_moves()[0])
    player = visit(site, seat=site.table.to_move)
    player.press("#hand .barred")
    assert "follow" in player.text(".notice")
    player.press("#hand .legal")
    player.page.wait_for_selector(".ring .play:nth-child(4)")
    assert site.table.view(None).cards("trick") == []
    player.page.keyboard.press("Escape")
    assert player.count(".ring .card") == 0
    player.press("#last")
    assert player.count("dialog .card") == 4


@POINTERS
def test_a_card_is_dragged_to_a_column(serve, visit, screen):
    site = serve("klondike", 1, seed=3, before=offered("move"))
    moved, column = next(m for m in site.table.view(0).legal_moves() if m.verb == "move").args
    player = visit(site, screen)
    turn = player.turn()
    player.drag(card(moved.code), f".cascade >> nth={column - 1}")
    player.page.wait_for_selector(f"body[data-turn*=',']:not([data-turn='{turn}'])")
    assert moved in site.table.view(0).cards(f"column[{column}]")


def test_a_seat_and_then_a_card_ask_for_a_rank(serve, visit):
    site = serve("go_fish", 4, seed=2, before=until(lambda moves: moves))
    player = visit(site)
    made = len(site.moves())
    player.press("[data-seat='2'] .plate")
    assert player.count("[data-seat='2'] .chosen") == 1
    rank = player.cards()[0][:-1]
    player.press("#hand .legal")
    player.wait()
    assert site.moves()[made].args == (2, rank)


def test_a_grid_of_values_is_clicked(serve, visit, write):
    site = serve(write(NOUGHTS), 2)
    player = visit(site, "phone")
    assert player.count(".cover") == 9
    player.press(".cover >> nth=4")
    assert player.wait() == "over"
    assert site.moves()[0].args == (5,)
    assert player.text(".as-grid .spot >> nth=4") == "Ann"


def test_the_level_is_chosen_under_more(serve, visit):
    site = serve("goofspiel", ["human", "search:level=normal:training=0"])
    player = visit(site)
    player.wait_for_turn()
    player.press("#more")
    levels = player.page.get_by_role("group", name="Level of the bots")
    assert levels.get_by_label("Normal").is_checked()
    levels.get_by_label("Easy").click()
    until(lambda: site.table.level == "easy")
