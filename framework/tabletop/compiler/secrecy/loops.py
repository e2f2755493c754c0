"""Follows blocks, and follows a loop until nothing new comes round it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.secrecy import regions
from tabletop.compiler.secrecy.control import Scope, Surroundings
from tabletop.compiler.secrecy.flow import Flow
from tabletop.compiler.secrecy.seat_names import Holder
from tabletop.compiler.secrecy.secrets import (
    CLEAN,
    SHOWN,
    Route,
    Taint,
    by_route,
    indirect,
    passed_on,
)
from tabletop.compiler.secrecy.state import Held, Taints, Untold, merged


@dataclass
class _Carried:
    """What one pass of a loop leaves to the next. An outer loop's next pass starts from it."""

    older: int  # the locals that were first set before this many others are from outside the loop
    changes: set[Holder]
    held: Held = field(default_factory=dict)
    untold: Untold = field(default_factory=dict)
    jumped: Taint = CLEAN  # what decides whether it is left by its own label
    is_secret: bool = False  # a secret decides whether it is left, by any label
    left_under: Surroundings | None = None


class Loops:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._carried: dict[int, _Carried] = {}

    def block(self, block: ir.Block) -> ir.Body:
        flow, since = self._flow, len(self._flow.set_in_secret)
        with flow.control.scope(block.label) as scope:
            body = flow.body(block.body)
        self._arrive(scope, since, scope.jumped)
        return (replace(block, body=body),)

    def loop(self, loop: ir.Loop | ir.Repeat) -> ir.Body:
        flow, control = self._flow, self._flow.control
        if loop.label not in self._carried:
            changes = flow.analysis.reaches.changed_by((loop,))
            self._carried[loop.label] = _Carried(len(flow.first_set), changes)
        carried, before = self._carried[loop.label], flow.taints
        before.seats.forget(before.seats.in_use & carried.changes)
        before.forget_sources(carried.changes)
        was_secret, jumps, since = control.is_secret, control.jumps, len(flow.set_in_secret)
        count = before.of(loop.count) if isinstance(loop, ir.Repeat) else CLEAN
        has_grown = True
        while has_grown:
            control.resume([jumps])
            body, scope = self._one_pass(loop, before, carried, count)
            has_grown = self._carry_control(carried, scope, control.jumps != jumps)
            has_grown |= self._carry_values(loop, before, carried)
        flow.taints.join(self._if_it_may_not_run(loop, before))
        self._arrive(scope, since, count | carried.jumped)
        begins_secret = not was_secret and (count or carried.is_secret)
        notes = regions.on_entry(flow, (loop,), before) if begins_secret else ()
        return (*notes, replace(loop, body=body))

    def _one_pass(
        self, loop: ir.Loop | ir.Repeat, before: Taints, carried: _Carried, count: Taint
    ) -> tuple[ir.Body, Scope]:
        flow = self._flow
        flow.taints = taints = before.copy()
        taints.untold = merged(taints.untold, carried.untold)
        for local, taint in carried.held.items():
            taints.add(local, taint)
        with flow.control.scope(loop.label) as scope:
            scope.tests, scope.is_secret = count | carried.jumped, carried.is_secret
            scope.left_under = carried.left_under
            if isinstance(loop, ir.Repeat):
                traces = taints.traces(loop.count)
                flow.effects.tested |= traces
                flow.assign(loop.counter, passed_on(traces))
            return flow.body(loop.body), scope

    def _carry_control(self, carried: _Carried, scope: Scope, jumps_further: bool) -> bool:
        was = carried.jumped, carried.is_secret
        carried.jumped |= indirect(scope.jumped)
        carried.is_secret |= bool(scope.jumped) or jumps_further
        outer = self._flow.control.surroundings if jumps_further else None
        carried.left_under = scope.left_under or (outer if outer and outer.test else None)
        return was != (carried.jumped, carried.is_secret)

    def _carry_values(self, loop: ir.Loop | ir.Repeat, before: Taints, carried: _Carried) -> bool:
        flow, taints = self._flow, self._flow.taints
        at_start = merged(before.untold, carried.untold)
        carried.untold = merged(carried.untold, taints.untold)
        has_grown = merged(at_start, carried.untold) != at_start
        # The passes of `3 cards from` are no loop of the author's.
        is_authors = not any(isinstance(s, ir.Ask) and s.remaining != fold.ONE for s in loop.body)
        for local, taint in taints.held.items():
            is_assignable = local in flow.analysis.locals.assignable
            if not is_assignable and flow.first_set.get(local, -1) >= carried.older:
                continue  # each pass sets it before it reads it
            known = before.held.get(local, CLEAN) | carried.held.get(local, CLEAN)
            if taint <= known:
                continue
            known = by_route(known, Route.DIRECT)
            may_be_plain = is_authors and is_assignable and local not in before.held
            for secret in taints.seats.aged(taint, carried.changes):
                if replace(secret, route=Route.DIRECT) not in known:
                    is_plain = may_be_plain and secret.route is Route.DIRECT
                    new = replace(secret, route=Route.CARRIED if is_plain else Route.INDIRECT)
                    carried.held[local], has_grown = carried.held.get(local, CLEAN) | {new}, True
        return has_grown

    def _if_it_may_not_run(self, loop: ir.Loop | ir.Repeat, before: Taints) -> Taints:
        """What was known before it, but for the locals that a loop which always runs has shown."""
        if not isinstance(loop, ir.Repeat) or fold.bounds(loop.count)[0] < 1:
            return before
        shown = {one: SHOWN for one, taint in self._flow.taints.held.items() if taint == SHOWN}
        return replace(before, held=before.held | shown)

    def _arrive(self, scope: Scope, since: int, cause: Taint) -> None:
        flow, taints = self._flow, self._flow.taints
        if scope.at_exits:
            taints.join_all_but_locals(scope.at_exits)
            for local, taint in scope.at_exits.held.items():
                taints.add(local, indirect(taint - taints.held.get(local, CLEAN)))
        flow.end_secret_control(since, cause, scope.left_under.test if scope.left_under else None)
