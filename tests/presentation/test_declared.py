"""What `show`, `readout` and `explain` say to one viewer."""

import textwrap

import pytest
from small_games import rules_file, written

import tabletop
from tabletop.card_sets import members
from tabletop.compiler.ir.passes import inline
from tabletop.compiler.ir.types import CARDS, NONE, NUMBER
from tabletop.engine.events import in_words
from tabletop.presentation.declared import Declared, Said, Style

# The stock is not shuffled. Seat 0 holds QS KS AS, seat 1 9S 10S JS, and `column[2]` has 8S.
GAME = """
option target = 61
enum call: high, low
zone hand per player, seen by owner
zone aside per player, seen by owner
pile face_down[2]
pile column[2], seen by all
pile home[suits], seen by all
var secret per player: 0 to 9 = 4, seen by owner
var pot = 5, seen by all
define total(cards) = sum(c.pips for c in cards)
define list_pairs(cards, n):
    for some in subsets(cards, n):
        announce "{some} for {pot}."
rules:
    for p in players:
        deal 3 to p.hand
    deal 1 to column[2]
    explain list_pairs(n: 2, cards: column[2])
    ask seat(0):
        to play card from seat(0).hand to column[1]
        to bid amount in 1 to 3
        to pass
    ask seat(1) to bid word in call
    ask seat(0) to keep 2 cards from seat(0).hand to seat(0).aside
"""


class Viewer:
    def __init__(self, game, seat):
        self.state = game.start(seed=0)
        self.rules, self.seat = game._rulebook(None), seat
        self.declared = Declared(self.rules, seat)
        self.look()

    def look(self):
        true, seen = self.state._snapshot(), self.rules.zones.seen_by(self.seat)
        zones = [z if seen[cell] else [NONE] * len(z) for cell, z in enumerate(true.zones)]
        self.declared.look_at(true.variables, zones)

    def move(self, word, text):
        move = self.state.view(self.state.to_move).parse(text)
        return self.declared.of_move(word, self.state.to_move, move)

    def cards(self, cards):
        return " ".join(self.rules.program.cards[card].code for card in members(cards))


def texts(said):
    return [in_words(one.text) for one in said]


@pytest.fixture
def viewer(tmp_path):
    def viewer(text, seat=0, **settings):
        return Viewer(written(tmp_path, GAME + textwrap.dedent(text), **settings), seat)

    return viewer


def test_styles(viewer):
    declared = viewer("""
        show face_down, column as grid of 1 + 1 "Cards" if pot > 0
        show score as track of target
        readout second for t in teams as badge "B"
        readout first "A"
    """).declared
    assert declared.styles == {
        "column": Style("grid", 2, ("face_down",), frozenset({"title", "if"})),
        "score": Style("track", 61, (), frozenset()),
    }
    assert list(declared.readouts.items()) == [
        ("second", Style("badge", None, (), frozenset({"title"}), "team")),
        ("first", Style(None, None, (), frozenset({"title"}))),
    ]
    assert declared.of_holder("column", "if", 0, 0) == [Said(number=1)]


def test_the_lines_of_a_zone(viewer):
    me = viewer("""
        show p.hand:
            sort card by -number(card.rank)
            mark = 2
            for group in ranks:
                continue if group is queen
                some = [c for c in p.hand if c.rank is group]
                group some "{group} {mark}" if some
            group (p.hand - AS)
            mark AS "best"
    """)

    def said(word):
        return [
            (me.cards(one.cards), one.text and in_words(one.text), one.number)
            for one in me.declared.of_holder("hand", word, 0, 0)
        ]

    assert said("sort") == [("QS", None, -10), ("KS", None, -11), ("AS", None, -12)]
    assert said("group") == [("KS", "king 2", None), ("AS", "ace 2", None), ("QS KS", None, None)]
    assert said("mark") == [("AS", "best", None)]
    assert said("note") == []


def test_an_owner_and_an_index_have_their_own_types(viewer):
    declared = viewer(
        """
        teams 2
        show column[n] "Column {n}: {count(column[n])}"
        show home[suit] "{suit}"
        show t.score "{t}"
        """,
        players="4",
    ).declared
    assert texts(declared.of_holder("column", "title", 0, 1)) == ["Column 2: 1"]
    assert texts(declared.of_holder("home", "title", 0, 3)) == ["spades"]
    assert texts(declared.of_holder("score", "title", 1, 0)) == ["Seat 1 and seat 3"]


def test_the_lines_of_a_move(viewer):
    me = viewer("""
        show p to bid amount "Bid of {pot}":
            prompt "{p} bids."
            label "Bid {amount}"
            tell ""
            suggest pot + 1 "Pot"
            click column[2]
            select 2 cards from p.hand then keep
            select column[2]
    """)
    assert texts(me.move("prompt", "bid 2")) == ["Seat 0 bids."]
    assert texts(me.move("label", "bid 2")) == ["Bid 2"]
    assert me.move("tell", "bid 2") == [Said(())]
    assert me.move("suggest", "bid 2") == [Said(("Pot",), number=6)]
    assert me.move("click", "bid 2") == [Said(zone=me.rules.zones.find("column[2]", None))]
    selected = [(me.cards(one.cards), one.number, one.verb) for one in me.move("select", "bid 2")]
    assert selected == [("QS KS AS", 2, "keep"), ("8S", None, None)]
    assert me.declared.title_of("bid", 1, 0) == ("Bid of 5",)
    assert {"title", "tell"} < me.declared.words_of("bid", 1)
    assert me.move("label", "pass") == []
    me.state.apply("pass")
    assert texts(me.move("label", "bid low")) == ["Bid low"]


def test_a_move_whose_test_fails_says_nothing(viewer):
    me = viewer('show p to pass "Knock" if pot == 0:\n    confirm "Sure?"')
    assert me.move("if", "pass") == [Said(number=0)]
    assert (me.move("confirm", "pass"), me.declared.title_of("pass", 0, 0)) == ([], None)


def test_a_move_that_this_game_never_offers_is_skipped(viewer):
    me = viewer('define spare(p):\n    ask p to fold\nshow p to fold "Fold"')
    assert (me.declared.words_of("fold", 0), me.declared.left_out) == (frozenset(), [])


@pytest.mark.parametrize(
    ("value", "to_owner", "to_others"),
    [
        ("total(p.hand)", "39", None),
        ("public(total(p.hand))", "39", None),
        ("p.secret", "4", None),
        ("number(AS in p.hand)", "1", None),
        ("count(p.hand) + count(stock)", "48", "48"),
        ("count(p.hand + p.left.hand + seat(0).hand + stock)", "51", "51"),
        ("count(p.hand if pot > 0 else stock)", "3", "3"),
        ("1 if p.hand + p.aside else 0", "1", "1"),
    ],
)
def test_a_viewer_is_told_only_what_they_see(viewer, value, to_owner, to_others):
    me = viewer(f'readout r for p in players "{{{value}}}"')
    for seat, expected in ((0, to_owner), (1, to_others), (None, to_others)):
        declared = Viewer(me.state.game, seat).declared
        assert texts(declared.of_readout("r", "title", 0)) == ([expected] if expected else [])
        assert declared.faults == []


def test_even_a_table_that_is_not_redacted_keeps_its_secrets(viewer):
    other = viewer('show p.hand "{p.hand}"', seat=1)
    true = other.state._snapshot()
    other.declared.look_at(true.variables, true.zones)
    assert other.declared.of_holder("hand", "title", 0, 0) == []
    assert texts(other.declared.of_holder("hand", "title", 1, 0)) == ["9S 10S JS"]


def test_one_word_is_not_silenced_by_another(viewer):
    declared = viewer(
        """
        show p.hand:
            worth = total(p.hand)
            size = count(p.hand)
            note "First"
            note "{worth}"
            for c in p.hand:
                break if c is AS
                mark c "low"
            label "{size:card}"
        """,
        seat=1,
    ).declared
    assert declared.of_holder("hand", "note", 0, 0) == []
    assert texts(declared.of_holder("hand", "label", 0, 0)) == ["3 cards"]


def test_a_function_that_is_not_inlined_keeps_secrets_too(viewer, monkeypatch):
    monkeypatch.setattr(inline, "SMALL_GAME", 0)
    declared = viewer("""
        define best(p):
            found = no card
            for c in p.hand if c.pips > found.pips:
                found = c
            return found
        readout r for p in players "{best(p)}"
    """).declared
    assert [texts(declared.of_readout("r", "title", seat)) for seat in (0, 1)] == [["AS"], []]


def test_an_answer_follows_the_table(viewer):
    me = viewer('readout r "{column[1].top} {total(seat(0).hand)}"')
    assert texts(me.declared.of_readout("r", "title", 0)) == ["none 39"]
    me.state.apply("play KS")
    me.look()
    assert texts(me.declared.of_readout("r", "title", 0)) == ["KS 26"]


def test_a_fault_says_nothing_and_is_kept_once(viewer):
    declared = viewer("""
        readout share for p in players "{pot / p.score}"
        readout endless:
            while pot > 0:
                label "{count(stock) + count(column[1]) * count(column[2])}" if pot == 0
    """).declared
    assert [declared.of_readout("share", "title", seat) for seat in (0, 1)] == [[], []]
    assert declared.of_readout("endless", "label", 0) == []
    assert [fault.diagnostics[0].place.text for fault in declared.faults] == ["p.score", "while"]


def test_an_explanation(viewer):
    me = viewer("", seat=None)
    said = me.declared.explanation("list_pairs", (CARDS, NUMBER), (0b111, 2))
    assert list(map(in_words, said)) == ["2C 3C for 5.", "2C 4C for 5.", "3C 4C for 5."]


def test_a_mistake_in_the_games_own_file_is_raised_only_for_a_viewer(tmp_path):
    game = written(tmp_path, GAME + "show pot as fan")
    assert game.start().legal_moves()
    with pytest.raises(tabletop.RulesError, match="cannot be shown as `fan`"):
        Declared(game._rulebook(None), 0)


LIBRARY = """
zone cards per player, seen by owner
var stake = 1, seen by all
define worth(card) = 1
define broken() = stake + 1
show p.cards as fan "Held":
    sort card by worth(card)
    note "Old"
    note "Older"
show stake as chips "{broken()}"
readout again "{broken()}"
"""
USER = """
use held
pile cards per player, seen by owner
var stake: suit, seen by all
redefine worth(card) = 7
rules:
    deal 1 to seat(0).cards
    ask seat(0) to wait
show cards:
    note "New"
"""


def test_a_later_declaration_replaces_only_its_own_parts(tmp_path):
    (tmp_path / "lib").mkdir()
    rules_file(tmp_path / "lib", LIBRARY, name="held")
    declared = Viewer(written(tmp_path, USER), 0).declared
    assert declared.styles == {"cards": Style("fan", None, (), {"title", "sort", "note"})}
    assert texts(declared.of_holder("cards", "note", 0, 0)) == ["New"]
    assert [one.number for one in declared.of_holder("cards", "sort", 0, 0)] == [7]
    assert declared.readouts == {"again": Style(None, None, (), {"title"})}
    assert [one.place.text for one in declared.left_out] == ["chips"]


def test_a_faulty_function_is_blamed_on_each_declaration_that_calls_it(tmp_path):
    (tmp_path / "lib").mkdir()
    rules_file(tmp_path / "lib", 'define f() = deck + 1\nreadout a "{f()}"\n', name="held")
    game = written(tmp_path, GAME + 'use held\nreadout b "{f()}"')
    with pytest.raises(tabletop.RulesError, match="a set of cards is needed"):
        Declared(game._rulebook(None), 0)
