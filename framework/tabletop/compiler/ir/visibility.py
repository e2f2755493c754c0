"""The one rule for who sees a zone or a variable."""

from __future__ import annotations

from tabletop.compiler.ir.types import Family


def is_hidden(family: Family) -> bool:
    """Whether there is anyone, even a spectator, who does not see it."""
    return family.seen_by != "all"


def sees(seat: int | None, family: Family, index: int, teams: tuple[int, ...]) -> bool:
    """Whether a seat, or with None a spectator, sees the cell at this index of a family."""
    if seat is None or family.seen_by in ("all", "nobody"):
        return not is_hidden(family)
    owner = index // family.width
    if family.per == "player":
        is_own = teams[owner] == teams[seat] if family.seen_by == "team" else owner == seat
    else:
        is_own = family.per == "team" and owner == teams[seat]
    return is_own != (family.seen_by == "others")
