"""`tabletop lsp`, through a client in another process."""

import sys
import unicodedata

import pytest
from editor_client import Editor
from pygls.exceptions import JsonRpcException

from tabletop.folders import SHIPPED

GAME = """\
game "Shop"
players 2
deck "goods"
use prices
use deck_building
option target = 9 "The score that wins"
enum mood: calm, cross

# What each has put by.
var savings per player: 0 to 99, seen by owner
var temper: mood, seen by all
zone shelf, seen by all

define effect(card, p) for gold_mine:
    p.savings += price_of(card, discount: 1)
define effect(card, p) for TEA:
    announce "🂡 {p} has {count(p.hand)} and {target}."

rules:
    move stock to shelf
    for p in players:
        ask p to buy card from shelf to p.hand
        worth = card.cost + price_of(card, 0)
        effect(card, p)
        temper = cross if worth >= target else calm
        draw_cards(p, 1)

highest score wins if price_of(TEA, 0) > 0

show p.savings "Savings"

test "a target can be set":
    option target = 1
    expect seat(0).savings == 0 and target == 1
"""
PRICES = "# What a card costs today.\ndefine price_of(card, discount) = card.cost - discount\n"
GOODS = "Goods for sale\nName;Cost;Text\nTea;1;Hot *and* wet\nGold Mine;5;\n"


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    editor.stop()


@pytest.fixture
def editor(running):
    yield running
    running.close_all()


@pytest.fixture
def shop(tmp_path, editor):
    folder = tmp_path / "my games é"
    for name, text in (
        ("shop.rules", GAME),
        ("lib/prices.rules", PRICES),
        ("decks/goods.csv", GOODS),
    ):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    editor.write(folder / "shop.rules", GAME)
    return folder / "shop.rules"


@pytest.mark.parametrize(
    "right, wrong, underlined",
    [
        ("from shelf", "from shelv", "shelv"),
        ("{count(p.hand)}", "{count(p.hnad)}", "hnad"),
        ("card.cost +", "card.cots +", "cots"),
        ("worth >= target", "worth => target", "=>"),
        ("count(p.hand)", "len(p.hand)", "len"),
        ("    for p in players:", "    for p in players", ""),
        ("    move stock", "    mvoe stock", "mvoe"),
        ('deck "goods"', 'deck "godos"', '"godos"'),
        ("use prices", "use price", "price"),
        ("p.savings +=", "savings +=", "savings"),
    ],
)
def test_a_mistake_shows_as_it_is_typed_and_its_fix_mends_it(
    editor, shop, right, wrong, underlined
):
    assert editor.mistakes(shop) == []
    editor.write(shop, GAME.replace(right, wrong))
    [mistake] = editor.mistakes(shop)
    assert (editor.text_in(shop, mistake.range), mistake.severity) == (underlined, 1)
    assert editor.fixes(shop, mistake) == [GAME]


def test_help_that_is_only_an_example_is_no_fix(editor, shop):
    editor.write(shop, GAME.replace("zone shelf,", "var spare\nzone shelf,"))
    [mistake] = editor.mistakes(shop)
    assert "help: write" in mistake.message and editor.fixes(shop, mistake) == []


def test_a_leak_is_shown_at_once_in_a_small_game(editor, shop):
    editor.write(shop, GAME.replace("count(p.hand)", "p.savings"))
    assert "which is hidden" in editor.mistakes(shop)[0].message


@pytest.mark.slow
def test_a_leak_in_a_large_game_follows(editor, tmp_path):
    large = tmp_path / "farm.rules"
    text = (SHIPPED / "smallholding.rules").read_text(encoding="utf-8")
    editor.write(large, text.replace("{p} loses a point", "{p.hand} loses a point"))
    assert "which is hidden" in editor.mistakes(large, until=bool)[0].message


def test_other_files_count_saved_or_not(editor, shop):
    library, deck = shop.parent / "lib/prices.rules", shop.parent / "decks/goods.csv"
    editor.write(library, PRICES.replace("card.cost", "card.cots"))
    assert editor.text_in(library, editor.mistakes(library)[0].range) == "cots"
    mistake, *_ = editor.mistakes(shop, until=bool)
    assert "prices.rules:2" in mistake.message
    assert editor.text_in(shop, mistake.range) == "price_of" and editor.fixes(shop, mistake) == []
    editor.write(library, PRICES)
    editor.write(deck, GOODS.replace("5", "5.5"))
    assert editor.text_in(deck, editor.mistakes(deck)[0].range) == "5.5"
    [mistake] = editor.mistakes(shop, until=lambda found: "5.5" in str(found))
    assert "goods.csv:4:11 (row 4, column B)" in mistake.message
    assert editor.text_in(shop, mistake.range) == '"goods"'


@pytest.mark.parametrize(
    "marked, words",
    [
        ("p.sav|ings +=", "# What each has put by.\nvar savings per player"),
        ("p.sav|ings +=", "A variable: a number, one for each player. Seen by its owner"),
        ("count(p.hand|)", "A zone: a set of cards, one for each player. Seen by its owner"),
        ("move |stock", "A pile: cards in order. Hidden: seen by nobody."),
        ("temp|er = ", "a mood. Seen by all."),
        ("wor|th = ", "A local, which is a number."),
        ("for |p in", "A local, which is a player."),
        ("+ price|_of", "A function, which gives a number."),
        ("{tar|get}", "An option, `9` unless chosen."),
        ("card.co|st +", "An attribute in the deck: a number."),
        ("for T|EA", r"A card in the deck. Tea: 1 copy, cost 1. Hot \*and\* wet"),
        ("{cou|nt", "How many cards"),
        ("else ca|lm", "A mood."),
    ],
)
def test_hover(editor, shop, marked, words):
    assert words in editor.hover(shop, marked)


def test_nothing_is_said_of_what_is_no_name(editor, shop):
    assert editor.hover(shop, "each h|as put") is editor.hover(shop, "mo|ve stock") is None


@pytest.mark.parametrize(
    "marked, places",
    [
        (">= tar|get", [("shop.rules", 6, "target")]),
        ("if wo|rth", [("shop.rules", 23, "worth")]),
        ("  eff|ect(card, p)\n", [("shop.rules", 14, "effect"), ("shop.rules", 16, "effect")]),
        ("+ price|_of", [("prices.rules", 2, "price_of")]),
        ("disc|ount: 1", [("prices.rules", 2, "discount")]),
        ("to p.ha|nd", [("deck_building.rules", 3, "hand")]),
        ("use pri|ces", [("prices.rules", 1, "#")]),
        ("for gold|_mine", [("goods.csv", 4, "Gold Mine")]),
        ("card.co|st +", [("goods.csv", 2, "Cost")]),
        ('deck "go|ods"', [("goods.csv", 2, "Name")]),
        ("temper: mo|od", [("shop.rules", 7, "mood")]),
    ],
)
def test_go_to_definition(editor, shop, marked, places):
    assert editor.definitions(shop, marked) == places


def test_go_to_a_word_of_a_yaml_deck(editor, shop):
    editor.write(shop, GAME.replace('"goods"', '"french"').replace("gold_mine", "spades"))
    assert [one[::2] for one in editor.definitions(shop, "for spa|des")] == [
        ("french.yaml", "spades")
    ]


@pytest.mark.parametrize(
    "typed, wanted, unwanted",
    [
        ("p.|", "hand savings score left", "cost shelf if"),
        ("if card.c|", "cost rank", "hand"),
        ("p.draw_pile.top.|", "cost", "hand"),
        ("x = count(p.left.|", "hand", "cost"),
        ("nobody.|", "hand cost top", "shelf"),
        ("wo|", "worth card p shelf effect draw_cards count announce if", "discount savings zone"),
        ("deal 1 |", "to from", "worth"),
        ("for other in players if |", "other target gold_mine TEA calm not", "announce"),
        ('announce "{p} has {|', "worth target", "announce"),
        ('announce "p.|', "", "hand worth"),
        ("# p.|", "", "hand worth"),
    ],
)
def test_completion_in_a_half_typed_line(editor, shop, typed, wanted, unwanted):
    line = f"        {typed}\n        effect"
    editor.write(shop, GAME.replace("        effect", line.replace("|", "")))
    found = editor.complete(shop, line).keys()
    assert set(wanted.split()) <= found and found.isdisjoint(unwanted.split())


@pytest.mark.parametrize(
    "typed, wanted",
    [
        ("|", "zone define option"),
        ("use t|", "prices tricks"),
        ("extend |", "hearts"),
        ('deck "|', "goods french"),
        ("zone more, seen by |", "all owner"),
        ("define more(first_one):\n    if (|", "first_one"),
    ],
)
def test_completion_at_the_margin(editor, shop, typed, wanted):
    editor.write(shop, f"{GAME}\n{typed.replace('|', '')}")
    assert set(wanted.split()) <= editor.complete(shop, f"== 1\n\n{typed}").keys()


@pytest.mark.parametrize(
    "marked, old",
    [
        ("var sav|ings", "savings"),
        ("{tar|get}", "target"),
        ("define eff|ect", "effect"),
        ("wor|th =", "worth"),
        ("else ca|lm", "calm"),
        ("enum mo|od", "mood"),
    ],
)
def test_rename(editor, shop, marked, old):
    wanted = GAME.replace(old, "épée").replace("a épée can", "a target can")
    assert editor.rename(shop, marked, "épée") == {shop: wanted}


def test_a_local_is_renamed_in_its_own_function_alone(editor, shop):
    head, rules = GAME.split("rules:")
    rules = (
        rules.replace("buy card", "buy ware").replace("(card", "(ware").replace("card.", "ware.")
    )
    assert editor.rename(shop, "buy ca|rd", "ware") == {shop: f"{head}rules:{rules}"}


@pytest.mark.parametrize("marked, old", [("+ pri|ce_of", "price_of"), ("dis|count: 1", "discount")])
def test_a_librarys_name_is_renamed_in_every_game_that_reads_it(editor, shop, marked, old):
    variant = "extend shop\ndefine twice(c) = 2 * price_of(c, discount: 0)\n"
    stranger = 'game "Other"\nplayers 1\ndefine price_of(discount) = discount\n'
    shop.with_name("variant.rules").write_text(variant)
    shop.with_name("other.rules").write_text(stranger)
    assert editor.rename(shop, marked, "new") == {
        shop: GAME.replace(old, "new"),
        shop.parent / "lib/prices.rules": PRICES.replace(old, "new"),
        shop.with_name("variant.rules"): variant.replace(old, "new"),
    }


@pytest.mark.parametrize(
    "marked, name, words",
    [
        ("wor|th =", "card", "would clash"),
        ("wor|th =", "shelf", "would clash"),
        ("zone she|lf", "temper", "would clash"),
        ("zone she|lf", "gold_mine", "would clash"),
        ("var sav|ings", "left", "would clash"),
        ("define eff|ect", "count", "would clash"),
        ("zone she|lf", "two words", "cannot be a name"),
        ("zone she|lf", "for", "cannot be a name"),
        ("draw_|cards", "draw", "deck_building.rules, outside"),
        ("card.co|st +", "price", "comes from the deck"),
        ("move st|ock", "pack", "not a name that these rules declare"),
    ],
)
def test_a_rename_that_would_break_the_game_is_refused(editor, shop, marked, name, words):
    with pytest.raises(JsonRpcException, match=words):
        editor.rename(shop, marked, name)


def test_a_rename_never_edits_a_shipped_file(editor, shop):
    library = shop.parent / "lib/tricks.rules"
    library.write_text(text := (SHIPPED / "lib/tricks.rules").read_text(encoding="utf-8"))
    shop.with_name("plain.rules").write_text('game "Plain"\nplayers 4\ndeck "french"\nuse tricks\n')
    shop.with_name("whist.rules").write_text(
        'game "Whist"\nplayers 4\ndeck "french"\nuse tricks\nuse trumps\n'
    )
    editor.write(library, text)
    with pytest.raises(JsonRpcException, match=r"is in trumps\.rules, outside"):
        editor.rename(library, "define str|ength(", "might")


def test_a_rename_waits_for_a_faulty_line_that_has_the_name(editor, shop):
    editor.write(shop, GAME.replace("move stock to shelf", "move stock shelf"))
    with pytest.raises(JsonRpcException, match=r"shop\.rules:20"):
        editor.rename(shop, "zone she|lf", "rack")
    assert "cross if cost >= target" in editor.rename(shop, "wor|th =", "cost")[shop]


def test_columns_hold_with_a_byte_order_mark_loose_accents_and_crlf(editor, shop):
    text = "\ufeff" + unicodedata.normalize("NFD", GAME.replace("🂡", "é🂡é").replace("\n", "\r\n"))
    editor.write(shop, text)
    assert editor.rename(shop, "{|target}", "goal")[shop] == (
        text.replace("target", "goal").replace("a goal can", "a target can")
    )


@pytest.mark.parametrize("step", [37, pytest.param(1, marks=pytest.mark.slow)])
def test_every_stage_of_typing_a_game_gets_answers(editor, shop, step):
    for end in range(0, len(GAME), step):
        editor.write(shop, GAME[:end])
        editor.complete(shop, f"{GAME[:end]}|")
        editor.hover(shop, f"{GAME[:end]}|")
        for mistake in editor.mistakes(shop):
            assert mistake.range.start.line <= GAME[:end].count("\n")
            editor.fixes(shop, mistake)
    assert editor.complaints == []


def test_without_pygls_it_names_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert "tabletop-framework[editor]" in cli("lsp").err
