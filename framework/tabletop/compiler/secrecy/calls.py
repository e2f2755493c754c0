"""Follows secrets into a function, once for each set of secrets that it is given.

Inside, a secret's owner is named as the outermost caller names them. So a function knows whose hand
it was passed, and most of its calls look alike.
"""

from __future__ import annotations

from dataclasses import replace

from tabletop import limits
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.problems import too_large
from tabletop.compiler.secrecy.flow import Flow
from tabletop.compiler.secrecy.secrets import CLEAN, Taint

_MOST_STEPS = 4 * limits.COMPILED_SIZE


def follow(flow: Flow, call: ir.Call) -> ir.Call:
    taints, function = flow.taints, call.function
    variant, inside = _followed(flow, call)
    passed = dict(zip(function.parameters, call.arguments, strict=True))
    lent = {given: parameter for parameter, given in passed.items() if isinstance(given, ir.Local)}
    if inside.first_choice:
        held = taints.held | {given: inside.parameters_at_choices[lent[given]] for given in lent}
        flow.stop_for_choice(call.live, held, inside.first_choice)

    for variable in inside.effects.stored:
        taints.forget_copies_of(variable)
    outside = {parameter: taints.plain(given) for parameter, given in passed.items()}
    outside.update(zip(function.results, call.results, strict=True))

    def renamed(taint: Taint) -> Taint:
        return frozenset(replace(s, index=fold.substitute(s.index, outside)) for s in taint)

    for given, parameter in lent.items():
        if parameter not in inside.taints.held:  # it may have been shown
            taints.set(given, CLEAN)
    for result, own in zip(call.results, function.results, strict=True):
        taints.set(result, renamed(inside.taints.of(own)))
        if own in inside.taints.copies:
            taints.copies[result] = fold.substitute(inside.taints.copies[own], outside)
    flow.effects.assigned.update(call.results)
    flow.effects.stored |= inside.effects.stored
    flow.effects.tested |= renamed(frozenset(inside.effects.tested))
    for variable, index in inside.effects.secret_stores:
        fixed = passed.get(index) if isinstance(index, ir.Local) else index
        flow.effects.secret_stores[
            variable, fixed if isinstance(fixed, ir.Const | ir.Local) else None
        ] = None
    return call.to(variant)


def _followed(flow: Flow, call: ir.Call) -> tuple[ir.Function, Flow]:
    """The function without its marks, and the flow as it stands at its end."""
    analysis, function = flow.analysis, call.function
    given = tuple((flow.taints.plain(one), flow.taints.of(one)) for one in call.arguments)
    key = function, given, flow.around
    if key not in analysis.followed:
        if analysis.steps > _MOST_STEPS:
            raise too_large(call.place)
        inside = type(flow)(analysis, flow.around)
        for parameter, (value, taint) in zip(function.parameters, given, strict=True):
            inside.taints.copies[parameter] = value
            inside.taints.set(parameter, taint)
            inside.parameters_at_choices[parameter] = CLEAN
        with analysis.problems.in_call(function.name, call.place):
            body = inside.body(function.body)
        variants = analysis.variants.setdefault(function, [])
        variant = next((one for one in variants if one.body == body), None)
        if variant is None:
            variants.append(variant := replace(function, body=body))
        analysis.followed[key] = variant, inside
    return analysis.followed[key]
