"""Whole games of Black Maria, beside a referee that is written here from the rules."""

import random
from collections import Counter

import pytest
from paths import ROOT

import tabletop

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]
# players: packs, cards taken out, cards each, points in a hand
TABLES = {
    4: (1, [], 13, 129),
    5: (1, ["2C", "2D"], 10, 129),
    6: (2, ["2C", "QS"], 17, 228),
    7: (2, ["QS", "2C", "2C", "2D", "2D"], 14, 228),
    8: (2, [], 13, 258),
}


def penalty(card):
    if card[-1] == "H":
        return 15 if card == "AH" else min(10, RANKS.index(card[:-1]) + 2)
    return 30 if card == "QS" else 0


def codes(cards):
    return [str(card) for card in cards]


def choose(state, seat, verb, allowed, rng):
    assert state.to_move == seat
    assert sorted(state.legal_moves()) == sorted(f"{verb} {card}" for card in set(allowed))
    card = rng.choice(allowed)
    state.apply(f"{verb} {card}")
    return card


def referee_hand(state, dealer, rng):
    players = state.players
    packs, removed, each, points = TABLES[players]
    hands = [codes(state.cards("hand", seat)) for seat in range(players)]
    spare = codes(state.cards("stock"))
    assert [len(hand) for hand in hands] == [each] * players
    assert sum(map(Counter, [*hands, spare, removed]), Counter()) == Counter(PACK * packs)

    passed = [[] for _ in hands]
    for seat, hand in enumerate(hands):
        for _ in range(3):
            assert sorted(codes(state.view(seat).cards("hand"))) == sorted(hand)
            passed[seat].append(choose(state, seat, "pass", [c for c in hand if c != "QS"], rng))
            hand.remove(passed[seat][-1])
    for seat, hand in enumerate(hands):
        hand += passed[seat - 1]

    taken, leader = [0] * players, (dealer + 1) % players
    for _ in range(each):
        trick = []
        for step in range(players):
            seat = (leader + step) % players
            following = [card for card in hands[seat] if trick and card[-1] == trick[0][-1]]
            trick.append(choose(state, seat, "play", following or hands[seat], rng))
            hands[seat].remove(trick[-1])
        best = max((c for c in trick if c[-1] == trick[0][-1]), key=lambda c: RANKS.index(c[:-1]))
        leader = (leader + trick.index(best)) % players
        taken[leader] += sum(map(penalty, trick))
    assert sum(taken) == points - sum(map(penalty, spare))
    return taken


def announcements(state):
    return [event.describe() for event in state.view(0).history if event.kind == "announce"]


@pytest.mark.parametrize("players", TABLES)
@pytest.mark.slow
def test_whole_games(players):
    game, rng = tabletop.load("black_maria"), random.Random(players)
    assert list(game.player_counts) == list(TABLES)
    for seed in range(4):
        state, scores = game.start(players, seed), [0] * players
        dealer = state.value("dealer")
        while max(scores) < 301:
            assert not state.is_over
            assert state.value("dealer") == dealer
            scores = [a + b for a, b in zip(scores, referee_hand(state, dealer, rng), strict=True)]
            assert list(state.scores) == scores
            dealer = (dealer + 1) % players
        assert state.is_over
        assert list(state.winners) == [s for s in range(players) if scores[s] == min(scores)]


@pytest.mark.parametrize("step", [10, 20])
def test_losers_pay_for_whole_steps_and_tied_winners_share(step):
    game = tabletop.load("black_maria", {"hands": 1, "stake": 5, "stake_per": step})
    rng, shared = random.Random(step), 0
    for seed in range(25):
        state = game.start(5, seed)
        while not state.is_over:
            state.apply(rng.choice(state.legal_moves()))
        best, winners = min(state.scores), len(state.winners)
        owed = [(score - best) // step * 5 for score in state.scores if score > best]
        takings = sum(owed)
        share = f"1/{winners} of {takings}" if takings % winners else takings // winners
        expected = [f"pays {amount}." for amount in owed] + [f"collects {share}."] * winners
        for line, ending in zip(announcements(state)[-5:], expected, strict=True):
            assert line.endswith(ending)
        shared += winners > 1
    assert shared


def test_the_card_left_over_by_seven_is_seen_by_nobody():
    state = tabletop.load("black_maria").start(7, 1)
    assert [state.view(seat).cards("stock") for seat in range(7)] == [[None]] * 7


@pytest.mark.parametrize(("name", "most"), [("black_maria", 55), ("hearts", 50)])
def test_the_rules_are_short(name, most):
    text = (ROOT / "rulesets" / f"{name}.rules").read_text()
    lines = [line for line in text.split("\ntest ")[0].splitlines() if line.strip()]
    assert sum(not line.lstrip().startswith("#") for line in lines) <= most
    assert max(map(len, lines)) <= 100
