"""OpenSpiel plays our deals in lockstep: the same player, legal moves and scores."""

import random

import pyspiel
import pytest

import tabletop

pytestmark = pytest.mark.slow

DEALS = 60


def code(text):
    """`ST`, `TS` and `10S` all become `10S`."""
    suit = next(letter for letter in text if letter in "CDHS")
    return text.replace(suit, "").replace("T", "10") + suit


def chance(theirs, wanted):
    [action] = [a for a in theirs.legal_actions() if code(theirs.action_to_string(a)) == wanted]
    theirs.apply_action(action)


def deal(theirs, ours, first):
    """OpenSpiel deals one card at a time, starting with our seat `first`."""
    seats = [(first + step) % ours.players for step in range(ours.players)]
    for cards in zip(*(ours.cards("hand", seat) for seat in seats), strict=True):
        for card in cards:
            chance(theirs, str(card))


def lockstep(ours, theirs, as_move, rng, their_seat_0=0, exempt=lambda: False):
    while not theirs.is_terminal():
        assert ours.to_move == (theirs.current_player() + their_seat_0) % ours.players
        actions = {as_move(theirs.action_to_string(a)): a for a in theirs.legal_actions()}
        legal = {str(move) for move in ours.legal_moves()}
        if exempt():
            assert set(actions) <= legal
        else:
            assert set(actions) == legal
        move = rng.choice(sorted(actions))
        ours.apply(move)
        theirs.apply_action(actions[move])


def bid_or_play(text):
    return f"bid {text}" if text.isdigit() else "bid 0" if text == "Nil" else f"play {code(text)}"


def test_hearts_through_every_direction_of_passing():
    game, rng = tabletop.load("hearts", {"hands": 4, "target": 1000}), random.Random(1)
    moons = 0
    for seed in range(DEALS):
        ours = game.start(seed=seed)
        for direction in ("Left", "Right", "Across", "No Pass"):
            theirs, before = pyspiel.load_game("hearts").new_initial_state(), list(ours.scores)
            [action] = [a for a in range(4) if theirs.action_to_string(a) == direction]
            theirs.apply_action(action)
            deal(theirs, ours, first=0)
            verb = lambda ours=ours: ours.legal_moves()[0].verb  # noqa: E731
            lockstep(ours, theirs, lambda text, verb=verb: f"{verb()} {code(text)}", rng)
            taken = [now - then for now, then in zip(ours.scores, before, strict=True)]
            assert taken == [26 - points for points in theirs.returns()]
            moons += sum(taken) == 78
        assert ours.is_over
    assert moons


def test_hearts_without_passing():
    game, rng = tabletop.load("hearts", {"hands": 1, "passing": False}), random.Random(2)
    for seed in range(DEALS):
        ours = game.start(seed=seed)
        theirs = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
        theirs.apply_action(0)
        deal(theirs, ours, first=0)
        lockstep(ours, theirs, bid_or_play, rng)
        assert list(ours.scores) == [26 - points for points in theirs.returns()]


@pytest.mark.parametrize("players", range(3, 8))
def test_oh_hell(players):
    game, rng = tabletop.load("oh_hell", {"hands": 1}), random.Random(players)
    for seed in range(DEALS // 3):
        ours = game.start(players, seed)
        theirs = pyspiel.load_game("oh_hell", {"players": players}).new_initial_state()
        theirs.apply_action(len(ours.cards("hand", 0)))
        theirs.apply_action(ours.value("dealer"))
        deal(theirs, ours, first=0)
        [upcard] = ours.cards("upcard")
        assert ours.value("trumps") == upcard.suit.name
        chance(theirs, str(upcard))
        lockstep(ours, theirs, bid_or_play, rng)
        assert list(ours.scores) == theirs.returns()


@pytest.mark.parametrize("stick", [True, False])
def test_euchre(stick):
    game = tabletop.load("euchre", {"hands": 1, "stick_the_dealer": stick})
    rng, results = random.Random(3), set()
    for seed in range(DEALS * 10):
        ours = game.start(seed=seed)

        def as_move(text, ours=ours):
            verbs = {move.verb for move in ours.legal_moves()}
            if text in ("Pass", "Alone", "Partner"):
                return text.lower()
            if len(text) > 2:
                return "order" if "order" in verbs else f"call {text.lower()}"
            return f"{verbs.pop()} {code(text)}"

        theirs = pyspiel.load_game("euchre", {"stick_the_dealer": stick}).new_initial_state()
        theirs.apply_action(ours.value("dealer"))
        deal(theirs, ours, first=ours.value("dealer"))
        chance(theirs, str(ours.cards("upcard")[0]))
        lockstep(ours, theirs, as_move, rng)
        # OpenSpiel takes one side's points from the other.
        assert [ours.scores[s] - ours.scores[s - 1] for s in range(4)] == theirs.returns()
        results.add(max(ours.scores))
    assert results >= {1, 2, 4}


def test_spades():
    game, rng = tabletop.load("spades", {"hands": 1}), random.Random(4)
    for seed in range(DEALS * 3):
        ours = game.start(seed=seed)
        theirs, first = pyspiel.load_game("spades").new_initial_state(), ours.to_move
        deal(theirs, ours, first)

        def leads_after_a_spade(ours=ours):
            # In OpenSpiel spades never become broken.
            if ours.cards("trick") or not ours.value("broken"):
                return False
            assert len(ours.legal_moves()) == len(ours.cards("hand", ours.to_move))
            return True

        lockstep(ours, theirs, bid_or_play, rng, first, leads_after_a_spade)
        assert [ours.scores[(first + s) % 4] for s in range(4)] == theirs.returns()
