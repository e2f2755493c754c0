"""Typed text is forgiven its form, and refused in plain words."""

import pytest
from small_games import written

import tabletop

RULES = """
enum call: high, low, lowest
zone hand per player, seen by owner
pile table, seen by all
rules:
    p = seat(0)
    move [2C, 10H, QS, AS] from stock to p.hand
    ask p:
        to play card from p.hand to table:
            forbid card is AS "Keep {card} for {p.left}."
        to pass card from p.hand to table:
            require card is 2C "Only a two may be passed."
        to bid amount in 1 to 7:
            forbid amount == 4 "Nobody bids {amount:trick}."
        to name trump in suits
        to ask other in players, wanted in ranks:
            forbid other is p "Ask someone else."
        to say word in call
        to lay number in 1 to 2, wanted in ranks:
            require number == 1 or wanted is ace "You have only one."
        to go_alone
        to knock:
            require table "The table is empty."
    ask seat(1) to wait
"""


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    return written(tmp_path_factory.mktemp("typed"), RULES).start(seed=0)


@pytest.mark.parametrize(
    ("move", "texts"),
    [
        ("play QS", ["play the queen of spades", "The Queen of Spades"]),
        ("play QS", ["qs", "Q♠", "♠Q", "♠️Q", "q♤", "queen of spades", "  PLAY  sq\n", "pl q s"]),
        ("play 10H", ["TH", "10h", "ten of hearts", "p 10♥", "１０Ｈ"]),
        ("pass 2C", ["pa 2c", "pass two of clubs"]),
        ("bid 3", ["3", "b 3", "bid 03"]),
        ("name hearts", ["hearts", "n h", "name ♥", "Heart"]),
        ("ask 1 K", ["a 1 k", "ask 1, kings", "ask seat 1 king"]),
        ("say low", ["low", "s low"]),
        ("say high", ["say h", "hi"]),
        ("play QS", ["play queen", "pl q"]),
        ("lay 1 6", ["lay 6", "lay sixes"]),
        ("go_alone", ["go alone", "GO_ALONE", "g"]),
    ],
)
def test_spellings(state, move, texts):
    for text in texts:
        assert state.view(0).parse(text) == move, text
        typed, exact = state.clone(), state.clone()
        typed.apply(text)
        exact.apply(move)
        assert typed.view(0) == exact.view(0)


@pytest.mark.parametrize(
    "text",
    [
        "play AS",
        "as",
        "play KD",
        "pass qs",
        "bid 4",
        "bid -1",
        "bid 99999999999999999999",
        "ask 0 K",
        "ask 2 K",
        "knock",
        "2c",
        "say lo",
        "lay a",
        "play 7",
        "wait",
        "play",
        "play none",
        "play 2C 10H",
        "\x1b[2J",
        "9" * 9000,
        " ",
        None,
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_refusals_are_the_same_from_a_state_and_a_view(state, text, snapshot):
    before, said = state.view(0), []
    for attempt in (state.apply, before.parse):
        with pytest.raises(tabletop.IllegalMove) as refusal:
            attempt(text)
        said.append(str(refusal.value))
    assert said[0] == said[1]
    assert said[0] == snapshot
    assert state.view(0) == before


def test_only_the_seat_to_move_may_move(state):
    assert state.view(1).legal_moves() == []
    with pytest.raises(tabletop.IllegalMove, match="It is not your turn"):
        state.view(1).parse("play QS")
    over = state.clone()
    over.apply("bid 1")
    over.apply("wait")
    with pytest.raises(tabletop.IllegalMove, match="The game is over"):
        over.apply("wait")


def test_a_move_is_text_with_parts(state):
    view = state.view(0)
    move = view.parse("a 1 k")
    assert (move.verb, move.args, move.kinds) == ("ask", (1, "K"), ("player", "rank"))
    trial = state.clone()
    trial.apply(move)
    assert trial.view(1).history[-1].describe(["Ann", "Bo"]) == "Ann: ask Bo king"
    assert isinstance(move, tabletop.Move) and type(str(move)) is str
    assert view.parse("qs").args[0].name == "queen of spades"
