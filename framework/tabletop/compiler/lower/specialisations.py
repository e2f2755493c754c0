"""Lowers a function once for all the calls that give it the same constants and ranges."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import calls, fold, marks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, Type
from tabletop.compiler.lower import statements
from tabletop.compiler.lower.bodies import whole_body
from tabletop.compiler.lower.builder import has_effects
from tabletop.compiler.lower.lowerer import Lowerer, Specialisation
from tabletop.compiler.lower.meanings import (
    Meaning,
    Value,
    across,
    expressions_in,
    mapped,
)
from tabletop.compiler.problems import AlreadyReported, Problems
from tabletop.compiler.types import shapes
from tabletop.compiler.types import tree as typed

# Constants fold best. But once a game is this large, a function that has been lowered so often
# takes any further numbers, cards and words as parameters.
LARGE_GAME = 8_000
_MANY_SPECIALISATIONS = 4
_LARGEST_RESULT = 200


@immutable
class _Pattern:
    """A call's arguments, with a numbered gap for each value that only the running game knows."""

    meanings: tuple[Meaning, ...]
    gaps: tuple[tuple[Type, int, int], ...]
    together: bool
    is_general: bool  # it has gaps for constants too


def bind_arguments(cx: Lowerer, function: typed.Function, given: Sequence[Meaning]) -> None:
    for parameter, meaning in zip(function.parameters, given, strict=True):
        if isinstance(meaning, Value) and parameter.is_assignable:
            statements.set_local(cx, parameter, meaning)
        elif isinstance(meaning, Value) and isinstance(parameter.shape, shapes.Zone):
            cx.bind(parameter, replace(meaning, expr=across(meaning.zones, ir.Contents)))
        else:
            cx.bind(parameter, meaning)


def specialisation(
    cx: Lowerer, function: typed.Function, given: list[Meaning]
) -> tuple[Specialisation, list[ir.Expr]]:
    """The function for these arguments, and the values for its parameters."""
    made = cx.specialisations.setdefault(function, {})
    pattern, values = _pattern(cx, given, is_general=False)
    if pattern not in made and len(made) >= _MANY_SPECIALISATIONS and cx.out.size > LARGE_GAME:
        general, general_values = _pattern(cx, given, is_general=True)
        if general not in made and general.gaps != pattern.gaps:
            made[general] = _if_no_worse(cx, function, general, pattern)
        if found := made.get(general):
            return found, general_values
    if found := _lowered_once(cx, function, pattern):
        return found, values
    raise AlreadyReported


def _pattern(cx: Lowerer, given: list[Meaning], is_general: bool) -> tuple[_Pattern, list[ir.Expr]]:
    gaps: list[tuple[Type, int, int]] = []
    values: list[ir.Expr] = []

    def gap(value: ir.Expr, type: Type, low: int, high: int) -> ir.Expr:
        if isinstance(value, ir.Const) or value not in values:
            values.append(value)
            gaps.append((type, low, high))
            return ir.Local(len(values) - 1, type, low, high)
        return ir.Local(values.index(value), type, low, high)

    def for_local(expr: ir.Expr, type: Type) -> ir.Expr:
        return gap(expr, expr.type, expr.low, expr.high) if isinstance(expr, ir.Local) else expr

    def with_gaps(meaning: Meaning) -> Meaning:
        match meaning:
            case Value(ir.Const() as constant, type, None) if is_general and _may_vary(cx, type):
                return Value(gap(constant, type, *cx.layout.range_of(type)), type)
        return mapped(meaning, for_local)

    meanings = tuple(map(with_gaps, given))
    return _Pattern(meanings, tuple(gaps), cx.frame.together, is_general), values


def _may_vary(cx: Lowerer, type: Type) -> bool:
    """Secrets follow seats, and a card that is written out can mean all of its copies."""
    is_one_card = type is CARD and not cx.layout.pack.has_twins
    return is_one_card or type.kind in ("number", "suit", "rank", "word")


def _if_no_worse(
    cx: Lowerer, function: typed.Function, general: _Pattern, exact: _Pattern
) -> Specialisation | None:
    """The general form, unless the function needs its constants, or would offer more moves."""
    usual = _lowered_once(cx, function, exact)
    problems, made = cx.problems, cx.specialisations
    cx.problems, cx.specialisations = Problems(), {one: dict(made[one]) for one in made}
    try:
        found = _lowered(cx, function, general)
        if not usual or not found or _ranges(usual) != _ranges(found):
            return None
        for one, more in cx.specialisations.items():
            made.setdefault(one, {}).update(more)
        return found
    finally:
        cx.problems, cx.specialisations = problems, made


def _ranges(lowered: Specialisation) -> Hashable:
    body = lowered.function.body if lowered.function else ()
    choices = (s for s in calls.statements(body) if isinstance(s, ir.Ask))
    offered = {
        (a.verb, p.local.low, p.local.high)
        for s in choices
        for a in s.alternatives
        for p in a.parameters
    }
    results = expressions_in(lowered.result) if lowered.result else []
    return frozenset(offered), tuple(map(fold.bounds, results))


def _lowered_once(
    cx: Lowerer, function: typed.Function, pattern: _Pattern
) -> Specialisation | None:
    made = cx.specialisations[function]
    if pattern not in made:
        made[pattern] = _lowered(cx, function, pattern)
    return made[pattern]


def _lowered(cx: Lowerer, function: typed.Function, pattern: _Pattern) -> Specialisation | None:
    """None after a mistake."""
    parameters = tuple(cx.out.local(*gap) for gap in pattern.gaps)
    given = [
        mapped(meaning, lambda e, _: parameters[e.number] if isinstance(e, ir.Local) else e)
        for meaning in pattern.meanings
    ]

    def write() -> Meaning | None:
        bind_arguments(cx, function, given)
        with cx.problems.noted():
            return _write_body(cx, function)
        return None

    failures = cx.problems.failures
    body = whole_body(cx, write, parameters)
    if cx.problems.failures > failures:
        return None
    code = ir.Function(function.name, body.inputs, body.code, body.outputs) if body.code else None
    return Specialisation(parameters, code, body.result, body.loops)


def _write_body(cx: Lowerer, function: typed.Function) -> Meaning | None:
    out, frame, shape = cx.out, cx.frame, function.result
    match function.body:
        case (typed.Return(value=typed.Expr() as only),):
            formula = cx.meaning(only)
            return small(cx, formula) if isinstance(formula, Value) else formula
    if isinstance(shape, shapes.Unknown):
        raise AlreadyReported
    if isinstance(shape, shapes.Value):
        frame.result = out.local(shape.type, *cx.layout.range_of(shape.type))
    frame.label = out.label()
    with out.capture() as code, out.block(frame.label):
        cx.body(function.body)
    if not frame.result or not frame.returned:
        out.emit(*code)
        return None
    result = replace(out.local_for(frame.result.type, *frame.returned), number=frame.result.number)
    out.emit(marks.WorksOut(result, follows_tests=not has_effects(code), body=tuple(code)))
    return Value(result, result.type)


def small(cx: Lowerer, result: Value) -> Value:
    """Each use of a result copies its expression, so a large one is kept in a local."""
    is_large = not result.is_zone and walk.is_larger(result.expr, _LARGEST_RESULT)
    return cx.out.pin_value(result) if is_large else result
