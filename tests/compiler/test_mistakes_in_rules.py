import pytest

import tabletop
from tabletop import limits


def in_rules(*lines):
    return "rules:\n" + "".join(f"    {line}\n" for line in lines)


def test_a_message_has_the_place_an_underline_and_a_way_out(findings):
    [found] = findings(in_rules("seat(0).score = 1 if table.top.suit is spade"))
    lines = str(found).split("\n")
    assert lines[0] == "error: this deck has no suit called `spade`"
    assert lines[1].endswith("trial.rules:8:44")
    assert lines[2:4] == [
        " 8 |     seat(0).score = 1 if table.top.suit is spade",
        "   |                                            ^^^^^",
    ]
    assert lines[-1] == "help: did you mean `spades`?"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["seat(0).scroe = 1"], "did you mean `score`"),
        (["seat(0).score = cuont(table)"], "did you mean `count`"),
        (["seat(0).score = table"], "`count(...)` gives"),
        (["score = 1"], "as in `p.score`"),
        (["gather if table.top is hearts"], "a card is needed here, but this is a suit"),
        (["gather if table.top > QS"], "compare their `.rank`"),
        (["gather if table.top.rank is 11"], "no rank `11`"),
        (["gather if 1"], "true or false is needed"),
        (["gather if 1 < random(1 to 6) < 5"], "would run twice"),
        (["best = none"], "`no card`"),
        (["table = stock"], "use `move"),
        (["shuffle seat(0).hand"], "have no order"),
        (["move QS to table"], "which zone"),
        (["break"], "belongs in a loop"),
        (["return 1"], "belongs in a function"),
        (['require true "Why not?"'], "restrictions come first"),
        (["for c in table:", "    move c to stock"], "while going through it"),
        (["x = 1 if table", "seat(0).score = x"], "without this line having given it a value"),
        (["seat(0).score = count(c is QS for c in table)"], "put the test after `if`"),
        (["seat(0).score = 2000000000 * 2"], "past the limit"),
        (['announce "{stock.top}"'], "which is hidden"),
        (["ask seat(0) to take card from seat(1).hand"], "may not see"),
        (["ask seat(0) to go:", '    require stock.top is QS "No."'], "may not see"),
        (["ask seat(0) to go:", '    require table "{stock.top}"'], "may not see"),
        (["c = stock.top", "ask seat(0) to go", "move c from stock to table"], "while a choice"),
        (
            ["together for p in players:", "    ask p to bid c from p.hand to table"],
            "not be secret",
        ),
    ],
)
def test_one_mistake_gives_one_error(findings, lines, words):
    [found] = findings(in_rules(*lines))
    assert found.severity == "error"
    assert words in str(found)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("define f() = f()\n" + in_rules("f()"), "from inside itself"),
        ("define f(a) = a\n" + in_rules("f(1, 2)"), "takes 1 argument, but is given 2"),
        ("define f():\n    return 1 if table\n" + in_rules("f()"), "without returning"),
        ("redefine f() = 1\n" + in_rules("gather"), "no earlier function"),
        ("var hand = 1\n" + in_rules("gather"), "already declared"),
        ("var n = 0\n" + in_rules("n = random(1 to 6)"), "give it a range"),
        ("zone z, seen by owner\n" + in_rules("gather"), "has no owner"),
        ("teams 2\n" + in_rules("gather"), "3 players cannot form 2 equal teams"),
        (
            "define peeks() = any(QS in p.hand for p in players)\n"
            + in_rules("ask seat(0) to go:", '    require peeks() "No."'),
            "may not see",
        ),
    ],
)
def test_a_mistake_in_a_declaration(findings, text, words):
    [found] = findings(text)
    assert words in str(found)


def test_independent_mistakes_are_all_reported_and_their_echoes_are_not(findings):
    found = findings(
        in_rules(
            "x = nonsense",
            "seat(0).score = x + 1",
            "for p in playrs:",
            "    p.score = x",
            "    deal 1 to tabel",
            "if false:",
            "    shuffle 3",
        )
    )
    assert [d.place.line for d in found] == [8, 10, 12, 14]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("var top: card, seen by all\n" + in_rules("top = stock.top"), "leaks `stock` into `top`"),
        (in_rules('announce "Ha." if QS in seat(0).hand'), "this test leaks `hand`"),
        ("define idle() = 1\n" + in_rules("gather"), "`idle` is never called"),
        ('option spare = 1 "Spare"\n' + in_rules("gather"), "`spare` is never used"),
        (in_rules("tabel = 1"), "never used"),
    ],
)
def test_warnings(findings, text, words):
    found = [d for d in findings(text) if d.place.line >= 7]
    assert [(d.severity, words in d.message) for d in found] == [("warning", True)]


def test_what_the_table_is_shown_is_no_leak(findings):
    text = in_rules(
        'announce "Ha." if public(QS in seat(0).hand)',
        "c = stock.top",
        "move c from stock to table",
        "ask seat(0) to show card from seat(0).hand:",
        '    require any(other.suit is c.suit for other in seat(0).hand) "Match {c}."',
        "    reveal card",
        '    announce "{card} and {count(stock)} more."',
    )
    assert findings(text) == []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"taget": 1}, "did you mean `target`"),
        ({"target": "lots"}, "from 1 to 10000"),
        ({"target": True}, "cannot be `True`"),
        ({"stake_per": 15}, "10 or 20"),
        ({"hands": -1}, "from 0 up"),
    ],
)
def test_a_bad_option_names_its_declaration(given, words):
    with pytest.raises(tabletop.RulesError, match=r"black_maria\.rules:\d+:\d+") as fault:
        tabletop.load("black_maria", given)
    assert words in str(fault.value)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (
            "define f0():\n    gather\n"
            + "".join(f"define f{n}():\n    f{n - 1}()\n    f{n - 1}()\n" for n in range(1, 40))
            + in_rules("f39()"),
            limits.COMPILED_SIZE,
        ),
        (
            "define f0() = 1\n"
            + "".join(f"define f{n}() = f{n - 1}()\n" for n in range(1, 400))
            + in_rules("f399()"),
            limits.NESTING,
        ),
        ("var big[19000] per player = 0\n" + in_rules("gather"), limits.STATE_CELLS),
        (
            in_rules(
                "ask seat(0) to go a in 1 to 3:",
                *[f'    if able a > {n} "No."' for n in range(900)],
            ),
            limits.COMPILED_SIZE,
        ),
        (
            in_rules(
                *[f"a{n} = 1" for n in range(201)],
                "ask seat(0) to go",
                *[f"seat(0).score += a{n}" for n in range(201)],
            ),
            limits.LOCALS_AT_A_CHOICE,
        ),
        ("pile big[2000]\n" + in_rules("gather"), limits.ZONES),
    ],
    ids=["compiled size", "nesting", "cells", "restrictions", "locals", "zones"],
)
def test_a_limit_is_named(findings, text, limit):
    assert [f"limit of {limit:,}" in d.message for d in findings(text)] == [True]


def test_the_check_stops_after_fifty_mistakes(findings):
    assert len(findings(in_rules(*[f"shuffle pile{n}" for n in range(500)]))) == 50
