"""Follows the several ways that the code may go from one point: the sides of an `if`, or verbs."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tabletop.compiler.ir import calls, fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.secrecy import regions
from tabletop.compiler.secrecy.flow import Flow
from tabletop.compiler.secrecy.secrets import Taint


def follow_if(flow: Flow, s: ir.If, cause: Taint) -> ir.Body:
    """`cause` is what decides which side runs."""
    begins_secret = cause and not flow.control.is_secret
    before = flow.taints
    sides = follow_ways(flow, cause, [lambda: flow.body(s.then), lambda: flow.body(s.otherwise)])
    either_side = ir.If(fold.TRUE, s.then, s.otherwise)  # the test itself is made openly
    notes = regions.on_entry(flow, (either_side,), before) if begins_secret else ()
    return (*notes, ir.If(s.test, *sides))


def follow_ways(flow: Flow, cause: Taint, ways: Sequence[Callable[[], ir.Body]]) -> list[ir.Body]:
    """Leaves the present `Taints` as they are, and gives the flow new ones."""
    control, before, since = flow.control, flow.taints, len(flow.set_in_secret)
    jumps_before, is_open = control.jumps, not cause and not control.is_secret
    bodies, ends, jumps = [], [], []
    with control.under(cause):
        for way in ways:
            flow.taints = before.copy()
            control.resume([jumps_before])
            bodies.append(way())
            ends.append(flow.taints)
            jumps.append(control.jumps)
    control.resume(jumps)
    if is_open and control.is_secret:
        # A secret jump on one way puts what follows under secret control on the others too.
        for number, body in enumerate(bodies):
            if not any(jumps[number]) and calls.falls_through(body):
                bodies[number] += regions.on_entry(flow, (), ends[number])
    for end in ends[:-1]:
        flow.taints.join(end)
    flow.end_secret_control(since, cause, control.around.test)
    return bodies


def is_guard(s: ir.If) -> bool:
    """Whether it can only stop the game with a fault, and so steers no game that goes on."""
    then = [one for one in s.then if not isinstance(one, ir.Trace)]
    return not s.otherwise and len(then) == 1 and isinstance(then[0], ir.Fail)
