"""A study's findings in sentences, for both the terminal and the report."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from tabletop.balance import findings as verdicts
from tabletop.simulation.intervals import Estimate
from tabletop.simulation.results import Row
from tabletop.simulation.wording import Grid, edge, in_words, options
from tabletop.wording import counted

_FEWEST_GAMES = 30
_MOST_NAMED = 12
_VERDICTS = {
    verdicts.TOO_STRONG: "Too strong, unless the game is meant to turn on it",
    verdicts.ALWAYS_CHOSEN: "So strong that it is hardly a choice",
    verdicts.NEVER_WORTH_IT: "Never worth it",
}
_UNMEASURED = {
    verdicts.NOT_CHOSEN: "No move takes these, and no shuffled pile deals them to a player",
    verdicts.SELDOM: "These came up too seldom",
    verdicts.STUCK: "With these barred or forced, too many games did not end",
}
_METHODS = {
    "taken": "Each deal is played with one side made to take the card, and again with it barred.",
    "dealt": "Each deal that gives one side the card is played again with another in its place.",
    "move": "Each deal is played with one side made to use the move, and again with it barred.",
}


class Answer(NamedTuple):
    topic: str  # its key in the findings
    question: str
    sentences: list[str]
    method: str = ""


def setting(found: Row) -> list[str]:
    parts = [
        counted(found["players"], "player"),
        options(found["options"]),
        f"seed {found['seed']}",
    ]
    sentences = [f"{', '.join(filter(None, parts))}.", _training(found["training"])]
    if stuck := found["games"] - found["finished"]:
        sentences.append(f"{stuck:,} of {found['games']:,} games did not end, and are left out.")
    return [*sentences, "Brackets give 95% intervals."]


def answers(found: Row) -> list[Answer]:
    every = [
        Answer("first_player", "Does going first help?", _first_player(found)),
        Answer("length", "How long is a game?", _length(found)),
        Answer("skill", "How much is skill?", [*_skill(found), *_leader(found)]),
    ]
    for topic in ("cards", "moves"):
        question = f"Which {topic} are too strong, and which are never worth it?"
        every.append(Answer(topic, question, [*_each(found, topic)], _method(found, topic)))
    if found["unmeasured"]:
        every.append(Answer("unmeasured", "What was not measured?", [*_unmeasured(found)]))
    return every


def grid(found: Row, topic: str) -> Grid:
    def cells(row: Row) -> tuple[str, ...]:
        effect, low, high = (_signed(found, row[key]) for key in ("effect", "low", "high"))
        return row["name"], row["verdict"], effect, f"{low} to {high}", _chosen(row["chosen"])

    head = topic[:-1].title(), "Verdict", "Effect", "95% interval", "Chosen"
    return Grid(head, list(map(cells, found[topic])), labels=2)


def estimate_in(row: Row, name: str) -> Estimate:
    return Estimate(row[name], row["low"], row["high"])


def _chosen(chosen: Row | None) -> str:
    if chosen is None or chosen["low"] is None:
        return "-"
    margin = max(chosen["high"] - chosen["rate"], chosen["rate"] - chosen["low"])
    return f"{chosen['rate']:.0%} ±{ceil(100 * margin)}"


def _signed(found: Row, effect: float) -> str:
    return f"{effect:+z.1%}" if found["measure"] == "win_rate" else f"{effect:+z,.2f}"


def _training(training: Row) -> str:
    gain = estimate_in(training, "last_gain")
    if gain.low is None:
        return "The players are a bot that taught itself. Whether it had learnt enough is unknown."
    if gain.low <= 0:
        return "The players are a bot that taught itself until more training no longer helped."
    amount = in_words(gain, ".1%") + " of games"
    amount = f"{in_words(gain, ',.2f')} points" if training["measure"] == "score" else amount
    return (
        f"The players are a bot that taught itself. Its last training still gained it {amount},"
        " so a larger --effort may change the answers."
    )


def _first_player(found: Row) -> list[str]:
    first = found["first_player"]
    wins = estimate_in(first, "win_rate")
    if wins.low is None:
        return ["Too few games ended to tell."]
    if found["sides"] == 1:
        return [f"There is only one side, and it wins {in_words(wins, '.1%')} of games."]
    return [edge("Going first", wins, first["even_share"])]


def _length(found: Row) -> list[str]:
    def amount(name: str) -> str:
        mean, low, high = estimate_in(found["length"][name], "mean")
        if low == high:
            return counted(round(mean or 0), name[:-1])
        return f"{mean:,.1f} {name} ({low:,.1f} to {high:,.1f})"

    turns = f", {amount('turns')}" * (found["players"] > 1)
    return [f"On average it lasts {amount('hands')}{turns} and {amount('moves')}."]


def _skill(found: Row) -> Iterator[str]:
    measure, skill = found["measure"], found["skill"]
    if min(row["games"] for row in skill.values()) < _FEWEST_GAMES:
        yield "Too few games with random players ended to tell."
        return
    skilled = estimate_in(skill["skilled"], measure)
    verb, form = ("wins", ".1%") if measure == "win_rate" else ("scores", ",.1f")
    if found["sides"] == 1:
        luck = estimate_in(skill["random"], measure)
        yield f"The bot {verb} {in_words(skilled, form)}, and random play {in_words(luck, form)}."
    else:
        luck = Estimate(*[found["first_player"]["even_share"]] * 3)
        yield (
            f"Against random players the bot {verb} {in_words(skilled, form)},"
            f" where luck alone would give it {luck.mean:{form}}."
        )
    assert skilled.low is not None and skilled.high is not None
    assert luck.low is not None and luck.high is not None and luck.mean is not None
    if skilled.low <= luck.high and luck.low <= skilled.high:
        yield "This shows no skill."
    elif measure == "win_rate" and skilled.low > luck.high:
        share = Estimate(*(((part or 0) - luck.mean) / (1 - luck.mean) for part in skilled))
        yield f"So skill wins {in_words(share, '.1%')} of the games that luck would lose."


def _leader(found: Row) -> Iterator[str]:
    leader, even = found["half_time_leader"], found["first_player"]["even_share"]
    if found["sides"] == 1:
        return
    if leader["games"] < _FEWEST_GAMES:
        yield "Hardly ever is one side ahead on points at half time, so a lead shows nothing."
        return
    wins = estimate_in(leader, "win_rate")
    yield f"The leader at half time goes on to win {in_words(wins, '.1%')} of the time."
    if leader["low"] <= even <= leader["high"]:
        yield "This shows no gain from leading."
    if leader["games"] < 0.8 * found["finished"]:
        yield f"Only {leader['games']:,} of {found['finished']:,} games had one leader then."


def _each(found: Row, topic: str) -> Iterator[str]:
    rows = found[topic]
    if not rows:
        yield f"No {topic[:-1]} could be put to the test."
        return
    if all(row["verdict"] == verdicts.SHOWS_NOTHING for row in rows):
        yield f"This shows nothing: no {topic[:-1]}'s effect can be told from zero."
    else:
        for verdict, label in _VERDICTS.items():
            if names := [row["name"] for row in rows if row["verdict"] == verdict]:
                starkest_first = names[::-1] if verdict == verdicts.NEVER_WORTH_IT else names
                yield f"{label}: {_listed(starkest_first)}."
        if not any(row["verdict"] in _VERDICTS for row in rows):
            yield f"No {topic[:-1]} stands out as either."


def _method(found: Row, topic: str) -> str:
    ways = [_METHODS[kind] for kind in sorted({row["experiment"] for row in found[topic]})]
    gain = "its chance to win" if found["measure"] == "win_rate" else "points"
    return " ".join([*ways, f"The effect is what the side gains with it, in {gain}."])


def _unmeasured(found: Row) -> Iterator[str]:
    for why, label in _UNMEASURED.items():
        if names := [row["name"] for row in found["unmeasured"] if row["why"] == why]:
            yield f"{label}: {_listed(names)}."


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
