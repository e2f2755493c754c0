"""Areas of values: dice and sheets."""

from __future__ import annotations

from tabletop.presentation import Area, Spot
from tabletop_repl import blocks, spans
from tabletop_repl.spans import DIM, STRONG, Block, Spans, styled
from tabletop_repl.style import Style

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def dice(area: Area, style: Style, cells: int, is_boxed: bool) -> Block:
    if is_boxed:
        return blocks.packed((_die(spot, style, cells) for spot in area.spots), cells, " ")
    faces = (
        spans.joined([[(DIM, "["), *_value(spot, style, " "), (DIM, "]")], style.words(spot.note)])
        for spot in area.spots
    )
    return spans.flowed(faces, cells)


def _die(spot: Spot, style: Style, cells: int) -> Block:
    """A face that six pips cannot show is written out."""
    rows = [styled(style.drawn(row), STRONG) for row in _PIPS.get(spot.pips or 0, ())]
    rows = rows or [[], _value(spot, style, " "), []]
    inner = max(blocks.width(rows), 5) + 2
    wall = styled(style.drawn("│"), DIM)
    top, bottom = (styled(style.drawn(a + "─" * inner + b), DIM) for a, b in ("╭╮", "╰╯"))
    box = [top, *(wall + spans.padded(row, inner, "^") + wall for row in rows), bottom]
    return blocks.captioned(box, style.words(spot.note), cells)


def sheet(area: Area, style: Style, cells: int, is_upright: bool) -> Block:
    """Each value beside its name: in one list, or across the screen to save lines."""
    rows = [
        [style.label(spot.label), spans.joined([_value(spot, style, "-"), style.words(spot.note)])]
        for spot in area.spots
    ]
    entries = spans.tabulated(rows, "<>", " ")
    if is_upright:
        return [line for entry in entries for line in spans.wrapped(entry, cells, 2)]
    return blocks.in_columns(entries, cells, style.drawn(" │ "))


def _value(spot: Spot, style: Style, blank: str) -> Spans:
    return style.words(spot.value, STRONG) or styled(blank, DIM)
