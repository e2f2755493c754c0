"""What is left of a ruleset that has mistakes, for the later stages to check."""

import textwrap

import pytest

import tabletop
from tabletop.compiler.syntax import ruleset_from_texts, tree

FILES = {
    "lib/tools.rules": "define f() = 1",
    "lib/flawed.rules": "define f() = 1 +\ndefine g() = 2",
    "lib/blank.rules": "",
    "base.rules": 'deck "sound"',
    "decks/sound.yaml": "ranks: [ace]",
    "decks/unsound.yaml": "suits: [fire]\nranks: [{code: 2, pips: 1.5}]",
}


def read(lines):
    """`|` starts a line."""
    return ruleset_from_texts("g", {"g.rules": lines.replace("|", "\n"), **FILES})


def around(lines, header="rules:"):
    """What stands for these lines, which have one mistake, between two sound ones."""
    block = textwrap.indent(f"gather|{lines}|gather".replace("|", "\n"), "    ")
    ruleset = read(f"{header}\n{block}")
    assert len(ruleset.faults) == 1
    (node,) = ruleset.modules[-1].declarations
    first, middle, last = node.steps if isinstance(node, tree.Test) else node.body
    assert isinstance(first, tree.Gather) and isinstance(last, tree.Gather)
    return middle


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("x = 10H + 2 +", "x 10H"),
        ('announce "Prose {p.left}" q', "announce p left q"),
        ('x = "open + y', "x open y"),
        ("for p im q:|    if a:|        b = c", "for p im q if a b c"),
        ("if a = 1:|    b()|else:|    c()", "if a b else c"),
        ("if a:|    b()|elif c = 1:|    d()|else:|    e()", "if a b elif c d else e"),
        ("if a:|    b()|else|    c()", "if a b else c"),
        ("ask p:|    to go|    to bid n 1 to 3:|        x = n", "ask p to go bid n x"),
        ("while a:", "while a"),
        ("a()|    b = 1", "a b"),
        ("x = 1" + " + 1" * 200, "x"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_statement_keeps_its_place_and_words(lines, words):
    faulty = around(lines)
    assert (faulty.place.line, faulty.place.column) == (3, 5)
    assert faulty == tree.Faulty(faulty.place, frozenset(words.split()))


def test_a_faulty_step():
    assert around("expect a b", 'test "t":').words == {"expect", "a", "b"}


def test_a_mistake_in_a_block_leaves_its_header_and_neighbours():
    chain = around("if a:|    b()|else:|    c +|    d()")
    assert [type(node) for node in chain.otherwise] == [tree.Faulty, tree.Call]
    go, stop = around("ask p:|    to go:|        c +|    to stop").alternatives
    assert (go.body[0].words, stop.verb.text) == ({"c"}, "stop")


def test_a_line_whose_block_is_a_guess_is_faulty():
    (rules,) = (
        read("rules:|    for p in q:|        a()|        a()|     b = p").modules[0].declarations
    )
    assert rules.body[-1].words == {"b", "p"}


def test_a_faulty_declaration_and_the_mistakes_under_it():
    ruleset = read("players 2|defin f(a):|    b = a +|    return b|rules:|    gather")
    _, faulty, rules = ruleset.modules[-1].declarations
    assert faulty.words == {"defin", "f", "a", "b", "return"} and isinstance(rules, tree.Rules)
    assert [fault.place.line for fault in ruleset.faults] == [2, 3]


def test_a_faulty_deck_change_is_dropped():
    ruleset = read('deck "sound":|    packs|    without ACE')
    (choice,) = ruleset.modules[-1].declarations
    assert [change.word for change in choice.changes] == ["without"]
    assert (len(ruleset.faults), ruleset.deck.name, ruleset.faulty_deck_words) == (1, "sound", None)


def test_a_library_with_a_mistake_still_gives_its_other_functions():
    faulty, sound = read("use flawed").modules[0].declarations
    assert ("f" in faulty.words, sound.name) == (True, "g")


@pytest.mark.parametrize(
    ("lines", "lacks"),
    [
        ("use gone", True),
        ("extend gone", True),
        ("use blank", True),
        ('use "tools"', True),
        ("uze tools", True),
        ("import tools", True),
        ("players 2|    use tools", True),
        ("rules:|    use tools", True),
        ("# nothing", True),
        ("teams|" * 60, True),
        ("use flawed", False),
        ("use tools|zoen hand", False),
        ("use tools|rules:|    user +", False),
        ('deck "gone"', False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_whether_a_module_is_lacking(lines, lacks):
    ruleset = read(lines)
    assert ruleset.faults and ruleset.lacks_a_module is lacks
    assert ruleset.modules[-1].source.name == "g.rules"


@pytest.mark.parametrize("lines", ['deck "gone"', "deck sound", 'dek "sound"', "extend base|deck"])
def test_a_deck_that_cannot_be_found_has_no_words(lines):
    ruleset = read(lines)
    assert (len(ruleset.faults), ruleset.deck, ruleset.faulty_deck_words) == (1, None, frozenset())


def test_an_unsound_deck_gives_its_words():
    ruleset = read('deck "unsound"')
    assert ruleset.deck is None and ruleset.faulty_deck_words >= {"fire", "two", "2F", "pips"}


def test_a_sound_ruleset_has_no_mark_of_a_fault():
    ruleset = read("use tools|extend base")
    assert (ruleset.faults, ruleset.lacks_a_module, ruleset.faulty_deck_words) == ((), False, None)


def test_a_game_with_a_faulty_line_does_not_load(tmp_path):
    path = tmp_path / "g.rules"
    path.write_text('game "G"\nplayers 2\nhighest score wins\nrules:\n    end game now\n')
    with pytest.raises(tabletop.RulesError, match="found `now`"):
        tabletop.load(path)
