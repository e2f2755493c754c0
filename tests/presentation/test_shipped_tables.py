"""What the shipped games say and show, at the moments that matter to a player."""

import re

import pytest
from presenting import NAMES, Watched, area, cards_of, leaves, readouts, said

import tabletop
from tabletop.presentation import Presenter


def own_turn(frame):
    return frame.choice is not None


def buttons(frame):
    return {str(b.label): bool(b.move or b.next) for b in frame.choice.branches if b.is_button}


def test_the_pot_and_the_stacks_are_those_of_the_moment():
    game = Watched("texas_holdem", players=4, seed=2)
    assert buttons(game.frame)["Call 2"]
    assert "Pot 3" in readouts(game.frame)
    game.do("raise 6", "fold", "all_in", "fold")
    frames = game.do("call")
    winning = next(frame for frame in frames if "wins 402 chips" in said(frame))
    assert "Pot 402" in readouts(winning)
    assert (winning.scores[0], winning.scores[2]) == (0, 0)
    result = next(frame for frame in frames if frame.pause)
    assert not [words for words in readouts(result) if words.startswith("Pot")]
    assert sorted(result.scores) == [0, 198, 200, 402]


def test_a_showdown_keeps_every_hand_face_up_and_marks_the_best():
    game = Watched("texas_holdem", players=4, seed=2)
    result = game.do(*["all_in"] * 4)[-1]
    assert sum(" shows " in str(line.text) for line in result.pause.lines) == 4
    assert all("#" not in cards_of(area(result, "hand", seat).spots[0]) for seat in range(4))
    spots = [spot for one in result.areas for spot in one.spots]
    marked = {str(one.card) for spot in spots for one in spot.cards if one.is_named}
    assert marked == {"5C", "5D", "5S", "7C", "8S"}


def test_a_raise_offers_pot_sized_amounts_and_leaves_all_in_to_its_own_button():
    game = Watched("texas_holdem", players=4, seed=2)
    amounts = next(b for b in game.frame.choice.branches if b.verb == "raise").next.amounts
    assert (amounts.numbers[0], amounts.numbers[-1]) == (4, 199)
    assert [(str(name), n) for name, n in amounts.suggestions] == [
        ("Half the pot", 4),
        ("The pot", 7),
    ]


def test_the_count_agrees_with_its_sentence():
    game = Watched("cribbage", seed=5)
    game.until(lambda frame: "After hand 2" in said(frame))
    counts = [(re.findall(r"count is (\d+)", said(f)), readouts(f)) for f in game.frames]
    counts = [(told[-1], shown) for told, shown in counts if told]
    assert len(counts) == 16
    assert all(f"Count {told}" in shown for told, shown in counts)


def test_each_show_waits_with_its_five_cards_and_every_combination():
    game = Watched("cribbage", seed=5)
    game.until(lambda frame: "After hand 6" in said(frame) or frame.is_over)
    shows = [frame.pause for frame in game.frames if frame.pause and frame.pause.cards]
    assert len(shows) >= 15
    for show in shows:
        lines = [line.text for line in show.lines]
        start = next(n for n, line in enumerate(lines) if " shows " in str(line))
        points = 0
        for line in lines[start + 1 :]:
            cards = [token for token in line if isinstance(token, tabletop.Card)]
            assert set(cards) <= set(show.cards)
            points += 2 if str(line).startswith(("Fifteen", "Pair")) else len(cards)
        assert len(show.cards) == 5
        assert str(lines[-1]).startswith(f"That makes {points} point")
    assert game.presenter.track == 121


def test_a_peg_leaves_its_back_peg_behind():
    game = Watched("cribbage", seed=5)
    first = game.until(lambda frame: any(frame.scores))
    seat = max((0, 1), key=first.scores.__getitem__)
    second = game.until(lambda frame: frame.scores[seat] > first.scores[seat])
    assert (first.earlier_scores[seat], second.earlier_scores[seat]) == (0, first.scores[seat])


def test_a_hand_of_black_maria_counts_its_tricks_and_says_why_it_cost():
    game = Watched("black_maria")
    assert str(game.frame.choice.prompt) == "Pass 3 cards to Ben."
    result = game.until(lambda frame: frame.pause)
    shown = [words for seat in range(4) for words in readouts(result, seat)]
    assert sum(int(words[7:]) for words in shown if words.startswith("Tricks ")) == 13
    for seat, points in enumerate(result.scores):
        assert (f"Taken {points} points" in readouts(result, seat)) == (points > 0)
    named = [t for line in result.pause.lines for t in line.text if isinstance(t, tabletop.Card)]
    assert len(named) == 14
    assert result.pause.gains == result.scores


def test_the_last_trick_says_who_played_each_card():
    game = Watched("whist")
    game.until(lambda frame: "takes the trick" in said(frame))
    trick = game.presenter.last_trick
    assert sorted(one.played_by for one in trick.spots[0].cards) == [0, 1, 2, 3]
    assert f"{NAMES[trick.seats[0]]} takes the trick." in game.log


def test_a_doubled_bet_shows_at_once_and_the_next_bet_starts_from_the_last():
    game = Watched("blackjack", seed=3)
    game.do("bet 11")
    assert str(area(game.frame, "hand", 0).spots[0].note) == "Soft 17"
    assert buttons(game.frame) == {
        "Stand": True,
        "Hit": True,
        "Double for 11": True,
        "Split": False,
    }
    frames = game.do("double")
    assert readouts(frames[0], 0) == ["Bet 22"]
    result = next(frame for frame in frames if frame.pause)
    assert area(result, "hand", 0).spots[0].size == 3
    assert game.frame.choice.amounts.usual == 11


def test_a_challenge_is_told_beside_the_rank_that_was_called():
    game = Watched("cheat", seed=3)
    assert str(game.until(own_turn).choice.prompt).startswith("Dev claims 2 aces")
    frames = game.do("challenge")
    assert "Calling aces" in readouts(next(frame for frame in frames if "Dev lied" in said(frame)))
    assert "Calling twos" in readouts(frames[-1])


def test_gin_rummy_groups_melds_and_marks_the_discards_that_knock():
    game = Watched("gin_rummy", seed=2)
    frame = game.until(own_turn, avoid=["take"])
    hand = area(frame, "hand", 0).spots[0]
    assert cards_of(hand) == "6C 7C 8C 4D 5D 6D AC AH 2S KD"
    assert [one.group for one in hand.cards] == [0, 0, 0, 1, 1, 1, None, None, None, None]
    assert str(hand.note) == "Deadwood 14"
    assert not area(frame, "hand", 1).spots[0].note
    take = next(branch for branch in frame.choice.branches if branch.verb == "take")
    assert take.spot == area(frame, "discard").spots[0].key
    frame = game.until(lambda f: own_turn(f) and any(b.note for b in f.choice.branches))
    knocks = {move.args[0] for move in game.state.legal_moves() if move.verb == "knock"}
    assert {branch.card for branch in frame.choice.branches if branch.note} == knocks
    result = next(f for f in game.do(f"knock {min(knocks)}") if f.pause)
    assert len(area(result, "melds", 0).spots[0].groups) >= 2
    assert "#" not in cards_of(area(result, "hand", 1).spots[0])


def test_klondike_keeps_its_buttons_in_place_and_asks_before_giving_up():
    game = Watched("klondike", draw_size=3)
    assert buttons(game.frame) == {"Draw": True, "Give up": False}
    assert "only when the stock is empty" in str(game.presenter.refusal("resign"))
    game.do(*["draw"] * 8)
    assert buttons(game.frame) == {"Turn over": True, "Give up": True}
    assert [str(b.question) for b in leaves(game.frame.choice) if b.question] == [
        "Give up this game?"
    ]
    assert len(area(game.frame, "waste").spots[0].cards) == 3
    assert str(area(game.frame, "stock").spots[0].label) == "Turn over"
    assert cards_of(area(game.frame, "column").spots[2]).startswith("# # ")


def test_euchre_sorts_trumps_by_strength_and_tells_who_sits_out():
    game = Watched("euchre", seed=7)
    game.do("order")
    game.step()
    frame = game.do("alone")[-1]
    maker, trumps = game.state.value("maker"), game.state.value("trumps")
    assert "Sits out" in readouts(frame, (maker + 2) % 4)
    hands = [Presenter(game.state.view(s), NAMES[:4]).frame for s in range(4)]
    hands = [area(frame, "hand", seat).spots[0].cards for seat, frame in enumerate(hands)]
    ink = game.presenter.face(next(c for c in game.game.deck.cards if c.suit.name == trumps)).ink
    for hand in hands:
        bowers = [
            c for c in hand if c.card.rank.code == "J" and game.presenter.face(c.card).ink == ink
        ]
        tagged = [c for c in hand if c.card.suit.name == trumps or c in bowers]
        assert (
            [c for c in hand if c.tag == "trump"] == tagged == list(hand[len(hand) - len(tagged) :])
        )
        assert bowers == list(hand[len(hand) - len(bowers) :])
    assert any(c.card.rank.code == "J" and c.tag for hand in hands for c in hand)


def test_a_throw_of_two_dice_is_drawn():
    game = Watched("pig", dice=2)
    assert [spot.pips for spot in area(game.frame, "last_throw").spots] == [None, None]
    game.do("roll")
    thrown = [int(line[-2]) for line in game.log if " throws " in line]
    assert [spot.pips for spot in area(game.frame, "last_throw").spots] == thrown


def test_books_and_a_last_showdown_lie_face_up():
    books = Watched("go_fish").until(lambda frame: frame.scores[1])
    assert "#" not in cards_of(area(books, "books", 1).spots[0])
    end = Watched("gnav", tokens=1).until(lambda frame: frame.is_over)
    shown = [cards_of(one.spots[0]) for one in end.areas if one.role == "hand"]
    assert any(shown)
    assert "#" not in shown


def at_a_table(name, seed, wanted):
    """A person at a table of bots, who plays on until a selection meets the test."""
    game = tabletop.load(name)
    table = tabletop.Table(game, ["human"] + ["random"] * (game.default_players - 1), seed)
    presenter = Presenter(table.view(0), NAMES[: game.default_players])
    while True:
        choice = presenter.frame.choice
        if found := [one for one in choice.selections if wanted(one)] if choice else []:
            return table, presenter, found
        if choice:
            table.play(0, table.view(0).legal_moves()[0])
        else:
            table.play_bot()
        presenter.advance(table.view(0))


@pytest.mark.parametrize("which", [0, -1])
def test_a_capture_of_several_takes_just_the_selected_cards(which):
    table, presenter, found = at_a_table("scopa", 6, lambda one: one.count > 2)
    before = set(table.view(0).cards("won"))
    presenter.play_selection(table, found[which], found[which].cards)
    assert set(table.view(0).cards("won")) - before == set(found[which].cards)


def test_a_claim_and_its_cards_are_one_action():
    table, presenter, (claim,) = at_a_table("cheat", 1, lambda one: one.count == 3)
    cards = claim.cards[2:5]
    assert presenter.selections_of(cards) == [claim]
    assert re.fullmatch(r"Claim 3 \w+s", str(claim.label))
    with pytest.raises(tabletop.IllegalMove, match="takes 3"):
        presenter.play_selection(table, claim, cards[:2])
    presenter.play_selection(table, claim, cards)
    assert set(table.view(0).cards("laid")) == set(cards)


def test_a_pair_is_played_by_selecting_it():
    table, presenter, found = at_a_table("president", 3, lambda one: len(one.cards) == 2)
    presenter.play_selection(table, found[0], found[0].cards)
    assert set(table.view(0).cards("trick")[-2:]) == set(found[0].cards)


def test_a_card_that_may_not_be_passed_is_not_offered_and_says_why():
    seed = next(
        n
        for n in range(99)
        if "QS" in map(str, Watched("black_maria", seed=n).state.cards("hand", 0))
    )
    game = Watched("black_maria", seed=seed)
    (passing,) = game.frame.choice.selections
    (queen,) = set(game.state.cards("hand", 0)) - set(passing.cards)
    assert str(game.presenter.refusal(queen)) == "The queen of spades may not be passed."


@pytest.mark.parametrize("name", ["black_maria", "hearts", "whist", "spades", "oh_hell", "euchre"])
def test_every_trick_game_says_how_a_trick_is_won(name):
    game = Watched(name)
    how, settings = (" ".join(section.paragraphs) for section in game.presenter.rules)
    assert "The highest card of that suit takes the trick" in how
    assert ("a suit that beats all the others" in how) == (name not in ("black_maria", "hearts"))
    assert "_" not in settings
    assert "trick is one card" not in game.game.summary


def test_options_are_given_in_words():
    settings = Watched("spades", target=300, hands=2).presenter.rules[1].paragraphs
    assert "The game ends when a score reaches 300." in settings
    assert "Spades may not be led until one has been played: yes." in settings
    assert "The game stops after 2 hands." in settings


def test_a_hint_names_distinct_moves_and_says_what_its_number_means():
    presenter = Watched("texas_holdem", players=4, seed=2).presenter
    advice = [
        ("raise 71", 12.4),
        ("raise 72", 12.3),
        ("raise 73", 12.2),
        ("call", 10.0),
        ("fold", 0),
    ]
    assert [(str(h.label), str(h.meaning), h.move) for h in presenter.hints(advice)] == [
        (
            "Raise to 71",
            "best: you can expect to gain about 12 chips in the rest of this hand",
            "raise 71",
        ),
        ("Call 2", "about 2.4 chips worse", "call"),
        ("Fold", "about 12 chips worse", "fold"),
    ]
    game = Watched("black_maria")
    (hint,) = game.presenter.hints([(game.state.legal_moves()[0], -19.82)])
    assert "take about 20 points in the rest of this hand" in str(hint.meaning)
