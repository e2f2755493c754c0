"""What is kept of a game that was played to be counted, in a form that every back end can give."""

from __future__ import annotations

from dataclasses import dataclass, field

from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Variable
from tabletop.diagnostics import Diagnostic


@dataclass(frozen=True, slots=True)
class Outcome:
    """A game that ended in a fault has only its first two fields, and the last."""

    moves: int
    offered: int  # legal moves, summed over the moves made
    dealer: int = 0  # at the first choice, or seat 0 if there is none
    first: int = 0  # the seat asked at the first of the `open_sites`, or seat 0 if none came
    scores: tuple[int, ...] = ()  # by seat
    wins: tuple[int, ...] = ()  # 0 or 1, by seat
    fault: Diagnostic | None = None


@dataclass(slots=True)
class Counts:
    """How many of some finished games had each result."""

    games: int
    offered: int
    # By seat, places to the left of the dealer and of the first player, score and win.
    seats: dict[tuple[int, int, int, int, int], int] = field(default_factory=dict)
    tables: dict[tuple[int, int], int] = field(default_factory=dict)  # by total score and wins
    lengths: dict[int, int] = field(default_factory=dict)


def open_sites(program: Program) -> frozenset[int]:
    """The choices at which a player goes first. Players who choose together have no order."""
    sites = frozenset(ask.site for ask in program.choices if not ask.secret)
    return sites or frozenset(ask.site for ask in program.choices)


def dealer_variable(program: Program) -> Variable | None:
    """By convention, the one player called `dealer`."""
    for variable in program.variables:
        if (variable.name, variable.type.kind, variable.size) == ("dealer", "player", 1):
            return variable
    return None
