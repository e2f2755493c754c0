"""Lowers `ask`."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop import limits
from tabletop.compiler.ir import fold, marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, NUMBER, PLAYER, Zone
from tabletop.compiler.lower import card_moves, loops, restrictions, statements
from tabletop.compiler.lower.blindfold import Blindfold
from tabletop.compiler.lower.builder import is_made_by
from tabletop.compiler.lower.lowerer import Lowerer
from tabletop.compiler.lower.meanings import Case, Domain, Items, Span, Value, in_part
from tabletop.compiler.lower.offers import Offers, Slot
from tabletop.compiler.types import tree as typed
from tabletop.diagnostics import Place, error

_PARTS_OF_A_CHOICE = 30


@dataclass(frozen=True)
class _Target:
    code: ir.Body
    zones: tuple[Case, ...]
    place: Place


def ask(cx: Lowerer, node: typed.Ask) -> None:
    player = cx.out.pin(cx.present(cx.value(node.player), node.player.place), PLAYER)
    if node.several is None:
        _Choice(cx, node, player).write(fold.ONE)
        return
    count, name = node.several
    countdown = Span(NUMBER, fold.ONE, cx.expr(count), descending=True)
    remaining, cx.frame.meanings[name] = loops.new_member(cx, countdown)
    choice = _Choice(cx, node, player)
    loops.loop(cx, countdown, remaining, node.place, lambda _: choice.write(remaining), True)


class _Choice:
    def __init__(self, cx: Lowerer, node: typed.Ask, player: ir.Expr) -> None:
        self.cx, self.out, self.node, self.player = cx, cx.out, node, player
        self.is_secret = node.secretly or cx.frame.together

    def write(self, remaining: ir.Expr) -> None:
        out, place = self.out, self.node.place
        out.spend(_PARTS_OF_A_CHOICE)
        alternatives = []
        for node in self.node.alternatives:
            with self.cx.problems.noted():
                alternatives.append(self._alternative(node))
        help = "test for that before asking, or offer a move such as `to pass`"
        too_many = f"this choice is past the limit of {limits.LEGAL_MOVES:,} legal moves"
        too_long = f"the game is past the limit of {limits.MOVES_A_GAME:,} moves, and may never end"
        faults = (
            out.fault("the player has no legal move at this choice", place, help),
            out.fault(too_many, place),
            out.fault(too_long, place),
        )
        if alternatives:
            out.emit(
                ir.Ask(
                    -1, self.player, tuple(alternatives), self.is_secret, remaining, place, *faults
                )
            )

    def _alternative(self, node: typed.Alternative) -> ir.Alternative:
        cx, out, chooser = self.cx, self.out, self.node.player
        # The chooser is known to be somebody, which spares the restrictions a check.
        named = {chooser.binding: cx.meaning(chooser)} if isinstance(chooser, typed.Read) else {}
        if restrictions.assignments(node.restrictions):
            named = {name: meaning for name, meaning in named.items() if not name.is_assignable}
        cx.frame.meanings |= dict.fromkeys(named, Value(self.player, PLAYER))
        premises: list[ir.Statement] = []
        try:
            slots = [self._slot(parameter, premises) for parameter in node.parameters]
            targets = [self._target(*pair) for pair in zip(node.parameters, slots, strict=True)]
            heads = restrictions.Restrictions(cx, node.restrictions, self.player)
        finally:
            cx.frame.meanings |= named
        offers = Offers(cx, slots, heads.rules)
        chosen = marks.Chosen(
            premises=(*premises, *heads.premises),
            domains=tuple(s.domain.expr if isinstance(s.domain, Value) else None for s in slots),
            targets=tuple((case.at, t.place) for t in targets if t for case in t.zones),
            verb_tests=offers.tests(of_whole_verb=True),
            tests=offers.tests(of_whole_verb=False),
            filters=offers.filters(),
        )
        listing, explain = offers.offers(), offers.explain()
        triples = list(zip(node.parameters, slots, targets, strict=True))
        with out.capture() as body:
            out.emit(chosen)
            sources = [self._take(*triple) for triple in triples]
            if assignments := restrictions.assignments(node.restrictions):
                sources = [out.pin_cases(zones) for zones in sources]
                cx.body(assignments)
            moved = 0
            for (parameter, slot, target), source in zip(triples, sources, strict=True):
                if target:
                    self._move(parameter, slot, source, target, is_first=not moved)
                    moved += 1
            for parameter, slot, _ in triples:
                if parameter.local:
                    out.assign(statements.local_of(cx, parameter.local), slot.local)
            cx.body(node.body)
        parameters = tuple(self._parameter(*triple) for triple in triples)
        return ir.Alternative(node.verb, parameters, listing, explain, tuple(body))

    def _slot(self, node: typed.Parameter, premises: list[ir.Statement]) -> Slot:
        cx, place = self.cx, node.domain.place
        with self.out.capture() as code:
            domain = cx.domain(node.domain)
        if isinstance(domain, Items):
            _check_list(domain, place)
        premises.append(restrictions.premise(code, loops.exprs_of(domain), place))
        local, meaning = loops.new_member(cx, domain)
        cx.frame.chosen[local] = node.chosen.symbol
        cx.bind(
            node.chosen, Value(local, local.type) if is_made_by(meaning.source, code) else meaning
        )
        blind = Blindfold(cx, self.player, place)
        return Slot(local, blind.body(tuple(code)), blind.domain(domain), place)

    def _target(self, node: typed.Parameter, slot: Slot) -> _Target | None:
        if node.target is None:
            return None
        if not _zones_of(slot.domain):
            help = "take them from one zone, or leave out `to` and `move` the card in the block"
            raise error("it is not clear which zone these cards are in", node.domain.place, help)
        with self.out.capture() as code:
            zones = self.cx.value(node.target).zones
        return _Target(tuple(code), zones, node.target.place)

    def _parameter(self, node: typed.Parameter, slot: Slot, target: _Target | None) -> ir.Parameter:
        """Its `seen_with` is as if the domain were hidden, which the secrecy stage decides."""
        domain = slot.domain
        seen_with: tuple[ir.At, ...] | None = () if self.is_secret else None
        if isinstance(domain, Value) and not self.is_secret:
            zones = [(slot.code, domain.source)] if domain.source else []
            zones += (
                [(target.code, target.zones[0].at)] if target and len(target.zones) == 1 else []
            )
            ends = [
                [domain.source] if domain.source else [],
                [c.at for c in target.zones] if target else [],
            ]
            if not any(end and all(at.zone.seen_by == "all" for at in end) for end in ends):
                seen_with = tuple(
                    ir.At(at.zone, fold.unchecked(at.index))
                    for code, at in zones
                    if not is_made_by(at, code)
                    and (at is domain.source or not fold.can_fault(at.index))
                )
        pile = domain.places_of if isinstance(domain, Span) and not slot.code else None
        pile = pile and ir.At(pile.zone, fold.unchecked(pile.index))
        return ir.Parameter(node.chosen.symbol.name, slot.local, seen_with, pile)

    def _take(self, node: typed.Parameter, slot: Slot, target: _Target | None) -> tuple[Case, ...]:
        """Gives the name its meaning for the rest of the body, and says where its card is."""
        cx, out, pack = self.cx, self.out, self.cx.layout.pack
        if slot.local.type is CARD and pack.has_twins:
            out.assign(slot.local, pack.face(slot.local))
        meaning, zones = cx.frame.meanings[node.chosen], in_part(_zones_of(slot.domain))
        assert isinstance(meaning, Value)
        if target and any(is_made_by(e, slot.code) for case in zones for e in (case.when, case.at)):
            out.emit(*slot.code)
        if isinstance(slot.domain, Value) and not slot.domain.source and (target or not slot.code):
            zones = out.pin_cases(zones)
            meaning = replace(meaning, cases=zones)
        if node.chosen.symbol in cx.frame.homes:
            meaning = self._at_home(node.chosen, meaning)
        cx.bind(node.chosen, meaning)
        return zones

    def _at_home(self, name: typed.Binding, value: Value) -> Value:
        """Copies an argument, and its zone's index, to the locals that all its choices share."""
        cx, out, homes = self.cx, self.out, self.cx.frame.homes[name.symbol]
        if value.type not in homes:
            homes[value.type] = cx.assignable(value.type)
        out.assign(homes[value.type], value.expr)
        if value.type is not CARD:
            return Value(homes[value.type], value.type)
        zone = value.source.zone if value.source else None
        if zone not in homes:
            homes[zone] = out.local(NUMBER, 0, zone.size - 1 if zone else 0)
            out.locals.assignable.add(homes[zone])
        out.assign(homes[zone], value.source.index if value.source else fold.ZERO)
        has_one_zone = sum(key is None or isinstance(key, Zone) for key in homes) == 1
        return Value(homes[CARD], CARD, ir.At(zone, homes[zone]) if zone and has_one_zone else None)

    def _move(
        self,
        node: typed.Parameter,
        slot: Slot,
        sources: tuple[Case, ...],
        target: _Target,
        is_first: bool,
    ) -> None:
        cx, out = self.cx, self.out
        assert isinstance(slot.domain, Value)
        is_plain = bool(slot.domain.source) and len(target.zones) == 1

        def move_from(chosen: Value, at: ir.At) -> None:
            source = out.safe_at(at)
            card = out.pin(cx.layout.pack.copy_in(chosen.expr, ir.Contents(source)), CARD)
            if not is_first:
                message, help = "this card has already been moved", "forbid choosing one card twice"
                out.fail_unless(fold.has(ir.Contents(source), card), message, node.place, help)
            out.emit(*target.code)
            card_moves.in_the_zone(
                cx,
                target.zones,
                lambda to: out.emit(ir.MoveCard(card, source, out.safe_at(to), chosen=is_plain)),
            )

        card_moves.from_each_zone(cx, Value(slot.local, CARD), sources, node.place, move_from)


def _zones_of(domain: Domain) -> tuple[Case, ...]:
    if not isinstance(domain, Value):
        return ()
    return (Case(fold.TRUE, domain.source),) if domain.source else domain.cases


def _check_list(domain: Items, place: Place) -> None:
    exprs = loops.exprs_of(domain)
    has_none = fold.NOTHING in exprs and domain.values[0].type is not NUMBER
    if has_none or len(set(exprs)) < len(exprs):
        raise error("the items of this list must differ, and cannot be `none`", place)
    if not all(isinstance(expr, ir.Const) for expr in exprs):
        help = "offer a range or all of a type, and narrow it with `require`"
        raise error("a list in a choice must be known before the game starts", place, help)
