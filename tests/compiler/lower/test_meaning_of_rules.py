"""What constructs compute, against plain Python. The back ends share the folding tested here."""

import random

import pytest

import tabletop

SUITS = ["clubs", "diamonds", "hearts", "spades"]
TWO_PACKS = 'deck "french":\n    packs 2'


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("-7 / 2", -4),
        ("(n - 12) / 2", -4),
        ("(n - 12) % 3", 2),
        ("abs(n - 9) + min(n, 2, 8) * max(n, 7)", 18),
        ("sum(a * b for a in 1 to n for b in a to 3 if b != 2)", 19),
        ("first(a for a in n down to 1 if a % 2 == 0)", 4),
        ("first(a for a in 1 to n if a > 9) + max(a for a in n to 1)", 0),
        ("first(a * n for a in 6 down to 1 if a < n) + first(a for a in 1 to 3 if a > n)", 20),
        (
            "number(all(a < n for a in 1 to 7 if a % 2 == 0))"
            " + number(all(a <= n for a in 1 to 5))",
            1,
        ),
        ("number(any(a * b == n + 7 for a in 1 to 4 for b in 1 to 4 if b > a))", 1),
        ("max(a - 9 for a in 1 to n)", -4),
        ("highest(a for a in 1 to n by a % 2)", 1),
        ("lowest(a for a in [4, n, 9, 6] by a % 2)", 4),
        ("count(s for s in subsets([2C, 3C, 4C, 5C], 2))", 6),
        ("count(s for s in subsets([5C, 5D, 10S, 5H]) if sum(c.pips for c in s) == 15)", 4),
        ("first(p for p in players from seat(n) if p.seat != 2).seat", 0),
        ("(seat(1) - n).seat", 2),
        ("number(king + n)", 3),
        ("card_of(9, suit_number(n)).pips + number(card_of(9, suit_number(n)) is 9D)", 10),
        ("count(deck - [c for c in deck if c.colour is red] - QS + AH)", 26),
        ("[10, 20, n, 40][n - 2]", 5),
        ("number(table.top is none) + table.top.pips + position(QS, table)", 1),
        ("position(AS, stock) + stock[n].pips", 58),
        ("number(n in [1, 5]) + number(hearts not in [clubs, spades]) + number(1 < n < 5)", 2),
    ],
)
def test_expression(start, expression, expected):
    state = start(f"""
        var n = 5, seen by all
        define suit_number(k) = clubs + k
        rules:
            seat(0).score = {expression}
    """)
    assert state.scores[0] == expected


def card_test(rng, depth):
    """A test of card `c`, in the language and in Python."""
    if depth:
        (a, pa), (b, pb), (c, pc) = (card_test(rng, depth - 1) for _ in range(3))
        form = rng.choice(["({} and {})", "({} or not {})", "({} if {} else {})"])
        return form.format(a, b, c), form.format(pa, pb, pc)
    compare, k = rng.choice(["<", "<=", "==", "!=", ">", ">="]), rng.randint(-3, 20)
    return rng.choice(
        [
            (f"c.pips {compare} {k}", f"pips {compare} {k}"),
            (f"c.pips {compare} n + {k}", f"pips {compare} n + {k}"),
            (f"n * 2 {compare} c.pips + n", f"n * 2 {compare} pips + n"),
            (f"c.suit {compare} table.top.suit", f"suit {compare} top_suit"),
            (f"table.top.rank {compare} c.rank", f"top_pips {compare} pips"),
            (
                f"(n if c.colour is red else c.pips) {compare} 7",
                f"(n if red else pips) {compare} 7",
            ),
            ("c in table", "card in table"),
            ("c is table.top", "card == table[-1]"),
            (f"n {compare} {k}", f"n {compare} {k}"),
        ]
    )


@pytest.mark.parametrize("deck", ['deck "french"', TWO_PACKS])
def test_tests_of_a_card_give_the_same_sets_as_python(start, deck):
    rng = random.Random(1)
    for seed in range(8):
        tests = [card_test(rng, rng.randint(0, 2)) for _ in range(15)]
        lines = [f"found[{i}] = [c for c in deck if {t}]" for i, (t, _) in enumerate(tests, 1)]
        lines += [f"worth[{i}] = sum(c.pips - 5 for c in found[{i}])" for i in range(1, 16)]
        state = start(
            "var n = 0, seen by all\nvar found[15]: cards, seen by all\n"
            "var worth[15] = 0, seen by all\nrules:\n    shuffle stock\n    deal 9 to table\n"
            "    n = random(-2 to 16)\n    " + "\n    ".join(lines),
            seed=seed,
            deck=deck,
        )
        table = state.cards("table")
        names = {"n": state.value("n"), "table": table, "top_pips": table[-1].attributes["pips"]}
        names["top_suit"] = SUITS.index(table[-1].suit.name)
        for number, (text, python) in enumerate(tests, 1):
            expected = [
                card
                for card in sorted(state.cards("stock") + table)
                if eval(
                    python,
                    names | {"card": card, "pips": card.attributes["pips"]},
                    {
                        "suit": SUITS.index(card.suit.name),
                        "red": card.attributes["colour"] == "red",
                    },
                )
            ]
            assert state.value(f"found[{number}]") == expected, text
            assert state.value(f"worth[{number}]") == sum(
                c.attributes["pips"] - 5 for c in expected
            )


def test_operands_are_read_from_left_to_right(start):
    state = start("""
        var n = 1, seen by all
        define bump():
            n += 10
            return n
        rules:
            seat(0).score = n + bump()
            seat(1).score = 1 if n > 99 and bump() > 0 else n
    """)
    assert list(state.scores[:2]) == [12, 11]


def test_a_loop_keeps_the_domain_that_it_began_with(start):
    state = start("""
        rules:
            last = 3
            leader = seat(1)
            for n in 1 to last:
                last += 1
                seat(2).score += n
            for p in players from leader:
                leader = p.right
                continue if p.seat == 2
                seat(0).score = seat(0).score * 10 + p.seat + 1
    """)
    assert list(state.scores) == [21, 0, 6]


def test_if_able_applies_only_when_some_move_meets_it(start):
    state = start("""
        rules:
            ask seat(0) to pick a in 1 to 3, b in a to 3:
                if able a + b == 9 "Never met."
                if able a + b >= 5 "Aim high."
                forbid a == 3 "Not three."
    """)
    assert state.legal_moves() == ["pick 2 3"]
    for move, sentence in [
        ("pick 1 3", "Aim high"),
        ("pick 3 3", "Not three"),
        ("pick 2 1", "2 to 3"),
    ]:
        with pytest.raises(tabletop.IllegalMove, match=sentence):
            state.apply(move)


def test_several_cards_can_be_limited_to_what_can_be_completed(start):
    state = start("""
        rules:
            move [2C, 2D, 2H, 5C, 5D, 9S] from stock to seat(0).hand
            p = seat(0)
            ask p to lay 3 cards from p.hand to table:
                require count(c for c in p.hand if c.rank is card.rank) >= remaining "Too few."
                require not table or card.rank is table.top.rank "They must match."
    """)
    assert state.legal_moves() == ["lay 2C", "lay 2D", "lay 2H"]
    state.apply("2D")
    assert state.legal_moves() == ["lay 2C", "lay 2H"]


def test_a_library_keeps_its_locals_apart_from_the_games_names(start, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/sums.rules").write_text(
        "define doubled(n):\n    best = abs(n) * 2\n    return best\n"
    )
    state = start("""
        use sums
        var best = 7, seen by all
        option n = 1 "Shares its name with the library's parameter"
        define abs(x) = 1000
        rules:
            seat(0).score = doubled(-4) + best + n + abs(0)
    """)
    assert state.scores[0] == 1016


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("deal 53 to table", "does not have enough cards"),
        ("move table.top to stock", "has no card here"),
        ("move QS from table to stock", "is not in `table`"),
        ("move stock.top to table at 2", "no such place"),
        ("n = 5 / n", "divisor"),
        ("n = (n + 70000) * 70000", "grown past the limit"),
        ("first(p for p in players if n > 0).score = 1", "`none` where a player is needed"),
        ("n = [1, 2][n]", "only from 1 to 2"),
        ("n = random(1 to n)", "nothing here to choose"),
        ("ask seat(0) to play card from table", "no legal move"),
        ("n = count(s for s in subsets(deck))", "steps with no choice"),
    ],
)
def test_a_fault_in_play_names_its_line(start, line, words):
    with pytest.raises(tabletop.RulesError, match=words) as fault:
        start(f"var n = 0, seen by all\nrules:\n    {line}")
    assert "trial.rules:9:" in str(fault.value)


def test_a_text_words_its_values(start):
    state = start("""
        rules:
            for n in 1 to 2:
                announce "{n:penny/pence}, {n} {plural(six, n)}, the {queen} of {QS.suit}, {QS}."
    """)
    assert [event.describe() for event in state.view(0).history if event.kind == "announce"] == [
        "1 penny, 1 six, the queen of spades, QS.",
        "2 pence, 2 sixes, the queen of spades, QS.",
    ]


def test_a_sample_does_not_show_which_way_a_hidden_test_went(start):
    text = """
        var lucky per player = false, seen by owner
        rules:
            shuffle stock
            for p in players:
                deal 1 to p.hand
                p.lucky = true if any(c.colour is red for c in p.hand)
            ask seat(0) to wait
    """
    states = [start(text, seed=seed) for seed in range(8)]
    assert {state.value("lucky", 1) for state in states} == {True, False}
    for state in states:
        guesses = {state.view(0).sample(seed).value("lucky", 1) for seed in range(20)}
        assert guesses == {True, False}


def test_the_loop_guard_counts_work_and_not_only_passes(start):
    loop = "var n = 0, seen by all\nrules:\n    while n < 100000:\n        n += 1\n"
    assert start(loop).value("n") == 100_000
    with pytest.raises(tabletop.RulesError, match="steps with no choice"):
        start(loop + "        shuffle stock")
