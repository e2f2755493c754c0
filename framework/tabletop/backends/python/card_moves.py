"""The statements that move cards, as lines of Python.

They share some scratch names: `c` a card, `b` a set, `p` a pile, `n` a count or position, and `i`
and `j` the zones' indices.
"""

from __future__ import annotations

from typing import NamedTuple

from tabletop.backends.machine import TAKES_NOTES, Mode
from tabletop.backends.python.cells import LISTENER, STREAM
from tabletop.backends.python.expressions import Expressions
from tabletop.compiler.ir import nodes as ir

TELL = f"s[{LISTENER}]"

CardMove = ir.MoveCard | ir.MoveCards | ir.Deal | ir.Shuffle | ir.Gather


class _Zone(NamedTuple):
    cell: str
    cards: str
    order: str  # empty unless it is a pile


class CardMoves:
    def __init__(self, expressions: Expressions, mode: Mode) -> None:
        self._expressions = expressions
        self._mode = mode
        self._lines: list[str] = []

    def lines(self, statement: CardMove) -> list[str]:
        self._lines = []
        if isinstance(statement, ir.Gather):
            layout = self._expressions.layout
            self._tell("gather()")
            gathered = self._expressions.constant(layout.gathered)
            self._add(f"s[{layout.sets}:{layout.first_local}] = {gathered}")
        elif isinstance(statement, ir.Shuffle):
            pile = self._zone(statement.at, "i")
            if self._mode == "replaying":
                self._add(f"{pile.order} = {TELL}.shuffled({pile.order})")
            else:
                self._add(f"s[{STREAM}], {pile.order} = shuffled(s[{STREAM}], {pile.order})")
            self._tell(f"shuffle({pile.cell})")
        else:
            ends = self._zone(statement.source, "i"), self._zone(statement.target, "j")
            if isinstance(statement, ir.MoveCard):
                self._move_card(statement, *ends)
            elif isinstance(statement, ir.MoveCards):
                self._move_cards(statement, *ends)
            else:
                self._deal(statement, *ends)
        return self._lines

    def _add(self, *lines: str) -> None:
        self._lines += lines

    def _tell(self, call: str) -> None:
        if self._mode in TAKES_NOTES:
            self._add(f"{TELL}.{call}")

    def _read(self, expr: ir.Expr, name: str) -> str:
        """Source for a value that stays the same while cards move."""
        source = self._expressions.value(expr)
        if isinstance(expr, ir.Const | ir.Local):
            return source
        self._add(f"{name} = {source}")
        return name

    def _zone(self, at: ir.At, name: str) -> _Zone:
        source = self._read(at.index, name)
        index = at.index if isinstance(at.index, ir.Const) else source
        cell, layout = self._expressions.cell, self._expressions.layout
        order = cell(layout.order_of(at.zone), index) if at.zone.ordered else ""
        return _Zone(f"{at.zone.base:d} + {source}", cell(layout.set_of(at.zone), index), order)

    def _move_card(self, move: ir.MoveCard, source: _Zone, target: _Zone) -> None:
        card = self._read(move.card, "c")
        position = None if move.position is None else self._read(move.position, "n")
        node = self._expressions.constant(move)
        self._tell(f"move_card({node}, {card}, {source.cell}, {target.cell}, {position})")
        self._add(f"b = BIT[{card}]", f"{source.cards} ^= b", f"{target.cards} |= b")
        if source.order:
            self._add(f"p = {source.order}", f"b = p.index({card})")
            self._add(f"{source.order} = p[:b] + p[b + 1:]")
        if target.order and position is None:
            self._add(f"{target.order} += ({card},)")
        elif target.order:
            self._add(f"p = {target.order}")
            self._add(f"{target.order} = p[:{position}] + ({card},) + p[{position}:]")

    def _move_cards(self, move: ir.MoveCards, source: _Zone, target: _Zone) -> None:
        whole = move.cards is None
        cards = source.cards if move.cards is None else self._expressions.value(move.cards)
        self._add(f"b = {cards}")
        node = self._expressions.constant(move)
        self._tell(f"move_cards({node}, b, {source.cell}, {target.cell})")
        self._add(f"{source.cards} ^= b", f"{target.cards} |= b")
        if source.order and whole:
            self._add(f"p = {source.order}", f"{source.order} = ()")
        elif source.order:
            self._add(f"p, {source.order} = split({source.order}, b)")
        if target.order:
            self._add(f"{target.order} += {'p' if source.order else 'members(b)'}")

    def _deal(self, deal: ir.Deal, source: _Zone, target: _Zone) -> None:
        count = self._read(deal.count, "n")
        self._tell(f"deal({count}, {source.cell}, {target.cell})")
        self._add(f"p = {source.order}")
        if deal.count == ir.Const(1):
            self._add(f"{source.order} = p[:-1]", "b = BIT[p[-1]]")
            dealt = "p[-1:]"
        else:
            self._add(f"n = len(p) - {count}", f"{source.order} = p[:n]", "b = 0")
            self._add("for c in p[n:]: b += BIT[c]")
            dealt = "p[n:][::-1]"
        self._add(f"{source.cards} ^= b", f"{target.cards} |= b")
        if target.order:
            self._add(f"{target.order} += {dealt}")
