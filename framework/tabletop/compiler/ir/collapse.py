"""Turns straight-line code with branches into one expression, which can then fold further."""

from __future__ import annotations

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import calls, fold, marks, walk
from tabletop.compiler.ir import nodes as ir

_LARGEST_RESULT = 120
_MOST_STATEMENTS = 80
_LOOPS = (ir.Loop, ir.Repeat)


class _TooMuch(Exception):
    pass


@immutable
class _Rest:
    """What is still to run once a body ends."""

    body: ir.Body
    label: int | None
    after: _Rest | None


def collapse(code: ir.Body, result: ir.Expr) -> ir.Expr | None:
    """What `result` is after `code`, unless that loops, has effects or makes something public.

    Nothing else may read the locals that the code assigns.
    """
    budget = _MOST_STATEMENTS

    def small(expr: ir.Expr) -> ir.Expr:
        if walk.is_larger(expr, _LARGEST_RESULT):
            raise _TooMuch
        return expr

    def run(body: ir.Body, after: _Rest | None, known: dict[ir.Local, ir.Expr]) -> ir.Expr:
        nonlocal budget
        for number, statement in enumerate(body, 1):
            budget -= not isinstance(statement, ir.Trace | ir.Call | marks.Mark)
            if budget < 0:
                raise _TooMuch
            match statement:
                case ir.Assign(local, value) if not walk.is_larger(value, 3 * _LARGEST_RESULT):
                    known = {**known, local: small(fold.substitute(value, known))}
                case ir.If(test, then, otherwise):
                    rest = _Rest(body[number:], None, after)
                    test = fold.substitute(test, known)
                    sides = run(then, rest, known), run(otherwise, rest, known)
                    return small(fold.select(test, *sides))
                case ir.Block(label, inner) if not isinstance(statement, marks.Public):
                    return run(inner, _Rest(body[number:], label, after), known)
                case ir.Call(function, arguments, results) if not calls.does(function, *_LOOPS):
                    given = (fold.substitute(argument, known) for argument in arguments)
                    known = known | dict(zip(function.parameters, given, strict=True))
                    copies = map(ir.Assign, results, function.results)
                    return run(function.body, _Rest((*copies, *body[number:]), None, after), known)
                case ir.Exit(label):
                    while after and after.label != label:
                        after = after.after
                    if after is None:
                        raise _TooMuch
                    break
                case ir.Trace():
                    pass
                case _:
                    raise _TooMuch
        if after is None:
            return small(fold.substitute(result, known))
        return run(after.body, after.after, known)

    try:
        return run(code, None, {}) if code else result
    except _TooMuch:
        return None
