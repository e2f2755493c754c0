"""Inlining is a choice of speed against size, which changes nothing that a player sees."""

import random

import pytest
from paths import ROOT
from rules_text import in_rules

import tabletop
from tabletop.compiler.ir import calls, marks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes import inline

TURN = "define turn(q, n):\n    ask q to bid m in 0 to n\n    q.score += m * n"


def test_a_small_game_has_no_calls_left(compiled):
    program = compiled(in_rules("turn(p, 2)|turn(p.left, 2)", TURN)).program
    assert (len(program.choices), calls.functions(program.body)) == (2, [])


def test_what_is_not_inlined_has_locals_of_its_own_and_no_marks(monkeypatch):
    monkeypatch.setattr(inline, "SMALL_GAME", 0)
    body = tabletop.load("cribbage").program().body
    owners = {}
    for function in (None, *calls.functions(body)):
        for statement in walk.statements(function.body if function else body):
            assert not isinstance(statement, marks.Mark | marks.Pass)
            read = (local for expr in walk.reads(statement) for local in walk.locals_in(expr))
            for local in (*read, *walk.assigned(statement)):
                assert owners.setdefault(local, function) is function
    assert len(set(owners.values())) > 5


def seen_in_a_game(name):
    """Each seat's history, and the refusals, samples and clones along the way."""
    state, chooser, seen = tabletop.load(name).start(seed=4), random.Random(4), []
    for number in range(60):
        if state.is_over:
            break
        if number % 10 == 0:
            sample = state.view(state.to_move).sample(number)._snapshot()
            seen.append((sample.zones, sample.variables))
            state = state.clone()
        state.apply(chooser.choice(state.legal_moves()))
    return seen, [[e.describe() for e in state.view(seat).history] for seat in range(state.players)]


@pytest.mark.parametrize(
    "name",
    ["black_maria", "cheat", "go_fish", "euchre", ROOT / "tests/support/muddle.rules"],
    ids=lambda n: str(n).split("/")[-1],
)
def test_players_see_the_same_without_it(monkeypatch, name):
    inlined = seen_in_a_game(name)
    monkeypatch.setattr(inline, "SMALL_GAME", 0)
    assert seen_in_a_game(name) == inlined


def test_a_walk_refuses_a_node_that_it_does_not_know():
    with pytest.raises(AssertionError, match="not a statement"):
        list(walk.statements((ir.Block(1, (ir.Const(1),)),)))
