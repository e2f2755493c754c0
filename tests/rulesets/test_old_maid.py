"""Whole games of Old Maid, beside a referee that is written here from the rules."""

import random
from collections import Counter

import pytest

import tabletop

GAME = tabletop.load("old_maid")


def ranks(cards):
    return sorted(card.rank.code for card in cards)


def next_with_cards(hands, seat):
    seats = [(seat + step) % len(hands) for step in range(len(hands))]
    return next(seat for seat in seats if hands[seat])


def dealt(state, seat):
    """The cards that the deal gave a seat, from its own history."""
    moves = [event for event in state.view(seat).history if event.kind == "cards"]
    mine = [e for e in moves if e.source.name == "stock" and list(e.target.seats) == [seat]]
    return [card for event in mine for card in event.cards]


def referee(state, rng):
    """Plays a game out. Returns the ways in which hands were emptied."""
    players, dealer = state.players, state.value("dealer")
    hands = [ranks(state.cards("hand", seat)) for seat in range(players)]
    emptied = {"deal"} if not all(hands) else set()
    holder = next_with_cards(hands, dealer)
    while sum(map(bool, hands)) > 1:
        taker, fan = next_with_cards(hands, holder + 1), state.cards("hand", holder)
        places = range(1, len(fan) + 1)
        assert state.to_move == holder
        assert set(state.legal_moves()) == {"present"} | {
            f"place {c} {n}" for c in fan for n in places
        }
        if rng.random() < 0.5:
            state.apply("present")
        else:
            card, place = fan.pop(rng.randrange(len(fan))), rng.choice(places)
            fan.insert(place - 1, card)
            state.apply(f"place {card} {place}")
        assert (state.to_move, state.cards("hand", holder)) == (taker, fan)
        assert state.legal_moves() == [f"pick {n}" for n in places]
        place = rng.choice(places)
        state.apply(f"pick {place}")
        rank = fan[place - 1].rank.code
        hands[holder].remove(rank)
        hands[taker] = sorted(set(hands[taker]) ^ {rank})
        assert [ranks(state.cards("hand", seat)) for seat in range(players)] == hands
        emptied |= {way for way, seat in [("draw", holder), ("pair", taker)] if not hands[seat]}
        holder = next_with_cards(hands, taker)
    assert state.is_over
    assert hands[holder] == ["Q"]
    assert list(state.winners) == [seat for seat in range(players) if seat != holder]
    return emptied


@pytest.mark.slow
def test_whole_games_at_every_table_size():
    rng, emptied = random.Random(1), set()
    assert list(GAME.player_counts) == list(range(2, 52))
    for players in GAME.player_counts:
        for seed in range(12 if players < 7 else 1):
            emptied |= referee(GAME.start(players, seed), rng)
    assert emptied == {"deal", "draw", "pair"}


@pytest.mark.parametrize("players", [2, 4, 7, 20])
def test_the_deal_starts_on_the_left_and_pairs_go_face_down(players):
    state = GAME.start(players, 5)
    first = state.value("dealer") + 1
    cards = [dealt(state, (first + step) % players) for step in range(players)]
    assert [len(hand) for hand in cards] == [len(range(n, 51, players)) for n in range(players)]
    assert "QC" not in {str(card) for hand in cards for card in hand}
    for step, hand in enumerate(cards):
        odd = sorted(rank for rank, count in Counter(ranks(hand)).items() if count % 2)
        assert ranks(state.cards("hand", (first + step) % players)) == odd
    assert set(state.view(0).cards("discard")) == {None}


def test_two_players_can_finish_at_the_deal():
    state = next(s for s in (GAME.start(2, seed) for seed in range(100_000)) if s.is_over)
    assert len(state.winners) == 1
    assert state.view(0).legal_moves() == []


def test_the_taker_cannot_tell_how_the_fan_was_arranged():
    state = GAME.start(4, 2)
    views = []
    for move in state.legal_moves()[:8]:
        after = state.clone()
        after.apply(move)
        views.append(after.view(after.to_move).to_json())
    assert all(view == views[0] for view in views)
