"""Means with 95% intervals. The results of one deal count together, as one sample."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from tabletop.simulation.tally import Moments

_Z = 1.959964
_FIRST_T = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)


class Estimate(NamedTuple):
    """A part is None where there are too few games to give it."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None


def mean(moments: Moments) -> Estimate:
    """With Student's interval."""
    if moments.deals < 2:
        return Estimate(moments.x / moments.n if moments.n else None)
    middle = moments.x / moments.n
    margin = _student(moments.deals - 1) * sqrt(_variance_of_mean(moments))
    return Estimate(middle, middle - margin, middle + margin)


def rate(moments: Moments) -> Estimate:
    """With Wilson's interval, which allows for results that are too rare to have been seen.

    Where a deal gives a share and not just a win or a loss, it uses how much the shares vary.
    """
    if moments.deals < 2:
        return mean(moments)
    deals, share = moments.deals, moments.x / moments.n
    spread = _variance_of_mean(moments) * (deals - 1)
    is_all_or_nothing = moments.xx == moments.xn and moments.nn * deals == moments.n**2
    quantile = _Z if is_all_or_nothing else _student(deals - 1)
    weight = quantile * quantile / deals
    middle = (share + weight / 2) / (1 + weight)
    margin = quantile * sqrt((spread + weight / 4) / deals) / (1 + weight)
    # Shares that vary little would be drawn too far toward a half, so Student's is the least.
    least = 0 if is_all_or_nothing else quantile * sqrt(_variance_of_mean(moments))
    low, high = min(share - least, middle - margin), max(share + least, middle + margin)
    return Estimate(share, max(0.0, low), min(1.0, high))


def _variance_of_mean(m: Moments) -> float:
    residuals = m.xx * m.n**2 - 2 * m.xn * m.x * m.n + m.nn * m.x**2  # each is x - mean * n
    return residuals * m.deals / (m.n**4 * (m.deals - 1))


def _student(freedom: int) -> float:
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    # The Cornish-Fisher series in 1 / freedom, at this quantile.
    return _Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
