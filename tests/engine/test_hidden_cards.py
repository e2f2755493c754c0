"""What a seat learns, and what it must not."""

import gc
import itertools
import pickle
import random
import types
from collections import Counter

import pytest
from playing import codes, faces, is_a_fair_fit, positions
from small_games import TWO_ANSWERS, written

import tabletop
from tabletop.engine.history.recording import Recording
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.sampling import dealer

SIX_CARDS = """deck "french":
    without [c for c in deck if c.pips > 4 or c.suit is diamonds or c.suit is spades]"""
TWO_OF_EACH = """deck "french":
    packs 2
    without [c for c in deck if c.pips > 2 or c.suit is diamonds]"""


@pytest.mark.parametrize("players", [4, 6, 8])
def test_samples_honour_voids_and_passed_cards(players):
    game = tabletop.load("black_maria", {"hands": 1})
    voids, passed, checked = set(), Counter(), 0
    for state in positions(game, players, seed=5):
        view = state.view(0)
        last = next((event for event in reversed(view.history) if event.kind == "move"), None)
        if last and last.verb == "pass" and last.seat == 0:
            passed[last.args[0]] += 1
        if not last or last.verb != "play":
            continue
        card, trick = last.args[0], view.cards("trick")
        if last.seat == 1:
            passed -= Counter([card])
        if trick and card.suit != trick[0].suit:
            voids.add((last.seat, trick[0].suit))
        sample = view.sample(checked)
        assert not passed - Counter(sample.cards("hand", 1))
        for seat, suit in voids:
            assert all(held.suit != suit for held in sample.cards("hand", seat))
        checked += bool(voids)
    assert checked > 10


def test_cards_passed_in_secret_change_nothing_for_the_others():
    state = tabletop.load("black_maria").start(6, seed=1)
    chooser, worlds = state.to_move, [state.clone(), state.clone()]
    for _ in range(3):
        worlds[0].apply(worlds[0].legal_moves()[0])
        worlds[1].apply(worlds[1].legal_moves()[-1])
    assert worlds[0].view(chooser) != worlds[1].view(chooser)
    for seat in {None, *range(6)} - {chooser}:
        one, other = (world.view(seat) for world in worlds)
        assert one == other and one.to_json() == other.to_json()
        assert faces(one.sample(1)) == faces(other.sample(1))
    passes = [event for event in one.history if event.kind == "move"]
    assert [(event.verb, event.args) for event in passes] == [("pass", (None,))] * 3


def test_a_secret_verb_is_not_given_away_by_what_it_does_to_a_known_order(tmp_path):
    state = written(
        tmp_path,
        """
        pile hand per player, seen by owner
        rules:
            p = seat(0)
            deal 4 to p.hand
            ask p secretly:
                to present
                to place card from p.hand, spot in places(p.hand):
                    move card to p.hand at spot
            ask seat(1) to pick spot in places(p.hand)
        """,
    ).start(seed=0)
    assert codes(state.view(1).sample(0).cards("hand", 0)) == ["AS", "KS", "QS", "JS"]
    other = state.clone()
    state.apply("present")
    other.apply("place AS 3")
    assert codes(other.view(0).cards("hand")) == ["KS", "QS", "AS", "JS"]
    assert state.view(1) == other.view(1)
    assert state.view(1).history[-1].verb is None
    assert len({tuple(state.view(1).sample(n).cards("hand", 0)) for n in range(30)}) > 5


def test_a_secret_verb_is_not_given_away_by_the_variable_that_it_sets(tmp_path):
    state = written(
        tmp_path,
        """
        var raised per player = false, seen by owner
        var folded per player = false, seen by owner
        rules:
            together for p in players:
                ask p:
                    to raise:
                        p.raised = true
                    to fold:
                        p.folded = true
        """,
    ).start(seed=0)
    other = state.clone()
    state.apply("raise")
    other.apply("fold")
    assert state.view(1) == other.view(1)
    samples = [state.view(None).sample(seed) for seed in range(20)]
    assert {sample.value("raised", 0) for sample in samples} == {False, True}
    assert {sample.value("raised", 1) for sample in samples} == {False}


def test_nothing_shows_which_of_two_copies_a_card_is(tmp_path):
    game = written(
        tmp_path,
        """
        zone hand per player, seen by owner
        rules:
            shuffle stock
            for p in players:
                deal 2 to p.hand
            ask seat(0) to wait
        """,
        deck=TWO_OF_EACH,
    )
    by_hand = {}
    for seed in range(60):
        view = game.start(seed=seed).view(0)
        by_hand.setdefault(tuple(view.cards("hand")), set()).add(pickle.dumps(view._redacted))
    assert len(by_hand) == 6 and all(len(forms) == 1 for forms in by_hand.values())


def test_a_view_holds_no_way_back_to_the_state_or_its_seed():
    seed = 987_654_321_987
    *_, state = positions(tabletop.load("hearts"), seed=seed, most=20)
    truth, view = state._snapshot(), state.view(0)
    view.sample(1)
    forbidden = {seed, truth.stream, truth.hand_key, truth.zones[2]}
    waiting, seen = [view], set()
    while waiting:
        found = waiting.pop()
        if id(found) in seen or isinstance(found, type | types.ModuleType | Rulebook):
            continue
        seen.add(id(found))
        assert not isinstance(found, tabletop.State | Recording)
        assert not any(found == secret for secret in forbidden)
        waiting += gc.get_referents(found)
    assert len(seen) > 200


def test_a_secret_value_is_redrawn_and_a_deducible_one_is_kept(tmp_path):
    state = written(
        tmp_path,
        """
        var guess per player: 0 to 9, seen by owner
        var turns = 0
        rules:
            together for p in players:
                turns = p.seat + 1
                ask p to guess n in 3 to 5
                p.guess = n
        """,
        deck="",
    ).start(seed=0)
    state.apply("guess 4")
    view = state.view(1)
    assert view.value("guess", 0) is None and view.value("turns") is None
    samples = [view.sample(seed) for seed in range(40)]
    assert {sample.value("guess", 0) for sample in samples} == {3, 4, 5}
    assert {(sample.value("turns"), sample.value("guess", 1)) for sample in samples} == {(2, 0)}
    assert {state.view(0).sample(seed).value("guess", 0) for seed in range(5)} == {4}


def test_a_sample_has_fresh_randomness_and_keeps_table_talk():
    state = tabletop.load("hearts").start(seed=3)
    state.emote(2, "Oh dear\x1b")
    view = state.clone().view(0)
    keys = {world._snapshot().hand_key for world in (state, view.sample(3), view.sample(4))}
    assert len(keys) == 3
    for seat in (0, 1):
        talk = view.sample(3).view(seat).history[-1]
        assert (talk.kind, talk.seat, talk.text) == ("emote", 2, "Oh dear?")


QUESTIONS = "zone hand per player, seen by owner" + TWO_ANSWERS


@pytest.mark.parametrize("counting", [dealer._MOST_COUNTING, -1], ids=["counted", "mixed"])
@pytest.mark.parametrize("answers", [("A two.",), (), ("A two.", "A heart.")])
def test_sample_frequencies_match_exact_enumeration(tmp_path, monkeypatch, counting, answers):
    monkeypatch.setattr(dealer, "_MOST_COUNTING", counting)
    if counting < 0:
        monkeypatch.setattr(dealer, "_TRIES", 0)
    game = written(tmp_path, QUESTIONS, deck=SIX_CARDS)
    views = (game.start(seed=seed).view(None) for seed in itertools.count())
    view = next(v for v in views if tuple(map(str, v.history[3:])) == answers)

    exact = Counter(
        (frozenset(order[:2]), frozenset(order[2:4]))
        for order in itertools.permutations(["2C", "3C", "4C", "2H", "3H", "4H"])
        if any("2" in card for card in order[:2]) == ("A two." in answers)
        and any("H" in card for card in order[2:4]) == ("A heart." in answers)
    )
    draws = 15 * len(exact)
    samples = (view.sample(seed) for seed in range(draws))
    drawn = Counter(tuple(frozenset(codes(s.cards("hand", p))) for p in (0, 1)) for s in samples)
    assert drawn.keys() == exact.keys()
    assert is_a_fair_fit(drawn, exact)


def test_identical_cards_are_dealt_as_often_as_a_real_shuffle_would(tmp_path):
    view = written(tmp_path, QUESTIONS, deck=TWO_OF_EACH).start(seed=0).view(None)
    has_heart = str(view.history[-1]) == "A heart."
    exact = Counter(
        tuple(sorted(order[2:4]))
        for order in itertools.permutations(["2C", "2H", "2S"] * 2)
        if ("2H" in order[2:4]) == has_heart
    )
    drawn = Counter(tuple(codes(view.sample(seed).cards("hand", 1))) for seed in range(600))
    assert len(set(exact.values())) > 1 and is_a_fair_fit(drawn, exact)


def test_many_answers_at_once_are_all_honoured(tmp_path):
    state = written(
        tmp_path,
        """
        zone hand per player, seen by owner
        rules:
            shuffle stock
            for p in players:
                deal 7 to p.hand
            for p in players:
                for wanted in ranks:
                    if wanted < queen:
                        if public(any(c.rank is wanted for c in p.hand)):
                            announce "{p} has a {wanted}."
            ask seat(0) to wait
        """,
        players="5",
    ).start(seed=random.Random(1).getrandbits(30))

    def low_ranks(world):
        return [
            {c.rank for c in world.cards("hand", p) if c.attributes["pips"] < 12} for p in range(5)
        ]

    samples = [state.view(0).sample(seed) for seed in range(5)]
    assert all(low_ranks(sample) == low_ranks(state) for sample in samples)
    assert len({tuple(sample.cards("hand", 1)) for sample in samples}) == 5
