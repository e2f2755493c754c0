"""Expressions for a player's team and partner, and for an owner's cell."""

from __future__ import annotations

from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NONE, Family


def cell(family: Family, owner: ir.Expr, slot: ir.Expr) -> ir.Expr:
    return fold.binary("add", fold.binary("mul", owner, ir.Const(family.width)), slot)


def shifted(member: ir.Expr, step: int, size: int) -> ir.Expr:
    """So many steps on, round a circle. `none` stays `none`."""
    return fold.lookup([*((n + step) % size for n in range(size)), NONE], member)


def team_of(player: ir.Expr, teams: tuple[int, ...]) -> ir.Expr:
    return player if len(set(teams)) == len(teams) else fold.lookup((*teams, NONE), player)


def partner_of(player: ir.Expr, teams: tuple[int, ...]) -> ir.Expr:
    """The next player to the left in the same team."""
    return shifted(player, len(set(teams)), len(teams))
