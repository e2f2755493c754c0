"""Mistakes in `show`, `readout`, `prompt`, `pause` and `explain`, and what they cost a game."""

import re

import pytest
from rules_text import in_rules

import tabletop
from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes import inline
from tabletop.compiler.ir.passes.optimise import optimised
from tabletop.compiler.ir.passes.prune import without_notes
from tabletop.compiler.ir.printer import show
from tabletop.testing import check_game

NAMES = """pile column[3], seen by all
var pot = 0, seen by all
define pay():
    pot += 1"""
PLAY = "pay()|deal 1 to p.hand|deal 1 to column[1]|ask p to play card from p.hand to table"


def game_with(declarations, lines=PLAY):
    return in_rules(lines, f"{NAMES}\n" + declarations.replace("|", "\n"))


@pytest.mark.parametrize(
    "text",
    [
        "show hnad",
        "show play",
        "show p.table",
        "show table[n]",
        "show pot.hand",
        "show pot, table",
        "show table, table",
        "show table, column",
        "show table as stak",
        "show table as chips",
        "show pot as track of 9",
        "show pot as dealer",
        "show table as grid of 3",
        "show column as grid",
        "show table as row of 3",
        "show table as stack of pot",
        "show table as stack of 0",
        'show table "{pott}"',
        "show table if pot",
        'show table:|    tell "Hm."',
        'show pot:|    note "Hm."',
        "show table:|    sort card by card",
        'show table:|    mark pot "Hm"',
        "show table:|    pay()",
        "show table:|    shuffle table",
        "show table:|    ask seat(0) to wait",
        'show table:|    announce "Hm."',
        "show table:|    pause",
        'show table:|    n = 1 if pot > 0|    note "{n}"',
        'show table|    note "Hm."',
        'readout die "{random(1 to 6)}"',
        'readout next "{public(stock.top)}"',
        "show stock:|    sort card by card.rank",
        'readout each for s in suits "Hm"',
        'readout pot as dice "Hm"',
        'show p to paly card "Play"',
        'show p to play "Play"',
        'show p to play p "Play"',
        'show p to play card "Play {card}"',
        "show p to play card as fan",
        "show p to play card:|    click card",
        "show p to play card:|    select p.hand then plya",
        'define tag():|    note "Hm."',
    ],
)
def test_a_mistaken_declaration(report, findings, text, snapshot):
    assert len(findings(game_with(text))) == 1
    assert report(game_with(text)) == snapshot


@pytest.mark.parametrize(
    "lines",
    [
        'prompt "Beat {stock.top}."',
        "pause p.hand",
        "pause pot",
        "explain count(table)",
        "explain tell(stock.top)",
        'explain tell("words")',
        "explain tell(1, 2)",
        "explain pay()",
        "explain peek(p)",
        'note "Hm."',
        "click(table)",
    ],
)
def test_a_mistaken_statement(report, lines, snapshot):
    functions = 'define tell(x):|    announce "{x}"|define peek(p):|    announce "{p.hand}"'
    assert report(game_with(functions, f"{lines}|{PLAY}")) == snapshot


def test_what_only_watchers_use_is_not_unused(findings):
    text = """option size = 3
var mood per player = 0, seen by all
define inner(p) = p.mood
define outer(p) = inner(p)
define spell(n):|    announce "{n}"
show table as stack of size
readout mood for p in players "{outer(p)}"
"""
    assert findings(game_with(text, f"{PLAY}|explain spell(1)")) == []


def test_a_function_keeps_a_name_that_is_now_a_keyword(start):
    words = ("pause", "explain", "prompt", "group", "click", "select", "suggest", "mark", "show")
    functions = "".join(f"define {word}(n):|    pot += n|" for word in words)
    called = "|".join(f"{word}(1) if pot >= 0" for word in words)
    assert start(game_with(functions, f"{called}|ask p to show")).value("pot") == len(words)


def test_declarations_leave_the_program_as_it_was(compiled):
    added = 'show p.hand:\n    sort card by card.pips\nreadout r "{sum(c.pips for c in table)}"'
    plain, shown = (compiled(game_with("") + text).program for text in ("", added))
    assert (show(shown), len(shown.faults)) == (show(plain), len(plain.faults))


CUES = """define spell(cards):|    announce "{sum(c.pips for c in cards)}"
define cue(p):|    prompt "Play, {p}."|    pause table if pot > 0|    explain spell(table)"""


@pytest.mark.parametrize("small_game", [0, inline.SMALL_GAME])
def test_cues_reach_the_program_but_no_fast_build(compiled, monkeypatch, small_game):
    monkeypatch.setattr(inline, "SMALL_GAME", small_game)
    plain, cued = (compiled(game_with(CUES, PLAY + end)).program for end in ("", "|cue(seat(0))"))
    announced = [s for s in calls.statements(cued.body) if isinstance(s, ir.Announce)]
    assert [s.cue for s in announced] == ["prompt", "pause", "explain"]
    assert announced[2].sentence[0] == "spell"
    for build in (without_notes, lambda program: optimised(program, resumable=True)):
        assert outline(build(cued)) == outline(build(plain))


def outline(program):
    """Its IR, with the locals numbered in the order that they appear."""
    numbers = {}
    return re.sub(r"\bv\d+", lambda v: f"v{numbers.setdefault(v[0], len(numbers))}", show(program))


def test_cues_make_no_event(write):
    histories = []
    for lines in (PLAY, f"cue(p)|{PLAY}|cue(p)"):
        game = tabletop.load(write(game_with(CUES, lines)))
        state = game.start(2, 0)
        state.apply(state.legal_moves()[0])
        histories.append(list(state.view(0).history))
    assert histories[0] == histories[1]
    check_game(game, games=1)
