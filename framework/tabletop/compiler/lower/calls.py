"""Lowers a function once for all the calls that give it the same constants and ranges.

A call's result is not a single value but a meaning, such as a zone or a text, written in terms of
the parameters and of what the function's code leaves behind. So a plain formula needs no call.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from tabletop.compiler.ir import calls, fold, marks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, CARDS, Type
from tabletop.compiler.lower import expressions, statements
from tabletop.compiler.lower.bodies import whole_body
from tabletop.compiler.lower.builder import has_effects, is_made_by
from tabletop.compiler.lower.lowerer import Lowerer, Specialisation
from tabletop.compiler.lower.meanings import (
    Items,
    Meaning,
    Span,
    Subsets,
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


@dataclass(frozen=True)
class _Pattern:
    """A call's arguments, with a numbered gap for each value that only the running game knows."""

    meanings: tuple[Meaning, ...]
    gaps: tuple[tuple[Type, int, int], ...]
    together: bool
    is_general: bool  # it has gaps for constants too


def call(cx: Lowerer, node: typed.Call) -> Meaning | None:
    out = cx.out
    with out.capture() as code:
        given = arguments(cx, node)
        with cx.problems.in_call(node.function.name, node.place):
            lowered, values = _specialisation(cx, node.function, given)
        cx.nest_loops(lowered.loops, node.place)
        known = dict(zip(lowered.parameters, values, strict=True))
        if function := lowered.function:
            results = tuple(replace(result, number=out.label()) for result in function.results)
            passed = tuple(known.get(one, one) for one in function.parameters)
            out.emit(ir.Call(function, passed, results, node.place))
            known.update(zip(function.results, results, strict=True))
    result = lowered.result and mapped(lowered.result, lambda e, _: fold.substitute(e, known))
    if not isinstance(result, Value) or result.is_zone:
        out.emit(*code)
        return result
    body = tuple(code)
    if not is_made_by(result.source, body):
        body, result = out.simplest_value(body, result)
    out.emit(*body)
    return out.pin_value(result) if walk.is_larger(result.expr, _LARGEST_RESULT) else result


def arguments(cx: Lowerer, node: typed.Call) -> list[Meaning]:
    """In the order of the parameters, and in a form that nothing in the function can change."""
    given = zip(node.parameters, expressions.operands(cx, node.arguments), strict=True)
    held = {parameter: _held(cx, meaning, parameter) for parameter, meaning in given}
    return [held[parameter] for parameter in node.function.parameters]


def _held(cx: Lowerer, meaning: Meaning, parameter: typed.Binding) -> Meaning:
    out = cx.out
    match meaning:
        case Value(expr, type) if parameter.is_assignable:
            return Value(out.pin(expr, type), type)
        case Value(is_zone=False) if isinstance(parameter.shape, shapes.Zone):
            return Value(fold.EMPTY, CARDS, cases=out.pin_cases(meaning.cases))
        case Value(expr=ir.Local(), source=None, cases=()):
            return meaning  # a function cannot assign to its caller's locals
        case Value():
            return out.pin_value(meaning)
        case Items(values):
            return Items(tuple(map(out.pin_value, values)))
        case Subsets(cards):
            meaning = replace(meaning, cards=out.pin_value(cards))
        case Span(places_of=ir.At() as pile):
            meaning = replace(meaning, places_of=out.pin_at(pile))
    return mapped(meaning, lambda e, type: e if isinstance(e, ir.Local) else out.pin(e, type))


def bind_arguments(cx: Lowerer, function: typed.Function, given: Sequence[Meaning]) -> None:
    for parameter, meaning in zip(function.parameters, given, strict=True):
        if isinstance(meaning, Value) and parameter.is_assignable:
            statements.set_local(cx, parameter, meaning)
        elif isinstance(meaning, Value) and isinstance(parameter.shape, shapes.Zone):
            cx.bind(parameter, replace(meaning, expr=across(meaning.zones, ir.Contents)))
        else:
            cx.bind(parameter, meaning)


def _specialisation(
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
            return cx.meaning(only)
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
