"""The few words that stand for each variable, and for each `readout` of the rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tabletop.compiler.ir.types import Variable
from tabletop.presentation import english
from tabletop.presentation.context import Context
from tabletop.presentation.declared import Said, Style
from tabletop.presentation.model import Readout
from tabletop.presentation.roles import LAID_OUT, is_hand_count
from tabletop.presentation.text import NO_TEXT, Text, text


def readouts(cx: Context) -> tuple[Readout, ...]:
    found = list(_of_variables(cx))
    for name, style in cx.readouts.items():
        found += _declared(cx, name, style)
    return tuple(readout for readout in found if readout.text)


def _of_variables(cx: Context) -> Iterator[Readout]:
    sees = cx.rules.variables.seen_by(cx.seat)
    for variable, plan in cx.roles.variables.items():
        role: Any = plan.role
        for index in range(0 if role in (*LAID_OUT, "nothing") else variable.size):
            if not (sees[variable.base + index] and cx.is_drawn(variable, index)):
                continue
            value, kind = cx.value(variable, variable.base + index), variable.type.kind
            seats = cx.owners(variable.per, index // variable.width)
            is_title = role in ("badge", "dealer", "out") and kind in ("player", "team")
            if is_title and not seats:
                if value is None:
                    continue
                seats = (value,) if kind == "player" else cx.rules.notation.seats_of(value)
            said = cx.said_of(variable, "label", index) or cx.said_of(variable, "title", index)
            words = cx.first_text(said)
            if words is None:
                words = _usual(cx, variable, index, value, is_title and not variable.per)
            yield Readout(variable.name, words, seats, role)


def _usual(cx: Context, variable: Variable, index: int, value: Any, is_title: bool) -> Text:
    name, kind = english.heading(variable.name), variable.type.kind
    if variable.slots:
        name += f" {english.spoken(variable.slots[index % variable.width])}"
    if is_hand_count(variable):
        return text(f"Hand {value}") if value else NO_TEXT
    if is_title or kind == "truth":
        return text(name) if is_title or value else NO_TEXT
    words = cx.value_text(kind, value)
    is_plain_number = kind == "number" and not variable.slots
    return text(name, " " if is_plain_number else ": ", words) if words else NO_TEXT


def _declared(cx: Context, name: str, style: Style) -> Iterator[Readout]:
    program = cx.program
    role: Any = style.role or "text"
    count = {"team": program.score.size, "player": program.players}.get(style.per or "", 1)

    def said(word: str, owner: int) -> list[Said]:
        return cx.declared.of_readout(name, word, owner) if word in style.words else []

    for owner in range(0 if role == "nothing" else count):
        if "if" not in style.words or any(one.number for one in said("if", owner)):
            words = cx.first_text(said("label", owner) or said("title", owner)) or NO_TEXT
            yield Readout(name, words, cx.owners(style.per, owner), role)
