"""Puts blocks of lines beside and above each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from tabletop_repl import spans
from tabletop_repl.spans import Block, Spans

MARGIN = 12  # for the label to the left of some cards


def width(block: Block) -> int:
    return max(map(spans.width, block), default=0)


def indented(block: Block, cells: int) -> Block:
    return [[("", " " * cells), *line] for line in block]


def side_by_side(blocks: Sequence[Block], gap: str) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    rows = [[cell or [] for cell in row] for row in zip_longest(*blocks)]
    return spans.tabulated(rows, "<" * len(blocks), gap)


def packed(blocks: Iterable[Block], cells: int, gap: str) -> Block:
    """As many blocks side by side as fit, and the rest below them."""
    rows: list[list[Block]] = []
    used = 0
    for block in filter(None, blocks):
        used += len(gap) + width(block)
        if not rows or used > cells:
            rows.append([])
            used = width(block)
        rows[-1].append(block)
    return [line for row in rows for line in side_by_side(row, gap)]


def in_columns(parts: Sequence[Spans], cells: int, gap: str) -> Block:
    """Parts that read across, in as many straight columns as fit."""
    for across in range(min(len(parts), cells // (len(gap) + 1)), 1, -1):
        widths = [max(map(spans.width, parts[n::across])) for n in range(across)]
        if sum(widths) + len(gap) * (across - 1) <= cells:
            rows = (parts[at : at + across] for at in range(0, len(parts), across))
            return [spans.joined(map(spans.padded, row, widths), gap) for row in rows]
    return [line for part in parts for line in spans.wrapped(part, cells, 2)]


def captioned(block: Block, caption: Spans, cells: int) -> Block:
    """With the caption centred beneath."""
    below = spans.wrapped(caption, cells) if caption else []
    size = width(block + below)
    above = indented(block, (size - width(block)) // 2)
    return above + [spans.padded(line, size, "^") for line in below]


def labelled(
    label: Spans, draw: Callable[[int], Block], cells: int, at: int = 0, margin: int = MARGIN
) -> Block:
    """A label beside line `at` of what `draw(cells)` gives, or above it if that saves a line."""
    margin = max(margin, spans.width(label) + 1)
    beside = draw(cells - margin) if margin <= cells // 2 else None
    if beside is None or len(beside) > 2 * at + 2:
        above = [*spans.wrapped(label, cells), *draw(cells)]
        if beside is None or len(above) < len(beside):
            return above
    at = min(at, len(beside) - 1)
    return [spans.padded(label * (n == at), margin) + line for n, line in enumerate(beside)]


def with_remarks(block: Block, remarks: Sequence[Spans], cells: int) -> Block:
    """A few words to the right of a block, or below it if there is no room there."""
    if not remarks:
        return block
    is_low = len(block) < 3
    column = [spans.joined(remarks, "  ")] if is_low else [*[[]] * (len(remarks) < 3), *remarks]
    if len(column) <= len(block) and width(block) + 2 + width(column) <= cells:
        return side_by_side([block, column], "  ")
    return block + spans.flowed(remarks, cells, "  ")
