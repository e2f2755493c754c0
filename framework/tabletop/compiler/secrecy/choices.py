"""Checks that a chooser can work out their legal moves, and notes what others learn from a move."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from tabletop.compiler.ir import marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARDS
from tabletop.compiler.secrecy.facts import Facts
from tabletop.compiler.secrecy.flow import Flow
from tabletop.compiler.secrecy.secrets import CLEAN, is_seen_by, without_chance


def follow(flow: Flow, ask: ir.Ask) -> ir.Ask:
    taints, problems = flow.taints, flow.analysis.problems
    flow.analysis.leaks.seen_to_run(ask.place, flow.around)
    hides_verb = ask.secret and len(ask.alternatives) > 1
    before, afterwards, alternatives = taints.held, [], []
    is_sound = True
    around = replace(flow.around, in_secret_choice=True) if hides_verb else flow.around
    with flow.region(around) as effects:
        for alternative in ask.alternatives:
            taints.held = dict(before)
            chosen, *rest = alternative.body
            assert isinstance(chosen, marks.Chosen)
            failures = problems.failures
            parameters, notes = _choose(flow, ask, alternative.parameters, chosen)
            is_sound &= problems.failures == failures
            offers, explain = map(flow.analysis.unmarked, (alternative.offers, alternative.explain))
            body = (*notes, *flow.body(tuple(rest)))
            alternatives.append(ir.Alternative(alternative.verb, parameters, offers, explain, body))
            afterwards.append(taints.held)
    # A local that a restriction should not have read has had its error.
    flow.stop_for_choice(ask.live if is_sound else (), before, ask.place)
    for held in afterwards[:-1]:
        taints.join(held)
    if hides_verb:
        flow.taint_assigned(effects, taints.choice_of(ask.player))
    return replace(ask, alternatives=tuple(alternatives))


def _choose(
    flow: Flow, ask: ir.Ask, parameters: tuple[ir.Parameter, ...], chosen: marks.Chosen
) -> tuple[tuple[ir.Parameter, ...], ir.Body]:
    """The parameters with who sees them, and the notes of what the move shows."""
    taints = flow.taints
    for parameter in parameters:
        taints.set(parameter.local, CLEAN)
        flow.effects.assigned.add(parameter.local)
    for target, place in chosen.targets:
        if ask.secret and target.zone.seen_by == "all":
            flow.analysis.leaks.open_target(target, place)
    before, copies = dict(taints.held), dict(taints.copies)
    for premise in chosen.premises:
        _check(flow, premise, ask.player)
    notes: ir.Body = ()
    if not ask.secret:
        parameters = tuple(
            parameter if cards and taints.hidden(cards) else replace(parameter, seen_with=None)
            for parameter, cards in zip(parameters, chosen.domains, strict=True)
        )
        notes = _learned(flow, parameters, chosen)
    taints.held, taints.copies = before, copies
    for parameter in parameters:
        if parameter.seen_with is not None:
            taints.set(parameter.local, taints.choice_of(ask.player))
    return parameters, notes


def _check(flow: Flow, premise: ir.Statement, chooser: ir.Expr) -> None:
    with flow.region(counts=False) as effects:
        flow.body(premise.body if isinstance(premise, marks.Premise) else (premise,))
    if isinstance(premise, marks.Premise):
        player, teams = flow.taints.plain(chooser), flow.analysis.program.teams
        hidden = without_chance(flow.taints.of(*premise.values) | effects.tested)
        if unseen := frozenset(s for s in hidden if not is_seen_by(s, player, teams)):
            flow.analysis.leaks.premise(unseen, premise.place)


def _learned(flow: Flow, parameters: tuple[ir.Parameter, ...], chosen: marks.Chosen) -> ir.Body:
    facts, numbers = Facts(flow.taints, flow.analysis.program.in_play), count()
    is_seen = all(parameter.seen_with is None for parameter in parameters)
    tests = chosen.tests if is_seen else chosen.verb_tests
    notes = [note for test in tests for note in facts.learned(test, True)]

    def new_set() -> ir.Local:
        return ir.Local(flow.analysis.number_for(chosen, next(numbers)), CARDS, 0, 0)

    if is_seen and chosen.filters and chosen.domains[0]:
        notes += facts.voids(parameters[0].local, chosen.domains[0], chosen.filters, new_set)
    return tuple(notes)
