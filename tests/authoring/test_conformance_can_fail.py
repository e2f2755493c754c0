"""Each check of `tabletop.testing` meets a game, engine or bot with the fault that it is for."""

from dataclasses import replace

import pytest
from small_games import SAMPLER, rules_file

import tabletop
from tabletop import State, Table, View
from tabletop.testing import check_bot, check_game

# The first player openly gives the second a card, and the scores are level.
GIFT = """\
game "Gift"
players 2
deck "french"
zone hand per player, seen by owner
var whim per player: 1 to 6, seen by owner
rules:
    shuffle stock
    for p in players:
        deal 5 to p.hand
        p.whim = random(1 to 6)
    ask seat(0) to give card from seat(0).hand to seat(1).hand
    repeat 3:
        for p in players:
            ask p to drop card from p.hand to stock
highest score wins
"""


@pytest.fixture(scope="module")
def gift(tmp_path_factory):
    return tabletop.load(rules_file(tmp_path_factory.mktemp("gift"), GIFT))


def test_a_sound_game_passes(gift):
    check_game(gift)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("deal 3", "deal (3 if players != 3 else 30)", "(?s)3 players.*enough cards"),
        ("card is QS", "true", "no legal move"),
        ("    turn(p)", "    while true:\n                ask p to wait", "20,000 moves"),
    ],
)
def test_faulty_rules_fail(right, wrong, words, tmp_path):
    with pytest.raises(AssertionError, match=words):
        check_game(rules_file(tmp_path, SAMPLER.replace(right, wrong)))


def test_a_game_that_ends_before_its_first_choice_passes(tmp_path):
    check_game(
        rules_file(tmp_path, 'game "X"\nplayers 2\nrules:\n    end game\nlowest score wins\n')
    )


def careless_apply(apply, state, move):
    try:
        apply(state, move)
    except tabletop.IllegalMove:
        if not state.is_over:
            apply(state, state.legal_moves()[0])
        raise


def telling_apply(apply, state, move):
    try:
        apply(state, move)
    except tabletop.IllegalMove:
        raise tabletop.IllegalMove(f"No: {state.cards('stock')[-1]} is next.") from None


def lenient_apply(apply, state, move):
    apply(state, move if move in state.legal_moves() else state.legal_moves()[0])


def open_history(history, view):
    card = view.game.deck.cards[0]
    return [replace(e, cards=(card,) * len(e.cards)) for e in history(view)]


def forgetful_sample(sample, view, seed):
    state = sample(view, seed)
    if view.seat == 0 and len(view.cards("hand", 1)) == 6:
        return Swapped(state)
    return state


class Swapped:
    """A state whose second hand has changed places with the bottom of the stock."""

    def __init__(self, state):
        self.state = state

    def __getattr__(self, name):
        return getattr(self.state, name)

    def cards(self, zone, seat):
        hand, stock = self.state.cards("hand", 1), self.state.cards("stock")
        swapped = {("hand", 1): stock[:6], ("stock", None): hand + stock[6:]}
        return swapped.get((zone, seat)) or self.state.cards(zone, seat)


def flipping(moves, state, flips=[0]):  # noqa: B006
    flips[0] += 1
    return moves(state)[:: 1 if flips[0] % 2 else -1]


def unseeded(sample, view, seed, draws=[0]):  # noqa: B006
    draws[0] += 1
    return sample(view, draws[0])


def resume_at_the_start(resume, path):
    with resume(path) as table:
        return Table(table.game, ["human"] * 2, seed=99)


# What to break, how (given the sound version first), and the words of the check that must notice.
FAULTS = [
    (State, "cards", lambda real, s, *where: real(s, *where)[1:], "not conserved"),
    (State, "legal_moves", lambda real, s: real(s) * 2, "offered twice"),
    (State, "legal_moves", flipping, "change order"),
    (State, "clone", lambda real, s: s, "change the original"),
    (State, "clone", lambda real, s: s.view(s.to_move).sample(0), "a clone (does not|ends)"),
    (State, "winners", lambda real, s: real(s)[:1], r"the winners are \[0\]"),
    (State, "apply", careless_apply, "changes the game"),
    (State, "apply", lenient_apply, "is accepted"),
    (State, "apply", telling_apply, "tells of hidden cards"),
    (tabletop.Game, "start", lambda real, g, n, seed: real(g, n), "a replay does not|a clone"),
    (View, "parse", lambda real, v, text: v.legal_moves()[0], "is read as"),
    (View, "seat", lambda real, v: 0, "its view of"),
    (View, "value", lambda real, v, *which: real(v, *which) or 0, "its view of .*whim"),
    (View, "history", open_history, "history shows hidden cards"),
    (View, "to_json", lambda real, v: {**real(v), "teams": v.teams}, "not plain"),
    (View, "sample", lambda real, v, seed: v.game.start(2, seed), "sample's view differs"),
    (View, "sample", unseeded, "different samples"),
    (View, "sample", forgetful_sample, "a sample forgets"),
    (Table, "resume", resume_at_the_start, "a save"),
]


@pytest.mark.parametrize(("owner", "name", "fault", "words"), FAULTS, ids=[f[3] for f in FAULTS])
def test_a_faulty_engine_fails(owner, name, fault, words, gift, monkeypatch):
    sound = getattr(owner, name)
    if isinstance(sound, property):
        monkeypatch.setattr(owner, name, property(lambda self: fault(sound.fget, self)))
    else:
        monkeypatch.setattr(owner, name, lambda *given: fault(sound, *given))
    with pytest.raises(AssertionError, match=words):
        check_game(gift)


class First:
    def __init__(self, seed):
        pass

    def choose(self, view):
        return view.legal_moves()[0]


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"choose": None}, "no method `choose`"),
        ({"choose": lambda self, view: "drop 11Z"}, "seat 0, move 1: `choose` gives 'drop 11Z'"),
        ({"choose": lambda self, view: view.legal_moves()[4]}, "move 2: IndexError"),
        ({"react": lambda self, view: 3}, "`react` gives 3"),
        ({"advise": lambda self, view: [("resign", 1.0)]}, "`advise` gives 'resign'"),
        ({"advise": lambda self, view: [(view.legal_moves()[0], "good")]}, "not a number"),
        ({"suits": staticmethod(lambda game: "well")}, "`suits` gives 'well'"),
        ({"suits": lambda self, game: 1}, "TypeError"),
    ],
)
def test_a_faulty_bot_fails(methods, words, gift):
    with pytest.raises(AssertionError, match=words):
        check_bot(type("Faulty", (First,), methods), gift)


def test_a_bot_meets_every_shipped_game_that_it_suits(gift, tmp_path, monkeypatch):
    shipped = {name: rules_file(tmp_path, GIFT, name=name) for name in ("one", "two", "three")}
    monkeypatch.setattr("tabletop.folders.shipped_games", lambda: shipped)
    met = set()

    class Choosy(First):
        suits = staticmethod(lambda game: game.name in ("one", "three"))

        def react(self, view):
            met.add(view.game.name)

    check_bot(Choosy)
    assert met == {"one", "three"}
    check_bot("random", [gift])
    del shipped["one"], shipped["three"]
    with pytest.raises(AssertionError, match="no game for this bot"):
        check_bot(Choosy)
