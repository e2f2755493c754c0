"""The picks of a selection lead to exactly the legal sets, which are worked out here by force."""

import random
from collections import Counter
from itertools import combinations

import pytest
from comparison import lockstep, written

import tabletop
from tabletop.testing import check_game

GAME = """\
game "Selecting"
players 2
deck "french":
    packs {packs}
    without [c for c in deck if c.pips > 7 or c.suit is clubs]
use sets
use dice
zone hand per player, seen by owner
zone table, seen by all
zone aside per player, seen by owner
zone by_rank[ranks], seen by all
var cup[5] per player: 0 to 6, seen by {dice_seen_by}
define pips_of(cards) = sum(c.pips for c in cards)
define run(low, n) = distinct([c for c in deck if c.suit is hearts and low <= c.pips < low + n])
define first_of(card) = [c for c in distinct(deck) if c is card]
define pair(rank) = set_of([c for c in deck if c.suit is spades], rank, 2)
rules:
    shuffle stock
    for p in players:
        deal 7 to p.hand
        roll_some(p.cup, 4 + p.seat)
    repeat 2:
        for p in players:
            ask p:
                {move}
                to stand
highest score wins
"""


def game_with(tmp_path, move, packs=1, dice_seen_by="all"):
    move = move.replace("|", "\n" + " " * 20)
    return written(tmp_path, GAME.format(move=move, packs=packs, dice_seen_by=dice_seen_by))


def wholes(state):
    """Every selection that can be finished. Any pick that is offered must lead to one."""
    found, seen = set(), set()

    def follow(state, picks):
        if picks in seen:
            return
        seen.add(picks)
        moves = [move for move in state.legal_moves() if move != "stand"]
        assert moves or not picks
        for move in moves:
            if move == "done":
                found.add(picks)
            else:
                after = state.clone()
                after.apply(move)
                follow(after, tuple(sorted([*picks, move.args[-1]])))

    follow(state, ())
    assert all(any(Counter(start) <= Counter(one) for one in found) for start in seen - {()})
    return found


def subsets(things):
    sizes = range(1, len(things) + 1)
    return {some for size in sizes for some in combinations(sorted(things), size)}


def pips(cards):
    return sorted(card.attributes["pips"] for card in cards)


def is_alike(cards):
    return len({card.rank for card in cards}) == 1


def is_run(cards):
    in_a_row = pips(cards) == list(range(pips(cards)[0], pips(cards)[0] + len(cards)))
    return in_a_row and all(card.suit.name == "hearts" for card in cards)


def is_pair_and_two(cards):
    twice = [card for card, n in Counter(cards).items() if n >= 2 and card.suit.name == "spades"]
    rests = ((Counter(cards) - Counter([card] * 2)).elements() for card in twice)
    return len(cards) == 4 and any(all(c.suit.name != "spades" for c in rest) for rest in rests)


CARDS = {
    "any": ("to lay some cards from p.hand to table", lambda cards: True),
    "sizes": ("to lay 2 to 3 cards from p.hand to table", lambda cards: 2 <= len(cards) <= 3),
    "sum": (
        'to lay some cards from p.hand to table:|require pips_of(cards) == 15 "Make 15."',
        lambda cards: sum(pips(cards)) == 15,
    ),
    "narrow pool": (
        "to lay 1 to 4 cards from [c for c in p.hand if c.colour is red] to table:"
        '|forbid pips_of(cards) % 2 == 0 "Odd."',
        lambda cards: (
            len(cards) <= 4 and sum(pips(cards)) % 2 and all(c.suit.name != "spades" for c in cards)
        ),
    ),
    "what is left": (
        'to lay some cards from p.hand to p.aside:|require pips_of(p.hand - cards) == 9 "Keep 9."',
        None,
    ),
    "sets and runs": (
        "to lay some cards from p.hand to table:"
        "|among subsets(alike(deck, rank)) for rank in ranks"
        "|among run(low, size) for low in 2 to 7|    for size in 2 to 8 - low"
        '|require count(cards) >= 2 "Two."',
        lambda cards: len(cards) >= 2 and (is_alike(cards) or is_run(cards)),
    ),
    "named": (
        "to lay some cards from p.hand to by_rank[rank]:"
        "|among subsets(alike(p.hand, rank)) for rank in ranks"
        '|forbid rank is 3 "No threes."|p.score += count(cards)',
        lambda cards: is_alike(cards) and pips(cards)[0] != 3,
    ),
    "with extras": (
        "to lay some cards from p.hand to table:"
        "|among pair(rank) + subsets([c for c in deck if c.colour is red], 2)"
        "|    for rank in 2 to seven if count(pair(rank)) == 2",
        is_pair_and_two,
    ),
    "loops over cards": (
        "to lay some cards from p.hand to table:"
        "|among first_of(one) + first_of(other) for one in p.hand if one.suit is hearts"
        "|    for other in [c for c in deck if c.suit is spades]"
        "|among run(low.pips, size) for low in distinct(p.hand) for size in 1 to 8 - low.pips",
        lambda cards: is_run(cards) or sorted(c.suit.name for c in cards) == ["hearts", "spades"],
    ),
    "later copies": (
        "to lay 2 to 3 cards from p.hand to table:"
        "|among some for rank in 2 to seven for some in subsets(alike(p.hand, rank))",
        lambda cards: 2 <= len(cards) <= 3 and is_alike(cards),
    ),
}


@pytest.mark.parametrize("packs", [1, 3])
@pytest.mark.parametrize("name", CARDS)
def test_the_picks_reach_every_legal_set_and_no_other(tmp_path, name, packs):
    move, is_legal = CARDS[name]
    game, some_exist = game_with(tmp_path, move, packs), False
    for seed in range(12):
        state = game.start(seed=seed)
        hand = state.cards("hand", 0)
        test = is_legal or (lambda cards, hand=hand: sum(pips(hand)) - sum(pips(cards)) == 9)
        legal = {cards for cards in subsets(hand) if test(cards)}
        assert wholes(state) == legal
        some_exist |= bool(legal)
    assert some_exist or (name, packs) == ("with extras", 1)
    lockstep(game, 2, range(6))


DICE = {
    "any": ("to throw some dice from p.cup:|roll(dice)", lambda dice: True),
    "two": ("to throw 2 dice from p.cup:|roll(dice)", lambda dice: len(dice) == 2),
    "sum": (
        'to throw 1 to 3 dice from p.cup:|require total_of(dice) == 7 "Seven."|put_away(dice)'
        "|p.score += count(dice)",
        lambda dice: len(dice) <= 3 and sum(dice) == 7,
    ),
}


@pytest.mark.parametrize("name", DICE)
def test_the_picks_reach_every_legal_set_of_dice_and_no_other(tmp_path, name):
    move, is_legal = DICE[name]
    game = game_with(tmp_path, move)
    for seed in range(12):
        state = game.start(seed=seed)
        thrown = [state.value(f"cup[{n}]", 0) for n in range(1, 5)]
        assert wholes(state) == set(filter(is_legal, subsets(thrown)))
    lockstep(game, 2, range(6))


@pytest.mark.parametrize(
    "move, packs, seen_by",
    [
        *((CARDS[name][0], packs, "all") for name, packs in [("sum", 1), ("named", 3)]),
        *(
            pytest.param(move, packs, seen_by, marks=pytest.mark.slow)
            for move, _ in (*CARDS.values(), *DICE.values())
            for packs, seen_by in [(1, "all"), (3, "owner")]
        ),
        ("to drop 1 to 3 cards from p.hand to p.aside:|deal count(cards) to p.hand", 2, "all"),
    ],
)
@pytest.mark.slow
def test_views_and_samples_keep_their_promises(tmp_path, move, packs, seen_by):
    check_game(game_with(tmp_path, move, packs, seen_by), games=3)


def test_any_of_forty_cards_can_be_chosen_at_once(tmp_path):
    text = GAME.format(move=CARDS["any"][0], packs=1, dice_seen_by="all")
    text = text.replace("    without [c for c in deck if c.pips > 7 or c.suit is clubs]\n", "")
    game = written(tmp_path, text.replace("deal 7", "deal 40 - 30 * p.seat"))
    state = game.start(seed=1)
    hand = state.cards("hand", 0)
    assert len(state.legal_moves()) == 41
    state.apply("lay " + " ".join(map(str, random.Random(1).sample(hand, 30))))
    assert len(state.cards("table")) == 30 and state.to_move == 1


@pytest.mark.parametrize("packs", [3, pytest.param(9, marks=pytest.mark.slow)])
def test_copies_of_a_card_may_lie_across_the_words_of_a_large_deck(tmp_path, packs):
    move = "to lay 2 to 2 cards from p.hand to table:"
    move += "|among subsets(first_of(card)) for card in distinct(deck)"
    text = GAME.format(move=move.replace("|", "\n" + " " * 20), packs=packs, dice_seen_by="all")
    text = text.replace("    without [c for c in deck if c.pips > 7 or c.suit is clubs]\n", "")
    game = written(tmp_path, text.replace("deal 7", f"deal {26 * packs}"))
    state = game.start(seed=1)
    held = Counter(state.cards("hand", 0))
    assert wholes(state) == {(card, card) for card in held if held[card] >= 2}
    lockstep(game, 2, range(3))


def test_a_search_that_is_too_long_says_what_to_do(tmp_path):
    move = 'to lay some cards from p.hand to table:|require pips_of(cards) == 0 "None."'
    with pytest.raises(tabletop.RulesError, match=r"(?s)too many ways to choose.*`among`"):
        text = GAME.format(move=move.replace("|", "\n" + " " * 20), packs=1, dice_seen_by="all")
        text = text.replace("c.pips > 7 or ", "").replace("deal 7", "deal 30 - 25 * p.seat")
        tabletop.simulate(written(tmp_path, text), 1)


@pytest.mark.parametrize(
    "typed, sentence",
    [
        ("lay {0} {0}", "Those cards are not there."),
        ("lay {0} {absent}", "{absent} is not in your hand."),
        ("lay {0}", "Choose at least 2 cards."),
        ("lay {0} {1} {2} {3}", "Choose at most 3 cards."),
        ("lay {0} {6}", "One rank."),
        ("lay", "`lay` is not a whole move. Type `lay CARDS` or `stand`."),
    ],
)
def test_a_refusal_speaks_of_the_whole_and_changes_nothing(tmp_path, typed, sentence):
    move = (
        "to lay 2 to 3 cards from p.hand to table:"
        '|among subsets(alike(deck, rank)) for rank in ranks "One rank."'
    )
    state = game_with(tmp_path, move).start(seed=2)
    hand = sorted(state.cards("hand", 0), key=lambda card: card.attributes["pips"])
    absent, before = state.cards("stock")[0], state.view(0)
    with pytest.raises(tabletop.IllegalMove) as refusal:
        state.view(0).parse_whole(typed.format(*hand, absent=absent))
    assert str(refusal.value) == sentence.format(absent=absent)
    assert state.view(0) == before


def test_ranks_stand_for_the_cards_of_a_selection_where_that_is_clear(tmp_path):
    (tmp_path / "game.rules").write_text("""\
game "Sets"
players 1
deck "french"
zone hand per player, seen by owner
zone table, seen by all
rules:
    move [KC, KD, KH, KS, 7C, 7H, 2D] from stock to seat(0).hand
    ask seat(0) to lay 2 to 6 cards from seat(0).hand to table
highest score wins
""")
    view = tabletop.load(tmp_path / "game.rules").start(seed=0).view(0)

    def laid(typed):
        return {str(step.args[-1]) for step in view.parse_whole(typed)[:-1]}

    assert laid("lay 7 7") == laid("lay seven 7c") == {"7C", "7H"}
    assert laid("lay K K K K 2 7H") == {"KC", "KD", "KH", "KS", "2D", "7H"}
    with pytest.raises(tabletop.IllegalMove, match="could be `lay 7C 2D` or `lay 2D 7H`"):
        laid("lay 7 2")
    with pytest.raises(tabletop.IllegalMove, match="No legal move fits"):
        laid("lay 7 7 7")


def test_the_rules_sentence_refuses_dice(tmp_path):
    state = game_with(tmp_path, DICE["sum"][0]).start(seed=0)
    first = state.value("cup[1]", 0)
    with pytest.raises(tabletop.IllegalMove, match="Seven"):
        state.view(0).parse_whole(f"throw {first}")
    with pytest.raises(tabletop.IllegalMove, match="not there"):
        state.apply(f"throw {first} 9")


def test_picks_for_a_hidden_zone_are_seen_by_the_chooser_alone(tmp_path):
    state = game_with(tmp_path, "to drop some cards from p.hand to p.aside").start(seed=0)
    one, two = state.cards("hand", 0)[:2]
    assert state.view(0).parse_whole(f"drop {one} {two}") == [f"drop {one}", f"and {two}", "done"]
    for move in (f"drop {one}", f"and {two}"):
        state.apply(move)
    assert state.view(0).selected == (one, two)
    assert state.view(1).selected == (None, None)
    assert one in state.cards("hand", 0)
    state.apply("done")
    assert state.cards("aside", 0) == [one, two] and state.view(0).selected == ()


IN_OTHER_PLACES = {
    "after other parameters": "to add n in 1 to 3, 1 to n cards from p.hand to table",
    "from two zones": "to lay 1 to 3 cards from p.hand + p.aside to table",
    "from either zone": "to lay some cards from (p.hand if p.score == 0 else p.aside) to table",
    "moved by the block": "to lay 1 to 2 cards from p.hand:|move cards to table",
    "to another hand": "to give 1 to 2 cards from p.hand to p.left.hand",
    "with a local": 'to lay some cards from p.hand to table:|n = pips_of(cards)|require n < 9 ""',
}


@pytest.mark.slow
@pytest.mark.parametrize("packs", [1, 2])
@pytest.mark.parametrize("name", IN_OTHER_PLACES)
def test_it_works_wherever_a_card_could_be_chosen(tmp_path, name, packs):
    game = game_with(tmp_path, IN_OTHER_PLACES[name], packs)
    lockstep(game, 2, range(4))
    check_game(game, games=4)


@pytest.mark.parametrize(
    "move",
    [
        "to steal some cards from p.left.hand to table",
        "to lay some cards from p.hand to table:|among p.left.hand",
        "to lay 1 to pips_of(p.left.hand) cards from p.hand to table",
        'to lay some cards from p.hand to table:|among deck "Not {p.left.hand}."',
        "to throw some dice from p.left.cup",
    ],
)
def test_what_the_chooser_cannot_see_cannot_decide_it(tmp_path, move):
    with pytest.raises(tabletop.RulesError, match="which the player who chooses may not see"):
        game_with(tmp_path, move, dice_seen_by="owner")


def test_a_card_from_the_hand_captures_several_in_one_move(tmp_path):
    move = (
        "to capture card from p.hand to by_rank[2], some cards from table to by_rank[2]:"
        '|require pips_of(cards) == card.pips "They must add up to {card.pips}."'
        "\n                to trail card from p.hand to table"
    )
    game = game_with(tmp_path, move)
    state = game.start(seed=0)
    for typed in ("trail 3D", "trail 2D", "capture 5H 3D 2D"):
        state.apply(typed)
    assert len(state.cards("by_rank[2]")) == 3 and not state.cards("table")
    check_game(game, games=3)


def test_identical_picks_leave_a_game_that_can_be_dealt(tmp_path):
    state = game_with(tmp_path, CARDS["any"][0], packs=3).start(seed=0)
    (twin, _), *_ = Counter(state.cards("hand", 0)).most_common()
    state.apply(f"lay {twin} {twin}")
    assert state.view(1)._sampler.only_deals
