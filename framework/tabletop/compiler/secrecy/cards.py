"""Follows the statements that move and show cards."""

from __future__ import annotations

from dataclasses import replace

from tabletop.compiler.ir import marks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.secrecy import notes
from tabletop.compiler.secrecy.flow import Flow

CardStatement = ir.MoveCard | ir.MoveCards | ir.Deal | ir.Shuffle | ir.Reveal


def fetch(flow: Flow, mark: marks.Fetches, assign: ir.Assign) -> ir.Body:
    """The card's own motion will say all that this reads of its zone."""
    taints, value, index = flow.taints, assign.value, mark.source.index
    before = notes.tell_variables(flow, [value])
    if mark.face:
        before += notes.peeks_at(flow, [index, *_unless_carried(mark.face)])
        taint = taints.traces(mark.face, index)
    else:
        where = walk.operands(value)
        before += notes.peeks_at(flow, [value]) if taints.of(*where) else ()
        taint = taints.traces(value)
    flow.assign(assign.local, taint)
    return (*before, assign)


def follow(flow: Flow, s: CardStatement) -> ir.Body:
    taints, is_open = flow.taints, not flow.control.is_secret
    operands = walk.reads(s)
    before = notes.tell_variables(flow, operands)
    shaping = operands  # those that decide which events there are
    match s:
        case ir.MoveCard(card, source, target, position, origin):
            origin = None if taints.of(origin) else origin
            operands = [*_unless_carried(card), *operands[1:]]
            shaping = [source.index, target.index]
            if source.zone is target.zone:
                shaping += filter(None, [position, None if origin else card])
            s = replace(
                s,
                origin=origin,
                position_is_secret=bool(taints.of(position)),
                is_open=is_open and not taints.of(card),
            )
        case ir.MoveCards(cards) if cards:
            s = replace(s, is_open=is_open and not taints.of(cards))
        case ir.Reveal(ir.Unary("only", card)):
            operands, shaping = [*_unless_carried(card), *operands[1:]], operands[1:]
        case ir.Reveal(ir.Contents(whole), at) if whole == at:
            operands = shaping = operands[1:]
    before += notes.peeks_at(flow, operands)
    if is_open and taints.of(*shaping):
        before += (ir.Unclear("told"),)
    return (*before, s)


def _unless_carried(card: ir.Expr) -> list[ir.Expr]:
    """To move or show the card in a local is not to act on which card it is."""
    return [] if isinstance(card, ir.Local) else [card]
