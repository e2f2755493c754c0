import re
from pathlib import Path

import pytest
import yaml

from tabletop.compiler.syntax import yaml_nodes
from tabletop.compiler.syntax.decks import read_deck
from tabletop.compiler.syntax.sources import clean_source, read_source
from tabletop.diagnostics import RulesError, Source
from tabletop.folders import SHIPPED


@pytest.fixture(autouse=True, params=["CBaseLoader", "BaseLoader"])
def either_loader(request, monkeypatch):
    """PyYAML may be installed without its C parser."""
    monkeypatch.setattr(yaml_nodes, "_LOADER", getattr(yaml, request.param, yaml.BaseLoader))


def deck(text):
    return read_deck("mine", clean_source("mine.yaml", text))


def shipped(name):
    return read_deck(name, read_source(SHIPPED / "decks" / f"{name}.yaml", name))


def test_french():
    french = shipped("french")
    assert [card.code for card in french.cards] == [
        rank + suit for suit in "CDHS" for rank in [*map(str, range(2, 11)), *"JQKA"]
    ]
    assert [card.order for card in french.cards] == list(range(52))
    assert french.copies == (1,) * 52
    assert [rank.attributes["pips"] for rank in french.ranks] == list(range(2, 15))
    assert [rank.attributes["ace_low"] for rank in french.ranks] == [*range(2, 14), 1]
    assert [suit.attributes["colour"] for suit in french.suits] == ["black", "red", "red", "black"]
    queen = french.cards[-3]
    assert (queen.name, queen.suit.symbol) == ("queen of spades", "♠")


def test_italian():
    italian = shipped("italian")
    assert len({card.code for card in italian.cards}) == sum(italian.copies) == 40
    assert [rank.attributes["pips"] for rank in italian.ranks] == list(range(1, 11))
    assert italian.cards[6].name == "seven of coins"


def test_copies_one_offs_and_overrides():
    read = deck("""
copies: 2
suits: [{name: red, points: 1, tone: warm}, blue]
ranks: [1, {name: draw_two, code: D, copies: 3, points: 20}]
cards: [{name: wild, points: -50}]
overrides:
  dr: {points: 7, name: the big one}
  1B: {copies: 0}
""")
    assert [(card.order, card.code, card.name, card.attributes) for card in read.cards] == [
        (0, "1R", "one of red", {"points": 1, "tone": "warm"}),
        (1, "DR", "the big one", {"points": 7, "tone": "warm"}),
        (2, "DB", "draw two of blue", {"points": 20}),
        (3, "WILD", "wild", {"points": -50}),
    ]
    assert read.copies == (2, 3, 3, 1)
    assert [rank.name for rank in read.ranks] == ["one", "draw_two", "wild"]
    assert read.cards[-1].suit is None


def test_a_deck_with_no_suits():
    read = deck("ranks: [fool, 0, 20, cuckoo]\ncopies: 2")
    assert [(card.code, card.name) for card in read.cards] == [
        ("FOOL", "fool"), ("0", "zero"), ("20", "rank 20"), ("CUCKOO", "cuckoo"),
    ]  # fmt: skip
    assert (read.suits, read.copies) == ((), (2, 2, 2, 2))


def test_words_are_not_turned_into_other_types():
    (rank,) = deck("Ranks: [{Name: No, CODE: Y, wild: off, owner: null}]").ranks
    assert (rank.name, rank.code, rank.attributes) == ("No", "Y", {"wild": "off", "owner": "null"})


ALIASES = "a: &a [x, x]\n" + "".join(
    f"{new}: &{new} [{f'*{old}, ' * 9}]\n"
    for old, new in zip("abcdefghi", "bcdefghij", strict=True)
)
REFUSALS = [
    ("```yaml\nranks: [a, b]\n```\n", 1, "Markdown fence"),
    ("", 1, "empty"),
    ("# nothing\n---\n", 1, "empty"),
    ("just words", 1, "does not describe a deck"),
    ("ranks: [a]\n---\nranks: [b]", 3, "second deck"),
    ("rank: [a]", 1, "did you mean `ranks`?"),
    ("ranks: [a]\nranks: [b]", 2, "given twice"),
    ("ranks:\n- {name: a, pips: 1,\n   Pips: 2}", 3, "given twice"),
    ("ranks:\n  a: {pips: 1}", 1, "must be a list"),
    ("ranks: []", 1, "no cards"),
    ("suits: [a]", 1, "no `ranks`"),
    ("ranks: [2 3 4 J]", 1, "commas"),
    ("ranks: [010]", 1, "write `10`"),
    ("ranks: [{name: a, pips: 010}]", 1, "write `10`"),
    ("ranks:\n- name: a\n  pips: 1:30", 3, "not a whole number"),
    ("ranks: [{name: a, pips: 1.5}]", 1, "not a whole number"),
    ("ranks: [{name: a, pips: ٣}]", 1, "not a whole number"),
    ("ranks: [{name: a, pips: 2147483648}]", 1, "limit"),
    ("ranks: [{name: a, pips: " + "9" * 5000 + "}]", 1, "limit"),
    ("ranks: [{name: a, pips:13}]", 1, "a space must follow"),
    ("ranks:\n- name: a\n  colour: #ff0000", 3, "comment"),
    ("ranks:\n- {name: a, pips: 1}\n- {name: b, pips: I}", 3, "a word here"),
    ("ranks:\n- {name: a, pips: 1}\n- {name: b, Pips: 2}", 3, "spelt `pips`"),
    ("ranks: [{name: a, wild: true}]", 1, "write 1 or 0"),
    ("ranks: [{name: a, copys: 2}]", 1, "did you mean `copies`?"),
    ("ranks: [{name: a, copies: -1}]", 1, "less than 0"),
    ("ranks: [{name: a, attributes: {x: 1}}]", 1, "beside the name"),
    ("ranks: [{code: Q}]", 1, "no `name`"),
    ("ranks: ['']", 1, "no value"),
    ("ranks: [{name: a, code: 'A B'}]", 1, "cannot be a code"),
    ("cards: [{name: a, suit: b}]", 1, "no `suit`"),
    ("suits: [clubs,\n  cups]\nranks: [1]", 2, "`C` is used twice"),
    ("suits: [a]\nranks: [a]", 2, "`a` is used twice"),
    ("suits: [a]\nranks: [1]\ncards: [{name: b, code: 1a}]", 3, "`1a` is used twice"),
    ("ranks: [queen]\noverrides: {QEEN: {x: 1}}", 2, "did you mean `QUEEN`?"),
    ('suits: [{name: a, symbol: "\\e[2J"}]', 1, "control character"),
    ('ranks: ["\\UFFFFFFFF"]', 1, "valid"),
    ("suits: [{name: a, symbol: “x”}]", 1, "curly"),
    ("ranks: !!python/object/apply:len [[]]", 1, "tags"),
    (ALIASES, 1, "aliases"),
    ("ranks: " + "[" * 600 + "]" * 600, 1, "limit of 100"),
    (f"ranks: [{ {'name': 'a'} | {f'x{n}': n for n in range(51)} }]", 1, "limit of 50 attributes"),
    ("ranks: [a]\ncopies: 513", 2, "limit of 512"),
    ("ranks: [a, b]\ncopies: 257", 1, "limit of 512"),
    (f"suits: [a, b]\nranks: {list(range(257))}", 2, "limit of 512"),
    ("ranks: [a, b\nsuits: [c]", 1, "never closed"),
    ('ranks:\n- "a\n- b\n', 2, "quote is never closed"),
    ("ranks:\n  - name: a\n   code: A", 3, "line up"),
    ("suits:\n\t- a\nranks:\n  - b", 4, "tabs and spaces"),
]


@pytest.mark.parametrize(("text", "line", "words"), REFUSALS, ids=range(len(REFUSALS)))
def test_refusals(text, line, words):
    with pytest.raises(RulesError) as caught:
        deck(text)
    (fault,) = caught.value.diagnostics
    assert words in f"{fault.message}; {fault.help}"
    assert (fault.place.source.name, fault.place.line) == ("mine.yaml", line)
    assert "\x1b" not in str(fault)


def test_the_largest_deck_is_read():
    assert (
        len(read_deck("d", Source("d", f"suits: [a, b]\nranks: {list(range(256))}")).cards) == 512
    )


def test_the_manuals_decks_are_as_it_says():
    manual = (Path(__file__).parents[3] / "docs" / "decks.md").read_text(encoding="utf-8")
    elements, suitless = map(deck, re.findall(r"(?s)```yaml\n(.*?)```", manual))
    assert dict(zip(map(str, elements.cards), elements.copies, strict=True)) == {
        "1F": 2, "2F": 2, "DF": 1, "1W": 2, "2W": 2, "DW": 1, "X": 3,
    }  # fmt: skip
    assert sum(suitless.copies) == 14
