"""What would give a secret away is refused, or warned of."""

import pytest
from rules_text import in_rules, rules_of

import tabletop
from tabletop.compiler.pipeline import compile_game
from tabletop.compiler.syntax import read_ruleset


@pytest.mark.parametrize(
    ("declarations", "lines"),
    [
        ("", 'announce "{stock.top}"'),
        ("", "ask p to take card from p.left.hand"),
        ("", 'ask p to go:|    require stock.top is QS "No."'),
        ("", 'ask p to go:|    require table "{stock.top}"'),
        ("", 'ask p to go:|    c = stock.top|    require c is QS "No."'),
        ("", "c = stock.top|ask p to go|move c from stock to table"),
        ("", "together for q in players:|    ask q to bid c from q.hand to table"),
        ("", 'n = 0|repeat 2:|    announce "{n}"|    n = stock.top.pips'),
        ("", "n = 0|repeat 2:|    ask p to go|    p.score = n|    n = stock.top.pips"),
        ("", "ask first(q for q in players if QS in q.hand) to go"),
        ("", 'a = stock.top|b = a.pips|c = 0|c = 1 if b > 9|announce "{c}"'),
        ("", 'a = stock.top|b = a|c = b|d = c|e = d|f = e|g = f|announce "{g}"'),
        ("var n = 0", "n = random(1 to 6)"),
        ("var held: cards", "held = p.hand"),
        (
            "define peeks() = any(QS in q.hand for q in players)",
            'ask p to go:|    require peeks() "No."',
        ),
        ('define tell(c):\n    announce "{c}"', "tell(QS)|tell(table.top)|tell(stock.top)"),
        ("define wait(q):\n    ask q to wait", "c = stock.top|wait(p)|move c from stock to table"),
        (
            "define take(q, cs):\n    ask q to take c from cs",
            "take(p, p.hand)|take(p, p.left.hand)",
        ),
    ],
)
def test_a_leak_stops_the_game_from_loading(report, write, snapshot, declarations, lines):
    assert report(in_rules(lines, declarations)) == snapshot
    with pytest.raises(tabletop.RulesError):
        tabletop.load(write(in_rules(lines, declarations)))


@pytest.mark.parametrize(
    "lines",
    [
        'n = random(1 to 6)|repeat 2:|    announce "{n}"|    n = stock.top.pips',
        'a = 0|b = 0|c = 0|repeat 4:|    announce "{a}"|    a = b|    b = c|    c = stock.top.pips',
        'n = 0|repeat 2:|    n = stock.top.pips|    break if table|    n = 0|announce "{n}"',
        'n = 0|for q in players:|    break if QS in q.hand|    n += 1|announce "{n}"',
        'n = random(1 to 6)|p.score = n|repeat 2:|    announce "{n}"|    n = stock.top.pips',
    ],
)
def test_a_leak_by_a_longer_way_round_a_loop_fails_the_check_but_loads(compiled, lines):
    game = compiled(in_rules(lines))
    [leak] = game.problems.tolerated
    assert (leak.place.text[:2], game.problems.errors) == ('"{', ())
    assert game.program


@pytest.mark.parametrize(
    ("declarations", "lines"),
    [
        ("var top: card, seen by all", "top = stock.top"),
        ("", 'announce "Ha." if QS in p.hand'),
        ('define gloat():\n    announce "Ha."', "gloat()|gloat() if QS in p.hand"),
        ("", "ask p secretly:|    to stay|    to go:|        p.score += 1"),
        ("", "together for q in [p]:|    ask q to play c from q.hand|    move c to table"),
        ("", "together for q in [p]:|    ask q to play c from q.hand|    reveal c"),
        ("", 'repeat stock.top.pips:|    announce "Knock."'),
        ("", 'for q in players:|    announce "Knock."|    break if QS in q.hand'),
        ("", "top = random(1 to 6)|ask p to say n in 1 to top"),
    ],
)
def test_giving_a_secret_away_is_warned_of(report, snapshot, declarations, lines):
    assert report(in_rules(f"deal count(p.hand) to table|{lines}", declarations)) == snapshot


@pytest.mark.parametrize(
    "lines",
    [
        "n = 1 if QS in p.hand",
        "if QS in p.hand:|    n = 1",
        "while stock[n + 1] is QS:|    n += 1",
        "repeat stock.top.pips:|    n += 1",
        "for c in [c for c in p.hand if c.suit is hearts]:|    n += 1",
        "ask p secretly:|    to stay|    to go:|        n = 1",
    ],
)
def test_a_local_set_in_secret_is_hidden(findings, lines):
    [found] = findings(in_rules(f"n = 0|{lines}|ask p.left to wait|p.score = n"))
    assert "`n` holds something from" in found.message


@pytest.mark.parametrize(
    "use",
    [
        'announce "{public(c)}"',
        'reveal c from stock|    announce "{c}"',
        'c = QS|    announce "{c}"',
    ],
)
def test_a_secret_that_is_shown_or_replaced_is_not_carried_round_a_loop(findings, use):
    found = findings(in_rules(f"c = AS|repeat 2:|    {use}|    c = stock.top"))
    assert not [d for d in found if d.severity == "error"]


def test_the_size_of_a_zone_is_no_secret(findings):
    assert not findings(in_rules("n = 0|for c in p.hand:|    n += 1|ask p to wait|deal n to table"))


def test_what_the_table_is_shown_is_no_leak(findings):
    text = rules_of(
        'announce "Ha." if public(QS in seat(0).hand)',
        "c = stock.top",
        "move c from stock to table",
        "ask seat(0) to show card from seat(0).hand:",
        '    require any(other.suit is c.suit for other in seat(0).hand) "Match {c}."',
        "    reveal card",
        '    announce "{card} and {count(stock)} more."',
    )
    assert findings(text) == []


def test_a_function_can_show_its_callers_card(findings):
    show = "define show(c):\n    reveal c from stock\n    ask seat(0) to look"
    assert not findings(
        in_rules("c = stock.top|show(c)|move c from stock to p.hand|shuffle table", show)
    )


@pytest.mark.parametrize("advice", ["zone held", "var held: cards, seen by all"])
def test_the_advice_for_hidden_cards_works(compiled, advice):
    lines = "move p.hand to held" if advice.startswith("zone") else "held = p.hand"
    assert compiled(in_rules(lines, advice)).program


def test_a_copy_of_a_seat_is_not_that_seat_once_it_moves_on(findings):
    declarations = (
        "var turn: player, seen by all\n"
        "define go(q):\n    turn = turn.left\n    ask turn to play c from q.hand"
    )
    [found] = findings(in_rules("turn = p|go(turn)", declarations))
    assert "may not see" in found.message


@pytest.mark.parametrize(
    "lines",
    [
        "n = random(2 to 14)|repeat 2:|    ask p to say m in 1 to n|    n = stock.top.pips",
        "n = random(0 to 1)|repeat 2:|    ask p to say m in 0 to n|    n = 2 if AS in stock",
    ],
)
def test_legal_moves_that_follow_a_secret_round_a_loop_fail_the_check(compiled, lines):
    problems = compiled(in_rules(lines)).problems
    [leak] = problems.tolerated
    assert leak.notes[-1].startswith("`n` takes it from")
    assert not problems.errors
    assert not [d for d in problems.warnings if "chance" in d.message]


@pytest.mark.parametrize(
    "lines",
    [
        "n = random(1 to 6)|ask p to go|p.score = n + 1",
        'if random(1 to 2) == 1:|    announce "Heads."|    ask p to go',
        'n = random(1 to 6)|announce "{n}"|ask p to say m in 1 to n',
        "n = 0|for q in players:|    break if QS in q.hand|    n += 1|ask p to go|p.score = n + 1",
        "while p.hand + p.left.hand + table:|    ask p to play c from p.hand to stock",
        'announce "{count((p.hand if table else stock) + p.left.hand)}"',
    ],
)
def test_what_a_sample_can_hide_or_all_can_count_is_no_fault(findings, lines):
    found = findings(in_rules(f"deal count(p.hand) to table|{lines}"))
    assert found == []


TEAMS_OF_THREE = """\
game "Trial"
players 6
teams 2
deck "french"
zone hand per player, seen by team
zone bins[3] per player, seen by team
zone shared[2] per team, seen by team
var n = 1, seen by all
highest score wins
rules:
    for p in players:
        ask p to take c from {}
"""


@pytest.mark.parametrize(
    ("zone", "is_seen"),
    [
        ("p.partner.partner.hand", True),
        ("(p + 4).hand", True),
        ("p.left.left.bins[n]", True),
        ("(p - 2).shared[n]", True),
        ("(p if n == 1 else p.partner).hand", True),
        ("(p + 3).hand", False),
        ("(p + n).hand", False),
        ("p.left.shared[n]", False),
        ("p.left.bins[n]", False),
        ("seat(0).hand", False),
    ],
)
def test_a_teammate_is_known_by_any_name(tmp_path, zone, is_seen):
    path = tmp_path / "teams.rules"
    path.write_text(TEAMS_OF_THREE.format(zone))
    problems = compile_game(read_ruleset(path), {}).problems
    assert ["may not see" in d.message for d in problems.errors] == ([] if is_seen else [True])
