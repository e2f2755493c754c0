"""A conditional between zones, and a sum of zones, serve wherever one zone does."""

import pytest
from playing import after_moves, codes
from rules_text import in_rules

import tabletop

PILES = """\
pile near, seen by all
pile far per player, seen by all
var nobody: player, seen by all
define top_up(zone):
    deal 1 to zone
define far_of(q):
    for other in players from q if other is not q:
        return other
    return q
"""
DEAL = (
    "move [2C, 3C] from stock to near|move [2H, 3H] from stock to p.far|ask p to pick n in 0 to 1|"
)
EITHER = "(near if n == 1 else p.far)"


@pytest.mark.parametrize(
    ("lines", "near", "far"),
    [
        (f"move {EITHER} to table", "2C 3C", "2H 3H"),
        (f"move {EITHER}.top to table", "3C", "3H"),
        (f"move {EITHER}[1] to table", "2C", "2H"),
        (f"deal 1 from {EITHER} to table", "3C", "3H"),
        (f"move (2C if n == 1 else 3H) from {EITHER} to table", "2C", "3H"),
        (f"for c in {EITHER}:|    move c to table", "2C 3C", "2H 3H"),
        (f"c = {EITHER}.bottom|move c to table", "2C", "2H"),
        (f"top_up({EITHER})|move near.top to table", "AS", "3C"),
        ("move (near if n < 2 else nobody.far) to table", "2C 3C", "2C 3C"),
        ("move (near if n == 1 else far_of(p.right).far) to table", "2C 3C", "2H 3H"),
        (f"move near + {EITHER} to table", "2C 3C", "2C 3C 2H 3H"),
        ("move near + p.far - [2C, 3H] to table", "3C 2H", "3C 2H"),
    ],
)
def test_the_right_cards_move(start, lines, near, far):
    for n, expected in (1, near), (0, far):
        state = after_moves(start(in_rules(DEAL + lines, PILES)), f"pick {n}")
        assert " ".join(codes(state.cards("table"))) == expected


def test_a_card_may_be_chosen_from_two_zones(start):
    lines = "deal 1 to p.hand|deal 1 to p.far|ask p to play card from p.hand + p.far to table"
    for card, hand, far in ("AS", [], ["KS"]), ("KS", ["AS"], []):
        state = after_moves(start(in_rules(lines, PILES)), f"play {card}")
        assert [codes(state.cards(zone, 0)) for zone in ("hand", "far")] == [hand, far]
        assert codes(state.cards("table")) == [card]


@pytest.mark.parametrize(("n", "is_seen"), [(1, True), (0, False)])
def test_a_chosen_card_is_seen_only_if_it_goes_to_the_open_zone(start, n, is_seen):
    lines = (
        "deal 2 to p.hand|ask p to pick n in 0 to 1|"
        "ask p to put card from p.hand to (table if n == 1 else stock)|ask p to wait"
    )
    view = after_moves(start(in_rules(lines)), f"pick {n}", "put KS").view(1)
    assert any("KS" in event.describe() for event in view.history) == is_seen


def test_a_card_in_neither_zone_is_a_fault(start):
    with pytest.raises(tabletop.RulesError, match="this card is not in `near` or `far`"):
        after_moves(start(in_rules(f"{DEAL}move QS from {EITHER} to table", PILES)), "pick 1")
