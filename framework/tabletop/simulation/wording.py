"""Results in words and cells, for both the terminal and the report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tabletop import limits
from tabletop.simulation.intervals import Estimate
from tabletop.simulation.results import Results, Row
from tabletop.wording import counted, plain_word

_FIGURES = ("Mean score", "95% interval", "Win rate", "95% interval")


class Grid(NamedTuple):
    head: tuple[str, ...]
    rows: list[tuple[str, ...]]
    labels: int  # how many columns at the left are not figures

    def lines(self) -> list[str]:
        rows = [self.head, *self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            "  ".join(
                cell.ljust(width) if column < self.labels else cell.rjust(width)
                for column, (cell, width) in enumerate(zip(row, widths, strict=True))
            ).rstrip()
            for row in rows
        ]


def setting(results: Results, lowest_wins: bool) -> str:
    parts = [counted(results.games, "game"), counted(results.players, "player")]
    parts.append(f"seed {results.seed}")
    if results.ratings:
        parts.append("a round robin")
    if results.rotate:
        parts.append("each deal from every seat")
    return f"{', '.join(parts)}. {'Low' if lowest_wins else 'High'} scores are good."


def options(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={plain_word(value)}" for name, value in values.items())


def edges(results: Results, has_dealer: bool) -> list[str]:
    """What it is worth to go first, and to deal first."""
    if results.players == 1 or results.from_first[0]["win_low"] is None:
        return []
    kinds = [("Going first", results.from_first[0])]
    kinds += [("The first dealer", results.from_dealer[0])] * has_dealer
    found = [
        edge(who, Estimate(row["win_rate"], row["win_low"], row["win_high"]), _average(results))
        for who, row in kinds
    ]
    if len({row["bot"] for row in results.seats}) > 1:
        found.append("Unlike bots kept their seats, which may be the cause. Try --rotate.")
    return found


def _average(results: Results) -> float:
    """Shared wins raise it above an even share."""
    return float(sum(row["win_rate"] for row in results.seats) / results.players)


def edge(who: str, wins: Estimate, average: float) -> str:
    assert wins.low is not None and wins.high is not None
    verdict = "This shows no edge either way."
    if not wins.low <= average <= wins.high:
        verdict = "That is an edge." if wins.low > average else "That is a handicap."
    return f"{who} wins {in_words(wins, '.1%')}, against {average:.1%} on average. {verdict}"


def in_words(estimate: Estimate, form: str) -> str:
    """Such as `53.1% (52.8% to 53.4%)`."""
    middle, low, high = estimate
    return f"{middle:{form}}" + ("" if low is None else f" ({low:{form}} to {high:{form}})")


def value_of(option: str, results: Results) -> str:
    return plain_word(results.options[option])


def sweep_setting(option: str, every: Sequence[Results], lowest_wins: bool) -> str:
    return f"{setting(every[0], lowest_wins)} Each value of `{option}` has the same deals."


def sweep_grids(option: str, every: Sequence[Results]) -> dict[str, Grid]:
    """By their titles."""

    def cells(results: Results) -> tuple[str, ...]:
        length = {f"length_{end}": results.length[end] for end in ("mean", "low", "high")}
        first = _cells(results.from_first[0], "win_rate", "win", ".1%")
        moves = _cells(length, "length_mean", "length", ",.1f")
        average = f"{_average(results):.1%}" if results.finished else "-"
        return value_of(option, results), *first, average, *moves, f"{results.finished:,}"

    head = (
        option,
        "Going first wins",
        "95% interval",
        "Average",
        "Moves",
        "95% interval",
        "Finished",
    )
    found = {"Values": Grid(head, list(map(cells, every)), labels=1)}
    for title in ("Ratings", "Bots") if every[0].ratings else ("Bots",):
        parts = [(value_of(option, results), grids(results)[title]) for results in every]
        rows = [(value, *row) for value, grid in parts for row in grid.rows]
        found[title] = Grid((option, *parts[0][1].head), rows, labels=2)
    return found


def grids(results: Results) -> dict[str, Grid]:
    """By their titles."""
    if results.ratings:
        return {"Ratings": _rating_grid(results), "Bots": _bot_grid(results)}
    return {"Seats": _seat_grid(results), "Bots": _bot_grid(results)}


def _rating_grid(results: Results) -> Grid:
    def cells(row: Row) -> tuple[str, ...]:
        if row["rating"] is None:
            return row["bot"], "-", "-", "0", "-"
        low, high = (
            None if row[end] is None else f"{row[end]:+z.0f}"
            for end in ("rating_low", "rating_high")
        )
        bounded = f"{low} or more" if low else f"{high} or less" if high else "-"
        interval = f"{low} to {high}" if low and high else bounded
        won = f"{row['share_won']:.1%}"
        return row["bot"], f"{row['rating']:+z.0f}", interval, f"{row['matches']:,}", won

    head = "Bot", "Rating", "95% interval", "Matches", "Won"
    return Grid(head, list(map(cells, results.ratings)), labels=1)


def _seat_grid(results: Results) -> Grid:
    rows = [(str(row["player"]), row["bot"] or "each", *_figures(row)) for row in results.seats]
    return Grid(("Seat", "Bot", *_FIGURES), rows, labels=2)


def _bot_grid(results: Results) -> Grid:
    if results.ratings:
        rows = {row["bot"]: (row["bot"], *_figures(row)) for row in results.bots}
        return Grid(("Bot", *_FIGURES), [rows[row["bot"]] for row in results.ratings], labels=1)
    seated = [(row["bot"], str(row["seats"]), *_figures(row)) for row in results.bots]
    return Grid(("Bot", "Seats", *_FIGURES), seated, labels=1)


def facts(results: Results) -> list[tuple[str, str]]:
    found, length = [], results.length
    if results.finished:
        parts = [f"{length['mean']:,.1f} moves"]
        if length["shortest"] != length["longest"]:
            if length["low"] is not None:
                parts[0] += f" ({length['low']:,.1f} to {length['high']:,.1f})"
            parts.append(f"shortest {length['shortest']:,}, longest {length['longest']:,}")
        found.append(("Game length", "; ".join(parts)))
    if results.choices_per_move is not None:
        found.append(("Choices a move", f"{results.choices_per_move:,.2f}"))
    unfinished = "none"
    if results.first_unfinished is not None:
        unfinished = (
            f"{results.games - results.finished:,}, stopped at {limits.MOVES_A_GAME:,} moves;"
            f" the first is game {results.first_unfinished}"
        )
    return [*found, ("Did not finish", unfinished)]


def _figures(row: Row) -> tuple[str, ...]:
    return _cells(row, "mean_score", "score", "z,.2f") + _cells(row, "win_rate", "win", ".1%")


def _cells(row: Row, middle: str, name: str, form: str) -> tuple[str, str]:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    interval = "-" if low is None else f"{low:{form}} to {high:{form}}"
    return "-" if row[middle] is None else f"{row[middle]:{form}}", interval
