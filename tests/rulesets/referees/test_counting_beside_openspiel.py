"""OpenSpiel plays our deals of Gin Rummy and Cribbage in lockstep, and scores them the same."""

import random
from collections import Counter

import pyspiel
import pytest

import tabletop

pytestmark = pytest.mark.slow

gin = pyspiel.gin_rummy
GIN = gin.GinRummyUtils(13, 4, 10)
GIN_VERBS = {
    gin.DRAW_UPCARD_ACTION: "take",
    gin.DRAW_STOCK_ACTION: "draw",
    gin.PASS_ACTION: "pass",
}

# With few ranks most cards fit both a set and a run, and there is much to lay off.
CROWDED_GIN = """
extend gin_rummy
deck "french":
    without [c for c in deck if c.ace_low > 7]
"""


def gin_number(card):
    return GIN.card_int(card.rank.code.replace("10", "T") + card.suit.code.lower())


def gin_deadwood(cards):
    return GIN.min_deadwood([gin_number(card) for card in cards])


def without(cards, card):
    return [other for other in cards if other != card]


def best_defence(theirs, knocker):
    """The knocker's result when the defender tries every lay-off and meld."""
    if theirs.is_terminal():
        return theirs.returns()[knocker]
    return min(best_defence(theirs.child(action), knocker) for action in theirs.legal_actions())


def declarations(theirs, knocker):
    """Every state in which the knocker has finished laying down melds."""
    if theirs.current_player() != knocker:
        return [theirs]
    children = map(theirs.child, theirs.legal_actions())
    return [done for child in children for done in declarations(child, knocker)]


def best_knocks(theirs, knocker):
    """Only declared melds count in OpenSpiel, so this finds the results of the best ones."""
    done = declarations(theirs, knocker)
    left = [GIN.total_card_value(state.hands()[knocker]) for state in done]
    best = [state for state, value in zip(done, left, strict=True) if value == min(left)]
    return {best_defence(state, knocker) for state in best}


def play_gin_to_a_knock(ours, theirs, rng):
    """Returns the knocker's seat and OpenSpiel's number for it, or None if the hand is drawn."""
    first = ours.to_move
    for card in [*ours.cards("hand", first), *ours.cards("hand", 1 - first)]:
        theirs.apply_action(gin_number(card))
    theirs.apply_action(gin_number(ours.cards("discard")[0]))
    while not ours.is_over:
        seat, legal = ours.to_move, ours.legal_moves()
        hand, stock = ours.cards("hand", seat), ours.cards("stock")
        assert theirs.current_player() == (seat - first) % 2
        if len(hand) == 10:
            actions = {GIN_VERBS[action]: action for action in theirs.legal_actions()}
            assert set(actions) == set(legal)
            upcard = ours.cards("discard")[-1]
            helps = gin_deadwood([*hand, upcard]) < gin_deadwood(hand) - 5
            move = "take" if helps else next(move for move in legal if move != "take")
            ours.apply(move)
            theirs.apply_action(actions[move])
            if len(ours.cards("stock")) < len(stock):
                if move == "pass":
                    theirs.apply_action(gin.DRAW_STOCK_ACTION)
                theirs.apply_action(gin_number(stock[-1]))
            continue
        # OpenSpiel lets a player throw back the upcard that they took; the standard rules do not.
        left = {c: gin_deadwood(without(hand, c)) for c in hand if c != ours.value("taken")}
        assert {m.args[0] for m in legal if m.verb == "discard"} == set(left)
        knocks = [m.args[0] for m in legal if m.verb == "knock"]
        assert set(knocks) == {card for card in left if left[card] <= 10}
        if knocks and rng.random() < 0.6:
            card = rng.choice(knocks)
            ours.apply(f"knock {card}")
            theirs.apply_action(gin.KNOCK_ACTION)
            theirs.apply_action(gin_number(card))
            return seat, (seat - first) % 2
        card = min(left, key=left.get)
        ours.apply(f"discard {card}")
        theirs.apply_action(gin_number(card))
    return None


@pytest.mark.parametrize("crowded", [False, True])
def test_gin_rummy(crowded, tmp_path):
    (tmp_path / "crowded.rules").write_text(CROWDED_GIN)
    name = tmp_path / "crowded.rules" if crowded else "gin_rummy"
    game, rng = tabletop.load(name, {"hands": 1, "target": 1000}), random.Random(1)
    seen = Counter()
    for seed in range(150):
        ours, theirs = game.start(seed=seed), pyspiel.load_game("gin_rummy").new_initial_state()
        knock = play_gin_to_a_knock(ours, theirs, rng)
        if knock is None:
            assert list(ours.scores) == [0, 0]
            continue
        seat, knocker = knock
        # In OpenSpiel equal deadwood scores nothing; by the standard rules it is an undercut.
        expected = {result or -25 for result in best_knocks(theirs, knocker)}
        assert ours.scores[seat] - ours.scores[1 - seat] in expected
        story = " ".join(map(str, ours.view(None).history))
        seen.update(words for words in ("has gin", "undercuts", "lays off") if words in story)
    assert len(seen) == 3


def cribbage_action(theirs, cards):
    wanted = {str(card).replace("10", "T") for card in cards}
    actions = theirs.legal_actions()
    [action] = [a for a in actions if set(theirs.action_to_string(a).split()[1:]) == wanted]
    theirs.apply_action(action)


def say_go(theirs):
    """Our rules say "go" for a player, where OpenSpiel asks for a pass."""
    while theirs.action_to_string(theirs.legal_actions()[0]) == "Pass":
        theirs.apply_action(theirs.legal_actions()[0])


def fill_crib(ours, theirs, seats, rng):
    hands = [ours.cards("hand", seat) for seat in seats]
    for card in [*(card for hand in hands for card in hand), *ours.cards("crib")]:
        cribbage_action(theirs, [card])
    while not ours.cards("starter"):
        ours.apply(rng.choice(ours.legal_moves()))
    for hand in hands:
        cribbage_action(theirs, [card for card in hand if card in ours.cards("crib")])
    cribbage_action(theirs, ours.cards("starter"))


@pytest.mark.parametrize(("players", "deals"), [(2, 600), (3, 150), (4, 150)])
def test_cribbage(players, deals):
    game, rng = tabletop.load("cribbage", {"hands": 1}), random.Random(2)
    their_game = pyspiel.load_game("cribbage", {"players": players})
    for seed in range(deals):
        ours, theirs = game.start(players, seed), their_game.new_initial_state()
        seats = [(ours.value("dealer") + step) % players for step in range(players)]
        fill_crib(ours, theirs, seats, rng)
        while not ours.is_over:
            assert [ours.scores[seat] for seat in seats] == theirs.returns()
            assert ours.to_move == seats[theirs.current_player()]
            legal = {theirs.action_to_string(a).split()[1] for a in theirs.legal_actions()}
            assert {str(m.args[0]).replace("10", "T") for m in ours.legal_moves()} == legal
            move = rng.choice(ours.legal_moves())
            ours.apply(move)
            cribbage_action(theirs, move.args)
            say_go(theirs)
        expected = theirs.returns()
        # OpenSpiel scores four of a suit in the crib; the standard rules need all five.
        suits = {card.suit for card in ours.cards("crib")}
        if len(suits) == 1 and ours.cards("starter")[0].suit not in suits:
            for place in (0, 2) if players == 4 else (0,):
                expected[place] -= 4
        assert [ours.scores[seat] for seat in seats] == expected
