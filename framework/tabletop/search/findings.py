"""What the playouts of one search have come to, for each move."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple


class Found(NamedTuple):
    """For one move, the two parts of its result in each world."""

    points: list[float]
    victories: list[float]

    def extend(self, more: Found) -> None:
        self.points.extend(more.points)
        self.victories.extend(more.victories)


class Findings:
    """Every move meets the same worlds in the same order, though some stop early."""

    def __init__(self, moves: Iterable[int], win_value: float, has_rivals: bool) -> None:
        self.of = {move: Found([], []) for move in moves}
        self._win_value, self._has_rivals = win_value, has_rivals

    @property
    def may_end_game(self) -> bool:
        return bool(self._win_value) and any(any(one.victories) for one in self.of.values())

    def mean(self, move: int) -> float:
        points, victories = self.of[move]
        return (math.fsum(points) + self._win_value * math.fsum(victories)) / len(points)

    def worth(self) -> dict[int, list[float]]:
        """Each result as one number. Against rivals, one win is as good as another."""
        if not self.may_end_game:
            return {move: one.points for move, one in self.of.items()}
        pairs = {move: list(zip(*one, strict=True)) for move, one in self.of.items()}
        distinct = set().union(*pairs.values())
        enough = min((points for points, victory in distinct if victory > 0), default=0.0)
        enough = max([enough, *(points for points, victory in distinct if victory == 0)])
        worth = {}
        for points, victory in distinct:
            counted = enough if victory > 0 and self._has_rivals else points
            worth[points, victory] = counted + self._win_value * victory
        return {move: [*map(worth.__getitem__, found)] for move, found in pairs.items()}
