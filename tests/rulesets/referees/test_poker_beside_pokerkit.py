"""pokerkit ranks hands as the poker library does, and plays our hands of hold'em in lockstep."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise

import pytest
from pokerkit import Automation, NoLimitTexasHoldem, StandardHighHand

import tabletop

pytestmark = pytest.mark.slow

RANKS = "23456789TJQKA"

JUDGE = """
game "Judge"
players 1
deck "french"
use poker

zone pool, seen by all
zone shown, seen by all
var name: poker_hand, seen by all
var strength = 0, seen by all

rules:
    play hands until false:
        gather
        move stock to pool
        ask seat(0) to show size in 5 to 7
        ask seat(0) to play size cards from pool to shown
        name = hand_name(best_five(shown))
        strength = hand_strength(best_five(shown))

highest score wins
"""

# Stacks that differ, so that there are side pots and short all-ins. Each covers the big blind:
# pokerkit lets a short one be called for less, where our rulebook asks for the full blind.
UNEVEN = """
extend texas_holdem

redefine deal_hand():
    for p in players:
        p.score = ante + 60 * random(2 to 30)
    deal_hand()
"""


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    path = tmp_path_factory.mktemp("poker") / "judge.rules"
    path.write_text(JUDGE)
    return tabletop.load(path)


def assert_same_ranking(judge, hands):
    """Returns how many hands of each name there were."""
    state, ranked, names = judge.start(seed=0), [], Counter()
    for cards in hands:
        state.apply(f"show {len(cards)}")
        for card in cards:
            state.apply(f"play {card.upper().replace('T', '10')}")
        entry = StandardHighHand.from_game("".join(cards)).entry
        assert state.value("name").replace("_", " ") == entry.label.value.lower(), cards
        ranked.append((entry.index, state.value("strength"), cards))
        names[state.value("name")] += 1
    for lower, higher in pairwise(sorted(ranked)):
        assert (lower[0] < higher[0]) == (lower[1] < higher[1]), (lower, higher)
    return names


def test_every_distinct_hand_of_five(judge):
    flushes = [[rank + "s" for rank in ranks] for ranks in combinations(RANKS, 5)]
    others = [
        [rank + suit for rank, suit in zip(ranks, "cdhsc", strict=True)]
        for ranks in combinations_with_replacement(RANKS, 5)
        if len(set(ranks)) > 1
    ]
    assert assert_same_ranking(judge, flushes + others).total() == 7462


def test_the_best_five_of_six_or_seven(judge):
    rng = random.Random(1)
    # Small packs make the rare hands common: wheels, two sets of three, straights beside flushes.
    packs = [
        (RANKS, "cdhs"),
        (RANKS, "hs"),
        ("A234567", "hs"),
        ("A2345K", "cdhs"),
        ("29QA", "cdhs"),
    ]
    hands = [
        rng.sample([rank + suit for rank in ranks for suit in suits], rng.choice([6, 7, 7]))
        for ranks, suits in packs
        for _ in range(200)
    ]
    assert len(assert_same_ranking(judge, hands)) == 9


def text(cards):
    return "".join(card.rank.code.replace("10", "T") + card.suit.code.lower() for card in cards)


def their_table(ours, seats):
    by_hand = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
    stacks = [ours.scores[s] + ours.value("bet", s) + ours.value("staked", s) for s in seats]
    ante, automations = ours.game.options["ante"], tuple(set(Automation) - by_hand)
    theirs = NoLimitTexasHoldem.create_state(
        automations, True, ante, (60, 120), 120, stacks, len(seats)
    )
    for index, seat in enumerate(seats):
        theirs.deal_hole(text(ours.cards("hand", seat)), index)
    return theirs


def deal_board(ours, theirs):
    while theirs.can_burn_card("??"):
        theirs.burn_card("??")
        dealt = len(theirs.board_cards)
        theirs.deal_board(text(ours.cards("board")[dealt : dealt + theirs.board_dealing_count]))


def take_turn(ours, theirs, rng):
    legal = ours.legal_moves()
    verbs = {move.verb for move in legal}
    amounts = [move.args[0] for move in legal if move.args]
    assert ("fold" in verbs) == theirs.can_fold()
    assert ("check" in verbs) == (theirs.checking_or_calling_amount == 0)
    # In pokerkit a round's first bet or raise reopens the raising even if it is a short all-in.
    is_short = 0 < theirs.completion_betting_or_raising_amount < 120
    if not (is_short and ours.value("has_acted", ours.to_move)):
        assert bool(amounts) == theirs.can_complete_bet_or_raise_to()
    if amounts:
        assert amounts[0] == theirs.min_completion_betting_or_raising_to_amount
        assert amounts[-1] == theirs.max_completion_betting_or_raising_to_amount
    luck = rng.random()
    if amounts and luck < 0.3:
        amount = rng.choice([amounts[0], amounts[-1], rng.choice(amounts[::60])])
        ours.apply(f"{'bet' if 'bet' in verbs else 'raise'} {amount}")
        theirs.complete_bet_or_raise_to(amount)
    elif "fold" in verbs and luck > 0.8:
        ours.apply("fold")
        theirs.fold()
    else:
        ours.apply("check" if "check" in verbs else "call")
        theirs.check_or_call()


# Every amount is a multiple of 60, so that pots split evenly: pokerkit gives all the odd chips to
# one player, where our rulebook gives one each.
@pytest.mark.parametrize(("players", "ante"), [(2, 0), (3, 60), (4, 0), (6, 0)])
def test_holdem_betting_and_side_pots(players, ante, tmp_path):
    (tmp_path / "uneven.rules").write_text(UNEVEN)
    game = tabletop.load(tmp_path / "uneven.rules", {"hands": 1, "blind": 120, "ante": ante})
    rng, side_pots = random.Random(players), 0
    for seed in range(60):
        ours = game.start(players, seed)
        if ours.is_over:
            continue
        seats = [(ours.value("dealer") + 1 + step) % players for step in range(players)]
        theirs = their_table(ours, seats)
        while not ours.is_over:
            assert ours.to_move == seats[theirs.actor_index]
            take_turn(ours, theirs, rng)
            deal_board(ours, theirs)
        # pokerkit asks the big blind to check when everyone else is all in; we just deal on.
        if theirs.checking_or_calling_amount == 0:
            theirs.check_or_call()
            deal_board(ours, theirs)
        assert not theirs.status
        assert [ours.scores[seat] for seat in seats] == theirs.stacks
        side_pots += any("side pot" in str(event) for event in ours.view(None).history)
    assert side_pots or players == 2
