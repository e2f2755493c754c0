"""Games in which seat 0 ends by guessing a secret number, whose true odds are worked out here."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import islice
from math import comb
from random import Random
from textwrap import dedent, indent
from typing import NamedTuple

import pytest

import tabletop

HAND = 'deck "french"\nzone hand per player, seen by owner'


class Case(NamedTuple):
    declarations: str
    rules: str
    secret: str  # an expression, from 0 to 6
    odds: dict[int, int]  # of each value of the secret, under random play
    given: Callable = lambda view: True  # what seat 0 has seen
    players: int = 2
    samples: int = 150  # enough to tell the true odds from the likely mistake


def told(sentence):
    return lambda view: sentence in map(str, view.history)


def followed_with_the_last_of_my_suit(view):
    lead, reply = view.cards("trick")
    return reply.suit == lead.suit != view.cards("hand")[0].suit


@cache
def ways_to_roll(total, dice):
    if not dice:
        return int(total == 0)
    return sum(ways_to_roll(total - face, dice - 1) for face in range(1, 7))


SMALL = {
    "a secret role": Case(
        "var guilty per player = false, seen by owner",
        """
        culprit = random(players)
        culprit.guilty = true
        """,
        "number(first(p for p in players if p.guilty))",
        {1: 1, 2: 1, 3: 1},
        given=lambda view: not view.value("guilty"),
        players=4,
    ),
    "a coin under one of four cups": Case(
        "var cup[4] = false",
        """
        ask seat(1) secretly to cover which in 1 to 4:
            cup[which] = true
        """,
        "first(i for i in 1 to 4 if cup[i])",
        {1: 1, 2: 1, 3: 1, 4: 1},
    ),
    "a roll in a local": Case(
        "", "better = max(random(1 to 3), random(1 to 3))", "better", {1: 1, 2: 3, 3: 5}
    ),
    "a roll in a branch": Case(
        "var mined = false",
        """
        if random(1 to 4) == 4:
            mined = true
        """,
        "number(mined)",
        {0: 3, 1: 1},
    ),
    # The queen starts at the bottom, and stays there unless she is the one that is lifted.
    "a secret swap in a pile": Case(
        'deck "french"\npile face_up, seen by all\npile face_down',
        """
        move QS from stock to face_up
        move 2C from stock to face_up
        move 3C from stock to face_up
        move face_up to face_down
        ask seat(1) secretly to lift which in 1 to 3:
            move face_down[which] to face_down
        """,
        "position(QS, face_down)",
        {1: 2, 3: 1},
    ),
    "a secret vote": Case(
        "var ayes: 0 to 3",
        """
        together for p in players:
            ask p to vote aye in 0 to 1:
                ayes += aye
        """,
        "ayes",
        {1: 1, 2: 2, 3: 1},
        given=told("Seat 0: vote 1"),
        players=3,
    ),
    # Queens, kings and aces are 3 ranks of 13.
    "a secret carried round a loop": Case(
        'deck "french"\nvar high = false',
        """
        shuffle stock
        last = 0
        repeat 2:
            if last > 11:
                high = true
            last = stock.top.pips
        """,
        "number(high)",
        {0: 10, 1: 3},
    ),
    "a told variable that was set from cards": Case(
        f"{HAND}\nvar has_red per player = false, seen by owner",
        """
        shuffle stock
        deal 2 to seat(1).hand
        seat(1).has_red = any(c.colour is red for c in seat(1).hand)
        announce "Some red." if public(seat(1).has_red)
        """,
        "count(c for c in seat(1).hand if c.colour is red)",
        {1: 26 * 26, 2: comb(26, 2)},
        given=told("Some red."),
    ),
    # The first place is a spade for sure, and the second is one of the 12 others among 51 cards.
    "a clue about one place of a hand": Case(
        'deck "french"\npile rack per player, seen by others',
        """
        shuffle stock
        deal 2 to seat(0).rack
        announce "A spade first." if public(seat(0).rack[1].suit is spades)
        """,
        "2 * number(seat(0).rack[1].suit is spades) + number(seat(0).rack[2].suit is spades)",
        {2: 39, 3: 12},
        given=told("A spade first."),
    ),
    # 1 and 2 would mean that the variable and the cards disagree.
    "an owner's variable that follows the cards": Case(
        f"{HAND}\nvar worried per player = false, seen by owner",
        """
        shuffle stock
        deal 13 to seat(1).hand
        seat(1).worried = QS in seat(1).hand
        """,
        "2 * number(seat(1).worried) + number(QS in seat(1).hand)",
        {0: 3, 3: 1},
    ),
    # Each of the two dice that are left adds 2, and the first adds 1 more if it is a six.
    "five dice of which two are left": Case(
        "var die[5]: 0 to 6\nvar dice_left = 5, seen by all",
        """
        for i in 1 to 5:
            die[i] = random(1 to 6)
        repeat 3:
            ask seat(1) to forfeit
            dice_left -= 1
            for i in 1 to 5:
                die[i] = random(1 to 6) if i <= dice_left else 0
        """,
        "2 * count(i for i in 1 to 5 if die[i] > 0) + number(die[1] == 6)",
        {4: 5, 5: 1},
    ),
}

# These have too many games to list.
LARGE = {
    # Of the 49 unseen cards, 11 are of the suit. With one of those, the reply that was seen would
    # have been chosen only half of the time.
    "restricted choice in a trick": Case(
        f"{HAND}\npile trick, seen by all",
        """
        shuffle stock
        for p in players:
            deal 2 to p.hand
        ask seat(0) to play card from seat(0).hand to trick
        ask seat(1) to play card from seat(1).hand to trick:
            if able card.suit is trick.bottom.suit "You must follow suit."
        """,
        "count(c for c in seat(1).hand if c.suit is trick.bottom.suit)",
        {0: 2 * 38, 1: 11},
        given=followed_with_the_last_of_my_suit,
        samples=500,
    ),
    # The other two cards come from 13 diamonds and 26 black cards.
    "a told count of hearts": Case(
        HAND,
        """
        shuffle stock
        deal 5 to seat(1).hand
        announce "Hearts: {public(count(c for c in seat(1).hand if c.suit is hearts))}."
        """,
        "count(c for c in seat(1).hand if c.colour is red)",
        {3 + diamonds: comb(13, diamonds) * comb(26, 2 - diamonds) for diamonds in range(3)},
        given=told("Hearts: 3."),
    ),
    # Both cards come from the 4 aces and 8 kings and queens, and no such card stays behind.
    "a hidden subset whose count showed": Case(
        f"{HAND}\nzone aside",
        """
        shuffle stock
        deal 6 to seat(1).hand
        move [c for c in seat(1).hand if c.rank >= queen] from seat(1).hand to aside
        """,
        "count(c for c in aside if c.rank is ace) + 3 * number("
        "any(c.rank >= queen for c in seat(1).hand) or any(c.rank < queen for c in aside))",
        {aces: comb(4, aces) * comb(8, 2 - aces) for aces in range(3)},
        given=lambda view: len(view.cards("aside")) == 2,
    ),
    "the told sum of ten dice": Case(
        "var die[10]: 1 to 6",
        """
        for i in 1 to 10:
            die[i] = random(1 to 6)
        announce "In all: {public(sum(die[i] for i in 1 to 10))}."
        """,
        "die[1]",
        {face: ways_to_roll(24 - face, 9) for face in range(1, 7)},
        given=told("In all: 24."),
        samples=250,
    ),
    # No replay from the start would ever match the twenty dice that were shown.
    "the third round of dice, after two were shown": Case(
        "var die[5] per player: 1 to 6, seen by owner",
        """
        for round in 1 to 3:
            for p in players:
                for i in 1 to 5:
                    p.die[i] = random(1 to 6)
            ask seat(1) to claim sixes in 1 to 3
            if round < 3:
                for p in players:
                    for i in 1 to 5:
                        announce "{p} had {public(p.die[i])}."
        announce "A six." if public(any(seat(1).die[i] == 6 for i in 1 to 5))
        """,
        "count(i for i in 1 to 5 if seat(1).die[i] == 6)",
        {sixes: comb(5, sixes) * 5 ** (5 - sixes) for sixes in range(1, 6)},
        given=told("A six."),
    ),
}
CASES = SMALL | LARGE
NAMES = [*SMALL, *(pytest.param(name, marks=pytest.mark.slow) for name in LARGE)]


@pytest.fixture(scope="module")
def game_of(tmp_path_factory):
    @cache
    def game_of(name):
        case, path = CASES[name], tmp_path_factory.mktemp("secret") / "guess.rules"
        guess = (
            f"ask seat(0) to guess n in 0 to 6\nanswer = {case.secret}\n"
            "seat(0).score += (1 if n == answer else -1)"
        )
        rules = indent(f"{dedent(case.rules).strip()}\n{guess}", "    ")
        path.write_text(
            f'game "Guess"\nplayers {case.players}\n{case.declarations}\n'
            f"var answer = 0, seen by all\nrules:\n{rules}\nhighest score wins\n",
            encoding="utf-8",
        )
        return tabletop.load(path)

    return game_of


def at_the_guess(game, case):
    """Random games that come to the guess with seat 0 having seen what the case says."""
    for seed in range(100_000):
        state, random = game.start(seed=seed), Random(seed)
        while state.legal_moves()[0].verb != "guess":
            state.apply(random.choice(state.legal_moves()))
        if case.given(state.view(0)):
            yield state


def secret_of(state):
    ended = state.clone()
    ended.apply("guess 0")
    return ended.value("answer")


def assert_fits(found, odds, independent):
    """Each share is within four standard deviations, for so many independent draws."""
    assert {secret for secret in found if found[secret]} <= odds.keys(), found
    for secret, ways in odds.items():
        chance = ways / sum(odds.values())
        margin = 4 * (chance * (1 - chance) / independent) ** 0.5 + 2 / independent
        assert found[secret] / found.total() == pytest.approx(chance, abs=margin), (secret, found)


@pytest.mark.parametrize("name", NAMES)
def test_samples_have_the_true_odds(name, game_of):
    view = next(at_the_guess(game_of(name), CASES[name])).view(0)
    samples = [view.sample(seed) for seed in range(CASES[name].samples)]
    assert_fits(Counter(map(secret_of, samples)), CASES[name].odds, len(samples))
    assert all(sample.view(0) == view for sample in samples[:5])


@pytest.mark.parametrize("name", NAMES)
def test_playouts_have_the_true_odds(name, game_of):
    game, worlds = game_of(name), 4000
    view = next(at_the_guess(game, CASES[name])).view(0)
    results = tabletop.Playouts(game, training=0).run(view, view.legal_moves(), worlds, seed=1)
    right = Counter({n: sum(result > 0 for result in row) for n, row in enumerate(results)})
    assert right.total() == worlds
    assert_fits(right, CASES[name].odds, worlds / 8)  # worlds may come from a Markov chain


@pytest.mark.parametrize("name", SMALL)
def test_a_hint_is_the_same_whatever_the_secret(name, game_of):
    states = list(islice(at_the_guess(game_of(name), SMALL[name]), 40))
    views = [state.view(0) for state in {secret_of(state): state for state in states}.values()]
    hints = [tabletop.bot("search:playouts=100:training=0", 1).advise(view) for view in views]
    assert len(views) > 1
    assert all(view.to_json() == views[0].to_json() for view in views)
    assert all(hint == hints[0] for hint in hints)


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_stated_odds_are_those_of_real_games(name, game_of):
    states = list(islice(at_the_guess(game_of(name), CASES[name]), 300))
    assert_fits(Counter(map(secret_of, states)), CASES[name].odds, len(states))
