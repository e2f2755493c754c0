"""A long text that is shown in place of the table, a screen at a time."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop_repl import spans
from tabletop_repl.spans import Block, Spans

_DEEPEST_INDENT = 8


class Pager:
    def __init__(self) -> None:
        self._left: Block = []

    @property
    def is_open(self) -> bool:
        return bool(self._left)

    def open(self, lines: Sequence[Spans], cells: int) -> None:
        self._left = [part for line in lines for part in _wrapped(line, cells)]

    def close(self) -> None:
        self._left = []

    def shown(self, rows: int) -> Block:
        return self._left[:rows]

    def has_more(self, rows: int) -> bool:
        return len(self._left) > rows

    def turn(self, rows: int) -> None:
        self._left = self._left[rows:]


def _wrapped(line: Spans, cells: int) -> Block:
    """An item of a list keeps its indent."""
    whole = spans.unstyled(line)
    indent = len(whole) - len(whole.lstrip(" -*"))
    return spans.wrapped(line, cells, min(indent, _DEEPEST_INDENT))
