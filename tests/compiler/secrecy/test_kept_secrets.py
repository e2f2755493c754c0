"""What loads keeps its secrets when it runs."""

import pytest
from playing import after_moves
from rules_text import in_rules

import tabletop


@pytest.mark.parametrize(
    "lines",
    [
        "repeat stock.top.pips:|    n += 1",
        "m = 0|repeat 2:|    n = m|    m = stock.top.pips",
        "keep(1)|keep(stock.top.pips)",
        "keep(1) if stock.top.colour is red",
    ],
)
@pytest.mark.usefixtures("inlining")
def test_a_sample_does_not_know_a_variable_that_follows_a_secret(start, lines):
    declarations = "var n: 0 to 14\ndefine keep(value):\n    n = value"
    for deal in range(3):
        state = start(
            in_rules(f"shuffle stock|{lines}|ask p to wait|p.score = n", declarations), seed=deal
        )
        view = state.view(0)
        assert len({after_moves(view.sample(seed), "wait").scores[0] for seed in range(20)}) > 1


@pytest.mark.usefixtures("inlining")
def test_a_function_that_stores_secrets_elsewhere_stores_open_values_openly(start):
    declarations = "var n per player: 0 to 14\ndefine keep(q, value):\n    q.n = value"
    lines = "q = p.left|m = 5|keep(q, stock.top.pips)|keep(p, m)|ask p to wait|p.score = p.n"
    view = start(in_rules(lines, declarations)).view(0)
    assert {after_moves(view.sample(seed), "wait").scores[0] for seed in range(20)} == {5}


FACING_OUT = """\
zone held per player, seen by others
var mark per player: 1 to 3, seen by others
define longest(q):
    n = 0
    for c in q.held if c.pips > n:
        n += 1
    return n"""
DEAL = "for q in players:|    deal 1 to q.held|"


@pytest.mark.parametrize(
    "choice",
    [
        'ask p to hint q in players:|    require AS in q.held "No."',
        'ask p to hint q in players:|    require q.mark == 1 "No."',
        'ask p to hint q in players:|    require longest(q) > 0 "No."',
        "ask p to hint q in players, c from q.held",
        "ask p to hint q in players, n in 1 to q.mark",
        'ask p to hint:|    require sum(c.pips for q in players for c in q.held) > 0 "No."',
    ],
)
def test_a_choice_cannot_read_what_only_the_others_see(start, choice):
    with pytest.raises(tabletop.TabletopError, match="the chooser's own"):
        start(in_rules(DEAL + choice, FACING_OUT)).legal_moves()


def test_nor_can_a_refusal(start):
    choice = 'ask p to hint q in players, c from q.held:|    forbid q is p "Not yourself."'
    state = start(in_rules(DEAL + choice, FACING_OUT))
    assert [str(move) for move in state.legal_moves()] == ["hint 1 KS", "hint 2 QS"]
    for card in ("AS", "2C"):
        with pytest.raises(tabletop.TabletopError, match="Not yourself"):
            state.apply(f"hint 0 {card}")
