"""The secrets that a value may depend on, and the way that each came to it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import field, replace
from enum import IntEnum, auto
from typing import Literal

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Family
from tabletop.diagnostics import Place

_LONGEST_PATH = 12


class Route(IntEnum):
    """Decides only whether a leak stops a game from loading, or just fails `check`.

    Saved games hold their rules, and must open. So the routes that stop a game can never grow.
    """

    DIRECT = auto()  # from one line to a later one, or from a test to the block under it
    CARRIED = auto()  # into a loop's next pass, in a local that never held a secret before it
    INDIRECT = auto()  # by any other way


@immutable
class Step:
    """A local of the author's takes a secret."""

    name: str
    place: Place
    by_test: bool = False  # the secret decides whether the local is set


@immutable
class Secret:
    """Cell `index` of a hidden family, a secret choice by seat `index`, or unshown chance."""

    kind: Literal["cell", "choice", "chance", "shown"]
    index: ir.Expr = fold.ZERO
    family: Family | None = None
    argument: ir.Local | None = None  # the card that was chosen, if the choice was of one
    route: Route = Route.DIRECT
    path: tuple[Step, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        if self.family:
            return f"`{self.family.name}`"
        return "chance" if self.kind == "chance" else "a secret choice"


Taint = frozenset[Secret]
CLEAN: Taint = frozenset()
CHANCE: Taint = frozenset([Secret("chance")])
# No secret, but the trace of one that the table has learned. Only `Route.CARRIED` needs it.
SHOWN: Taint = frozenset([Secret("shown")])


def unshown(taint: Taint) -> Taint:
    return frozenset(secret for secret in taint if secret.kind != "shown") if taint else taint


def without_chance(taint: Taint) -> Taint:
    """The hidden cells and the secret choices."""
    return frozenset(secret for secret in taint if secret.kind in ("cell", "choice"))


def by_route(taint: Iterable[Secret], route: Route) -> Taint:
    return frozenset(replace(secret, route=route) for secret in taint)


def indirect(taint: Taint) -> Taint:
    return by_route(taint, Route.INDIRECT) if taint else taint


def passed_on(taint: Taint) -> Taint:
    """That of a value that is worked out from one with this taint."""
    carried = frozenset(secret for secret in taint if secret.route is Route.CARRIED)
    return taint - carried | indirect(carried) if carried else taint


def either(one: Taint, other: Taint) -> Taint:
    return one if one is other else one & other | passed_on(one ^ other)


def by_way_of(taint: Taint, step: Step) -> Taint:
    """A path names each local once, and a long one loses steps from its middle."""

    def longer(path: tuple[Step, ...]) -> tuple[Step, ...]:
        if any(earlier.name == step.name for earlier in path):
            return path
        half = _LONGEST_PATH // 2
        return (*path[:half], *path[half:][1 - half :], step)

    return frozenset(replace(secret, path=longer(secret.path)) for secret in taint)


def first_of(taint: Taint) -> Secret:
    """The one that a message names."""

    def order(secret: Secret) -> tuple[bool, str, int, list[int]]:
        lines = [step.place.line for step in secret.path]
        return secret.route is Route.INDIRECT, str(secret), len(lines), lines

    return min(taint, key=order)
