"""The teams, the cards, the zones and the variables of a game at one table size."""

from __future__ import annotations

from dataclasses import dataclass, field

from tabletop import limits
from tabletop.compiler.ir.types import NONE, TRUTH, Family, Type, Variable, Zone
from tabletop.compiler.lower.pack import Pack
from tabletop.compiler.types.shapes import Holder


@dataclass
class GameLayout:
    teams: tuple[int, ...]  # each seat's
    pack: Pack
    zones: list[Zone] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    families: dict[Holder, Family | None] = field(default_factory=dict)  # None after a mistake
    unbounded: set[Variable] = field(default_factory=set)  # numbers declared with no range

    @property
    def players(self) -> int:
        return len(self.teams)

    def variable(self, name: str) -> Variable:
        return next(variable for variable in self.variables if variable.name == name)

    def size_of(self, type: Type) -> int:
        """How many values a type has, other than `none`."""
        if type.kind == "team":
            return len(set(self.teams))
        sizes = {"card": len(self.pack.cards), "player": self.players, "truth": 2}
        return sizes.get(type.kind, len(type.labels))

    def range_of(self, type: Type) -> tuple[int, int]:
        if type.kind in ("number", "cards"):
            return limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER
        return 0 if type is TRUTH else NONE, self.size_of(type) - 1
