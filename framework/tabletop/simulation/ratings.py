"""A round robin: who sits where in each game of a deal, and the ratings that come of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log10
from typing import Any

from tabletop.backends.outcome import Outcome
from tabletop.simulation import intervals
from tabletop.simulation.tally import Moments, Tally

_WON, _DRAWN, _LOST = 2, 1, 0  # so that sums are whole numbers


def seatings(bots: Sequence[str], teams: Sequence[int]) -> Iterator[tuple[str, ...]]:
    """A match is two games: two bots take every other side, and then they change places."""
    for pair in combinations(bots, 2):
        for first in (0, 1):
            yield tuple(pair[(team + first) % 2] for team in teams)


def add_matches(
    tally: Tally, deal: Sequence[tuple[int, Sequence[str], Outcome]], lowest_wins: bool
) -> None:
    """A match goes to the bot whose seats won more often, or else to the better score."""
    points: dict[str, list[int]] = {}
    for match in zip(deal[::2], deal[1::2], strict=False):
        if any(outcome.fault for _, _, outcome in match):
            continue
        totals: dict[str, tuple[int, int]] = {}
        for _, seats, outcome in match:
            for bot, won, score in zip(seats, outcome.wins, outcome.scores, strict=True):
                wins, scores = totals.get(bot, (0, 0))
                totals[bot] = wins + won, scores + (-score if lowest_wins else score)
        worst, best = sorted(totals.values())
        for bot, total in totals.items():
            result = _DRAWN if worst == best else _WON if total == best else _LOST
            points.setdefault(bot, []).append(result)
    for bot, results in points.items():
        tally.moments["match", "bot", bot].add(sum(results), _WON * len(results))


def rows(tally: Tally, bots: Sequence[str]) -> list[dict[str, Any]]:
    """Best first. A bound is None where the matches set none, as when a bot has won them all."""
    found = []
    for bot in bots:
        moments = tally.moments.get(("match", "bot", bot), Moments())
        share, matches = intervals.rate(moments), moments.n // _WON
        low, high = _elo(share.low), _elo(share.high)
        # One drawn match more keeps a clean sweep finite.
        rating = _elo((moments.x + _DRAWN) / (moments.n + _WON)) if matches else None
        if rating is not None:
            low, high = low and min(low, rating), high and max(high, rating)
        figures = {"rating": rating, "rating_low": low, "rating_high": high}
        found.append({"bot": bot, **figures, "matches": matches, "share_won": share.mean})
    return sorted(found, key=lambda row: -(row["rating"] or 0))


def _elo(share: float | None) -> float | None:
    is_finite = share is not None and 1e-9 < share < 1 - 1e-9
    return 400 * log10(share / (1 - share)) if share and is_finite else None
