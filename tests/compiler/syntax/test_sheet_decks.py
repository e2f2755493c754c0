"""Decks in CSV files and workbooks, as people save them."""

import csv
import datetime
import io
import sys
import unicodedata
import zipfile
from random import Random

import openpyxl
import pytest
import xlsxwriter

import tabletop
from tabletop import RulesError, limits
from tabletop.compiler.syntax import ruleset_from_texts
from tabletop.compiler.syntax.decks import read_deck, read_deck_with_notes, read_file
from tabletop.compiler.syntax.sources import clean_source

ROWS = [
    ["name", "copies", "cost", "kind", "wild", "text"],
    ["Copper", 7, "", "coin", "", ""],
    ["Café Owner", 2, 3, "hired hand", "true", 'Say "ça va", then draw;\nonce.'],
    ["King's Court", "", -1, "place", "false", "+1 coin"],
]
CARDS = [
    ("Copper", "COPPER", "copper", 7, {"kind": "coin"}, None),
    (
        "Café Owner", "CAFÉ_OWNER", "café_owner", 2,
        {"cost": 3, "kind": "hired_hand", "wild": True}, 'Say "ça va", then draw;\nonce.',
    ),
    (
        "King's Court", "KINGS_COURT", "kings_court", 1,
        {"cost": -1, "kind": "place", "wild": False}, "+1 coin",
    ),
]  # fmt: skip
GAME = """\
game "Guild"
players 2
deck "guild"
zone hand per player, seen by owner
rules:
    shuffle stock
    for p in players:
        deal 3 to p.hand
        ask p to play card from p.hand to stock
        p.score = card.cost + number(card.rank is café_owner and card.kind is hired_hand)
highest score wins
"""


def as_csv(rows=ROWS, **form):
    text = io.StringIO()
    csv.writer(text, **form).writerows(rows)
    return text.getvalue()


def changed(cells, rows=ROWS):
    return [[cells.get((r, c), cell) for c, cell in enumerate(row)] for r, row in enumerate(rows)]


def cards_in(path):
    deck = read_deck("guild", read_file(path))
    return [
        (card.name, card.code, card.rank.name, copies, card.attributes, card.text)
        for card, copies in zip(deck.cards, deck.copies, strict=True)
    ]


def sheet(text):
    return read_deck("guild", clean_source("guild.csv", text))


def workbook(path, rows=ROWS, change=lambda book, tab: None):
    with xlsxwriter.Workbook(path) as book:
        tab = book.add_worksheet()
        for number, row in enumerate(rows):
            tab.write_row(number, 0, row)
        change(book, tab)
    return path


def refusal(path):
    with pytest.raises(RulesError) as refused:
        cards_in(path)
    return str(refused.value).replace(str(path.parent), "decks").replace("\\", "/")


WAYS_TO_SAVE = {
    "clean": as_csv(),
    "semicolons": as_csv(delimiter=";"),
    "tabs": as_csv(delimiter="\t"),
    "all quoted": as_csv(quoting=csv.QUOTE_ALL),
    "a line for the separator": "sep=;\n" + as_csv(delimiter=";"),
    "a byte-order mark": as_csv().encode("utf-8-sig"),
    "UTF-16": as_csv(delimiter="\t").encode("utf-16"),
    "Windows-1252": as_csv(delimiter=";").encode("cp1252"),
    "loose accents": unicodedata.normalize("NFD", as_csv()),
    "a title": as_csv([["Guild; draft 3, with tabs\t"], ["Name:", "Guild"], [], *ROWS]),
    "capitals": as_csv([[word.upper() + " " for word in ROWS[0]], *changed({(1, 3): "Coin"})[1:]]),
    "empty rows and columns": as_csv([["", *row, "", ""] for one in ROWS for row in (one, [])]),
    "qty": as_csv(changed({(0, 1): "Qty"})),
    "count": as_csv(changed({(0, 1): "count", (0, 0): "Card name"})),
    "decimals": as_csv(changed({(1, 1): "7.0", (2, 2): "3,00", (3, 2): "−1.0", (2, 1): "+02"})),
    "powers of ten": as_csv(changed({(1, 1): "7.00E+00"})),
    "dashes": as_csv(changed({(1, 2): "-", (1, 4): "N/A"})),
    "a total": as_csv([*ROWS, ["Total", 9]]),
    "comments": as_csv([*ROWS[:2], ["# People", 1], ROWS[0], *ROWS[2:]]),
    "columns for people": as_csv(
        [[*ROWS[0], "Notes", "# Ratio"], *([*r, 1, 0.5] for r in ROWS[1:])]
    ),
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_any_way_of_saving_gives_the_same_cards(way, tmp_path):
    saved = WAYS_TO_SAVE[way]
    (tmp_path / "guild.csv").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    assert cards_in(tmp_path / "guild.csv") == CARDS


def test_a_workbook_gives_its_stored_values(tmp_path):
    def change(book, tab):
        tab.write_formula("C4", "=0.1*30", None, 3.0000000000000004)
        tab.write_formula("C3", '=IF(1,"",2)', None, '""')
        tab.write_formula("B3", "=3+4", None, 7)
        tab.write_boolean("E4", True)
        tab.merge_range("A1:F1", "Guild")
        tab.write_blank("Z900", None, book.add_format({"bold": True}))

    path = workbook(tmp_path / "guild.xlsx", [[], *ROWS], change)
    parts = {name: zipfile.ZipFile(path).read(name) for name in zipfile.ZipFile(path).namelist()}
    with zipfile.ZipFile(path, "w") as packed:  # as Excel stores a formula that gives no text
        for name, part in parts.items():
            packed.writestr(name, part.replace(b'<v>""</v>', b"<v></v>"))
    assert cards_in(path) == CARDS


def test_a_cell_merged_down_holds_for_each_row(tmp_path):
    rows = [["name", "cost"], ["a"], ["b"], ["c", 1]]
    path = workbook(tmp_path / "guild.xlsx", rows, lambda _, tab: tab.merge_range("B2:B3", 4))
    assert [card[4]["cost"] for card in cards_in(path)] == [4, 4, 1]


@pytest.mark.parametrize("tabs, found", [("Notes Old New", "Old"), ("Notes Old Cards", "Cards")])
def test_the_tab_of_cards_is_found(tabs, found, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "guild.xlsx") as book:
        for title in tabs.split():
            book.add_worksheet(title).write_column("A1", ["name" * (title != "Notes"), title])
    assert cards_in(tmp_path / "guild.xlsx")[0][0] == found


def test_a_sheet_of_ranks_and_suits_is_the_same_as_its_yaml():
    rows = "".join(f"{n},{s},{p}\n" for n, p in [(7, 0), ("ace", 11)] for s in ("fire", "Water"))
    ours = sheet(f"name,suit,points\n{rows}joker,,50\n")
    text = (
        "suits: [fire, water]\nranks: [{code: 7, points: 0}, {name: ace, points: 11}]\n"
        "cards: [{name: joker, points: 50}]"
    )
    theirs = read_deck("guild", clean_source("guild.yaml", text))
    assert (ours.cards, ours.suits, ours.ranks) == (theirs.cards, theirs.suits, theirs.ranks)
    assert [rank.attributes["points"] for rank in ours.ranks] == [0, 11, 50]
    assert ours.cards[3].name == "ace of water"


@pytest.mark.parametrize(
    "rows, codes, ranks",
    [
        ("ace,A,♠\nace,A,♥", "AS AH", "A"),
        ("ace,AS,spades\nace,AH,hearts", "AS AH", "A"),
        ("Ace of Spades,A,spades\nAce of Hearts,A,hearts", "AS AH", "AS AH"),
        (
            "Bolt,,sun\nWall,W1,star\n2nd Wind,,sun",
            "BOLT CARD_2ND_WIND W1",
            "BOLT W1 CARD_2ND_WIND",
        ),
        ("one,1,sun\none,1,star", "1S 1ST", "1"),
    ],
)
def test_codes(rows, codes, ranks):
    deck = sheet(f"name,code,suit\n{rows}")
    assert [card.code for card in deck.cards] == codes.split()
    assert [rank.code for rank in deck.ranks] == ranks.split()


def test_the_first_attributes_are_printed():
    assert sheet("name,colour,a,b,c,empty,d,e,f,g\nx,red,1,1,1,,1,1,1,1").printed == tuple("abcdef")


def test_what_is_doubtful_is_a_warning():
    text = "name,qty,Flavour\nHeroes\nBard,2,He sings of what he never did."
    deck, notes = read_deck_with_notes("guild", clean_source("guild.csv", text))
    assert deck.cards[1].attributes == {}
    assert [str(warning.place) for warning in notes.warnings] == [
        "guild.csv:1:10 (row 1, column C)",
        "guild.csv:2:1 (row 2, column A)",
    ]


REFUSED = {
    "empty": "",
    "no header": "Copper,7\nSilver,3",
    "no cards": "name,cost\n,\n",
    "a fraction below two lines": 'name,text,cost\na,"one\ntwo",1\nb,,1.5',
    "thousands or decimals": "name;cost\na;1.000",
    "a word among numbers": "name,cost\na,1\nb,2\nc,ask Jo about this one",
    "a formula": "name,cost\na,=B1+1",
    "a failed formula": "name,cost,text\na,#DIV/0!,#REF!",
    "no name": "cost,name\n1,a\n2,",
    "a name of signs": "name\n???",
    "a card twice": "name\nGold Mine\ngold-mine",
    "a code twice": "name,code\na,X\nb,x",
    "a heading twice": "name,cost,COST\na,1,2",
    "a misspelt heading": "name,copys\na,2",
    "a column called rank": "name,rank\na,2",
    "a comma too many": "name,text\na,Draw, then discard",
    "an open quote": 'name,text\na,"Draw\nb,Discard',
    "a quote closed by the next row": 'name,text\na,"Draw\nb,"Discard"',
    "copies": "name,qty\na,-1\nb,two",
    "too many cards": "name,qty\na,500\nb,13",
    "a picture elsewhere": "name,image\na,../a.png",
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_row_and_column(case, tmp_path, snapshot):
    (tmp_path / "guild.csv").write_text(REFUSED[case], encoding="utf-8")
    assert f"{REFUSED[case]}\n\n{refusal(tmp_path / 'guild.csv')}" == snapshot


@pytest.mark.parametrize("cell", ["=1+2", 2.5, datetime.date(2020, 3, 1), "a_x001B_"], ids=str)
def test_a_workbooks_refusal_names_the_cell(cell, tmp_path, snapshot):
    book = openpyxl.Workbook()
    for row in [["Guild"], [], *changed({(3, 2): cell})]:
        book.active.append(row)
    book.save(tmp_path / "guild.xlsx")
    assert "guild.xlsx (row 6, column C)" in (message := refusal(tmp_path / "guild.xlsx"))
    assert message == snapshot


def test_limits_hold_for_what_a_workbook_unpacks_to(tmp_path):
    path = workbook(tmp_path / "guild.xlsx")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/more.xml", bytes(limits.WORKBOOK_BYTES))
    assert path.stat().st_size < 50_000
    assert "unpacks to more than the limit" in refusal(path)
    assert "1,000,000 characters" in refusal(workbook(path, [["name"], *[["x" * 30_000]] * 40]))
    far = workbook(path, change=lambda _, tab: tab.write_column("XFD1", [1] * 200))
    assert "2,000,000 cells" in refusal(far)


def test_a_file_that_is_no_workbook_is_refused(tmp_path):
    whole = workbook(tmp_path / "guild.xlsx").read_bytes()
    for damaged in (b"", b"name,cost\n", whole[:-200], whole[:500] + bytes(900) + whole[1400:]):
        (tmp_path / "guild.xlsx").write_bytes(damaged)
        assert "not a workbook, or it is damaged" in refusal(tmp_path / "guild.xlsx")


@pytest.fixture
def guild(tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "guild.rules").write_text(GAME, encoding="utf-8")
    return tmp_path / "guild.rules"


def test_a_save_of_a_workbooks_game_needs_neither_it_nor_openpyxl(guild, cli, monkeypatch):
    book, save = workbook(guild.parent / "decks/guild.xlsx"), guild.parent / "game.save"
    game = tabletop.load(guild)
    assert cli("play", guild, "--seats", "random", "--save", save).status == 0
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "tabletop-framework[design]" in cli("check", guild).err
    book.unlink()
    assert cli("replay", save).status == 0
    again = ruleset_from_texts("guild", game.ruleset.texts).deck
    assert [(c.name, c.text) for c in again.cards] == [(card[0], card[5]) for card in CARDS]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_installing_takes_the_sheet_and_its_pictures(kind, guild, cli, data_folder):
    rows = [[*ROWS[0], "Image"], *([*row, "art\\a.png"] for row in ROWS[1:])]
    path, picture = guild.parent / f"decks/guild.{kind}", guild.parent / "decks/art/a.png"
    workbook(path, rows) if kind == "xlsx" else path.write_bytes(as_csv(rows).encode("utf-16"))
    picture.parent.mkdir()
    picture.write_bytes(b"\x89PNG\r\n\x1a\n")
    assert cli("install", guild).status == 0
    path.unlink()
    assert [card.image for card in tabletop.load("guild").deck.cards] == ["art/a.png"] * 3
    assert (data_folder / "games/guild/decks/art/a.png").read_bytes() == picture.read_bytes()


def test_two_decks_of_one_name_are_not_passed_over_in_silence(guild, cli):
    workbook(guild.parent / "decks/guild.xlsx")
    (guild.parent / "decks/guild.csv").write_text(as_csv(), encoding="utf-8")
    assert "there is both a `decks/guild.csv` and" in cli("check", guild).err
    (guild.parent / "decks/guild.yaml").write_text("ranks: [a]")
    assert "`guild.csv` is not read" in cli("check", guild.parent / "decks/guild.yaml").out


def test_one_word_may_be_a_name_and_stand_in_several_columns(guild):
    rows = "name,kind,fast,rare\nCurse,curse,yes,no\nHex,curse,no,yes\nGold,coin,no,yes\nImp,coin"
    (guild.parent / "decks/guild.csv").write_text(rows)
    tests = ["c.kind is curse", "c.rank is curse", "c.rare is yes", "c.fast is not yes"]
    digits = " + ".join(f"{10**n} * count(c for c in stock if {t})" for n, t in enumerate(tests))
    head = GAME.partition("rules:")[0]
    guild.write_text(f"{head}rules:\n    seat(0).score = {digits}\nhighest score wins")
    assert tabletop.load(guild).start().scores[0] == 3212


def test_no_garbled_sheet_crashes_the_reader():
    random, text, read = Random(1), as_csv([[*ROWS[0], "suit", "code"], *ROWS[1:]]), 0
    scraps = [*'",;\t\n#-._ 0１²ß♠', "name", "Total", "1e9", "none", "9" * 50, "#N/A", ",,a,7"]
    for _ in range(1500):
        parts = list(text)
        for _ in range(random.randint(1, 5)):
            at = random.randrange(len(parts))
            parts[at : at + random.choice((0, 1, 8))] = random.choice(scraps)
        try:
            read += bool(sheet("".join(parts)).cards)
        except RulesError as refused:
            assert "(row " in str(refused)
    assert read > 100
