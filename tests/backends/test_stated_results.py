"""Small programs whose right result is written down, so that all three cannot be wrong alike."""

from textwrap import indent

import pytest
from comparison import compare_all, written

RULES = """\
game "Small"
players 1
deck "french"
option bonus = false "Never on"
pile row[3], seen by all
zone pool, seen by all
var zero = 0, seen by all
var big = 2147483647, seen by all
var result = 0, seen by all
define give(target):
    deal 1 to target
rules:
    ask seat(0) to begin
{}
    seat(0).score = result
highest score wins
"""
FIRST_LINE = RULES.splitlines().index("{}") + 1


def played(tmp_path, statements):
    game = written(tmp_path, RULES.format(indent(statements, "    ")))
    return game.program(1), *compare_all(game, 1, [1])


RESULTS = {
    "and is lazy": ("result = 1 + number(bonus and row[4].top.suit is hearts)", 1),
    "or is lazy": ("result = number(players == 1 or row[zero].top.pips > 3)", 1),
    "a conditional is lazy": ("result = row[zero].top.pips if bonus else 4", 4),
    "the ends of 32 bits": ("result = (zero - big - 1) / 2 + big", 2**30 - 1),
    "no restriction for no move": (
        'ask seat(0):\n    to take card from pool:\n        require 1 / zero > 0 "No."\n'
        "    to pass:\n        result = 5",
        5,
    ),
    "pairs of many cards": ("result = count(pair for pair in subsets(deck, 2))", 52 * 51 // 2),
    "subsets go by their last card": (  # 2 3, 2 4, 3 4, and only then 2 5
        "for pair in subsets([2C, 3C, 4C, 5C], 2):\n"
        "    result = result * 10 + min(c.pips for c in pair)",
        223234,
    ),
    "one name in both branches": (
        "if zero == 0:\n    ask seat(0) to bid n in 7 to 7\n"
        "else:\n    ask seat(0) to bid n in 1 to 2\nresult = n",
        7,
    ),
    "a local among restrictions": (
        'ask seat(0) to bid n in 1 to 3:\n    twice = 2 * n\n    require twice > 4 "No."\n'
        "    result = twice",
        6,
    ),
    "a conditional between zones": (
        "deal 2 to (pool if zero == 0 else row[1])\ngive(pool if zero > 0 else row[1])\n"
        "result = 10 * count(pool) + count(row[1])",
        21,
    ),
    "a sum of zones moves in order": (
        "move 9C from stock to row[2]\nmove 3C from stock to pool\n"
        "move row[2] + pool to row[1]\nresult = 10 * row[1].bottom.pips + row[1].top.pips",
        93,
    ),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result(tmp_path, name):
    statements, result = RESULTS[name]
    program, game = played(tmp_path, statements)
    assert not game.fault
    last, _ = game.stops[-1]
    assert last.variables[program.score.base] == result


@pytest.mark.parametrize(
    "value",
    [
        "big + 1",
        "zero - big - 2",
        "big * 2",
        "-(zero - big - 1)",
        "abs(zero - big - 1)",
        "sum(big for n in 1 to 2)",
        "sum(100000000 for card in stock)",
    ],
)
def test_a_number_beyond_32_bits_is_a_fault_even_on_the_way_to_a_small_one(tmp_path, value):
    _, game = played(tmp_path, f"result = ({value}) / 1000")
    assert game.fault[0].place.line == FIRST_LINE
