"""The steps of a study. Effort is counted in work and not in time, so a seed gives one result."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf

from tabletop.balance.runner import Players, TrialRunner, module_of
from tabletop.balance.subjects import Subject
from tabletop.balance.sums import Measure, Sums
from tabletop.balance.taking import taking_verbs
from tabletop.balance.trials import AgainstRandom, AgainstSecond, Experiment, Experiments, Survey
from tabletop.diagnostics import TabletopError
from tabletop.engine.game import Game
from tabletop.search.training.trainer import trainer_for
from tabletop.simulation.intervals import Estimate

Progress = Callable[[float, str], None]

# For a deck of up to 64 cards. Training is in multiples of the bot's usual amount.
_FIRST_TRAINING, _LAST_TRAINING, _GROWTH = 1 / 16, 1, 4
_WORK_A_MATCH, _WORK_TO_SURVEY, _WORK_TO_EXPERIMENT = 3e9, 12e9, 110e9

_MOST_DEALS = 20_000  # of a survey or a match, which give a rate to within 0.7%
_ENOUGH_PAIRS = 10_000
_RARE = 0.02
_ROUNDS = 8  # The later half is spent on the cards that may yet come first or last.
_TRAINING_SHARE, _SURVEY_SHARE = 0.6, 0.05  # of the time, roughly


@dataclass(frozen=True)
class Study:
    game: Game
    players: int
    seed: int
    subjects: list[Subject]
    trainings: int  # each longer than the last
    last_gain: Estimate  # of the last over the one before
    gain_measure: Measure
    survey: Sums
    against_random: Sums
    measure: Measure
    tested: list[int]  # the subjects that had an experiment
    experiments: Sums


def study(
    game: Game,
    players: int,
    seed: int,
    *,
    effort: float = 1,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = lambda *_: None,
) -> Study:
    if cluster is not None:  # so that a wrong address is found before the training
        from tabletop.simulation.cluster import check_cluster

        check_cluster(cluster)
    progress(0, "compiling")
    table = Players(game, players, taking_verbs(game, players), seed, b"")
    module = module_of(game, players, table.taking_verbs)
    # The count of work leaves out that a set of cards takes a word for every 64.
    scale = 2 / (1 + module.layout.words)

    def part(start: float, share: float, words: str) -> Callable[[float], None]:
        return lambda fraction: progress(start + share * fraction, words)

    training = part(0, _TRAINING_SHARE, "training a bot")
    table, trainings, gain, gain_measure = _train(table, scale, effort, jobs, training)
    scale, deals = scale * effort, range(round(_MOST_DEALS * max(1, effort)))
    with TrialRunner(table, jobs, cluster) as runner:
        surveying = part(_TRAINING_SHARE, _SURVEY_SHARE, "playing it through")
        survey = runner.run(Survey(), deals, _WORK_TO_SURVEY * scale, surveying)
        if not survey.of("finished").x:
            raise TabletopError(
                f"none of {survey.deals:,} games between trained bots came to an end\n"
                "help: give the rules an ending that no player can put off for ever"
            )
        skill = AgainstRandom(most_moves=20 * max(survey.lengths) + 1_000)
        against_random = runner.run(skill, deals, _WORK_A_MATCH * scale, lambda _: surveying(1))
        measure = _measure(survey, max(module.layout.program.teams) + 1)
        experiments = list(_experiments(module.subjects.all, survey))
        start = _TRAINING_SHARE + _SURVEY_SHARE
        trying = part(start, 1 - start, "trying each card and move")
        tried = _experiment(runner, experiments, measure, deals.stop, scale, trying)
    tested = [experiment.subject for experiment in experiments]
    found = survey, against_random, measure, tested, tried
    return Study(game, players, seed, module.subjects.all, trainings, gain, gain_measure, *found)


def _train(
    table: Players, scale: float, effort: float, jobs: int, progress: Callable[[float], None]
) -> tuple[Players, int, Estimate, Measure]:
    """Trains afresh for longer and longer, until that no longer helps or the effort is spent."""
    amounts = [_LAST_TRAINING * effort]
    while amounts[0] / _GROWTH > 0.99 * _FIRST_TRAINING * min(1, effort):
        amounts.insert(0, amounts[0] / _GROWTH)
    gain = Estimate()
    measure: Measure = "win_rate"
    for count, amount in enumerate(amounts, 1):
        trainer = trainer_for(table.game, table.count, amount * scale)
        while trainer.advance():
            progress((sum(amounts[: count - 1]) + amount * trainer.done) / sum(amounts))
        before, table = table, replace(table, weights=trainer.policy.weights)
        if count > 1:
            with TrialRunner(replace(table, second_weights=before.weights), jobs) as runner:
                work = _WORK_A_MATCH * scale * effort
                match = runner.run(AgainstSecond(), range(_MOST_DEALS), work, lambda _: None)
            gain, measure = _gain(match)
            if gain.low is None or gain.low <= 0:
                is_worse = gain.high is not None and gain.high < 0
                return before if is_worse else table, count, gain, measure
    return table, len(amounts), gain, measure


def _gain(match: Sums) -> tuple[Estimate, Measure]:
    """In wins, unless only the scores show a gain."""
    wins, points = (match.difference(("gain",), measure) for measure in ("win_rate", "score"))
    only_in_points = (points.low or 0) > 0 and (wins.low or 0) <= 0 <= (wins.high or 0)
    return (points, "score") if only_in_points else (wins, "win_rate")


def _measure(survey: Sums, sides: int) -> Measure:
    """Where a lone side nearly always wins, or hardly ever, only its score can show an effect."""
    won, scores = survey.of("won"), survey.of("usual", "score")
    is_settled = sides == 1 and not _RARE < won.x / won.n < 1 - _RARE
    return "score" if is_settled and scores.xx else "win_rate"


def _experiments(subjects: list[Subject], survey: Sums) -> Iterator[Experiment]:
    """A card that is both dealt and taken is tested as taken, unless few cards come that way."""
    usage = {n: uses for n in range(len(subjects)) if (uses := survey.of("uses", n)).deals}
    taken = {subjects[n].card for n in usage if subjects[n].kind == "taken"}
    dealt = {subjects[n].card for n in usage if subjects[n].kind == "dealt"}
    both = [n for n in usage if subjects[n].card in taken & dealt]
    times = {k: sum(usage[n].x for n in both if subjects[n].kind == k) for k in ("taken", "dealt")}
    usual = "dealt" if times["dealt"] > 2 * times["taken"] else "taken"
    for number, uses in usage.items():
        kind, _, card = subjects[number]
        if number not in both or kind == usual:
            yield Experiment(number, kind, card, round(uses.n / uses.deals))


def _experiment(
    runner: TrialRunner,
    experiments: list[Experiment],
    measure: Measure,
    first_deal: int,
    scale: float,
    progress: Callable[[float], None],
) -> Sums:
    sums = Sums()
    for number in range(_ROUNDS):
        left = [one for one in experiments if sums.of("stuck", one.subject).deals < _ENOUGH_PAIRS]
        if number >= _ROUNDS // 2:
            contenders = _contenders(experiments, sums, measure)
            left = [one for one in left if one in contenders] or left
        if not left:
            break
        deals = range(first_deal + sums.deals, first_deal + sums.deals + _ENOUGH_PAIRS // 2)
        work = _WORK_TO_EXPERIMENT * scale / _ROUNDS

        def advance(fraction: float, rounds: int = number) -> None:
            progress((rounds + fraction) / _ROUNDS)

        sums.merge(runner.run(Experiments(tuple(left)), deals, work, advance))
    return sums


def _contenders(experiments: list[Experiment], sums: Sums, measure: Measure) -> list[Experiment]:
    """The cards whose intervals leave in doubt which is the strongest, or the weakest."""
    spans = {}
    for one in experiments:
        if one.kind != "move":
            _, low, high = sums.difference(("effect", one.subject), measure)
            spans[one] = (-inf, inf) if low is None or high is None else (low, high)
    best = max((low for low, _ in spans.values()), default=0)
    worst = min((high for _, high in spans.values()), default=0)
    tops = [one for one, (_, high) in spans.items() if high >= best]
    bottoms = [one for one, (low, _) in spans.items() if low <= worst]
    return [one for end in (tops, bottoms) if len(end) > 1 for one in end]
