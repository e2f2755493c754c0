"""One mistake gives one error, in the author's words."""

import pytest
from rules_text import in_rules, rules_of


@pytest.mark.parametrize(
    "lines",
    [
        "p.scroe = 1",
        "p.score = table",
        "score = 1",
        "gather if table.top is hearts",
        "gather if table.top > QS",
        "gather if table.top.rank is 11",
        "gather if 1",
        "best = none",
        "table = stock",
        "shuffle p.hand",
        "shuffle (table if table else p.hand)",
        "break",
        "return 1",
        'require true "Why not?"',
        'ask p to go:|    gather|    require true "Why not?"',
        "p.score = count(c is QS for c in table)",
        "deal 3 to p",
        "deal 3 to players",
        "shuffle deck",
        "p.score = p.hand.size",
        "p = p.next",
        "p.score = table[0].pips",
        "p.score = table[-1].pips",
        "p.score = count(players)",
        "p.score = table.top.rank",
        "p.score = sum([c.pips for c in table])",
        "p.wins = true",
        "x = [1, 2]",
        "gather if table.top.rank is queen or king",
        'gather if table.top.suit is "hearts"',
        'gather if announced("Hello")',
        "ask p to play card in p.hand to table",
        "ask p to bid n in 1 to 5|while n < 3:|    ask p to bid n in 1 to 5",
    ],
)
def test_a_mistake_in_a_statement(report, snapshot, lines):
    text = report(in_rules(lines))
    assert text.count("error: ") == 1
    assert text == snapshot


@pytest.mark.parametrize(
    ("declarations", "lines"),
    [
        ("define f() = f()", "f()"),
        ("define f(a) = a", "f(1, 2)"),
        ("define f():\n    return 1 if table", "f()"),
        ("define f(a) = a.pips\ndefine g(b) = f(b)", "g(QS)|g(p)|g(p.left)"),
        ("zone z, seen by owner", "move z to table"),
        ("var held: crads", "held = []"),
        ("var left per player = 0, seen by all", "gather"),
    ],
)
def test_a_mistake_in_a_declaration(report, snapshot, declarations, lines):
    assert report(in_rules(lines, declarations)) == snapshot


@pytest.mark.parametrize("name", ["left", "right", "partner", "team", "seat"])
def test_a_variable_cannot_hide_behind_a_players_attribute(findings, name):
    [found] = findings(in_rules("gather", f"var {name} per player = 0, seen by all"))
    assert f"already has a `.{name}`" in found.message


def test_what_is_never_used_is_warned_of(report, snapshot):
    declarations = 'define idle() = 1\noption spare = 1 "Spare"\nvar unread = 0\n'
    assert report(declarations + rules_of("tabel = 1", "_spare = 1", "n = 1", "n += 1")) == snapshot


def test_a_function_that_only_a_test_calls_is_used(findings):
    text = 'define one() = 1\ndefine two() = one() + 1\ntest "two":\n    expect two() == 2\n'
    assert findings(text + rules_of("move seat(0).hand to table")) == []
