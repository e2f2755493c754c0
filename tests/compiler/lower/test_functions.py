"""A function is lowered once for like calls, so a game's size follows its text."""

import pytest
from playing import after_moves
from rules_text import in_rules

import tabletop
from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes import inline
from tabletop.compiler.lower import specialisations

HELPERS = """\
define toss(q):
    if q.hand:
        ask q to discard card from q.hand to table
define gain(q, n):
    q.score += n
    toss(q)
    toss(q.left)
"""


@pytest.fixture
def all_games_are_large(monkeypatch):
    monkeypatch.setattr(specialisations, "LARGE_GAME", 0)
    monkeypatch.setattr(inline, "SMALL_GAME", 0)


def effects(count, call="gain(q, {n})", helpers=HELPERS):
    text = helpers + "".join(
        f"define effect{n}(q):\n    {call.format(n=n)}\n    toss(q)\n" for n in range(count)
    )
    lines = [
        f"ask p to use k in 0 to {count - 1}",
        *(f"effect{n}(p) if k == {n}" for n in range(count)),
    ]
    return in_rules("|".join(lines), text)


def named(body, name):
    return [function for function in calls.functions(body) if function.name == name]


def test_like_calls_share_a_function(compiled):
    body = compiled(in_rules("gain(p, 1)|gain(p, 1)|gain(p, 2)", HELPERS)).lowered.program.body
    assert len(named(body, "gain")) == 2


def test_a_formula_needs_no_call(compiled):
    text = in_rules("p.score = size(p)", "define size(q):\n    n = count(q.hand)\n    return n + 1")
    assert not calls.does(compiled(text).lowered.program.body, ir.Call)


@pytest.mark.usefixtures("all_games_are_large")
def test_a_large_game_passes_its_constants_as_arguments(compiled):
    few, many = (compiled(effects(count)).program for count in (20, 40))
    assert len(named(many.body, "gain")) == len(named(few.body, "gain")) < 10
    assert len(many.choices) == len(few.choices) < 10


@pytest.mark.usefixtures("all_games_are_large")
def test_each_call_still_has_its_own_constant(write):
    game = tabletop.load(write(effects(20)))
    assert [after_moves(game.start(), f"use {n}").scores[0] for n in range(20)] == [*range(20)]


@pytest.mark.usefixtures("all_games_are_large")
def test_a_function_keeps_the_constants_that_bound_its_moves(write):
    helpers = HELPERS + "define bid(q, most):\n    ask q to bid n in 0 to most\n"
    game = tabletop.load(write(effects(20, "bid(q, {n})", helpers)))
    [bid] = (move for move in game.possibilities().moves if move.verb == "bid")
    assert bid.values == (range(20),)


def test_four_hundred_effects_load_and_share_their_helpers(compiled):
    program = compiled(effects(400, "gain(q, {n} % 5)")).program
    assert len(named(program.body, "gain")) == 5
    assert len(program.choices) < 10


def test_a_long_formula_is_not_copied_to_each_call(compiled):
    terms = " + ".join(f"count(q.hand) * q.score / {n}" for n in range(2, 80))
    text = in_rules("|".join(["p.score = worth(p) % 9"] * 400), f"define worth(q) = {terms}")
    assert len(named(compiled(text).program.body, "worth")) == 1


def test_calls_that_double_at_each_level_load_and_are_stopped(start):
    levels = (f"define f{n}():\n    f{n - 1}()\n    f{n - 1}()\n" for n in range(1, 40))
    with pytest.raises(
        tabletop.RulesError, match="this call has passed the limit of 4,000,000 steps"
    ):
        start(in_rules("f39()", "define f0():\n    gather\n" + "".join(levels)))


@pytest.mark.parametrize(
    ("word", "several"), [("lady", "ladies"), ("day", "days"), ("box", "boxes"), ("duke", "dukes")]
)
def test_plurals_follow_english_spelling(start, word, several):
    lines = f'announce "{{plural({word})}} {{2:{word}}}"'
    state = start(in_rules(lines, f"enum noun: {word}"))
    assert f"{several} 2 {several}" in [event.describe() for event in state.view(0).history]
