"""Rows of cards, drawn as boxes where there is room."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tabletop import Card
from tabletop_repl import text
from tabletop_repl.style import Style
from tabletop_repl.text import DIM, Line


@dataclass(frozen=True)
class Face:
    card: Card | None
    framed: bool = True  # The frame marks a card without the help of colour.
    emphasis: str = ""
    label: Line | None = None
    empty: bool = False  # a place for a card
    apart: bool = False  # from the card before it


def drawn(
    faces: Sequence[Face], style: Style, cells: int, tall: bool, edge: str = DIM
) -> list[Line]:
    if not tall:
        return text.flowed([_flat(face, style, edge) for face in faces], cells - 2, indent=0)
    inner = max([3, *(text.width(style.card(face.card)) for face in faces)])
    lines: list[Line] = []
    while faces:
        count = len(faces)
        while count > 1 and text.width(_boxes(faces[:count], style, inner, edge)[0]) > cells:
            count -= 1
        lines += _boxes(faces[:count], style, inner, edge)
        faces = faces[count:]
    return lines


def _flat(face: Face, style: Style, edge: str) -> Line:
    card = text.restyled(style.card(face.card), face.emphasis)
    if face.label:
        card = [*face.label, (DIM, ":"), *card]
    return [(edge, "["), *card, (edge, "]")] if face.framed and edge != DIM else card


def _boxes(faces: Sequence[Face], style: Style, inner: int, edge: str) -> list[Line]:
    top: Line = []
    middle: Line = []
    bottom: Line = []
    labels: Line = []

    def wall(left: bool, right: bool) -> None:
        glyphs = ("   ", "╭│╰", "╮│╯", "┬│┴")[2 * left + right]
        for line, glyph in zip((top, middle, bottom), style.drawn(glyphs), strict=True):
            line.append((edge, glyph))
        labels.append(("", " "))

    framed = False
    for n, face in enumerate(faces):
        if face.apart and n:
            wall(framed, False)
            framed = False
        wall(framed, face.framed)
        framed = face.framed
        rule = (edge, style.drawn("─" if framed else " ") * inner)
        back = [("class:back", style.drawn(" " if face.empty else "▒") * inner)]
        card = style.card(face.card) if face.card else back
        top.append(rule)
        middle += text.padded(text.restyled(card, face.emphasis), inner, "^")
        bottom.append(rule)
        labels += text.padded(face.label or [], inner, "^")
    wall(framed, False)
    return [top, middle, bottom] + ([labels] if any(face.label for face in faces) else [])


def named(faces: Sequence[Face], style: Style, cells: int, slot: int) -> list[Line] | None:
    """Cards in slots of one width with their players' names beneath, if one row will hold them."""
    if slot * len(faces) > cells:
        return None
    columns = []
    for face in faces:
        boxes = drawn([Face(face.card, emphasis=face.emphasis)], style, cells, tall=True)
        if text.width(boxes[0]) > slot:
            return None
        label = text.clipped(face.label or [], slot - 1)
        columns.append([text.padded(line, slot, "^") for line in (*boxes, label)])
    return [text.joined(row, "") for row in zip(*columns, strict=True)]
