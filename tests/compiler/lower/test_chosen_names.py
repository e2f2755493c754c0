"""What a name means after a choice, and among its restrictions."""

import pytest
from playing import after_moves, codes
from rules_text import in_rules

import tabletop

TWO_PACKS = 'deck "french":\n    packs 2'


@pytest.mark.parametrize(
    ("lines", "moves", "score"),
    [
        ("while n < 3:|    ask p to bid n in 1 to 5", ["bid 1", "bid 4"], 4),
        ("if p.score == 0:|    ask p to bid n in 1 to 5", ["bid 5"], 5),
        ("if p.score == 1:|    ask p to bid n in 1 to 5", [], 2),
        ("ask p:|    to bid n in 1 to 5|    to pass", ["pass"], 2),
        ("ask p:|    to bid n in 1 to 5|    to double:|        n *= 2", ["double"], 4),
        ("repeat 2:|    ask p to bid n in n + 1 to 9:|        break if n == 7", ["bid 7"], 7),
        ("for n in 1 to 1:|    ask p to bid n in n to 5", ["bid 5"], 2),
    ],
)
def test_a_choice_sets_the_local_of_its_name(start, lines, moves, score):
    state = after_moves(start(in_rules(f"n = 2|{lines}|p.score = n")), *moves)
    assert state.is_over
    assert state.scores[0] == score


def test_a_local_set_once_remembers_its_zone(start):
    lines = "deal 1 to p.hand|c = first(d for d in p.hand)|p = p.left|reveal c|move c to table"
    assert codes(start(in_rules(lines)).cards("table")) == ["AS"]


def test_a_text_is_filled_in_from_left_to_right(start):
    bump = "define bump(p):\n    p.score += 1\n    return p.score"
    state = start(in_rules('announce "<{p.score} {bump(p)}>"', bump))
    assert "<0 1>" in str(state.view(0).history)


def test_a_list_of_chosen_cards_names_the_copies_at_hand(start):
    lines = (
        "move [QS, 2C] from stock to p.hand|move QS from p.hand to stock|"
        "ask p to lay a from p.hand, b from p.hand|"
        "p.score = count(p.hand - [a, b])|move [a, b] from p.hand to table"
    )
    for move, laid in [("lay QS 2C", ["2C", "QS"]), ("lay 2C 2C", ["2C", "2C"])]:
        state = after_moves(start(in_rules(lines), deck=TWO_PACKS), move)
        assert (state.scores[0], sorted(codes(state.cards("table")))) == (1, laid)


@pytest.mark.parametrize(
    ("lines", "moves", "score"),
    [
        ("ask p:|    to bid n in 1 to 3|    to jump n in 7 to 9", ["bid 2"], 2),
        ("ask p:|    to bid n in 1 to 3|    to jump n in 7 to 9", ["jump 8"], 8),
        ("ask p to bid n in 1 to 3|if n == 3:|    ask p to jump n in 7 to 9", ["bid 2"], 2),
        (
            "ask p to bid n in 1 to 3|if n == 3:|    ask p to jump n in 7 to 9",
            ["bid 3", "jump 9"],
            9,
        ),
    ],
)
def test_a_name_is_what_was_last_chosen(start, lines, moves, score):
    assert after_moves(start(in_rules(f"{lines}|p.score = n")), *moves).scores[0] == score


@pytest.mark.parametrize(("turn", "move"), [("me", "show AS"), ("you", "show KS")])
def test_a_card_chosen_in_either_branch_remembers_its_zone(start, turn, move):
    lines = (
        "deal 1 to p.hand|deal 1 to p.left.hand|ask p to pick who in side|if who is me:|"
        "    ask p to show card from p.hand|else:|    ask p.left to show card from p.left.hand|"
        "move card to table"
    )
    state = after_moves(start(in_rules(lines, "enum side: me, you")), f"pick {turn}", move)
    assert codes(state.cards("table")) == [move.removeprefix("show ")]


PRICES = """
ask p:
    to buy n in 1 to 4:
        price = 2 * n
        require price <= 4 "That costs {price}."
    to rent n in 1 to 4:
        if n > 2:
            price += n
        require price != 13 "That costs {price}."
    to pass
p.score = price""".strip().replace("\n", "|")


@pytest.mark.parametrize(
    ("move", "price"), [("buy 2", 4), ("rent 1", 10), ("rent 4", 14), ("pass", 10)]
)
def test_only_the_move_that_is_made_changes_a_local(start, move, price):
    state = start(in_rules(f"price = 10|{PRICES}"))
    assert list(map(str, state.legal_moves())) == [
        "buy 1",
        "buy 2",
        "rent 1",
        "rent 2",
        "rent 4",
        "pass",
    ]
    for refused, cost in ("buy 3", 6), ("rent 3", 13):
        with pytest.raises(tabletop.IllegalMove, match=f"That costs {cost}."):
            state.apply(refused)
    assert after_moves(state, move).scores[0] == price


def test_a_function_of_restrictions_may_set_locals(start):
    rule = (
        "define afford(q, n):\n    spare = q.score\n    for_each = 3\n"
        '    require n * for_each <= spare "No."'
    )
    state = start(in_rules("p.score = 7|ask p to buy n in 1 to 4:|    afford(p, n)", rule))
    assert list(map(str, state.legal_moves())) == ["buy 1", "buy 2"]
