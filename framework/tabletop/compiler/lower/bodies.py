"""Finishes the body of a function, or of the `rules`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk
from tabletop.compiler.ir.passes.liveness import mark_live
from tabletop.compiler.ir.passes.prune import reachable
from tabletop.compiler.lower.lowerer import Frame, Lowerer
from tabletop.compiler.lower.meanings import Meaning, expressions_in
from tabletop.diagnostics import Diagnostic


@immutable
class WholeBody:
    code: ir.Body
    inputs: tuple[ir.Local, ...]  # the given locals that the code reads
    result: Meaning | None
    outputs: tuple[ir.Local, ...]  # its own locals that the result reads
    loops: int


def whole_body(
    cx: Lowerer, write: Callable[[], Meaning | None], parameters: Collection[ir.Local] = ()
) -> WholeBody:
    """Each choice keeps its arguments in locals of its own, which have the tightest ranges.

    If a name is then read where another choice may have set it, the body is written again, with
    one home for that name.
    """
    frame, failures = Frame(cx.frame.together), cx.problems.failures
    while True:
        with cx.entered(frame), cx.out.capture() as code:
            result = write()
        given = {*parameters, *cx.announcements}
        read = (walk.locals_in(expr) for expr in (expressions_in(result) if result else ()))
        outputs = tuple(sorted(set[ir.Local]().union(*read) - given, key=lambda one: one.number))
        body, needed = mark_live(reachable(tuple(code)), outputs)
        shared = {frame.chosen[local] for local in needed if local in frame.chosen}
        if not shared or frame.homes or cx.problems.failures > failures:
            break
        frame = Frame(cx.frame.together, homes={symbol: {} for symbol in shared})
    if cx.problems.failures == failures:
        refuse_unassigned(cx, (local for local in needed if local not in given))
    inputs = tuple(local for local in needed if local in given)
    return WholeBody(body, inputs, result, outputs, frame.deepest_loops)


def refuse_unassigned(cx: Lowerer, unassigned: Iterable[ir.Local]) -> None:
    names, locals = cx.out.locals.names, list(unassigned)
    # One with no name only serves one that has.
    for name, place in [names[one] for one in locals if one in names] or (
        [("this", cx.out.place)] if locals else []
    ):
        message = f"`{name}` may be used without this line having given it a value"
        help = "give it a value earlier, outside any `if` or loop"
        cx.problems.add(Diagnostic(message, place, help))
