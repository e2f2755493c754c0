"""The results of a simulation, as plain data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from tabletop.simulation import intervals, ratings
from tabletop.simulation.job import Job
from tabletop.simulation.tally import LENGTH, Moments, Tally

Row = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Results:
    """Iterating gives the rows of `seats`, so `pandas.DataFrame(results)` works."""

    game: str
    options: dict[str, object]
    players: int
    seed: int
    rotate: bool
    backend: str
    games: int
    finished: int
    first_unfinished: int | None
    moves: int
    seconds: float
    choices_per_move: float | None
    length: Row
    seats: list[Row]
    bots: list[Row]
    from_dealer: list[Row]
    ratings: list[Row] = field(default_factory=list)  # of a round robin
    from_first: list[Row] = field(default_factory=list)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.seats)

    def __repr__(self) -> str:
        return f"<Results of {self.games} games of {self.game}, seed {self.seed}>"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def summarise(job: Job, tally: Tally, seconds: float, seats: tuple[str, ...] | None) -> Results:
    """`seats` names the bot in each seat, if that did not change."""

    def row(group: str, member: int | str) -> Row:
        score = intervals.mean(tally.moments.get(("score", group, member), Moments()))
        win = intervals.rate(tally.moments.get(("win", group, member), Moments()))
        names = ("mean_score", "score_low", "score_high", "win_rate", "win_low", "win_high")
        return dict(zip(names, score + win, strict=True))

    length = intervals.mean(tally.moments.get(LENGTH, Moments()))
    length = length._replace(low=length.low and max(0.0, length.low))
    everyone = range(job.players)
    return Results(
        game=job.name,
        options=dict(job.options),
        players=job.players,
        seed=job.seed,
        rotate=job.rotate,
        backend=job.backend,
        games=tally.games,
        finished=tally.finished,
        first_unfinished=tally.first_unfinished,
        moves=tally.moves,
        seconds=seconds,
        choices_per_move=tally.offered / tally.moves if tally.moves else None,
        length={**length._asdict(), "shortest": tally.shortest, "longest": tally.longest},
        seats=[
            {"player": seat, "bot": seats[seat] if seats else None, **row("seat", seat)}
            for seat in everyone
        ],
        bots=[
            {"bot": bot, "seats": job.seats.count(bot), **row("bot", bot)}
            for bot in dict.fromkeys(job.seats)
        ],
        from_dealer=[{"place": place, **row("place", place)} for place in everyone],
        ratings=ratings.rows(tally, job.seats) if job.is_round_robin else [],
        from_first=[{"place": place, **row("turn", place)} for place in everyone],
    )
