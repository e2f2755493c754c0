"""Lowers `ask`."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import replace

from tabletop import limits
from tabletop.compiler.check import domains, rebinding, restrictions
from tabletop.compiler.check.builder import is_made_by
from tabletop.compiler.check.context import Context
from tabletop.compiler.check.offers import Offers, Slot
from tabletop.compiler.check.problems import AlreadyReported
from tabletop.compiler.check.statements import hide_locals, warn_if_steered
from tabletop.compiler.check.values import Broken, Chunk, Domain, Items, Span, Subsets, Value
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, CARDS, NUMBER, PLAYER
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import RulesError, error

_PARTS_OF_A_CHOICE = 30


def ask(cx: Context, node: tree.Ask) -> None:
    player: ir.Expr = fold.ZERO
    failures = cx.problems.failures
    with cx.problems.noted():
        player = cx.out.pin(
            cx.present(cx.typed(node.player, PLAYER), PLAYER, node.player.place), PLAYER
        )
    if cx.problems.failures > failures:
        for alternative in node.alternatives:
            cx.frame.names |= {p.name.text: Broken() for p in alternative.parameters}
        return
    counts = [p.count for a in node.alternatives for p in a.parameters if p.count]
    if not counts:
        _Choice(cx, node, player, fold.ONE).write()
        return
    if len(node.alternatives) > 1 or len(node.alternatives[0].parameters) > 1:
        help = "ask for the other things in an `ask` of their own"
        raise error("a choice of several cards must stand alone", counts[0].place, help)
    if not node.alternatives[0].parameters[0].target:
        raise error("say where these cards go", counts[0].place, "add `to` and a zone")
    count = cx.out.in_32_bits(cx.typed(counts[0], NUMBER), counts[0].place)
    countdown = Span(NUMBER, fold.ONE, count, descending=True)
    remaining, meaning = domains.new_member(cx, countdown)
    with cx.scope("remaining"):
        cx.frame.names["remaining"] = meaning
        choice = _Choice(cx, node, player, remaining)
        with rebinding.optional(cx):
            domains.loop(
                cx, countdown, remaining, node.place, lambda _: choice.write(), in_order=True
            )


class _Choice:
    def __init__(self, cx: Context, node: tree.Ask, player: ir.Expr, remaining: ir.Expr) -> None:
        self.cx, self.node, self.player, self.remaining = cx, node, player, remaining
        self.is_secret = node.secretly or cx.nesting.together

    def write(self) -> None:
        cx, out, place = self.cx, self.cx.out, self.node.place
        warn_if_steered(cx, place)
        site, before = len(cx.held_at_choices), out.secrets.held
        out.spend(_PARTS_OF_A_CHOICE + len(before) // 32 * len(self.node.alternatives))
        cx.held_at_choices.append(dict(before))
        alternatives, afterwards = [], []
        has_verbs = len(self.node.alternatives) > 1
        for number, node in enumerate(self.node.alternatives):
            out.secrets.held = dict(before)
            with rebinding.optional(cx) if has_verbs else nullcontext(), cx.problems.noted():
                if any(
                    node.verb.text == other.verb.text for other in self.node.alternatives[:number]
                ):
                    message = f"this choice already has a move called `{node.verb.text}`"
                    raise error(message, node.verb.place, "give each its own verb")
                alternatives.append(self._alternative(node))
            afterwards.append(out.secrets.held)
        for held in afterwards[:-1]:
            out.secrets.merge(held)
        if self.is_secret and has_verbs:
            for alternative in alternatives:
                hide_locals(cx, out.secrets.choice_of(self.player), alternative.body)
        faults = (
            out.fault(
                "the player has no legal move at this choice",
                place,
                "test for that before asking, or offer a move such as `to pass`",
            ),
            out.fault(
                f"this choice is past the limit of {limits.LEGAL_MOVES:,} legal moves", place
            ),
            out.fault(
                f"the game is past the limit of {limits.MOVES_A_GAME:,} moves, and may never end",
                place,
            ),
        )
        out.emit(
            ir.Ask(
                site,
                self.player,
                tuple(alternatives),
                self.is_secret,
                self.remaining,
                place,
                *faults,
            )
        )

    def _alternative(self, node: tree.Alternative) -> ir.Alternative:
        cx, out = self.cx, self.cx.out
        heads, rest = restrictions.split(cx, node.body)
        chooser = self.node.player
        # The chooser is known to be somebody, which spares the restrictions a check.
        same = (
            [chooser.text]
            if isinstance(chooser, tree.Name) and chooser.text in cx.frame.names
            else []
        )
        same = [name for name in same if all(p.name.text != name for p in node.parameters)]
        with cx.scope(*same):
            cx.frame.names |= {name: Value(self.player, PLAYER) for name in same}
            slots = self._slots(node.parameters)
            targets = [
                self._target(p, slot) for p, slot in zip(node.parameters, slots, strict=True)
            ]
            offers = Offers(cx, slots, restrictions.read(cx, heads, self.player))
        held = dict(out.secrets.held)
        listing, explain = offers.offers(), offers.explain()
        out.secrets.held = held  # their locals are not read again
        parameters = tuple(
            self._parameter(p, slot, target)
            for p, slot, target in zip(node.parameters, slots, targets, strict=True)
        )
        hides_verb = self.is_secret and len(self.node.alternatives) > 1
        with (
            out.capture() as body,
            cx.nested(in_secret_choice=hides_verb or cx.nesting.in_secret_choice),
        ):
            if not self.is_secret:
                out.emit(*offers.learned(all(p.seen_with is None for p in parameters)))
            for parameter in parameters:
                if parameter.local.type is CARD and cx.pack.has_twins:
                    out.emit(ir.Assign(parameter.local, cx.pack.face(parameter.local)))
                if parameter.seen_with is not None:
                    out.secrets.set(parameter.local, out.secrets.choice_of(self.player))
            self._move_cards(node, slots, targets)
            for parameter in parameters:
                rebinding.keep(cx, parameter.name, parameter.local)
            cx.body(rest)
        return ir.Alternative(node.verb.text, parameters, listing, explain, tuple(body))

    def _slots(self, parameters: tuple[tree.Parameter, ...]) -> list[Slot]:
        cx, slots = self.cx, []
        for node in parameters:
            with cx.problems.noted():
                try:
                    with cx.out.capture() as code:
                        domain = self._domain(node)
                    for expr in domains.exprs_of(domain):
                        restrictions.require_known(
                            cx, Chunk(tuple(code), expr), self.player, node.domain.place
                        )
                except (RulesError, AlreadyReported):
                    cx.frame.names[node.name.text] = Broken()
                    raise
                local, meaning = domains.new_member(cx, domain)
                cx.out.secrets.set(local, frozenset())
                cx.bind(
                    node.name,
                    replace(meaning, source=None)
                    if code and is_made_by(meaning.source, code)
                    else meaning,
                )
                blind = restrictions.Blindfold(cx, self.player, node.domain.place)
                slots.append(
                    Slot(local, blind.body(tuple(code)), blind.domain(domain), node.domain.place)
                )
        if len(slots) < len(parameters):
            raise AlreadyReported
        return slots

    def _domain(self, node: tree.Parameter) -> Domain:
        cx, place = self.cx, node.domain.place
        domain = domains.as_domain(cx, cx.meaning(node.domain), place)
        if isinstance(domain, Subsets) or (
            isinstance(domain, Items) and domain.values[0].type is CARDS
        ):
            help = "ask for them one at a time, as in `3 cards from ...`"
            raise error("a move cannot hold a whole set of cards", place, help)
        if isinstance(domain, Items):
            if domain.values[0].type is CARD:
                return cx.as_value(domain, place)
            exprs = domains.exprs_of(domain)
            if len(set(exprs)) < len(exprs) or (
                fold.NOTHING in exprs and domain.values[0].type is not NUMBER
            ):
                raise error("the items of this list must differ, and cannot be `none`", place)
            if not all(isinstance(expr, ir.Const) for expr in exprs):
                help = "offer a range or all of a type, and narrow it with `require`"
                raise error("a list in a choice must be known before the game starts", place, help)
        return domain

    def _target(self, node: tree.Parameter, slot: Slot) -> tuple[ir.Body, ir.At] | None:
        if node.target is None:
            return None
        if not isinstance(slot.domain, Value) or slot.domain.source is None:
            help = "take them from one zone, or leave out `to` and `move` the card in the block"
            raise error("it is not clear which zone these cards are in", node.domain.place, help)
        with self.cx.out.capture() as code:
            target = self.cx.zone(node.target)
        if self.is_secret and target.zone.seen_by == "all":
            message = f"everyone sees `{target.zone.name}`, so this choice would not be secret"
            raise error(message, node.target.place, "move the card to a hidden zone for now")
        return tuple(code), target

    def _parameter(
        self, node: tree.Parameter, slot: Slot, target: tuple[ir.Body, ir.At] | None
    ) -> ir.Parameter:
        domain = slot.domain
        seen_with: tuple[ir.At, ...] | None = () if self.is_secret else None
        if isinstance(domain, Value) and not self.is_secret:
            zones = [(slot.code, domain.source)] if domain.source else []
            zones += [target] if target else []
            is_open = not self.cx.out.secrets.hidden(domain.expr) or any(
                at.zone.seen_by == "all" for _, at in zones
            )
            if not is_open:
                seen_with = tuple(
                    ir.At(at.zone, fold.unchecked(at.index))
                    for code, at in zones
                    if not is_made_by(at, code)
                    and (at is domain.source or not fold.can_fault(at.index))
                )
        pile = domain.places_of if isinstance(domain, Span) and not slot.code else None
        pile = pile and ir.At(pile.zone, fold.unchecked(pile.index))
        return ir.Parameter(node.name.text, slot.local, seen_with, pile)

    def _move_cards(
        self, node: tree.Alternative, slots: list[Slot], targets: list[tuple[ir.Body, ir.At] | None]
    ) -> None:
        out, is_first = self.cx.out, True
        for parameter, slot, target in zip(node.parameters, slots, targets, strict=True):
            if target is None or not isinstance(slot.domain, Value) or not slot.domain.source:
                continue
            if is_made_by(slot.domain.source, slot.code):
                out.emit(*slot.code)
            source = out.safe_at(slot.domain.source)
            card = out.pin(self.cx.pack.copy_in(slot.local, ir.Contents(source)), CARD)
            if not is_first:
                out.fail_unless(
                    fold.has(ir.Contents(source), card),
                    "this card has already been moved",
                    parameter.place,
                    "forbid choosing one card twice",
                )
            out.emit(*target[0])
            out.emit(ir.MoveCard(card, source, out.safe_at(target[1]), chosen=True))
            is_first = False
