"""Writes functions out where they are called: all of a small game's, and a large one's smallest.

The optimiser works within one body, so an inlined call runs faster, at a cost in size.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tabletop.compiler.ir import calls, fold, marks, walk
from tabletop.compiler.ir import nodes as ir

Renumber = Callable[[ir.Local], int]

# Sizes are in statements, once every call inside is written out.
SMALL_GAME = 6_000
_CHOICE = 20  # a back end writes far more for one
_NODES_OF_A_STATEMENT = 30  # of a long expression
_SMALL_FUNCTION = 12
_HOT_FUNCTION = 200  # for one that helps to list the legal moves


def inlined(body: ir.Body, new_number: Renumber, small_game: int = SMALL_GAME) -> ir.Body:
    """Afterwards no two bodies share a local. With a `small_game` of 0, every call stays."""
    sizes: dict[ir.Function, int] = {}

    def size_of(code: ir.Body) -> int:
        size = 0
        for s in walk.statements(code):
            if isinstance(s, ir.Call):
                size += sizes[s.function]
            elif not walk.only_informs(s):
                size += _CHOICE if isinstance(s, ir.Ask) else 1
                size += sum(map(walk.size, walk.reads(s))) // _NODES_OF_A_STATEMENT
        return size

    for function in calls.functions(body):
        sizes[function] = size_of(function.body)
    is_small = size_of(body) <= small_game
    kept: dict[ir.Function, ir.Function] = {}
    taken: set[ir.Local] = set()

    def expanded(code: ir.Body, largest: int) -> ir.Body:
        new: list[ir.Statement] = []
        for statement in code:
            if isinstance(statement, ir.Ask):
                alternatives = tuple(
                    replace(
                        one,
                        offers=expanded(one.offers, _HOT_FUNCTION),
                        explain=expanded(one.explain, largest),
                        body=expanded(one.body, largest),
                    )
                    for one in statement.alternatives
                )
                new.append(replace(statement, alternatives=alternatives))
            elif not isinstance(statement, ir.Call):
                new.append(walk.with_bodies(statement, lambda inner: expanded(inner, largest)))
            elif is_small or sizes[statement.function] <= min(largest, small_game):
                new += expanded(written_out(statement, new_number), largest)
            else:
                new.append(statement.to(apart(statement.function)))
        return tuple(new)

    def apart(function: ir.Function) -> ir.Function:
        if function not in kept:
            own = walk.assigned_in(function.body).union(function.parameters)
            # The secrecy stage may have made several functions of one.
            alone = function if taken.isdisjoint(own) else _renamed(function, new_number)
            taken.update(own)
            kept[function] = replace(alone, body=expanded(alone.body, _SMALL_FUNCTION))
        return kept[function]

    return expanded(body, _SMALL_FUNCTION)


def written_out(call: ir.Call, new_number: Renumber) -> ir.Body:
    """The function's body, without marks, with the call's arguments and results in place."""
    function = call.function
    names = _Renamer(new_number, dict(zip(function.parameters, call.arguments, strict=True)))
    for own, result in zip(function.results, call.results, strict=True):
        names.numbers[own] = result.number
    return names.body(function.body)


def _renamed(function: ir.Function, new_number: Renumber) -> ir.Function:
    names = _Renamer(new_number, {})
    parameters = tuple(map(names.local, function.parameters))
    results = tuple(map(names.local, function.results))
    return ir.Function(function.name, parameters, names.body(function.body), results)


class _Renamer:
    """Gives a body new locals. Its labels may stay, since a function never holds itself."""

    def __init__(self, new_number: Renumber, arguments: dict[ir.Local, ir.Expr]) -> None:
        self._new_number = new_number
        self._arguments = arguments
        self.numbers: dict[ir.Local, int] = {}

    def local(self, local: ir.Local) -> ir.Local:
        if local not in self.numbers:
            self.numbers[local] = self._new_number(local)
        return ir.Local(self.numbers[local], local.type, local.low, local.high)

    def _leaf(self, part: ir.Expr) -> ir.Expr | None:
        return self._arguments.get(part) or self.local(part) if isinstance(part, ir.Local) else None

    def body(self, body: ir.Body) -> ir.Body:
        renamed: list[ir.Statement] = []
        for statement in body:
            if isinstance(statement, marks.Mark):
                renamed += self.body(statement.body)
            elif isinstance(statement, ir.Ask | ir.Call):
                renamed.append(self._part(replace(statement, live=())))
            else:
                renamed.append(
                    statement if isinstance(statement, marks.Pass) else self._part(statement)
                )
        return tuple(renamed)

    def _part(self, part: Any) -> Any:
        if isinstance(part, ir.Expr):
            return fold.rewrite(part, self._leaf)
        if isinstance(part, tuple):
            is_body = part and isinstance(part[0], ir.Statement)
            return self.body(part) if is_body else tuple([self._part(one) for one in part])
        if isinstance(part, _HOLDS_LOCALS):
            return type(part)(*[self._part(getattr(part, name)) for name in part.__match_args__])
        return part


_HOLDS_LOCALS = ir.Statement | ir.At | ir.Shown | ir.Alternative | ir.Parameter
