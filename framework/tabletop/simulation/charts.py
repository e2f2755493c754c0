"""The report's charts, as SVG. Only this module imports matplotlib."""

from __future__ import annotations

import io
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from math import gcd
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tabletop.simulation.intervals import Estimate
from tabletop.simulation.results import Row
from tabletop.wording import one_line

INK, FAINT, ALARM = "#1f6f54", "#8a8f8c", "#b3401f"

_MOST_BARS = 60
_STYLE = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "tabletop",  # the same results give the same page
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
}


class Span(NamedTuple):
    label: str
    estimate: Estimate
    colour: str = INK


def spans(rows: Sequence[Span], neutral: float, axis: str, *, is_rate: bool) -> str:
    """A row for each, with its interval, beside a line at the neutral value."""
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type, unused-ignore]
        figure = _figure(0.8 + 0.24 * len(rows))
        axes = figure.subplots()
        axes.axvline(neutral, color=FAINT, linestyle="--", linewidth=1)
        for number, (_, (middle, low, high), colour) in enumerate(rows):
            assert middle is not None and low is not None and high is not None
            axes.plot([low, high], [number, number], color=colour)
            axes.plot(middle, number, "o", color=colour, markersize=5)
        axes.set_yticks(range(len(rows)), [one_line(row.label, 30) for row in rows])
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.grid(axis="y", color=FAINT, alpha=0.15)
        axes.set_xlabel(axis)
        if is_rate:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        return _svg(figure)


def advantage(rows: Sequence[Row], labels: Sequence[str], axis: str) -> str:
    """Mean score and win rate side by side, with their intervals and the table's average."""
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type, unused-ignore]
        figure = _figure()
        scores, wins = figure.subplots(1, 2)
        _points(scores, rows, "mean_score", "score")
        _points(wins, rows, "win_rate", "win")
        scores.set_ylabel("Mean score")
        wins.set_ylabel("Win rate")
        wins.yaxis.set_major_formatter(PercentFormatter(1))
        ticks = range(0, len(rows), -(-len(rows) // 8))
        for axes in (scores, wins):
            axes.set_xticks(ticks, [labels[tick] for tick in ticks])
            axes.set_xlabel(axis)
        return _svg(figure)


def histogram(counts: Mapping[int, int], axis: str, share_of: str) -> str:
    least, total = min(counts), sum(counts.values())
    # Values may come only in steps, and each bar must take as many of those as the next.
    step = gcd(*(number - least for number in counts)) or 1
    width = step << ((max(counts) - least) // step // _MOST_BARS).bit_length()
    bars: Counter[int] = Counter()
    for number, times in counts.items():
        bars[number - (number - least) % width] += times
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type, unused-ignore]
        figure = _figure()
        axes = figure.subplots()
        starts = sorted(bars)
        middles = [start + (width - step) / 2 for start in starts]
        axes.bar(middles, [bars[start] / total for start in starts], width * 0.9, color=INK)
        if len(bars) < 5:
            axes.set_xlim(middles[0] - 5 * width, middles[-1] + 5 * width)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set(xlabel=axis, ylabel=f"Share of {share_of}")
        return _svg(figure)


def _points(axes: Axes, rows: Sequence[Row], middle: str, name: str) -> None:
    means = [row[middle] for row in rows]
    margins = [
        [0 if row[end] is None else abs(row[end] - row[middle]) for row in rows]
        for end in (f"{name}_low", f"{name}_high")
    ]
    axes.axhline(sum(means) / len(means), color=FAINT, linestyle="--", linewidth=1)
    axes.errorbar(range(len(rows)), means, margins, fmt="o", color=INK, capsize=4)
    axes.set_xlim(-0.5, len(rows) - 0.5)


def _figure(height: float = 2.9) -> Figure:
    return Figure(figsize=(8, height), layout="constrained")


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    with warnings.catch_warnings(action="ignore"):  # of glyphs, which the browser's fonts supply
        figure.savefig(text, format="svg", metadata=metadata)
    return text.getvalue()[text.getvalue().index("<svg") :]
