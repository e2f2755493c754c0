"""The sampler inside WebAssembly knows what the Python one does, and the policy sees no more."""

import itertools
from collections import Counter
from dataclasses import replace

import pytest
from paths import MUDDLE, RULESETS
from playing import choices, is_a_fair_fit, only
from small_games import TWO_ANSWERS, one_hand, written

import tabletop
from tabletop.engine.knowledge.redaction import by_face, redacted
from tabletop.search.sampling import from_view

TABLES = [pytest.param(path, None, marks=pytest.mark.slow) for path in RULESETS]
TABLES += [(MUDDLE, 4), ("black_maria", 7)]
every_table = pytest.mark.parametrize(
    ("path", "players"), TABLES, ids=lambda value: getattr(value, "stem", str(value))
)


def sampled(view, count, seed=0):
    """Snapshots from the sampler inside WebAssembly."""
    return tabletop.Playouts(view.game, view.players, 0)._facing(view).worlds(count, seed)


@every_table
@pytest.mark.usefixtures("short_searches")
def test_every_world_fits_what_the_seat_knows(path, players):
    for state in choices(one_hand(path), players, every=7, most=90):
        view, rules = state.view(state.to_move), state._rules
        cards = sorted(card for zone in state._snapshot().zones for card in zone)
        worlds = sampled(view, 5)
        for world in worlds:
            assert view._memory.knowledge().allows(world.zones)
            assert sorted(card for zone in world.zones for card in zone) == cards
            seen = redacted(view._memory, world)
            assert by_face(rules, seen) == by_face(rules, view._redacted)
        assert len({(world.hand_key, world.stream) for world in worlds}) == 5


@every_table
@pytest.mark.usefixtures("short_searches")
def test_the_policy_rates_moves_alike_whatever_is_hidden(path, players):
    playouts = tabletop.Playouts(one_hand(path), players, training=0)
    playouts.train()
    told_apart = False
    for state in choices(one_hand(path), players, every=7, most=90):
        view = state.view(state.to_move)
        ratings, player = playouts.ratings(view), playouts._facing(view)
        for world in (state._snapshot(), view.sample(1)._snapshot()):
            player.look_at(only(replace(world, moves=0)), view.legal_moves())
            assert player.ratings() == ratings
        told_apart |= len(set(ratings)) > 1
    assert told_apart


SIX_CARDS = """
deck "french":
    without [c for c in deck if c.pips > 4 or c.suit is spades or c.suit is diamonds]
zone hand per player
var guess per player: 1 to 3, seen by owner
"""


def hands(view, world):
    cards = view._rules.program.cards
    return tuple(frozenset(cards[card].code for card in zone) for zone in world.zones[1:3])


def asked(folder, answers):
    game = written(folder, SIX_CARDS + TWO_ANSWERS, deck="")
    views = (game.start(seed=seed).view(0) for seed in itertools.count())
    exact = Counter(
        (frozenset(order[:2]), frozenset(order[2:4]))
        for order in itertools.permutations(["2C", "3C", "4C", "2H", "3H", "4H"])
        if any("2" in card for card in order[:2]) == ("A two." in answers)
        and any("H" in card for card in order[2:4]) == ("A heart." in answers)
    )
    return next(v for v in views if tuple(map(str, v.history[3:])) == answers), exact


@pytest.mark.parametrize("answers", [(), ("A two.",), ("A heart.",), ("A two.", "A heart.")])
def test_worlds_come_as_often_as_exact_enumeration_says(tmp_path, answers):
    view, exact = asked(tmp_path, answers)
    worlds = sampled(view, 60 * len(exact))[::4]  # neighbours in the chain are not independent
    drawn = Counter(hands(view, world) for world in worlds)
    assert drawn.keys() == exact.keys() and is_a_fair_fit(drawn, exact)


def test_answers_beyond_the_samplers_room_are_still_honoured(tmp_path, monkeypatch):
    monkeypatch.setattr(from_view, "MOST_DEMANDS", 1)
    view, exact = asked(tmp_path, ("A two.", "A heart."))
    drawn = {hands(view, world) for world in sampled(view, 200)}
    assert len(drawn) > 5 and drawn <= exact.keys()


def test_deals_that_differ_only_by_a_ring_of_three_cards_are_both_reached(tmp_path):
    rules = """
deck "french":
    without [c for c in deck if c.pips > 4 or c.suit is not clubs]
zone hand per player
rules:
    shuffle stock
    for p in players:
        deal 1 to p.hand
    for p in players:
        if public(any(c.pips == 2 + p.seat for c in p.hand)):
            end game
    ask seat(0) to wait
"""
    game = written(tmp_path, rules, players="3", deck="")
    state = next(s for s in (game.start(seed=n) for n in itertools.count()) if not s.is_over)
    drawn = Counter(world.zones for world in sampled(state.view(0), 2000))
    assert len(drawn) == 2 and min(drawn.values()) > 700


def test_a_secret_number_is_drawn_afresh(tmp_path):
    rules = """
rules:
    together for p in players:
        ask p to guess n in 1 to 3:
            p.guess = n
"""
    state = written(tmp_path, SIX_CARDS + rules, deck="").start(seed=0)
    state.apply("guess 2")
    cell = state._rules.variables.find("guess", 0)
    drawn = Counter(world.variables[cell] for world in sampled(state.view(1), 300))
    assert is_a_fair_fit(drawn, Counter([1, 2, 3]))
