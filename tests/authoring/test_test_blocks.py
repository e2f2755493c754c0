import textwrap

import pytest
from small_games import SAMPLER, rules_file

from tabletop.authoring.compilations import Compilations
from tabletop.authoring.scenario_runner import run_tests
from tabletop.compiler.syntax import read_ruleset

FIRST_STEP = SAMPLER.count("\n") + 2


def block(steps, name="it"):
    return f'test "{name}":\n' + textwrap.indent(steps.replace("; ", "\n"), "    ") + "\n"


def failure(folder, steps):
    (verdict,) = run_tests(Compilations(read_ruleset(rules_file(folder, SAMPLER, block(steps)))))
    return verdict.failure


PASSING = {
    "set-up": "players 3; option bonus = 2; expect players == 3 and worth(5H) == 7",
    "stack deals in order": "stack [2C, 3C, 4C, 5C]; expect seat(0).hand == [4C, 3C, 2C]; "
    "expect 5C in seat(1).hand",
    "each stack has its own shuffle": "stack []; stack [AS, KS, JS]; "
    "expect seat(0).hand != [AS, KS, JS]; autoplay until hand_number == 2; "
    "expect seat(0).hand == [AS, KS, JS]",
    "stack in mid-test": "expect hand_number == 1; stack [AS, KS, JS]; "
    "autoplay until hand_number == 2; expect seat(0).hand == [AS, KS, JS]",
    "stack two copies": "players 4; stack [AH, AH, 2C]; expect seat(0).hand == [AH, AH, 2C]",
    "given keeps sizes": "stack [2C, 3C, 4C, 5C, 6C, 7C]; given seat(0).hand = [5C, 6C, 2C]; "
    "expect seat(1).hand == [3C, 4C, 7C] and count(stock) == 46",
    "given a pile, bottom first": "given table = [KD, 2C, 9H]; "
    "expect table.bottom is KD and table[2] is 2C and table.top is 9H",
    "surplus goes under the stock": "stack [2C, 3C, 4C]; given seat(0).hand = [2C, 3C]; "
    "expect stock.bottom is 4C and count(stock) == 47",
    "surplus of the stock is out of play until a gather": "stack [2C, 3C, 4C, 5C, 6C, 7C]; "
    "given stock = [AS]; expect count(stock) == 1 and sum(count(p.hand) for p in players) == 6; "
    "given table = [KS]; expect stock == [AS]; autoplay until hand_number == 2; "
    "expect count(stock) == 46",
    "given prefers zones not given": "players 4; given seat(0).hand = [AH]; "
    "given seat(1).hand = [AH]; expect seat(0).hand == [AH] and seat(1).hand == [AH]",
    "given two copies": "players 4; given to_move.hand = [AH, AH]; expect legal_moves == 1; "
    "expect count(to_move.hand) == 2 and to_move.hand != [AH]",
    "given a set": "given table = [c for c in deck if c.rank is ace]; expect count(table) == 4",
    "changes may pass through a dead end": "given to_move.hand = []; given to_move.hand = [2C]; "
    'do "play 2C"; expect seat(0).score == 2',
    "a refusal changes nothing": 'given to_move.hand = [QS, 2C]; refuse "play QS"; '
    'refuse "qs" because "QUEEN stays"; expect to_move is seat(0) and not table',
    "locals last": "me = to_move; n = 1; n += 2; n = 9 if game_over; autoplay; "
    "expect n == 3 and me is seat(0) and to_move is none",
    "assignments reach the rules": "seat(1).score = 290; autoplay; "
    "expect game_over and seat(1).wins and not seat(0).wins and legal_moves == 0",
    "hidden cards are open": "card = first(c for c in seat(1).hand); "
    'announce "It is {card}."; expect announced("it is")',
    "moves have fields": 'given to_move.hand = [7D]; do "play {first(c for c in to_move.hand)}"; '
    'expect announced("{seat(0)} plays {7D}") and not announced("seat 1")',
}


@pytest.mark.parametrize("steps", PASSING.values(), ids=PASSING)
def test_a_true_test_passes(steps, tmp_path):
    assert failure(tmp_path, steps) == ""


@pytest.mark.parametrize(
    "steps",
    [
        "expect seat(0).score == 3",
        "expect 3 == seat(0).score",
        "expect true and count(stock) < count(table)",
        "stack [2C, 3C, 4C]; expect seat(0).hand == [QS]",
        "stack [2C, 3C, 4C]; expect QS in seat(0).hand",
        "given table = [2C]; expect not table",
        "expect to_move is none",
        "given to_move.hand = [2C]; expect legal_moves == 2",
        'given to_move.hand = [2C]; do "2C"; expect announced("3C")',
        'given to_move.hand = [QS, 2C]; do "play QS"',
        'given to_move.hand = [2C]; refuse "play 2C"',
        'given to_move.hand = [QS, 2C]; refuse "QS" because "king"',
        'refuse "plya QS"',
        "autoplay until hand_number == 3",
        'autoplay; do "play 2C"',
        "given table = [AH, AH]",
        "stack [AH, AH]",
        "deal 99 to table",
        'given to_move.hand = [QS]; do "play QS"',
        "expect true; players 3",
        "players 9",
        "option bonsu = 1",
        "option bonus = 10",
        "turn(seat(0))",
        "end game",
        "stack [stock.top]",
        "given table = 3",
        "expect announced(3)",
    ],
)
def test_a_false_or_faulty_test_fails_at_its_last_line(steps, tmp_path, snapshot):
    text = failure(tmp_path, steps)
    assert text.replace(f"{tmp_path}/", "") == snapshot
    assert f"game.rules:{FIRST_STEP + steps.count('; ')}:" in text


def test_seeds_differ_and_the_default_is_fixed(tmp_path):
    def hand(seed):
        return failure(tmp_path, f"{seed}; expect not seat(0).hand").split("actual:")[1]

    assert hand("players 2") == hand("seed 1") != hand("seed 2")


def test_the_command_runs_every_test_of_every_game(tmp_path, cli):
    base = rules_file(tmp_path, SAMPLER, block("expect false", "bad"), block("expect true", "good"))
    variant = rules_file(tmp_path, "extend game\n", block("expect true", "own"), name="variant")
    ran = cli("test", base, "no_such_game", variant)
    assert ran.status == 1
    assert ran.out.splitlines() == [
        "FAIL bad",
        "ok   good",
        f"{base}: 1 test passed, 1 failed",
        "ok   own",
        f"{variant}: 1 test passed",
    ]
    assert "no game called `no_such_game`" in ran.err
    assert cli("test", variant).status == 0


@pytest.mark.usefixtures("inlining")
def test_a_test_may_call_a_function_until_it_ends_the_game(tmp_path, cli):
    tests = """
        define peg(p, n):
            p.score += n
            end game if p.score > 120
        define said_so() = announced("plays")
        test "short of the end":
            stack [2C]
            peg(seat(0), 7)
            expect seat(0).score == 7 and not said_so()
        test "past the end":
            peg(seat(0), 121)
    """
    ran = cli("test", rules_file(tmp_path, SAMPLER, tests))
    assert "ok   short of the end" in ran.out
    assert (ran.status, "a test cannot end the game" in ran.out + ran.err) == (1, True)
