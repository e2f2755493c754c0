"""Sorts a game's choices into the few kinds that the bot treats differently."""

from __future__ import annotations

from functools import lru_cache

from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Family

_WIDEST_LABELS = 100  # so many numbers may name places or squares, each unlike the next


def is_call(ask: ir.Ask) -> bool:
    """Whether no move names a card, as with a bid, a bet or a clue."""
    return not any(p.local.type.kind == "card" for a in ask.alternatives for p in a.parameters)


def is_unseen(parameter: ir.Parameter) -> bool:
    zones = parameter.seen_with
    return zones is not None and all(at.zone.seen_by != "all" for at in zones)


def is_secret(ask: ir.Ask) -> bool:
    """Whether some player may not learn which move was made."""
    parameters = (p for alternative in ask.alternatives for p in alternative.parameters)
    return ask.secret or any(map(is_unseen, parameters))


@lru_cache(maxsize=32)
def has_secrets(program: Program) -> bool:
    """Whether one player can know what another does not."""
    families = (*program.zones, *program.variables)
    return program.players > 1 and (
        any(map(_is_private, families)) or any(map(is_secret, program.choices))
    )


def is_mixed(program: Program, ask: ir.Ask) -> bool:
    """Whether a rival could exploit a player who always made the best-looking move here.

    Cards that were dealt by chance are hard enough to read, however they are drawn or played.
    """
    if not (max(program.teams) > 0 and has_secrets(program)):
        return False
    if is_call(ask):
        return not any(_gives_a_card(alternative.body) for alternative in ask.alternatives)
    return is_secret(ask) and not _deals_hands(program)


@lru_cache(maxsize=32)
def mixed_sites(program: Program) -> frozenset[int]:
    return frozenset(ask.site for ask in program.choices if is_mixed(program, ask))


def ends_in_amount(alternative: ir.Alternative) -> bool:
    """Whether its last argument is a number from a range so wide that neighbours are alike."""
    return any(
        last.local.type.kind == "number"
        and not last.places_of
        and last.local.high - last.local.low > _WIDEST_LABELS
        for last in alternative.parameters[-1:]
    )


def offers_read_scores(program: Program) -> bool:
    offers = (a.offers for ask in program.choices for a in ask.alternatives)
    reads = (expr for body in offers for s in calls.statements(body) for expr in walk.reads(s))
    parts = (part for expr in reads for part in walk.subexpressions(expr))
    return any(isinstance(part, ir.Load) and part.variable is program.score for part in parts)


def has_stakes(program: Program) -> bool:
    """Whether a score may be chips to bet: it limits some move, or a move itself changes it."""
    bodies = (a.body for ask in program.choices for a in ask.alternatives)
    stores = (s for body in bodies for s in calls.statements(body) if isinstance(s, ir.Store))
    return offers_read_scores(program) or any(s.variable is program.score for s in stores)


def _is_private(family: Family) -> bool:
    return family.seen_by not in ("all", "nobody")


@lru_cache(maxsize=32)
def _deals_hands(program: Program) -> bool:
    deals = (s for s in calls.statements(program.body) if isinstance(s, ir.Deal))
    return any(_is_private(deal.target.zone) for deal in deals)


def _gives_a_card(body: ir.Body) -> bool:
    given = (s for s in calls.statements(body) if isinstance(s, ir.MoveCard | ir.Deal))
    return any(_is_private(statement.target.zone) for statement in given)
