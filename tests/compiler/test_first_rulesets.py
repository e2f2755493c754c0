"""What a new author writes: it must run as it reads, or be refused with a way out."""

import pytest

import tabletop

TWO_PACKS = 'deck "french":\n    packs 2'


def in_rules(lines, declarations=""):
    body = "".join(f"    {line}\n" for line in ["p = seat(0)", *lines.split("|")])
    return f"{declarations}\nrules:\n{body}"


def play(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def codes(cards):
    return sorted(card.code for card in cards)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("for n in range(3):|    gather", "`1 to n`"),
        ('print("Hello")', "`announce"),
        ("deal 3 to p", "`p.hand`"),
        ("deal 3 to players", "`for p in players:`"),
        ("shuffle deck", "such as `stock`"),
        ("p.score = p.hand.size", "`count(...)`"),
        ("p = p.next", "`.left`"),
        ("p.score = table[0].pips", "count from 1"),
        ("p.score = table[-1].pips", "`.top`"),
        ("p.score = count(players)", "`players` alone"),
        ("p.score = table.top.rank", "an attribute"),
        ("p.score = sum([c.pips for c in table])", "leave out the `[`"),
        ("p.wins = true", "follows from the scores"),
        ("score = 1", "each player has"),
        ("x = [1, 2]", "numbered variables"),
        ("gather if table.top.rank is queen or king", "`x in [a, b]`"),
        ('gather if table.top.suit is "hearts"', "without quotes"),
        ("gather if table is empty", "`if not stock`"),
        ("ask p to bid n in number", "`1 to 13`"),
        ("ask p to play card in p.hand to table", "`card from"),
        ("ask p to bid n in 1 to 5|while n < 3:|    ask p to bid n in 1 to 5", "later in the loop"),
    ],
)
def test_a_habit_is_answered(findings, lines, words):
    [found] = findings(in_rules(lines))
    assert found.severity == "error"
    assert words in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("ask p to play a card from p.hand", "a move has no `a`"),
        ("ask p to bid 1 to 3", "`bid n in 1 to 3`"),
        ("ask p:|    to bid n", "`bid n in 1 to 3`"),
    ],
)
def test_plain_english_is_answered(start, lines, words):
    with pytest.raises(tabletop.RulesError, match=words):
        start(in_rules(lines))


def test_visible_is_not_how_to_say_it(start):
    with pytest.raises(tabletop.RulesError, match="write `seen by`"):
        start(in_rules("gather", "zone shown, visible to all"))


@pytest.mark.parametrize("name", ["left", "right", "partner", "team", "seat"])
def test_a_variable_cannot_hide_behind_a_players_attribute(findings, name):
    [found] = findings(in_rules("gather", f"var {name} per player = 0, seen by all"))
    assert f"already has a `.{name}`" in found.message


@pytest.mark.parametrize(
    ("lines", "moves", "score"),
    [
        ("while n < 3:|    ask p to bid n in 1 to 5", ["bid 1", "bid 4"], 4),
        ("if p.score == 0:|    ask p to bid n in 1 to 5", ["bid 5"], 5),
        ("if p.score == 1:|    ask p to bid n in 1 to 5", [], 2),
        ("ask p:|    to bid n in 1 to 5|    to pass", ["pass"], 2),
        ("ask p:|    to bid n in 1 to 5|    to double:|        n *= 2", ["double"], 4),
        ("repeat 2:|    ask p to bid n in n + 1 to 9:|        break if n == 7", ["bid 7"], 7),
        ("for n in 1 to 1:|    ask p to bid n in n to 5", ["bid 5"], 2),
    ],
)
def test_a_choice_sets_the_local_of_its_name(start, lines, moves, score):
    state = play(start(in_rules(f"n = 2|{lines}|p.score = n")), *moves)
    assert state.is_over
    assert state.scores[0] == score


def test_a_local_set_once_remembers_its_zone(start):
    lines = "deal 1 to p.hand|c = first(d for d in p.hand)|p = p.left|reveal c|move c to table"
    assert codes(start(in_rules(lines)).cards("table")) == ["AS"]


def test_a_local_set_twice_does_not(findings):
    [found] = findings(in_rules("c = stock.top|c = table.top|move c to p.hand"))
    assert "which zone" in found.message


def test_a_text_is_filled_in_from_left_to_right(start):
    bump = "define bump(p):\n    p.score += 1\n    return p.score"
    state = start(in_rules('announce "<{p.score} {bump(p)}>"', bump))
    assert "<0 1>" in str(state.view(0).history)


def test_a_list_of_chosen_cards_names_the_copies_at_hand(start):
    lines = (
        "move [QS, 2C] from stock to p.hand|move QS from p.hand to stock|"
        "ask p to lay a from p.hand, b from p.hand|"
        "p.score = count(p.hand - [a, b])|move [a, b] from p.hand to table"
    )
    for move, laid in [("lay QS 2C", ["2C", "QS"]), ("lay 2C 2C", ["2C", "2C"])]:
        state = play(start(in_rules(lines), deck=TWO_PACKS), move)
        assert (state.scores[0], codes(state.cards("table"))) == (1, laid)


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


@pytest.mark.parametrize("use", ['announce "{n}"', "kept = n", "m = n + 1|    kept = m"])
def test_a_secret_is_followed_into_the_next_pass(findings, use):
    lines = f"n = 0|repeat 2:|    {use}|    n = stock.top.pips"
    [found] = findings(in_rules(lines, "var kept: 0 to 15"))
    assert "next pass" in found.message


@pytest.mark.parametrize(
    "use",
    [
        'announce "{public(c)}"',
        'reveal c from stock|    announce "{c}"',
        'c = QS|    announce "{c}"',
    ],
)
def test_unless_it_is_shown_or_replaced(findings, use):
    found = findings(in_rules(f"c = AS|repeat 2:|    {use}|    c = stock.top"))
    assert not [d for d in found if d.severity == "error"]


def test_the_size_of_a_zone_is_no_secret(findings):
    assert not findings(in_rules("n = 0|for c in p.hand:|    n += 1|ask p to wait|deal n to table"))


def test_a_sample_does_not_tell_how_often_a_hidden_loop_ran(start):
    lines = "shuffle stock|repeat stock.top.pips:|    n += 1|ask p to wait|p.score = n"
    view = start(in_rules(lines, "var n: 0 to 14")).view(0)
    assert len({play(view.sample(seed), "wait").scores[0] for seed in range(20)}) > 1


@pytest.mark.parametrize(
    "lines",
    [
        "ask p secretly:|    to stay|    to go:|        p.score += 1",
        "together for q in [p]:|    ask q to play c from q.hand|    move c to table",
        "together for q in [p]:|    ask q to play c from q.hand|    reveal c",
        'repeat stock.top.pips:|    announce "Knock."',
    ],
)
def test_giving_a_secret_away_is_warned_of(findings, lines):
    [found] = findings(in_rules(f"deal count(p.hand) to table|{lines}"))
    assert (found.severity, "leaks" in found.message) == ("warning", True)


def test_a_copy_of_a_seat_is_not_that_seat_once_it_moves_on(findings):
    declarations = (
        "var turn: player, seen by all\n"
        "define go(q):\n    turn = turn.left\n    ask turn to play c from q.hand"
    )
    [found] = findings(in_rules("turn = p|go(turn)", declarations))
    assert "may not see" in found.message


FACING_OUT = "zone held per player, seen by others\nvar mark per player: 1 to 3, seen by others"
DEAL = "for q in players:|    deal 1 to q.held|"


@pytest.mark.parametrize(
    "choice",
    [
        'ask p to hint q in players:|    require AS in q.held "No."',
        'ask p to hint q in players:|    require q.mark == 1 "No."',
        "ask p to hint q in players, c from q.held",
        "ask p to hint q in players, n in 1 to q.mark",
        'ask p to hint:|    require sum(c.pips for q in players for c in q.held) > 0 "No."',
    ],
)
def test_a_choice_cannot_read_what_only_the_others_see(start, choice):
    with pytest.raises(tabletop.TabletopError, match="the chooser's own"):
        start(in_rules(DEAL + choice, FACING_OUT)).legal_moves()


def test_nor_can_a_refusal(start):
    choice = 'ask p to hint q in players, c from q.held:|    forbid q is p "Not yourself."'
    state = start(in_rules(DEAL + choice, FACING_OUT))
    assert [str(move) for move in state.legal_moves()] == ["hint 1 KS", "hint 2 QS"]
    for card in ("AS", "2C"):
        with pytest.raises(tabletop.TabletopError, match="Not yourself"):
            state.apply(f"hint 0 {card}")
