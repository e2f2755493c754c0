"""A study's figures and verdicts, as plain data. This is what `--json` prints."""

from __future__ import annotations

from statistics import quantiles

from tabletop.balance.study import Study
from tabletop.simulation import intervals
from tabletop.simulation.intervals import Estimate
from tabletop.simulation.results import Row

TOO_STRONG, ALWAYS_CHOSEN, HELPS = "too strong", "always chosen", "helps"
SHOWS_NOTHING, HURTS, NEVER_WORTH_IT = "shows nothing", "hurts", "never worth it"
NOT_CHOSEN, SELDOM, STUCK = "no choice or deal decides it", "too rare", "games do not end"

_FEWEST_PAIRS = 30
_MOST_STUCK = 0.1  # of an experiment's pairs
_LARGE, _DECISIVE = 0.2, 0.5  # effects, in even shares of the wins
_SELDOM, _NEARLY_ALWAYS = 0.25, 0.95  # chosen, of the times that it could be


def findings(study: Study) -> Row:
    survey, measure, game = study.survey, study.measure, study.game
    sides = max(game.program(study.players).teams) + 1
    finished = survey.of("finished").x
    rows, unmeasured = _subjects(study)
    cards = [row for row in rows if row["experiment"] != "move"]
    moves = [row for row in rows if row["experiment"] == "move"]
    for row in cards:
        if _is_too_strong(row, cards, 1 / sides if measure == "win_rate" else None):
            row["verdict"] = TOO_STRONG
    for row in moves:
        if row["verdict"] == HELPS and row["chosen"]["rate"] >= _NEARLY_ALWAYS:
            row["verdict"] = ALWAYS_CHOSEN
    return {
        "game": game.name,
        "options": dict(game.options),
        "players": study.players,
        "sides": sides,
        "seed": study.seed,
        "training": {
            "rounds": study.trainings,
            "measure": study.gain_measure,
            **_row("last_gain", study.last_gain),
        },
        "games": survey.deals,
        "finished": finished,
        "first_player": {
            **_row("win_rate", survey.rate("first", "win_rate")),
            "even_share": survey.of("won").x / finished / sides,
        },
        "length": {name: _row("mean", survey.mean(name)) for name in ("hands", "turns", "moves")},
        "skill": {
            name: {
                **_row(measure, _as_scored(study.against_random.result((name,), measure), study)),
                "games": study.against_random.of(name, measure).deals,
            }
            for name in (("skilled",) if sides > 1 else ("skilled", "random"))
        },
        "half_time_leader": {
            **_row("win_rate", survey.rate("leader", "win_rate")),
            "games": survey.of("leader", "win_rate").deals,
        },
        "measure": measure,
        "cards": cards,
        "moves": moves,
        "unmeasured": unmeasured,
    }


def _row(name: str, estimate: Estimate) -> Row:
    return dict(zip((name, "low", "high"), estimate, strict=True))


def _as_scored(result: Estimate, study: Study) -> Estimate:
    if study.measure == "score" and study.game.lowest_wins:
        return Estimate(*(part and -part for part in (result.mean, result.high, result.low)))
    return result


def _subjects(study: Study) -> tuple[list[Row], list[Row]]:
    """Those with an effect, the strongest first, and the others with the reason."""
    rows, unmeasured, sums = [], [], study.experiments
    for number in study.tested:
        kind, name, _ = study.subjects[number]
        stuck, uses = sums.of("stuck", number), study.survey.of("uses", number)
        pairs, is_stuck = stuck.deals - stuck.x, stuck.x > _MOST_STUCK * stuck.deals
        if is_stuck or pairs < _FEWEST_PAIRS:
            unmeasured.append({"name": name, "why": STUCK if is_stuck else SELDOM})
            continue
        effect, missed = (sums.difference((k, number), study.measure) for k in ("effect", "missed"))
        rows.append(
            {
                "name": name,
                **_row("effect", effect),
                "verdict": _verdict(effect, missed, is_shunned=uses.x < _SELDOM * uses.n),
                "experiment": kind,
                "pairs": pairs,
                "chosen": None if kind == "dealt" else _row("rate", intervals.rate(uses)),
                "barred": _row("cost", missed),
            }
        )
    tested = {study.subjects[number].card for number in study.tested}
    untested = (one for one in study.subjects if one.kind == "dealt" and one.card not in tested)
    unmeasured += ({"name": one.name, "why": NOT_CHOSEN} for one in untested)
    return sorted(rows, key=lambda row: -row["effect"]), unmeasured


def _verdict(effect: Estimate, missed: Estimate, is_shunned: bool) -> str:
    assert effect.low is not None and effect.high is not None and missed.low is not None
    if effect.high < 0:
        return NEVER_WORTH_IT if is_shunned and missed.low <= 0 else HURTS
    return HELPS if effect.low > 0 else SHOWS_NOTHING


def _is_too_strong(card: Row, cards: list[Row], even_share: float | None) -> bool:
    """Its effect is large and unlike the others', or a side that can choose it must do so."""
    bar = _fence([other["effect"] for other in cards if other is not card])
    if even_share and card["experiment"] == "taken":
        bar = min(bar, _DECISIVE * even_share)
    return bool(card["low"] > max(bar, _LARGE * (even_share or 0)))


def _fence(effects: list[float]) -> float:
    """Tukey's, above which a value is unlike the others."""
    if len(effects) < 2:
        return 2 * max(effects, default=float("inf"))
    lower, _, upper = quantiles(effects, method="inclusive")
    return upper + 1.5 * (upper - lower)
