"""Decides whether a player sees a secret, by trying each seat that the player may be."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.seats import cell, team_of
from tabletop.compiler.ir.types import Family
from tabletop.compiler.ir.visibility import sees
from tabletop.compiler.secrecy.secrets import Secret

_MOST_VALUES = 256


def is_seen_by(secret: Secret, player: ir.Expr, teams: tuple[int, ...]) -> bool:
    """Whether that is sure, whoever the player turns out to be."""
    family = secret.family
    if secret.kind == "chance":
        return False
    if family is None:
        chooser = _by_seat(secret.index, player, len(teams))
        return all(index == ir.Const(seat) for seat, index in chooser)
    return all(
        sees(seat, family, one, teams)
        for seat, index in _by_seat(_without_slot(family, secret.index), player, len(teams))
        for one in _values(index) or range(family.size)
        if 0 <= one < family.size
    )


def is_plainly_own(secret: Secret, player: ir.Expr, teams: tuple[int, ...]) -> bool:
    """Whether the cell is named as the player's own."""
    family, index = secret.family, secret.index
    assert family
    owner = team_of(player, teams) if family.per == "team" else player
    first = cell(family, owner, fold.ZERO)
    if isinstance(index, ir.Binary) and family.slots and index.left == first:
        return True
    return any(index == cell(family, owner, ir.Const(slot)) for slot in range(family.width))


def _without_slot(family: Family, index: ir.Expr) -> ir.Expr:
    """The owner's first cell will do, since whoever sees one of an owner's cells sees them all."""
    match index:
        case ir.Binary("add", ir.Binary("mul", _, ir.Const(family.width)) as first, _):
            return first
        case ir.Binary("add", ir.Lookup(table) as first, _) if family.slots and all(
            entry % family.width == 0 for entry in table
        ):
            return first
    return index


def _by_seat(index: ir.Expr, player: ir.Expr, players: int) -> Iterator[tuple[int, ir.Expr]]:
    """Each seat that the player may be, with what the index then comes to."""
    # `p.left` and `p.partner` are both tables of `p`, so it is `p` that is tried.
    base = player.index if isinstance(player, ir.Lookup) else player
    low, high = fold.bounds(base)
    last = len(player.table) - 1 if isinstance(player, ir.Lookup) else players - 1
    for value in map(ir.Const, range(max(low, -1), min(high, last) + 1)):
        seat = _given(player, base, value)
        if isinstance(seat, ir.Const) and 0 <= seat.value < players:
            yield seat.value, _given(index, base, value)


def _given(expr: ir.Expr, part: ir.Expr, value: ir.Const) -> ir.Expr:
    return fold.rewrite(expr, lambda found: value if found == part else None)


def _values(expr: ir.Expr) -> set[int] | None:
    """All that it may be, unless they are too many."""
    found: list[ir.Expr]
    match expr:
        case ir.Select(_, then, otherwise):
            first, second = _values(then), _values(otherwise)
            return first | second if first and second else None
        case ir.Lookup(table, index):
            indexes = _values(index) or range(len(table))
            found = [fold.lookup(table, ir.Const(one)) for one in indexes]
        case ir.Binary("add" | "sub" | "mul" | "mod" as name, left, ir.Const() as right) if (
            lefts := _values(left)
        ):
            found = [fold.binary(name, ir.Const(one), right) for one in lefts]
        case _:
            low, high = fold.bounds(expr)
            return set(range(low, high + 1)) if high - low < _MOST_VALUES else None
    return {one.value for one in found if isinstance(one, ir.Const)}
