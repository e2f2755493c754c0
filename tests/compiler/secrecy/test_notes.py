"""The notes say what the table learns, and where the rules act unseen."""

import pytest
from rules_text import in_rules

from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir

DECLARATIONS = """\
zone aside per player, seen by owner
pile row
var mark per player: 0 to 20, seen by owner
var total = 0, seen by all
define set_mark(q):
    q.mark = 1
define mark_unless_queen(q):
    if table:
        return if QS in q.hand
    q.mark = 1"""


@pytest.fixture
def program(compiled):
    return lambda lines: compiled(in_rules(lines, DECLARATIONS)).program


@pytest.fixture
def found(program):
    return lambda kind, lines: [
        s for s in calls.statements(program(lines).body) if isinstance(s, kind)
    ]


def in_words(note):
    match note:
        case ir.Peek():
            return f"peek {note.zone.name}" + ("" if note.is_open else " unseen")
        case ir.Hide():
            cell = "any" if note.index is None else getattr(note.index, "value", "one")
            return f"{'hide' if note.is_secret else 'know'} {cell}"
        case ir.Unclear():
            return f"unclear {note.until}"
    return type(note).__name__.lower()


QUEEN = "if QS in p.hand:|    "
COIN = "if random(1 to 2) == 1:|    "


@pytest.mark.usefixtures("inlining")
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("p.mark = 3", "know 0"),
        ("p.mark = p.left.mark", "hide 0"),
        ("random(players).mark = 3", "hide any"),
        ('n = random(1 to 6)|announce "{n}"|p.mark = n', "know 0"),
        ("n = random(1 to 6)|total = n|p.mark = n", "glimpse, know 0"),
        ("n = random(1 to 6)|" + COIN + 'announce "{n}"|p.mark = n', "unclear told, hide 0"),
        ("n = 0|" + COIN + "n = 1|p.mark = n", "hide 0"),
        (COIN + "set_mark(p.left)", "hide one"),
        (COIN + "for q in players:|        set_mark(q)", "hide any"),
        (COIN + "end game|p.mark = 1", "know 0, unclear end"),
        (COIN + "ask p to go", "unclear move"),
        (COIN + "total = public(p.mark)", "unclear choice, told"),
        (QUEEN + "shuffle row", "peek hand, unclear told"),
        (QUEEN + "total = stock.top.pips", "peek hand, unclear now, peek stock unseen"),
        ('fail "No." if QS in p.hand', ""),
        ("mark_unless_queen(seat(1))", "peek hand, hide 1, hide 1"),
        ("repeat 3:|    p.mark = 1|    break if random(1 to 2) == 1", "hide 0"),
        (
            "repeat 3:|    p.mark = 1|    continue if random(1 to 2) == 1|    shuffle row",
            "know 0, unclear told",
        ),
        ("for c in p.hand:|    p.mark = 1", "peek hand, know 0"),
        ("for some in subsets(p.hand, 2):|    p.mark = 1", "peek hand, know 0"),
        ("ask p secretly:|    to stay|    to go:|        seat(1).mark = 1", "hide 1, hide 1"),
        ("total += stock.top.pips|total += 1", "peek stock"),
        ("total = stock.top.pips|deal total to row|deal total to row", "peek stock, glimpse"),
        ("total = stock.top.pips|ask p to go|deal total to row", "peek stock"),
        ("p.score = stock.top.pips", "peek stock"),
        ("repeat 2:|    deal total to row|    total = stock.top.pips", "glimpse, peek stock"),
        ("move stock.top to row|move row to p.hand|reveal p.hand", ""),
        ("move row[random(1 to 2)] to p.hand", "unclear now, peek row unseen"),
        ("move [c for c in p.hand if c.pips > 9] to row", "peek hand, unclear told"),
        ("deal random(0 to 1) to row", "unclear told"),
        ("shown = public(p.hand)", "told"),
        ("shown = public(row.top)", "told, fact"),
        ("shown = public(row[2].rank)", "told, fact"),
        ("shown = public(row[2].suit is hearts)", "told, fact, fact"),
        ("shown = public(count(c for c in p.hand if c.pips > 9))", "told, fact"),
        ("shown = public(count(c for c in p.hand if c.pips > 9) == 2)", "peek hand, told, fact"),
        ("shown = public(QS in random(players).hand)", "unclear now, peek hand unseen, told"),
        ("ask p to put c from p.hand to p.aside", ""),
        ("ask p to put c from p.hand to p.left.hand", "unclear told"),
        ("ask p to put c from p.hand to p.aside|p.mark = c.pips", "peek hand, hide 0"),
        ('ask p to put c from p.hand to p.aside:|    require c in p.hand "No."', ""),
        ('ask p to put c from p.hand to p.aside:|    if able c.pips > 9 "No."', "peek hand"),
        ('ask p to put c from p.hand to p.aside:|    require c.pips > total "No."', "peek hand"),
        ('ask p to put c from p.hand to table:|    if able c.pips > 9 "No."', "fact"),
        ('ask p to name c in deck:|    require c in p.hand "No."', "fact"),
        ('ask p to go:|    require max(c.pips for c in p.hand) > 9 "No."', "peek hand"),
    ],
)
def test_the_notes_of_some_rules(compiled, lines, expected):
    text = in_rules(lines.replace("p.mark =", "seat(0).mark ="), DECLARATIONS)
    kinds = ir.Told | ir.Glimpse | ir.Fact | ir.Peek | ir.Hide | ir.Unclear
    notes = [s for s in calls.statements(compiled(text).program.body) if isinstance(s, kinds)]
    assert ", ".join(map(in_words, notes)) == expected


@pytest.mark.parametrize(
    ("test", "if_true", "if_false"),
    [
        ("{} >= 3", (3, None), (0, 2)),
        ("{} > 3", (4, None), (0, 3)),
        ("{} < 3", (0, 2), (3, None)),
        ("{} <= 3", (0, 3), (4, None)),
    ],
)
def test_a_comparison_of_a_count_bounds_it(found, test, if_true, if_false):
    test = test.format("count(c for c in p.hand if c.suit is hearts)")
    facts = found(ir.Fact, f"total = number(public({test}))")
    bounds = [(fact.least.value, getattr(fact.most, "value", None)) for fact in facts]
    assert bounds == [if_true, if_false]


def test_a_peek_names_only_the_cards_that_matter(found):
    [peek] = found(ir.Peek, "total = count(c for c in p.hand if c.suit is hearts)")
    assert peek.cards.value.bit_count() == 13


def test_all_know_which_cards_an_unseen_argument_is_among(program):
    game = program('ask p to put c from p.hand to p.aside:|    forbid c is QS "No."')
    among = game.choices[0].alternatives[0].parameters[0].among
    assert [str(card) for n, card in enumerate(game.cards) if not among >> n & 1] == ["QS"]


def test_a_move_is_open_only_if_all_can_name_its_card(found):
    lines = "move QS from stock to row|move stock.top to row|" + COIN + "move AS from stock to row"
    assert [move.is_open for move in found(ir.MoveCard, lines)] == [True, False, False]


@pytest.mark.usefixtures("inlining")
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("ask p to put c from p.hand to table", set()),
        ('ask p to put c from p.hand to table:|    require c.pips > 9 "No."', {"moves_vary"}),
        ("ask p to say n in 0 to p.mark", {"moves_vary"}),
        ("top = random(1 to 6)|ask p to say n in 1 to top", {"moves_vary", "leaks", "secret"}),
        ("n = random(1 to 6)|ask p to go|total = n + 1", {"secret"}),
        ("q = random(players)|for r in players from q:|    ask r to go|total = q.seat", set()),
        (COIN + "n = 2|    ask p to go|    total = n", {"is_hidden", "secret"}),
        ("repeat 2:|    ask p to go|    break if random(1 to 2) == 1", {"is_hidden", "secret"}),
    ],
)
def test_what_a_choice_says_of_itself(program, lines, expected):
    game = program(lines)
    flags = {
        name for name in ("is_hidden", "moves_vary", "leaks") if getattr(game.choices[0], name)
    }
    assert flags | ({"secret"} if game.secret_locals else set()) == expected


@pytest.mark.usefixtures("inlining")
def test_a_secret_local_is_known_by_its_final_number(compiled):
    functions = """\
define play(q, given):
    rolled = random(1 to 6)
    plain = count(stock)
    ask q to go
    q.score = rolled + given + plain"""
    lines = "n = random(1 to 3)|play(p, n)|play(p.left, n)"
    game = compiled(in_rules(lines, functions)).program
    for ask in game.choices:
        kept = {local.number for local in ask.live} - {ask.player.number}
        assert len(kept & game.secret_locals) == 2
        assert kept - game.secret_locals
