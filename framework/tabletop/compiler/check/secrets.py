"""Follows hidden values through the code as it is written out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Family


@dataclass(frozen=True)
class Secret:
    """Cell `index` of a hidden family, or with no family, a secret choice by seat `index`."""

    family: Family | None
    index: ir.Expr

    def __str__(self) -> str:
        return f"`{self.family.name}`" if self.family else "a secret choice"


# Not hidden in itself, but nobody could work it out from the moves made.
CHANCE = Secret(None, fold.NOTHING)
Taint = frozenset[Secret]


def naming(secrets: Iterable[Secret]) -> str:
    return min(map(str, secrets))


def cell(family: Family, owner: ir.Expr, slot: ir.Expr) -> ir.Expr:
    return fold.binary("add", fold.binary("mul", owner, ir.Const(family.width)), slot)


class Secrets:
    def __init__(self) -> None:
        self.held: dict[ir.Local, Taint] = {}
        self.published: set[int] = set()  # the labels of blocks that work out a `public(...)`
        self.copies: dict[ir.Local, ir.Expr] = {}  # what each pinned player was copied from

    def taint(self, *exprs: ir.Expr) -> Taint:
        found: set[Secret] = set()
        for expr in exprs:
            for part in walk.subexpressions(expr):
                match part:
                    case ir.Local():
                        found.update(self.held.get(part, ()))
                    case ir.Contents(at) | ir.CardAt(at) | ir.Position(at):
                        if at.zone.seen_by != "all":
                            found.add(Secret(at.zone, self._plain(at.index)))
                    case ir.Load(variable, index) if variable.seen_by != "all":
                        found.add(Secret(variable, self._plain(index)))
        return frozenset(found)

    def hidden(self, *exprs: ir.Expr) -> Taint:
        return self.taint(*exprs) - {CHANCE}

    def steering(self, code: ir.Body) -> Taint:
        """All that decides which way some code goes."""
        found: Taint = frozenset()
        for statement in code:
            if isinstance(statement, ir.Block) and statement.label in self.published:
                continue
            if isinstance(statement, ir.If | ir.Repeat):
                found |= self.taint(*walk.reads(statement))
            for body in walk.bodies(statement):
                found |= self.steering(body)
        return found

    def first_told(self, body: ir.Body, carried: dict[ir.Local, Taint]) -> ir.Local | None:
        """Which of these the next pass of a loop would announce or store as if it were open."""
        origins = {local: local for local in carried}
        waiting = list(reversed(body))
        while waiting:
            statement = waiting.pop()
            if isinstance(statement, ir.Block) and statement.label in self.published:
                continue
            for inner in reversed(walk.bodies(statement)):
                waiting += reversed(inner)
            read = [v for e in walk.reads(statement) for v in walk.locals_in(e) if v in origins]
            match statement:
                case ir.Assign(local) if read:
                    origins[local] = origins[read[0]]
                case ir.Assign(local):
                    origins.pop(local, None)
                case ir.Reveal(to=None) | ir.MoveCard() | ir.MoveCards() if _shows(statement):
                    shown = {origins[local] for local in read}
                    origins = {v: origin for v, origin in origins.items() if origin not in shown}
                case ir.Store(variable, secret=False) if read and variable.seen_by != "all":
                    return origins[read[0]]
                case ir.Announce():
                    for local in read:
                        if carried[origins[local]] - {CHANCE}:
                            return origins[local]
        return None

    def set(self, local: ir.Local, taint: Taint) -> None:
        if taint:
            self.held[local] = taint
        else:
            self.held.pop(local, None)

    def add(self, local: ir.Local, taint: Taint) -> None:
        self.set(local, self.held.get(local, frozenset()) | taint)

    def merge(self, other: dict[ir.Local, Taint]) -> None:
        for local, taint in other.items():
            if self.held.get(local) is not taint:
                self.add(local, taint)

    def choice_of(self, player: ir.Expr) -> Taint:
        return frozenset([Secret(None, self._plain(player))])

    def unseen_by(self, taint: Taint, player: ir.Expr, teams: tuple[int, ...]) -> Taint:
        player = self._plain(player)
        return frozenset(s for s in taint - {CHANCE} if not _sees(s, player, teams))

    def _plain(self, expr: ir.Expr) -> ir.Expr:
        """A form in which two ways of naming one seat compare equal."""
        return fold.substitute(fold.unchecked(expr), self.copies)

    def forget_copies_of(self, variable: Family) -> None:
        """A copy no longer names the same seat as the variable, once that is set."""
        for local, original in list(self.copies.items()):
            loads = (e for e in walk.subexpressions(original) if isinstance(e, ir.Load))
            if any(load.variable is variable for load in loads):
                del self.copies[local]

    def note_copy(self, local: ir.Local, original: ir.Expr) -> None:
        self.copies[local] = self._plain(original)


def _shows(statement: ir.Reveal | ir.MoveCard | ir.MoveCards) -> bool:
    return isinstance(statement, ir.Reveal) or statement.target.zone.seen_by == "all"


def _sees(secret: Secret, player: ir.Expr, teams: tuple[int, ...]) -> bool:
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


def team_of(player: ir.Expr, teams: tuple[int, ...]) -> ir.Expr:
    return player if len(set(teams)) == len(teams) else fold.lookup((*teams, -1), player)


def partner_of(player: ir.Expr, teams: tuple[int, ...]) -> ir.Expr:
    """The next player to the left in the same team."""
    step = len(set(teams))
    return fold.lookup((*((seat + step) % len(teams) for seat in range(len(teams))), -1), player)
