"""`tabletop.simulate`: one seed gives one result, and its figures are right."""

import random
import statistics

import pandas
import pytest
from game_cases import case
from paths import SHIPPED_RULESETS
from scipy import stats
from small_games import one_hand

import tabletop
from tabletop import limits, registry
from tabletop.folders import shipped_games
from tabletop.simulation import intervals
from tabletop.simulation.tally import Moments, binned

DICE = """\
game "Dice"
players 3
option sides = 6 "The faces of the die"
var dealer: player, seen by all
rules:
    dealer = random(players)
    for p in players from dealer.left:
        ask p to add extra in 0 to 2
        p.score = random(1 to sides) + extra - 3
    dealer.score += 2
    dealer = dealer.left
highest score wins
"""
CIRCLES = """\
game "Circles"
players 2
rules:
    ask seat(0) to choose way in 0 to 9
    while way == 0:
        ask seat(1) to wait
    seat(0).score = 90 / (way - {fatal})
highest score wins
"""


@pytest.fixture
def written(tmp_path):
    def load(text, **options):
        (tmp_path / "trial.rules").write_text(text)
        return tabletop.load(tmp_path / "trial.rules", options)

    return load


@pytest.fixture
def register(monkeypatch):
    bots = registry.current().plugins[0].adds["bots"]
    return lambda name, factory: monkeypatch.setitem(bots, name, factory)


class Last:
    def __init__(self, seed):
        pass

    def choose(self, view):
        return view.legal_moves()[-1]


def figures(results):
    return {key: it for key, it in results.to_json().items() if key not in ("seconds", "backend")}


@pytest.mark.parametrize(
    "table",
    [{}, {"rotate": True}, {"seats": "ducker,random,random,ducker", "rotate": True}],
    ids=["random", "rotated", "bots"],
)
def test_neither_the_back_end_nor_the_jobs_change_the_result(table):
    game = tabletop.load("black_maria", {"hands": 1})
    runs = [
        figures(tabletop.simulate(game, 12, seed=3, backend=backend, jobs=jobs, **table))
        for backend, jobs in (("wasm", 1), ("wasm", 3), ("python", 1), ("python", 2))
    ]
    assert runs[1:] == runs[:1] * 3
    assert runs[0]["moves"] == 12 * (12 + 52)
    assert sum(seat["mean_score"] for seat in runs[0]["seats"]) == pytest.approx(129)
    assert figures(tabletop.simulate(game, 12, seed=4, **table)) != runs[0]


def test_scores_too_varied_for_one_count_still_add_up(written):
    game = written(DICE, sides=2_000_000_000)
    runs = [tabletop.simulate(game, 12_000, seed=1, backend=name) for name in ("wasm", "python")]
    assert figures(runs[0]) == figures(runs[1])
    assert len({binned(n) for n in range(0, 2**31, 9973)}) < 12_000


def test_each_game_can_be_played_alone(written):
    game = written(DICE)
    batch = tabletop.simulate(game, 40, seed=9)
    alone = [tabletop.simulate(game, 40, seed=9, only=n) for n in range(40)]
    scores = [results.seats[1]["mean_score"] for results in alone]
    low, high = stats.t.interval(0.95, 39, statistics.mean(scores), stats.sem(scores))
    assert len(set(scores)) > 4
    assert batch.seats[1]["mean_score"] == pytest.approx(statistics.mean(scores))
    assert (batch.seats[1]["score_low"], batch.seats[1]["score_high"]) == pytest.approx(
        (low, high), abs=1e-4
    )


@pytest.mark.parametrize("backend", ["wasm", "python"])
def test_advantage_is_counted_from_the_first_dealer(written, backend):
    results = tabletop.simulate(written(DICE), 2000, seed=1, backend=backend)
    for row, expected in zip(results.from_dealer, (3.5, 1.5, 1.5), strict=True):
        assert row["mean_score"] == pytest.approx(expected, abs=0.25)  # six standard errors
    assert (results.choices_per_move, results.length["mean"]) == (3, 3)


@pytest.mark.parametrize("way", [{}, {"rotate": True}, {"backend": "python"}], ids=str)
def test_going_first_is_counted_from_the_first_choice_made_in_the_open(written, way):
    text = DICE.replace(
        "(players)", "(players)\n    together for p in players:\n        ask p to go"
    )
    results = tabletop.simulate(written(text), 2100, seed=1, **way)
    assert results.from_first[2] == pytest.approx({**results.from_dealer[0], "place": 2})
    assert results.from_first[2]["win_low"] > 0.5 > results.from_first[0]["win_high"]


@pytest.mark.parametrize("game, rate", [("pig", 0.53), ("cribbage", 1 - 0.56)])
def test_the_edge_of_a_starter_who_is_drawn_at_random(game, rate):
    results = tabletop.simulate(game, 30_000, seed=1)
    assert results.from_first[0]["win_rate"] == pytest.approx(rate, abs=0.012)
    assert results.seats[0]["win_rate"] == pytest.approx(0.5, abs=0.012)


@pytest.mark.parametrize("deals", [5, 20, 100])
@pytest.mark.parametrize("ties", [0.02, 1 / 6, 0.5])
def test_a_bots_interval_covers_its_rate_in_few_deals(deals, ties):
    """A bot in both seats wins one of them, or both in a tie."""
    covered = 0
    for tied in range(deals + 1):
        moments = Moments()
        moments.add(2, 2, tied)
        moments.add(1, 2, deals - tied)
        _, low, high = intervals.rate(moments)
        covered += stats.binom.pmf(tied, deals, ties) * (low <= (1 + ties) / 2 <= high)
    assert covered > 0.94  # no interval of whole counts has just 95%


def test_a_rate_has_wilsons_interval():
    for wins in (0, 3, 1000):
        moments = Moments(deals=1000, n=1000, x=wins, nn=1000, xx=wins, xn=wins)
        wilson = stats.binomtest(wins, 1000).proportion_ci(method="wilson")
        assert intervals.rate(moments)[1:] == pytest.approx(tuple(wilson), abs=1e-5)


def test_rotation_gives_each_bot_every_seat_of_a_deal(written, register):
    register("last", Last)
    results = tabletop.simulate(written(DICE), 200, seed=1, seats="last", rotate=True)
    plain = tabletop.simulate(written(DICE), 67, seed=1, seats="last")
    assert results.games == 201
    # The three games of a deal are alike here, so they must not narrow the interval.
    assert results.seats == [pytest.approx(row) for row in plain.seats]

    mixed = tabletop.simulate(written(DICE), 600, seed=1, seats="last,random,random", rotate=True)
    last, others = mixed.bots
    assert (last["seats"], others["seats"]) == (1, 2)
    assert last["mean_score"] - others["mean_score"] == pytest.approx(1, abs=0.1)
    assert [row["bot"] for row in mixed.seats] == [None] * 3


def test_results_go_into_a_data_frame(written):
    results = tabletop.simulate(written(DICE), 10, seed=1)
    frame = pandas.DataFrame(results)
    assert list(frame["player"]) == [0, 1, 2]
    assert list(frame["win_rate"]) == [row["win_rate"] for row in results.seats]


def test_endless_games_count_as_unfinished(written, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_GAME", 50)
    game = written(CIRCLES.format(fatal=-1))
    ours, theirs = (tabletop.simulate(game, 100, seed=2, backend=b) for b in ("wasm", "python"))
    assert figures(ours) == figures(theirs)
    assert 70 < ours.finished < ours.games == 100
    assert ours.moves == ours.finished + 50 * (100 - ours.finished)
    assert ours.length["longest"] == 1
    endless = tabletop.simulate(game, 1, seed=2, only=ours.first_unfinished)
    assert (endless.finished, endless.seats[0]["mean_score"]) == (0, None)


@pytest.mark.parametrize(
    ("way", "games"),
    [
        ({}, 100),
        ({"jobs": 3}, 100),
        ({"backend": "python"}, 100),
        ({"backend": "python", "jobs": 2}, 100),
        ({"seats": "ducker,random", "rotate": True}, 200),
    ],
)
def test_a_batch_in_which_no_game_ends_is_given_up(written, monkeypatch, way, games):
    monkeypatch.setattr(limits, "MOVES_A_GAME", 50)
    game = written(CIRCLES.format(fatal=-1).replace("way == 0", "way >= 0"))
    with pytest.warns(UserWarning, match=f"none of the first {games} games ended"):
        results = tabletop.simulate(game, 10**9, seed=1, **way)
    assert (results.games, results.finished, results.moves) == (games, 0, games * 50)


@pytest.mark.filterwarnings("error")
def test_a_batch_goes_on_if_a_few_games_end(written, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_GAME", 50)
    game = written(CIRCLES.format(fatal=-1).replace("way == 0", "way > 2"))
    for seed in range(5):
        results = tabletop.simulate(game, 200, seed=seed, jobs=2)
        assert 30 < results.finished < 100 and results.games == 200


def test_the_last_bot_fills_the_table(written, register):
    register("last", Last)
    results = tabletop.simulate(written(DICE), 1, seats="random,last")
    assert [row["bot"] for row in results.seats] == ["random", "last", "last"]


def test_a_fault_names_its_line_and_the_first_game_with_it(written, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_GAME", 50)
    game, messages = written(CIRCLES.format(fatal=1)), set()
    for way in ({}, {"jobs": 2}, {"backend": "python"}):
        with pytest.raises(tabletop.RulesError, match=r"trial\.rules:7:") as caught:
            tabletop.simulate(game, 1000, seed=2, **way)
        messages.add(str(caught.value))
    [message] = messages
    number = int(message.split("only=")[1].split()[0])
    assert tabletop.simulate(game, number, seed=2).games == number
    with pytest.raises(tabletop.RulesError):
        tabletop.simulate(game, 1, seed=2, only=number)


@pytest.mark.parametrize("backend", ["wasm", "python"])
def test_bots_prepare_and_emote(written, register, backend):
    heard = []

    class Chatty(Last):
        preparations = 0

        def prepare(self, game, players, progress):
            self.preparations += 1

        def choose(self, view):
            assert self.preparations == 1
            heard.append([event.text for event in view.history if event.kind == "emote"])
            return super().choose(view)

        def react(self, view):
            return "hello" if view.seat == 0 else None

    register("chatty", Chatty)
    tabletop.simulate(written(DICE), 1, seed=1, seats="chatty", backend=backend)
    assert heard == [[], ["hello"], ["hello", "hello"]]


@pytest.mark.parametrize(
    ("choose", "words"),
    [
        (lambda self, view: 1 // 0, "raised ZeroDivisionError"),
        (lambda self, view: "add 7", "gave an illegal move, 'add 7'"),
        (lambda self, view: None, "gave an illegal move, None"),
    ],
)
def test_a_failing_bot_is_named(written, register, choose, words):
    register("broken", type("Broken", (Last,), {"choose": choose}))
    with pytest.raises(tabletop.TabletopError, match=f"the bot `broken` in seat 1 {words}"):
        tabletop.simulate(written(DICE), 5, seed=1, seats=["random", "broken", "random"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"games": 0}, "`games` is a whole number"),
        ({"games": 1e3}, "`games` is a whole number"),
        ({"jobs": 0}, "`jobs` is a whole number"),
        ({"backend": "c"}, "`wasm` or `python`"),
        ({"seats": "human"}, "only bots"),
        ({"seats": ["random"] * 4, "players": 3}, "4 seats are listed for a table of 3"),
        ({"seats": "randon"}, "did you mean `random`"),
        ({"seats": [None]}, "a seat takes text, a bot or a bot's class"),
    ],
)
def test_bad_arguments_are_refused(written, arguments, words):
    with pytest.raises(tabletop.TabletopError, match=words):
        tabletop.simulate(written(DICE), **{"games": 1, **arguments})


@pytest.mark.parametrize(
    ("path", "backend"),
    [
        *(case(path, "python") for path in SHIPPED_RULESETS),
        *(case(shipped_games()[name], "wasm") for name in ("hearts", "pig")),
    ],
)
def test_the_games_of_a_batch_have_other_deals_and_each_replays_alone(register, path, backend):
    stories = []

    class Habitual:
        """It ignores its seed, so only the deal can make two games differ."""

        def __init__(self, seed):
            self.habit, self.story = random.Random(0), None

        def choose(self, view):
            if self.story is None:
                self.story = []
                stories.append(self.story)
            self.story[:] = view.history[:100]
            return self.habit.choice(view.legal_moves())

    def played(**settings):
        stories.clear()
        seats = ["habitual"] * game.default_players
        tabletop.simulate(game, 3, seed=2, seats=seats, backend=backend, **settings)
        return [tuple(story) for story in stories]

    register("habitual", Habitual)
    game = one_hand(path)
    alone = [played(only=number) for number in range(3)]
    # A game of three cards has only six deals, so two of three games may share one.
    cards = sum(len(zone.cards) for zone in game.start(seed=0).view(None).zones)
    assert len(set(map(tuple, alone))) >= (2 if cards == 3 else 3)
    assert played() == [story for game_stories in alone for story in game_stories]


def test_the_interval_of_a_games_length_stays_above_zero():
    lows = [tabletop.simulate("old_maid", 2, seed=seed).length["low"] for seed in range(8)]
    assert min(lows) == 0
