"""The moments that a browser is shown between two views."""

import random

import pytest
from paths import SHIPPED_RULESETS

import tabletop
from tabletop_web.feed import Feed

RULESETS = [path.stem for path in SHIPPED_RULESETS]


def updates(name, moves):
    """Each view of seat 0 in a random game, with what is sent for it."""
    state, chance = tabletop.load(name).start(seed=2), random.Random(2)
    feed = Feed([f"P{seat}" for seat in range(state.players)], undos=0)
    for _ in range(moves):
        yield state.view(0), feed.news(state.view(0))
        if state.is_over:
            return
        state.apply(chance.choice(state.legal_moves()))


@pytest.mark.parametrize("name", RULESETS)
def test_moments_keep_every_card_show_only_those_seen_and_end_at_the_view(name):
    faces = set()
    for view, news in updates(name, 120):
        faces |= set(news["faces"])
        seen = {card for zone in view.zones for card in zone.cards}
        seen |= {card for event in view.history for card in event.cards}
        for code in news["faces"]:
            assert code in map(str, seen) or any(code in str(event) for event in view.history)
        sizes = [len(zone.cards) for zone in view.zones]
        for moment in news["moments"]:
            assert sum(zone["size"] for zone in moment["zones"]) == sum(sizes)
            assert {code for zone in moment["zones"] for code in zone["cards"] if code} <= faces
        last = news["moments"][-1]
        assert [zone["size"] for zone in last["zones"]] == sizes
        assert list(last["scores"]) == view.scores


def test_the_house_shows_its_cards_before_they_are_cleared():
    ended = [
        news["moments"]
        for _, news in updates("blackjack", 12)
        if any(line["kind"] == "hand" for moment in news["moments"] for line in moment["lines"])
    ]
    assert ended
    for moments in ended:
        houses = [zone for moment in moments for zone in moment["zones"] if zone["name"] == "house"]
        assert max(len(house["cards"]) for house in houses) >= 2
        assert houses[-1]["size"] == 0
