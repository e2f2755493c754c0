import pytest

from tabletop.compiler.syntax.blocks import parse_module
from tabletop.diagnostics import RulesError, Source


def faults(text):
    with pytest.raises(RulesError) as caught:
        parse_module(Source("game.rules", text))
    return caught.value.diagnostics


def check(marked, words):
    """One fault, at the `@`, whose message and help hold the words."""
    (fault,) = faults(marked.replace("@", ""))
    before = marked[: marked.index("@")].split("\n")
    assert (fault.place.line, fault.place.column) == (len(before), len(before[-1]) + 1)
    assert words in f"{fault.message}; {fault.help}"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("if a@|    gather|else:|    gather", "needs a `:`"),
        ('ask p to pass@|    require a "No."', "needs a `:`"),
        ("gather@:", "cannot open a block"),
        ("if a: @gather", "next line"),
        ("if a@:|gather", "no indented line follows"),
        ("gather|    @gather", "does not open a block"),
        ("@else:|    gather", "no `if` block"),
        ("if a:|    f()|else:|    f()|@elif b:|    f()", "no `if` block"),
        ("if a:|    f()|@else if b:|    f()", "write `elif`"),
        ("if a @= 1:|    gather", "write `==`"),
        ("x @== 1", "write `=`"),
        ("x = @(1 + 2|y = 3", "`(` is never closed"),
        ("if @(a and f(b):|    gather", "`(` is never closed"),
        ("x = @[1, 2)", "close it with `]`"),
        ("x = 1@)", "closes nothing"),
        ('announce @"Hello (you', "quote is never closed"),
        ("announce @“Hello”", "curly quote"),
        ('announce @"Hello”', "curly quote"),
        ("announce @'Hello'", "single quotes"),
        ('announce "a @{b"', "`{` is never closed"),
        ('announce "a @{}"', "no value"),
        ('announce "{a @b}"', "an operator or `}`"),
        ('announce "@{a:}"', "unit"),
        ('announce "a@\\n"', "means nothing"),
        ("@shufle stock", "did you mean `shuffle`?"),
        ("@If a:|    gather", "lower case"),
        ("for p @im players:|    gather", "did you mean `in`?"),
        ('if @abel a "No."', "did you mean `able`?"),
        ("move a @b", "`to` is missing"),
        ("move a to @to b", "twice"),
        ("deal 5 @cards to p.hand", "deal 5 from stock to p.hand"),
        ("require a@", "sentence"),
        ("ask p:|    to pass @if a", "`require`"),
        ("ask p:|    @gather", "starts with `to`"),
        ("x = a @// b", "`/` rounds down"),
        ("x = a @&& b", "write `and`"),
        ("x = @True", "write `true`"),
        ("x = 1.@5", "whole"),
        ("x = @٣", "no meaning"),
        ("x = Q@♠", "`QS`"),
        ("x = a@\u200b", "zero width space"),
        ("x = 1 +@", "expected a value"),
        ("x = a and@|gather", "expected a value"),
        ('require a "One."|    @"Two."', "the end of the line"),
        ("x = @to", "choose another name"),
        ("if n in 1 @to 5:|    gather", "1 <= n <= 5"),
        ("@zone hand", "at the margin"),
        ("@expect 1", "test"),
    ],
)
def test_statement(lines, words):
    check("rules:\n    " + lines.replace("|", "\n    "), words)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("@def f(a):|    return 1", "write `define`"),
        ("@plyers 4", "did you mean `players`?"),
        ("players @four", "a number"),
        ("players @6 to 4", "`4 to 6`"),
        ("@gather", "inside `rules:`"),
        ('game "@{x}"', "cannot show a value"),
        ("zone hand per player @seen by all", "`,` is missing"),
        ("zone hand, seen by all, seen by @owner", "twice"),
        ('deck "french"@|    packs 2', "needs a `:`"),
        ('@dek "french":|    packs 2', "did you mean `deck`?"),
        ('@tset "a":|    do "pass"', "did you mean `test`?"),
        ("@ players 4|use tricks", "margin"),
        ("rules:|@   if a:|        f()|    f()|    f()|define f():|    f()", "by 4 spaces"),
        ("rules:|    f()|@     if a:|        f()|    else:|        f()", "by 4 spaces"),
        ("rules:|    if a:|        f()|@   else:|        f()", "by 4 spaces"),
        ("rules:|    if a:|  @b     f()|        f()|    f()", "in the line's indent"),
        ("rules:|    f()|@\tf()|\tf()", "tabs and spaces"),
        ("rules:|\tif a:|@        f()", "tabs and spaces"),
    ],
)
def test_declaration(lines, words):
    check(lines.replace("|", "\n"), words)


def test_every_independent_mistake_is_reported_at_once():
    text = """\
gaem "A"
players 4
rules
    x = (1 +
    if a = 1:
        announce "oops
       gather
    else:
        shufle stock
    gather
"""
    assert [fault.place.line for fault in faults(text)] == [1, 3, 4, 5, 6, 7, 9]


def test_a_flood_of_mistakes_is_cut_short_and_says_so():
    found = faults("nonsense here\n" * 500)
    assert len(found) == 50
    assert found[-1].notes == ("reading stops at 50 mistakes",)


def test_the_whole_message():
    (fault,) = faults("rules:\n    if card.suit = hearts:\n        gather\n")
    assert str(fault) == (
        "error: `=` sets a value, but a test is needed here\n"
        "  --> game.rules:2:18\n"
        " 2 |     if card.suit = hearts:\n"
        "   |                  ^\n"
        "help: write `==`"
    )
