"""A running game is one flat list, so that a copy of the list is a copy of the game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from tabletop.card_sets import members, set_of
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Zone

Cells = list[Any]

SITE, TO_MOVE, MOVES, HAND_KEY, STREAM, STEPS = range(6)
LEGAL = 6  # a list of moves, which is never changed once the game has stopped
LISTENER = 7  # a `machine.Listener`
VARIABLES = 8


class CellLayout:
    """After the variables come each zone's set of cards, each pile's order, and then locals."""

    def __init__(self, program: Program, kept_locals: Mapping[int, int]) -> None:
        self.sets = VARIABLES + sum(variable.size for variable in program.variables)
        self.zone_count = sum(zone.size for zone in program.zones)
        self.orders: dict[int, int] = {}  # by zone cell
        first_order = self.sets + self.zone_count
        for zone in program.zones:
            if zone.ordered:
                for cell in range(zone.base, zone.base + zone.size):
                    self.orders[cell] = first_order + len(self.orders)
        self.first_local = first_order + len(self.orders)
        self.locals = {number: self.first_local + place for number, place in kept_locals.items()}
        self.size = max(self.locals.values(), default=self.first_local - 1) + 1
        stock_first = [members(program.in_play), *[()] * self.zone_count]
        self.gathered = tuple(self.zone_cells(stock_first[: self.zone_count]))

    def set_of(self, zone: Zone) -> int:
        return self.sets + zone.base

    def order_of(self, zone: Zone) -> int:
        return self.orders[zone.base]

    def cards(self, cells: Cells, cell: int) -> tuple[int, ...]:
        """The card numbers in one zone, in its order."""
        if cell in self.orders:
            order: tuple[int, ...] = cells[self.orders[cell]]
            return order
        return members(cells[self.sets + cell])

    def zone_cells(self, zones: Sequence[tuple[int, ...]]) -> Cells:
        """The stretch from `sets` to `first_local` that holds these cards."""
        return [*map(set_of, zones), *(zones[cell] for cell in self.orders)]
