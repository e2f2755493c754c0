"""The secrets that a value may depend on, and who may know them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum, auto

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.seats import cell, partner_of, team_of
from tabletop.compiler.ir.types import Family


class Route(IntEnum):
    """How a secret came to a value.

    A leak by an indirect route fails `check`, but the game still loads: saved games hold their
    rules, and must open.
    """

    DIRECT = auto()  # from one line to a later one
    CARRIED = auto()  # into a loop's next pass, in a local that held no secret before the loop
    INDIRECT = auto()  # by any other way round or out of a loop, or on from a carried local


@immutable
class Secret:
    """Cell `index` of a hidden family, or with no family, a secret choice by seat `index`."""

    family: Family | None
    index: ir.Expr
    route: Route = Route.DIRECT

    def __str__(self) -> str:
        return f"`{self.family.name}`" if self.family else "a secret choice"


Taint = frozenset[Secret]
CLEAN: Taint = frozenset()
# Not hidden in itself, but nobody could work it out from the moves made.
CHANCE = Secret(None, fold.NOTHING)


def without_chance(taint: Taint) -> Taint:
    return frozenset(s for s in taint if s.family or s.index != CHANCE.index)


def by_route(taint: Iterable[Secret], route: Route) -> Taint:
    return frozenset(replace(secret, route=route) for secret in taint)


def passed_on(taint: Taint) -> Taint:
    """That of a value that is worked out from one with this taint."""
    carried = [secret for secret in taint if secret.route is Route.CARRIED]
    return taint.difference(carried) | by_route(carried, Route.INDIRECT) if carried else taint


def either(one: Taint, other: Taint) -> Taint:
    return one if one is other else one & other | passed_on(one ^ other)


def first_of(taint: Taint) -> Secret:
    """The one that a message names."""
    return min(taint, key=lambda secret: (secret.route is Route.INDIRECT, str(secret)))


def is_seen_by(secret: Secret, player: ir.Expr, teams: tuple[int, ...]) -> bool:
    family = secret.family
    if family is None:
        return secret.index == player
    if family.seen_by == "nobody":
        return False

    def belongs_to(seat: ir.Expr) -> bool:
        owner = team_of(seat, teams) if family.per == "team" else seat
        first = cell(family, owner, fold.ZERO)
        if isinstance(secret.index, ir.Binary) and family.slots and secret.index.left == first:
            return True
        return any(secret.index == cell(family, owner, ir.Const(n)) for n in range(family.width))

    if family.seen_by == "owner" or (family.per == "team" and family.seen_by == "team"):
        return belongs_to(player)
    if family.seen_by == "team":
        return belongs_to(player) or belongs_to(partner_of(player, teams))
    return not belongs_to(player)
