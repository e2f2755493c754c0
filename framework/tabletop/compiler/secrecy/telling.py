"""Follows `public(...)`."""

from __future__ import annotations

from tabletop.compiler.ir import marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.secrecy import notes
from tabletop.compiler.secrecy.facts import Facts
from tabletop.compiler.secrecy.flow import Flow
from tabletop.compiler.secrecy.secrets import CLEAN


def follow(flow: Flow, mark: marks.Public) -> ir.Body:
    told = mark.told
    number, assign = next(
        (n, s) for n, s in enumerate(mark.body) if isinstance(s, ir.Assign) and s.local == told
    )
    value, reveal = assign.value, mark.body[number + 1 :]
    with flow.region() as effects:
        written = flow.body(mark.body[:number])
        effects.tested.clear()
    written += notes.tell_variables(flow, [value])
    facts = Facts(flow)
    is_sure = _is_sure_to_show(facts, value) and not flow.control.is_secret
    is_whole = isinstance(value, ir.Contents) and is_sure and reveal
    flow.assign(told, CLEAN)
    learned = () if is_whole or isinstance(value, ir.Local) else facts.of_value(value, told)
    written += (*notes.peeks_at(flow, facts.unsaid), assign, ir.Told(told, told.type), *learned)
    flow.show(value)
    return written + (reveal if is_sure else flow.body(reveal))


def _is_sure_to_show(facts: Facts, value: ir.Expr) -> bool:
    """Whether all know that the cards lie in the zone which they are revealed from."""
    return bool(
        facts.part_of_zone(ir.Contents(value.at) if isinstance(value, ir.CardAt) else value)
    )
