"""Legal moves that are found with sets are those that the loops find, in the same order."""

from bisect import bisect_left
from dataclasses import replace

import pytest

import tabletop
from tabletop import limits
from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.optimise import optimised
from tabletop.compiler.ir.passes.vectorise import vectorised
from tabletop.compiler.ir.types import NUMBER

GAME = """\
game "Rows"
players 3
deck "french":
    packs {packs}
zone hand per player, seen by all
pile row[suits], seen by all
pile heap[3], seen by all
var wanted[suits] = 0, seen by all
var last per player: card, seen by all
rules:
    shuffle stock
    for p in players:
        deal 12 to p.hand
    for turn in 1 to 20:
        p = seat(turn)
        ask p:
            to put {parameters}:
                {restrictions}
                p.score = (p.score * 31 + card.ace_low * 7 + number(card.suit) + {worth}) % 9973
                p.last = card
                wanted[card.suit] = turn % 9
                if turn % 2 == 0:
                    move card from p.hand to row[card.suit]
                else:
                    move card from p.hand to heap[turn % 3 + 1]
            to wait
highest score wins
"""

WITH_SUIT = "card in p.hand, s in suits", "100 * number(s)"
WITH_NUMBER = "card in p.hand, n in 1 to 3", "100 * n"
ALONE = "card in p.hand", "0"

AS_SETS = {
    "a card and a suit": (
        *WITH_SUIT,
        "forbid card.suit is s",
        "require card.ace_low > row[s].top.ace_low",
    ),
    "a card and a player": (
        "card in p.hand, other in players from p",
        "100 * number(other)",
        "forbid other is p",
        "require card.suit is other.last.suit or card.rank is king",
    ),
    "a player, a card and a suit": (
        "other in players, card in p.hand, s in suits",
        "100 * number(s) + 400 * number(other)",
        "forbid card.colour is other.last.colour",
        "require card.ace_low > wanted[s]",
    ),
    "a card and two numbers": (
        "card in p.hand, n in 3 down to 1, m in [2, 7]",
        "100 * n + 400 * m",
        "forbid card.suit is heap[n].top.suit",
        "require card.ace_low > m",
    ),
    "a preference": (
        *WITH_NUMBER,
        "forbid card.rank is king",
        "if able card.suit is heap[n].top.suit",
    ),
    "a card that picks a zone": (*ALONE, "require card.ace_low > 3 * count(row[card.suit])"),
    "a card that picks a variable": (*ALONE, "if able card.ace_low <= wanted[card.suit]"),
}
AS_LOOPS = {
    "a test that may fault": (*WITH_NUMBER, "require card.ace_low > 30 / (19 - turn) + n"),
    "an index that only an earlier test keeps in range": (
        "card in p.hand, n in 1 to 5",
        "100 * n",
        "require n <= 3",
        "forbid card.suit is heap[n].top.suit",
    ),
    "a test that no set can stand for": (*WITH_NUMBER, "require card.ace_low * turn % 5 > n"),
    "a long range": ("card in p.hand, n in 1 to 40", "100 * n", "require card.ace_low > n"),
    "a range that varies": ("card in p.hand, n in 1 to turn", "100 * n", "forbid card.pips > n"),
}


def load(tmp_path, parameters, worth, *restrictions, packs=1):
    lines = ("\n" + " " * 16).join(f'{restriction} "No."' for restriction in restrictions)
    path = tmp_path / "rows.rules"
    path.write_text(
        GAME.format(packs=packs, parameters=parameters, worth=worth, restrictions=lines),
        encoding="utf-8",
    )
    return tabletop.load(path)


def last_loops_test_cards(game):
    """Whether the loop that finds some verb's moves still looks at a table or at the game."""
    body = optimised(game.program(), resumable=False).body
    asks = (s for s in calls.statements(body) if isinstance(s, ir.Ask))
    for alternative in (each for ask in asks for each in ask.alternatives):
        loops = tuple(s for s in walk.statements(alternative.offers) if isinstance(s, ir.Loop))
        exprs = (expr for s in walk.statements(loops[-1:]) for expr in walk.reads(s))
        parts = (part for expr in exprs for part in walk.subexpressions(expr))
        if any(isinstance(part, ir.Lookup | ir.Load | ir.Size) for part in parts):
            return True
    return False


def results(game, backend):
    try:
        figures = tabletop.simulate(game, 20, seed=3, backend=backend).to_json()
    except tabletop.RulesError as fault:
        return fault.diagnostics
    return {name: value for name, value in figures.items() if name not in ("backend", "seconds")}


def same_results(game):
    """The Python back end runs the loops as they were written."""
    expected = results(game, "python")
    assert results(game, "wasm") == expected
    return expected


@pytest.mark.parametrize("packs", [1, 2])
@pytest.mark.parametrize("name", AS_SETS)
def test_sets_give_the_same_games(tmp_path, name, packs):
    game = load(tmp_path, *AS_SETS[name], packs=packs)
    assert not last_loops_test_cards(game)
    assert same_results(game)["choices_per_move"] > 2


@pytest.mark.parametrize("name", AS_LOOPS)
def test_other_loops_are_left_alone(tmp_path, name):
    game = load(tmp_path, *AS_LOOPS[name])
    assert last_loops_test_cards(game)
    same_results(game)


def test_klondike_tests_no_card_in_a_loop():
    assert not last_loops_test_cards(tabletop.load("klondike"))


@pytest.mark.parametrize("name", ["a card and a suit", "a card that picks a zone"])
def test_the_limit_on_steps_falls_in_the_same_place(tmp_path, monkeypatch, name):
    def passes(limit, backend):
        monkeypatch.setattr(limits, "STEPS_BETWEEN_CHOICES", limit)
        return isinstance(results(load(tmp_path, *AS_SETS[name]), backend), dict)

    least = bisect_left(range(4096), True, key=lambda limit: passes(limit, "python"))
    assert 12 < least < 4096
    assert passes(least, "wasm")
    assert not passes(least - 1, "wasm")


def with_statement_in_loop(tmp_path, statement):
    """A choice whose loop over cards could be rewritten, but for this statement."""

    def changed(body):
        inner = (walk.with_bodies(s, changed) for s in body)
        return tuple(
            replace(s, body=(*s.body, statement)) if isinstance(s, ir.Loop) else s for s in inner
        )

    game = load(tmp_path, *WITH_SUIT, "forbid card.suit is s")
    [ask] = game.program().choices
    assert vectorised((ask,), 52) != (ask,)
    put = replace(ask.alternatives[0], offers=changed(ask.alternatives[0].offers))
    return (replace(ask, alternatives=(put,)),)


TALLY = ir.Local(-1, NUMBER, 0, 99)
OBSTACLES = {
    "a call": ir.Call(ir.Function("nothing", (), (), ()), (), (), None),
    "a value that may fault": ir.Assign(TALLY, ir.Checked(ir.Local(-2, NUMBER, 0, 9), 1, 9, 0)),
    "a value from the pass before": ir.Assign(TALLY, ir.Binary("add", TALLY, ir.Const(1))),
}


@pytest.mark.parametrize("name", OBSTACLES)
def test_a_loop_that_does_more_is_left_alone(tmp_path, name):
    body = with_statement_in_loop(tmp_path, OBSTACLES[name])
    kinds = [type(s) for s in walk.statements(vectorised(body, 52))]
    assert kinds == [type(s) for s in walk.statements(body)]


def test_an_unknown_statement_is_refused(tmp_path):
    body = with_statement_in_loop(tmp_path, object())
    with pytest.raises(AssertionError, match="not a statement"):
        vectorised(body, 52)
