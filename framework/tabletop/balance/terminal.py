"""A study's findings as lines of text, with a chart in characters."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from tabletop.balance import wording
from tabletop.simulation.results import Row

_NARROWEST_CHART, _WIDEST_CHART = 12, 40


def lines(title: str, found: Row, width: int) -> Iterator[str]:
    yield from textwrap.wrap(f"{title}: {' '.join(wording.setting(found))}", width)
    for topic, question, sentences, method in wording.answers(found):
        yield from ("", question)
        for sentence in sentences:
            yield from _indented(sentence, width)
        if method and found[topic]:
            head, *rows = wording.grid(found, topic).lines()
            room = min(_WIDEST_CHART, max(_NARROWEST_CHART, width - len(head) - 5))
            yield from ("", f"  {head}")
            for row, bar in zip(rows, _bars(found[topic], room), strict=True):
                yield f"  {row}  {bar}".rstrip()
            yield from ("", *_indented(method, width))


def _indented(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, initial_indent="  ", subsequent_indent="  ")


def _bars(rows: list[Row], room: int) -> Iterator[str]:
    """Each runs from a line at zero to its effect."""
    least, most = min(0, rows[-1]["effect"]), max(0, rows[0]["effect"])
    scale = (room - 1) / (most - least or 1)
    for row in rows:
        length = round(row["effect"] * scale)
        yield ("#" * -length).rjust(round(-least * scale)) + "|" + "#" * length
