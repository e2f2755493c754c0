"""Which zone or variable each cell is, whose it is, and who sees it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from operator import index
from typing import Any, Generic, NamedTuple, TypeVar

from tabletop.compiler.ir.types import Family
from tabletop.compiler.ir.visibility import sees
from tabletop.diagnostics import TabletopError, did_you_mean, printable
from tabletop.engine.events import Address

Declared = TypeVar("Declared", bound=Family)


class NoSuchThing(TabletopError, ValueError):
    """A zone, variable, seat or table size that this game does not have."""


class Entry(NamedTuple, Generic[Declared]):
    family: Declared
    address: Address


class CellDirectory(Generic[Declared]):
    def __init__(self, noun: str, families: Iterable[Declared], teams: tuple[int, ...]) -> None:
        self._noun = noun
        self._teams = teams
        self._by_name: dict[str, tuple[Declared, int]] = {}
        self.entries: list[Entry[Declared]] = []  # by cell
        for family in sorted(families, key=lambda family: family.base):
            names = [f"{family.name}[{slot}]" for slot in family.slots] or [family.name]
            self._by_name |= {name: (family, slot) for slot, name in enumerate(names)}
            for owner in range(family.owners):
                seats = self._seats(family, owner)
                self.entries += [Entry(family, Address(name, seats)) for name in names]
        self.seen_by = cache(self._seen_by)

    def find(self, name: str, seat: int | None) -> int:
        """The cell that a name means for a seat."""
        if not isinstance(name, str) or name not in self._by_name:
            raise NoSuchThing(self._unknown(str(name)))
        family, slot = self._by_name[name]
        if seat is not None:
            seat = checked_seat(seat, len(self._teams))
        if family.per is None:
            return family.base + slot
        if seat is None:
            raise NoSuchThing(f"each {family.per} has its own `{name}`, so give a seat")
        owner = seat if family.per == "player" else self._teams[seat]
        return family.base + owner * family.width + slot

    def _unknown(self, name: str) -> str:
        slots = [known for known, (family, _) in self._by_name.items() if family.name == name]
        if slots:
            return f"`{name}` is several {self._noun}s, from `{slots[0]}` to `{slots[-1]}`"
        names = dict.fromkeys(family.name for family, _ in self._by_name.values())
        advice = did_you_mean(name, self._by_name) or f"it has {', '.join(names) or 'none'}"
        return f"this game has no {self._noun} called `{printable(name[:80])}`: {advice}"

    def _seats(self, family: Family, owner: int) -> tuple[int, ...]:
        if family.per == "team":
            return tuple(seat for seat, team in enumerate(self._teams) if team == owner)
        return (owner,) if family.per else ()

    def _seen_by(self, seat: int | None) -> tuple[bool, ...]:
        """For each cell, whether a seat sees it. A spectator sees only what all do."""
        return tuple(
            sees(seat, family, cell - family.base, self._teams)
            for cell, (family, _) in enumerate(self.entries)
        )


def checked_seat(seat: Any, players: int) -> int:
    if not hasattr(seat, "__index__") or not 0 <= index(seat) < players:
        raise NoSuchThing(f"there is no seat {seat!r}: this table's seats are 0 to {players - 1}")
    return index(seat)
