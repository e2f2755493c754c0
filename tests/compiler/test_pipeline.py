"""One run reports the mistakes of every stage, and stops at its limits."""

import pytest
from rules_text import in_rules, rules_of

import tabletop
from tabletop import limits


def test_mistakes_of_syntax_names_and_types_come_together(report, snapshot):
    declarations = "define is_full() = count(stock) = 52\ndefine idle(q):\n    q.score += bonnus"
    assert (
        report(in_rules("shuffle stok|p.score = hearts|gather if is_full()", declarations))
        == snapshot
    )


def test_so_do_those_of_types_constants_and_secrets(findings):
    found = findings(in_rules('shuffle p|p.score = 2000000000 * 2|announce "{stock.top}"'))
    assert [one.place.line for one in found] == [9, 10, 11]


def test_independent_mistakes_are_all_reported_and_their_echoes_are_not(findings):
    found = findings(
        rules_of(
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


def test_a_faulty_deck_hides_no_other_mistake_and_adds_none(write, tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/odd.yaml").write_text("suits: [cups]\nranks: [a, a]\nsiuts: []\n")
    path = write(in_rules("gather if table.top.suit is cups|shuffle tabel"), deck='deck "odd"')
    with pytest.raises(tabletop.RulesError) as mistakes:
        tabletop.load(path)
    assert [one.place.text for one in mistakes.value.diagnostics] == ["a", "siuts", "tabel"]


def test_a_mistake_that_nothing_reaches_fails_the_check_but_not_the_load(write, findings):
    text = in_rules(
        "move p.hand to table", "define later(q):\n    move nonsense from q.nowhere to 7"
    )
    assert [one.place.text for one in findings(text)] == ["nonsense", "nowhere", "7"]
    assert tabletop.load(write(text)).start().is_over


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (
            "define f0() = 1\n"
            + "".join(f"define f{n}() = f{n - 1}()\n" for n in range(1, 400))
            + rules_of("f399()"),
            limits.NESTING,
        ),
        ("var big[19000] per player = 0\n" + rules_of("gather"), limits.STATE_CELLS),
        (
            rules_of(
                "ask seat(0) to go a in 1 to 3:",
                *[f'    if able a > {n} "No."' for n in range(500)],
            ),
            limits.COMPILED_SIZE,
        ),
        (
            rules_of(
                *[f"a{n} = 1" for n in range(201)],
                "ask seat(0) to go",
                *[f"seat(0).score += a{n}" for n in range(201)],
            ),
            limits.LOCALS_AT_A_CHOICE,
        ),
        ("pile big[2000]\n" + rules_of("gather"), limits.ZONES),
    ],
    ids=["nesting", "cells", "restrictions", "locals", "zones"],
)
def test_a_limit_is_named(findings, text, limit):
    assert [f"limit of {limit:,}" in d.message for d in findings(text)] == [True]


def test_the_check_stops_after_fifty_mistakes(findings):
    assert len(findings(rules_of(*[f"shuffle pile{n}" for n in range(500)]))) == 50
