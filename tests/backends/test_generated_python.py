"""The Python back end: chance, the guards, and programs that strain CPython's compiler."""

import random
import re

import pytest
from paths import MUDDLE
from playing import codes
from small_games import written

import tabletop
from tabletop import chance
from tabletop.backends.python.runtime import shuffled
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NUMBER
from tabletop.engine import probe


def test_the_generator_is_pinned():
    # SplitMix64's first output from a state of 0, as in its reference implementation.
    assert chance.first_key(0) == 0xE220A8397B1DCDAF
    assert chance.next_hand(chance.first_key(7)) == 7613755759174143445
    assert chance.below(chance.first_key(7), 1000) == (145060346506021356, 721)
    assert shuffled(chance.first_key(7), tuple(range(10))) == (
        17563802606253402772,
        (6, 1, 8, 3, 0, 2, 9, 4, 5, 7),
    )


def test_a_deal_is_pinned(tmp_path):
    rules = "zone hand, seen by all\nrules:\n    shuffle stock\n    deal 5 to hand\n"
    state = written(tmp_path, rules).start(seed=7)
    assert state.is_over and codes(state.cards("hand")) == ["5D", "3H", "5H", "9H", "KH"]


def test_the_quick_shuffle_is_the_defined_one():
    streams = random.Random(0)
    for size in (0, 1, 2, 3, 52, 104, 512):
        for stream in (0, chance.MASK, *(streams.getrandbits(64) for _ in range(10))):
            items = list(range(size))
            assert shuffled(stream, tuple(items)) == (chance.shuffle(stream, items), tuple(items))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("rules:\n    while seat(0).score == 0:\n        shuffle_nothing = 1\n", "4,000,000"),
        ("rules:\n    ask seat(0) to bid n in 1 to 2000000000\n", "20,000 legal moves"),
        ("rules:\n    ask seat(0) to bid a in 1 to 200, b in 1 to 200\n", "20,000 legal moves"),
        ("rules:\n    ask seat(0) to bid n in 1 to seat(0).score\n", "no legal move"),
    ],
)
def test_guards(tmp_path, rules, message):
    with pytest.raises(tabletop.RulesError, match=message):
        written(tmp_path, rules).start()


def test_a_game_that_goes_round_for_ever_is_stopped(tmp_path):
    rules = "rules:\n    while seat(0).score == 0:\n        ask seat(0) to wait\n"
    state, made = written(tmp_path, rules).start(), 0
    with pytest.raises(tabletop.RulesError, match="200,000 moves"):
        while True:
            state.apply("wait")
            made += 1
    assert made == 199_999 and state.legal_moves() == ["wait"]


def test_no_text_of_a_ruleset_reaches_the_source():
    rules = tabletop.load(MUDDLE)._rulebook(3)
    for machine in (rules.machine(), rules.recording_machine()):
        assert not re.search(r"""["'#]|forehead|bury|wish|follow""", machine.build.source)


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    return written(tmp_path_factory.mktemp("ir"), "rules:\n    ask seat(0) to wait\n").start()


def local(number):
    return ir.Local(number, NUMBER, 0, 2**31)


def add(target, amount):
    return ir.Assign(target, ir.Binary("add", target, ir.Const(amount)))


@pytest.mark.parametrize("depth", [3, 17, 150])
def test_an_exit_leaves_any_depth_of_blocks_and_loops(state, depth):
    total = local(0)
    body = (add(total, 1), ir.If(ir.Binary("eq", total, ir.Const(1)), (ir.Exit(2),)))
    for label in range(depth, 0, -1):
        inner = (ir.If(ir.Binary("le", ir.Const(0), total), body), add(total, 1000))
        repeat = ir.Repeat(label, local(label), ir.Const(2), inner)
        body = (repeat if label % 15 == 3 else ir.Block(label, inner),)
    assert probe.run(state, (ir.Assign(total, ir.Const(0)), *body), ())[0] == 1001


def test_a_long_chain_of_elif_and_a_long_sum(state):
    chosen, total, body = local(0), local(1), ()
    for number in range(2000):
        test = ir.Binary("eq", chosen, ir.Const(number))
        body = (ir.If(test, (ir.Assign(total, ir.Const(number * 2)),), body),)
    assert probe.run(state, (ir.Assign(chosen, ir.Const(17)), *body), ())[1] == 34
    expr = chosen
    for _ in range(2000):
        expr = ir.Binary("max", ir.Binary("add", expr, chosen), ir.Const(0))
    assert probe.run(state, (ir.Assign(chosen, ir.Const(3)), ir.Assign(total, expr)), ())[1] == 6003


def test_the_source_grows_in_step_with_the_rules(tmp_path):
    def length(count):
        choice = "    if seat(0).score < {0}:\n        ask seat(0) to bid n in 1 to {0}\n"
        choice += "        seat(0).score += n\n"
        rules = "rules:\n" + "".join(choice.format(n + 1) for n in range(count))
        return len(written(tmp_path, rules)._rulebook(2).machine().build.source)

    assert length(300) < 3.5 * length(100)
