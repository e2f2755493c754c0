"""Mistakes that show only once the constants and the zones are known."""

import pytest
from rules_text import in_rules


@pytest.mark.parametrize(
    ("declarations", "lines"),
    [
        ("", "gather if 1 < random(1 to 6) < 5"),
        ("", "move QS to table"),
        ("", "c = stock.top|c = table.top|move c to p.hand"),
        ("", "for c in table:|    move c to stock"),
        ("define drop(c):\n    move c to stock", "for c in table:|    drop(c)"),
        ("", "x = 1 if table|p.score = x"),
        ("", "if table:|    ask p to bid n in 1 to 3|p.score = n"),
        ("", "p.score = 2000000000 * 2"),
        ("", "ask p to bid n in [1, p.score]"),
        ("", 'ask p to go:|    n = random(1 to 6)|    require n > 2 "No."'),
        ("define is_a(n) = table.top.rank is n", "gather if is_a(2) or is_a(11)"),
        ("teams 2", "gather"),
        ("var size = 2\npile row[size]", "shuffle row[1]"),
    ],
)
def test_a_mistake(report, snapshot, declarations, lines):
    assert report(in_rules(lines, declarations)) == snapshot
