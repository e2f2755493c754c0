"""Views and samples of generated rulesets, against a list of every game of each."""

import re
from collections import Counter, defaultdict
from itertools import count, islice
from random import Random

import pytest
from secrecy_rig import trial as rig
from secrecy_rig.every_game import every_game, scripted_chance
from secrecy_rig.forms import DECKS, FORMS
from secrecy_rig.frequencies import unfairness
from secrecy_rig.groups import groups_of
from secrecy_rig.rulesets import Ruleset, ruleset
from secrecy_rig.trial import QUICK, THOROUGH, try_ruleset, try_seed
from secrecy_rig.worlds import Worlds

import tabletop
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.sampling import sampler
from tabletop.search.sampling import from_view

CHUNK = 20
FIRST_SEEDS = [
    pytest.param(first, marks=[pytest.mark.slow] * (first >= 40)) for first in range(0, 300, CHUNK)
]

# A plain deal, which the checks must pass unless the engine is sabotaged.
ONE_CARD = Ruleset(
    """\
game "One Card"
players 2
deck "small"
zone hand per player, seen by owner
rules:
    shuffle stock
    deal 1 to seat(1).hand
    ask seat(0) to guess n in 0 to 2:
        forbid n == 2 "Not two."
highest score wins
""",
    "suits: [spades]\nranks: [{name: jack, code: J}, {name: queen, code: Q}, 2]\n",
    frozenset(),
)


@pytest.mark.parametrize("first", FIRST_SEEDS)
def test_no_secret_leaks_and_every_sample_could_have_happened(first, tmp_path):
    trials = [try_seed(seed, tmp_path, THOROUGH) for seed in range(first, first + CHUNK)]
    if failed := [trial for trial in trials if trial.findings]:
        seeds = [trial.seed for trial in failed]
        pytest.fail(f"seeds {seeds} fail, such as {failed[0].report()}", pytrace=False)
    skipped = [trial.report() for trial in trials if trial.skipped]
    assert len(skipped) <= CHUNK // 10, "\n".join(skipped)


# An open variable that shows how far a secret loop has got; and `position` of one of two copies.
@pytest.mark.parametrize("seed", [2231, 2348])
def test_rulesets_that_few_seeds_give(seed, tmp_path):
    trial = try_seed(seed, tmp_path, THOROUGH)
    assert trial.counts["groups"] and not trial.findings, trial.report()


@pytest.mark.slow
@pytest.mark.parametrize("way", ["replayed", "dealt", "with leeway"])
def test_the_ways_of_large_games_give_only_possible_samples_too(way, tmp_path, monkeypatch):
    """Their odds are rough, so those are not compared."""
    monkeypatch.setattr(rig, "unfairness", lambda chances, draw: draw(10) and None)
    if way != "dealt":
        monkeypatch.setattr(sampler.Sampler, "listed", None)
    if way != "replayed":
        monkeypatch.setattr(Rulebook, "has_few_cards", False)
        monkeypatch.setattr(sampler, "_FEW_UNSEEN", -1)
    monkeypatch.setattr(from_view, "_SHORT_RECORD", 0)
    with_cards = (rules for rules in map(ruleset, count(1000)) if rules.deck)
    for rules in islice(with_cards, 30):
        tried = try_ruleset(rules, tmp_path, effort=QUICK, with_bots=way == "with leeway")
        assert not tried.findings, tried.report()


# The generator and the list of games


def test_the_generator_uses_every_form_and_repeats_itself():
    used = frozenset().union(*(ruleset(seed).forms for seed in range(1000)))
    names = [name for forms in FORMS.values() for name in forms]
    assert len(set(names)) == len(names)
    assert used == {*names, "teams", "hands", *(f"deck {deck}" for deck in DECKS)}
    assert ruleset(7) == ruleset(7) != ruleset(8)


@pytest.mark.parametrize("seed", range(6))
def test_the_listed_games_are_those_of_ordinary_random_play(seed, tmp_path):
    with scripted_chance() as script:
        listed = ruleset(seed).load(tmp_path)
        worlds, chances = Worlds(listed), Counter()
        for end in every_game(listed, script)[1]:
            chances[worlds.of(end.state._snapshot())] += end.chance
    game, random = ruleset(seed).load(tmp_path), Random(seed)

    def play():
        state = game.start(seed=random.getrandbits(32))
        while not state.is_over:
            state.apply(random.choice(state.legal_moves()))
        return worlds.of(state._snapshot())

    played = [play() for _ in range(2500)]
    assert chances.total() == 1
    assert set(played) <= set(chances)
    unused = iter(played)
    assert unfairness(chances, lambda many: islice(unused, many)) is None


@pytest.mark.parametrize("seed", [seed for seed in range(8) if "told" not in ruleset(seed).text])
def test_a_group_is_the_positions_with_one_series_of_views(seed, tmp_path):
    by_series = defaultdict(set)

    def visit(positions, earlier):
        for position in positions:
            series = (*earlier, str(position.state.view(0).to_json()))
            by_series[series].add(position)
            visit(position.following, series)

    with scripted_chance() as script:
        game = ruleset(seed).load(tmp_path)
        first_positions, _ = every_game(game, script)
        visit(first_positions, ())
        groups = {frozenset(group.positions) for group in groups_of(0, first_positions, None)}
    assert groups == set(map(frozenset, by_series.values()))


# The checks raise no false alarm, and can fail


def without_secrets(rules):
    """The same rules with every variable and choice in the open, and no chance."""
    text = re.sub(r"(?m)^(var .*?)(, seen by \w+)?$", r"\1, seen by all", rules.text)
    text = re.sub(r"random\((\d) to \d\)", r"\1", text).replace("random(players)", "seat(1)")
    return rules._replace(text=text.replace(" secretly", "").replace("together ", ""))


def test_rulesets_with_no_secrets_raise_no_alarm(tmp_path):
    for rules in islice((rules for rules in map(ruleset, range(100)) if not rules.deck), 10):
        trial = try_ruleset(without_secrets(rules), tmp_path)
        assert trial.counts["groups"] and not trial.findings, trial.report()


def found_in_one_card(folder, with_bots=False):
    trial = try_ruleset(ONE_CARD, folder, with_bots=with_bots)
    assert trial.counts["loaded"], trial.skipped
    return "\n".join(f"{kind}: {text}" for kind, text in trial.findings)


@pytest.fixture
def truth(monkeypatch):
    """Gives the true state behind a view, as a cheat would want."""
    states, honest = {}, tabletop.State.view

    def view(state, seat):
        made = honest(state, seat)
        states[id(made)] = state.clone(), made  # kept, so that its id is not reused
        return made

    monkeypatch.setattr(tabletop.State, "view", view)
    return lambda view: states[id(view)][0].clone()


def test_a_plain_deal_raises_no_alarm(tmp_path):
    assert found_in_one_card(tmp_path, with_bots=True) == ""


def test_a_sample_that_is_the_true_state_is_a_leak(tmp_path, monkeypatch, truth):
    monkeypatch.setattr(tabletop.View, "sample", lambda view, seed: truth(view))
    assert re.search(r"`sample\(\d+\)` differs", found_in_one_card(tmp_path))


def test_a_sample_that_favours_one_card_is_unfair(tmp_path, monkeypatch):
    honest = tabletop.View.sample

    def favouring_the_queen(view, seed):
        sample = honest(view, seed)
        return sample if sample.cards("hand", 1)[0].code == "QS" else honest(view, seed + 1)

    monkeypatch.setattr(tabletop.View, "sample", favouring_the_queen)
    found = found_in_one_card(tmp_path)
    assert "unfair: " in found
    assert "leak: " not in found
    assert "impossible: " not in found


def test_a_sample_of_another_deal_is_impossible(tmp_path, monkeypatch):
    monkeypatch.setattr(tabletop.View, "sample", lambda view, seed: view.game.start(seed=seed))
    assert "impossible: " in found_in_one_card(tmp_path)


def test_whereabouts_that_claim_too_much_are_caught(tmp_path, monkeypatch):
    honest = tabletop.View.whereabouts

    def all_in_the_stock(view):
        return tuple(claim._replace(zones=(0,)) for claim in honest.__get__(view, type(view)))

    monkeypatch.setattr(tabletop.View, "whereabouts", property(all_in_the_stock))
    assert "rules out" in found_in_one_card(tmp_path)


def test_a_refusal_that_names_a_hidden_card_is_a_leak(tmp_path, monkeypatch, truth):
    def parse(view, text):
        raise tabletop.IllegalMove(f"Not against {truth(view).cards('hand', 1)[0]}.")

    monkeypatch.setattr(tabletop.View, "parse", parse)
    assert re.search("`parse` of .* differs", found_in_one_card(tmp_path))


def test_playouts_that_see_a_hidden_card_are_a_leak(tmp_path, monkeypatch, truth):
    def run(playouts, view, moves, worlds, seed):
        has_queen = truth(view).cards("hand", 1)[0].code == "QS"
        return [[float(has_queen)] * worlds for _ in moves]

    def search(engine, view, seed, **budget):
        [[result]] = run(engine, view, [None], 1, seed)
        return [(view.legal_moves()[0], result, 1.0)]

    monkeypatch.setattr(tabletop.Playouts, "run", run)
    monkeypatch.setattr(tabletop.Playouts, "search", search)
    found = found_in_one_card(tmp_path, with_bots=True)
    assert "`Playouts.run` differs" in found
    assert "the hint differs" in found
