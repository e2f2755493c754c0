"""Two browsers at one table, each of which is sent only its own cards."""

import json
import random
import re

import pytest
from player import GO_ON

pytestmark = pytest.mark.slow

FOUR = ["human:Ann", "random", "human:Bo", "random"]


def play_out(site, players):
    """Returns the referee's state after each number of moves."""
    chance = random.Random(1)
    while not site.table.is_over:
        seat = site.table.to_move
        if seat in players:
            made = len(site.moves())
            players[seat].wait_for_turn()
            players[seat].move(chance)
            while len(site.moves()) == made:
                players[seat].page.wait_for_timeout(5)
        else:
            players[0].page.wait_for_timeout(5)
    for player in players.values():
        while player.wait() == "pause":
            player.press(GO_ON)
    states = [site.table.game.start(len(site.table.seats), seed=1)]
    for move in site.played:
        states.append(states[-1].clone())
        states[-1].apply(move)
    assert states[-1].is_over
    assert states[-1].scores == site.table.view(None).scores
    return states


@pytest.fixture
def recorded(serve, monkeypatch):
    """A table that keeps every move, secret ones too, for a referee to play through."""

    def start(game, **settings):
        site = serve(game, FOUR, seed=1, **settings)
        site.played, apply = [], site.table._apply

        def apply_and_keep(seat, move, **how):
            site.played.append(str(move))
            apply(seat, move, **how)

        monkeypatch.setattr(site.table, "_apply", apply_and_keep)
        return site

    return start


def check_secrecy(player, states, known_by):
    """`known_by(state)` gives the cards in sight. A card once seen may be named again."""
    deck = states[0].game.deck.cards
    moves, most_hidden, named_in_all = 0, 0, set()
    for text in player.messages:
        message = json.loads(text)
        if message["type"] == "welcome":  # The rules name cards, the same in every deal.
            del message["rules"]
            text = json.dumps(message)
        moves = message.get("turn", [0, moves])[1]
        known = set().union(*map(known_by, states[: moves + 1]))
        words = set(re.findall(r"\w+", text))
        named = {card for card in deck if card.code in words or card.name in text}
        assert named <= known, f"after {moves} moves"
        most_hidden = max(most_hidden, len(deck) - len(known))
        named_in_all |= named
    assert most_hidden > 30
    assert named_in_all >= set(states[0].cards("hand", player.seat))
    assert moves == len(states) - 1


def sit_apart(site, visit):
    """Two browsers that share nothing, one of them a phone."""
    players = {0: visit(site), 2: visit(site, "phone", 2)}
    for seat, player in players.items():
        player.seat = seat
    return players


def test_two_browsers_and_bots_finish_a_hand_of_black_maria(recorded, visit):
    site = recorded("black_maria", options={"hands": 1})
    players = sit_apart(site, visit)
    states = play_out(site, players)
    plays = [move.split()[1] if move.startswith("play") else None for move in site.played]
    cards = {card.code: card for card in site.table.game.deck.cards}
    cut = {
        card
        for event in states[0].view(None).history
        if event.target and event.target.name == "cut"
        for card in event.cards
    }
    for seat, player in players.items():

        def known_by(state, seat=seat):
            latest = plays[states.index(state) - 1] if state is not states[0] else None
            return {*state.cards("hand", seat), *cut, *([cards[latest]] if latest else [])}

        check_secrecy(player, states, known_by)
        totals = player.page.locator(".standings li > b").all_text_contents()
        assert totals == [f"total {score}" for score in states[-1].scores]
        assert all(url.startswith(site.origin) for url in player.requests)


def test_two_browsers_and_bots_finish_old_maid(recorded, visit):
    site = recorded("old_maid")
    players = sit_apart(site, visit)
    states = play_out(site, players)
    for seat, player in players.items():

        def known_by(state, seat=seat):
            # A card may be paired off as soon as it comes, and the odd one is shown at the end.
            return {
                card
                for event in state.view(seat).history
                if event.kind == "reveal" or (event.target and event.target.seats == (seat,))
                for card in event.cards
            }

        check_secrecy(player, states, known_by)
        assert "is the Old Maid." in player.page.inner_text("#result")


def test_a_dropped_connection_comes_back_and_its_move_is_made(serve, visit):
    site = serve("goofspiel", ["human", "random"])
    player = visit(site)
    player.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function () {
                WebSocket.prototype.send = send;
                this.close();
            };
        }"""
    )
    player.press(".legal")
    player.page.wait_for_selector("body[data-turn='0,2']")
    assert sum('"welcome"' in text for text in player.messages) == 2
    assert site.moves_of(0) == ["bid"]
