"""Names are resolved in every body, and a wrong one is answered with a way out."""

import pytest
from rules_text import in_rules, rules_of

import tabletop
from tabletop.compiler.resolve.tree import symbol_of


def test_a_reference_leads_to_its_declaration(compiled):
    resolved = compiled("var n = 0\n" + rules_of("x = n", "x = x + n")).globals.resolved
    first, second = resolved.rules.body
    assert symbol_of(first.value) is resolved.globals["n"]
    assert symbol_of(first.value).place.line == 7
    assert symbol_of(second.target) is symbol_of(second.value.left) is symbol_of(first.target)


def test_a_loop_hides_a_local_only_while_it_runs(compiled):
    text = rules_of("x = 1", "for x in players:", "    y = x", "z = x")
    before, loop, after = compiled(text).globals.resolved.rules.body
    assert (
        symbol_of(loop.body[0].value) is symbol_of(loop.clause.name) is not symbol_of(before.target)
    )
    assert symbol_of(after.value) is symbol_of(before.target)


def test_inside_a_redefinition_its_name_means_the_one_before(compiled):
    text = "define f() = 1\nredefine f() = f() + 1\n" + rules_of("seat(0).score = f()")
    resolved = compiled(text).globals.resolved
    old, new = resolved.functions
    assert (resolved.rules.calls, resolved.functions[new].calls) == ((new,), (old,))


def test_a_function_that_nothing_calls_is_resolved_too(compiled):
    resolved = compiled("define idle() = nonsense\n" + rules_of("gather")).globals.resolved
    [code] = resolved.functions.values()
    assert [mistake.place.text for mistake in code.mistakes] == ["nonsense"]


@pytest.mark.parametrize(
    "lines",
    [
        "p.score = 1 if table.top.suit is spade",
        "p.score = cuont(table)",
        "for n in range(3):|    gather",
        'print("Hello")',
        "gather if table is empty",
        "ask p to bid n in number",
        "for table in players:|    gather",
    ],
)
def test_a_wrong_name(report, snapshot, lines):
    assert report(in_rules(lines)) == snapshot


@pytest.mark.parametrize(
    "declarations",
    [
        "redefine f() = 1",
        "define f() = 1\ndefine f() = 2",
        "define f(a, a) = 1",
        "var hand = 1",
        "var stock = 1",
        "enum call: high, high",
        "option mode = easy",
    ],
)
def test_a_wrong_declaration(report, snapshot, declarations):
    assert report(in_rules("gather", declarations)) == snapshot


@pytest.mark.parametrize(
    "given",
    [
        {"taget": 1},
        {"target": "lots"},
        {"target": True},
        {"target": 0},
        {"hands": -1},
        {"mode": "x"},
    ],
    ids=str,
)
def test_a_bad_option_names_its_declaration(write, snapshot, given):
    options = "option target = 5 in 1 to 9\noption mode = easy in [easy, hard]"
    path = write(in_rules("play hands until true:|    gather", options))
    with pytest.raises(tabletop.RulesError) as fault:
        tabletop.load(path, given)
    assert str(fault.value).replace(str(path), path.name) == snapshot
