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
from tabletop.compiler.secrecy.secrets import CLEAN, Taint, unshown
from tabletop.compiler.secrecy.state import Taints, Untold, merged

_MOST_STEPS = 12 * limits.COMPILED_SIZE


def follow(flow: Flow, call: ir.Call) -> ir.Call:
    taints, function = flow.taints, call.function
    variant, inside = _followed(flow, call)
    passed = dict(zip(function.parameters, call.arguments, strict=True))
    lent = {given: one for one, given in passed.items() if isinstance(given, ir.Local)}
    if inside.first_choice:
        _stop_for_choice(flow, call, inside, lent)

    copies = taints.seats.copies
    taints.untold = dict(inside.taints.untold)
    for given, parameter in lent.items():
        flow.changed(_hand_back(taints, given, inside.taints.held.get(parameter, CLEAN)))
    taints.rename(inside.effects.stored, is_plain=True)
    flow.effects.stored |= inside.effects.stored
    if not call.results and not inside.effects.tested:
        return call.to(variant)

    outside = {parameter: taints.seats.plain(given) for parameter, given in passed.items()}
    outside.update(zip(function.results, call.results, strict=True))

    def renamed(taint: Taint) -> Taint:
        return frozenset(replace(s, index=fold.substitute(s.index, outside)) for s in taint)

    for result, own in zip(call.results, function.results, strict=True):
        flow.assign(result, renamed(inside.taints.traces(own)), call.place)
        flow.analysis.results[own, result] = None
        if own in inside.taints.seats.copies:
            copies[result] = fold.substitute(inside.taints.seats.copies[own], outside)
    flow.effects.tested |= renamed(frozenset(inside.effects.tested))
    return call.to(variant)


def _hand_back(taints: Taints, given: ir.Local, inside: Taint) -> list[ir.Local]:
    """The function may have shown its caller's local. Gives the locals that this changes."""
    if inside == taints.held.get(given, CLEAN):
        return []
    changed = [given] if unshown(inside) else taints.show(given)
    taints.set(given, inside)
    return changed


def _stop_for_choice(
    flow: Flow, call: ir.Call, inside: Flow, lent: dict[ir.Local, ir.Local]
) -> None:
    assert inside.first_choice
    meanwhile, secret = flow.taints.copy(), flow.analysis.locals.secret
    for given, parameter in lent.items():
        _hand_back(meanwhile, given, inside.parameters_at_choices[parameter])
        if parameter.number in secret and meanwhile.of(given):  # inlining makes one of the two
            secret.add(given.number)
    flow.stop_for_choice(call.live, meanwhile.held, inside.first_choice, flow.control.is_secret)


def _followed(flow: Flow, call: ir.Call) -> tuple[ir.Function, Flow]:
    """The function with its notes, and the flow as it stands at its end."""
    analysis, function, taints = flow.analysis, call.function, flow.taints
    given = tuple((taints.seats.plain(one), taints.traces(one)) for one in call.arguments)
    untold: Untold = {}
    if taints.untold:
        # To tell a variable twice does no harm, and keeps down the ways of following a function.
        untold = merged(analysis.untold.get(function, {}), taints.untold)
        analysis.untold[function] = untold
    around, is_secret = flow.control.surroundings, flow.control.is_secret
    key = function, given, around, is_secret, frozenset(untold.items())
    if key not in analysis.followed:
        if analysis.steps > _MOST_STEPS:
            raise too_large(call.place)
        inside = type(flow)(analysis, around, is_secret)
        inside.taints.untold = dict(untold)
        for parameter, (value, taint) in zip(function.parameters, given, strict=True):
            inside.taints.seats.copies[parameter] = value
            inside.taints.set(parameter, inside.named(taint, parameter, call.place))
            inside.parameters_at_choices[parameter] = CLEAN
        inside.changed(list(function.parameters))
        with analysis.problems.in_call(function.name, call.place):
            body = inside.body(function.body)
        variants = analysis.variants.setdefault(function, [])
        variant = next((one for one in variants if one.body == body), None)
        if variant is None:
            variants.append(variant := replace(function, body=body))
        analysis.followed[key] = variant, inside
    return analysis.followed[key]
