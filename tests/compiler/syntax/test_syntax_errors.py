"""In each case `|` starts a line, and `@` marks where the one error must point."""

import pytest

from tabletop.compiler.syntax.blocks import parse_module
from tabletop.diagnostics import RulesError, Source

STATEMENTS = [
    "if a@|    gather|else:|    gather",
    'ask p to pass@|    require a "No."',
    "gather@:",
    "if a: @gather",
    "if a@:|gather",
    "gather|    @gather",
    "@else:|    gather",
    "if a:|    f()|else:|    f()|@elif b:|    f()",
    "if a:|    f()|@else if b:|    f()",
    "if a @= 1:|    gather",
    "x @== 1",
    "x = @(1 + 2|y = 3",
    "if @(a and f(b):|    gather",
    "x = @[1, 2)",
    "x = 1@)",
    'announce @"Hello (you',
    "announce @“Hello”",
    'announce @"Hello”',
    "announce @'Hello'",
    'announce "a @{b"',
    'announce "a @{}"',
    'announce "{a @b}"',
    'announce "@{a:}"',
    'announce "a@\\n"',
    "@shufle stock",
    "@If a:|    gather",
    "for p @im players:|    gather",
    'if @abel a "No."',
    "move a @b",
    "move a to @to b",
    "deal 5 @cards to p.hand",
    "require a@",
    "ask p:|    to pass @if a",
    "ask p:|    @gather",
    "x = a @// b",
    "x = a @&& b",
    "x = @True",
    "x = 1.@5",
    "x = @٣",
    "x = Q@♠",
    "x = a@\u200b",
    "x = 1 +@",
    "x = a and@|gather",
    'require a "One."|    @"Two."',
    "x = @to",
    "if n in 1 @to 5:|    gather",
    "@zone hand",
    "@expect 1",
    "ask p to bid n @1 to 3",
    "ask p to play @a card from p.hand",
    "ask p to bid @1 to 3",
    "ask p:|    to bid @n",
    "ask p to drop n - 1 @from p.hand",
    "x = f@(1,|2)",
    "@to pass|to fold",
]
DECLARATIONS = [
    "zone shown, @visible to all",
    "@def f(a):|    return 1",
    "@plyers 4",
    "players @four",
    "players @6 to 4",
    "@gather",
    'game "@{x}"',
    "zone hand per player @seen by all",
    "zone hand, seen by all, seen by @owner",
    'deck "french"@|    packs 2',
    '@dek "french":|    packs 2',
    '@tset "a":|    do "pass"',
    "@ players 4|use tricks",
    "rules:|@   if a:|        f()|    f()|    f()|define f():|    f()",
    "rules:|    f()|@     if a:|        f()|    else:|        f()",
    "rules:|    if a:|        f()|@   else:|        f()",
    "rules:|    if a:|  @b     f()|        f()|    f()",
    "rules:|    f()|@\tf()|\tf()",
    "rules:|\tif a:|@        f()",
    "define f@(a:|    if a:|        f()|        f()|    f()",
    "players 2|@  f()|  if a:|      f()|      f()|  f()",
    "rules:|    f()|@  i f()|    f()",
    'rules:|    f()|    @do "pass"|    expect a',
]


def refusal(text):
    with pytest.raises(RulesError) as caught:
        parse_module(Source("game.rules", text))
    return caught.value


def report(marked):
    text = marked.replace("@", "")
    (fault,) = refusal(text).diagnostics
    before = marked[: marked.index("@")].split("\n")
    assert (fault.place.line, fault.place.column) == (len(before), len(before[-1]) + 1)
    return f"{text}\n\n{fault}"


@pytest.mark.parametrize("lines", STATEMENTS)
def test_statement(lines, snapshot):
    assert report("rules:\n    " + lines.replace("|", "\n    ")) == snapshot


@pytest.mark.parametrize("lines", DECLARATIONS)
def test_declaration(lines, snapshot):
    assert report(lines.replace("|", "\n")) == snapshot


def test_every_independent_mistake_is_reported_at_once(snapshot):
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
    assert f"{text}\n{refusal(text)}" == snapshot


def test_a_flood_of_mistakes_is_cut_short_and_says_so():
    found = refusal("nonsense here\n" * 500).diagnostics
    assert len(found) == 50
    assert found[-1].notes == ("reading stops at 50 mistakes",)
