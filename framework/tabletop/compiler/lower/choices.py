"""Lowers `ask`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tabletop import limits
from tabletop.compiler.ir import fold, marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NUMBER, PLAYER
from tabletop.compiler.lower import loops, statements
from tabletop.compiler.lower.lowerer import Lowerer
from tabletop.compiler.lower.meanings import Span, Value
from tabletop.compiler.lower.offers import Offers
from tabletop.compiler.lower.parameters import Parameter
from tabletop.compiler.lower.restrictions import Restrictions, assignments
from tabletop.compiler.lower.selections.cards import CardSelection
from tabletop.compiler.lower.selections.dice import DiceSelection
from tabletop.compiler.lower.selections.picks import Picks
from tabletop.compiler.lower.selections.selection import Selection
from tabletop.compiler.types import shapes
from tabletop.compiler.types import tree as typed

_PARTS_OF_A_CHOICE = 30


def ask(cx: Lowerer, node: typed.Ask) -> None:
    player = cx.out.pin(cx.present(cx.value(node.player), node.player.place), PLAYER)
    choice = _Choice(cx, node, player)
    if node.several is None:
        choice.write(fold.ONE)
        return
    count, name = node.several
    countdown = Span(NUMBER, fold.ONE, cx.expr(count), descending=True)
    remaining, cx.frame.meanings[name] = loops.new_member(cx, countdown)
    loops.loop(cx, countdown, remaining, node.place, lambda _: choice.write(remaining), True)


class _Choice:
    def __init__(self, cx: Lowerer, node: typed.Ask, player: ir.Expr) -> None:
        self.cx, self.out, self.node, self.player = cx, cx.out, node, player
        self.is_secret = node.secretly or cx.frame.together

    def write(self, remaining: ir.Expr) -> None:
        verbs: tuple[ir.Alternative, ...] = ()
        for node in self.node.alternatives:
            with self.cx.problems.noted():
                verbs += (self._alternative(node),)
        self._ask(verbs, "out of turn" if self.node.out_of_turn else "usual", remaining)

    def _ask(
        self, verbs: tuple[ir.Alternative, ...], kind: ir.AskKind, remaining: ir.Expr = fold.ONE
    ) -> None:
        out, place = self.out, self.node.place
        out.spend(_PARTS_OF_A_CHOICE)
        help = "test for that before asking, or offer a move such as `to pass`"
        too_many = f"this choice is past the limit of {limits.LEGAL_MOVES:,} legal moves"
        too_long = f"the game is past the limit of {limits.MOVES_A_GAME:,} moves, and may never end"
        faults = (
            out.fault("the player has no legal move at this choice", place, help),
            out.fault(too_many, place),
            out.fault(too_long, place),
        )
        if verbs:
            ask = ir.Ask(-1, self.player, verbs, self.is_secret, remaining, place, *faults)
            out.emit(replace(ask, kind=kind, together=self.cx.frame.together))

    def _alternative(self, node: typed.Alternative) -> ir.Alternative:
        cx, sets_locals = self.cx, assignments(node.restrictions)
        with self._chooser_known(bool(sets_locals)):
            parameters = [Parameter(cx, one, self.player) for one in node.parameters]
            selection = self._selection(node.selection) if node.selection else None
            for parameter in parameters:
                parameter.find_target()
            restrictions = Restrictions(cx, node.restrictions, self.player)
        rules = [*(rule for one in parameters for rule in one.filters), *restrictions.rules]
        rules = selection.take_rules(rules) if selection else rules
        slots = [parameter.slot for parameter in parameters]
        chosen = marks.Chosen(
            premises=(
                *(premise for one in parameters for premise in one.premises),
                *(selection.premises() if selection else ()),
                *restrictions.premises,
            ),
            domains=tuple(parameter.domain() for parameter in parameters),
            restrictions=tuple(
                marks.Restriction(rule.test.code, rule.test.expr, rule.if_able) for rule in rules
            ),
            targets=tuple(
                (case.at, p.node.target.place)
                for p in parameters
                if p.node.target
                for case in p.targets
            ),
        )
        offers, picks = Offers(cx, slots, rules), None
        if selection:
            picks = Picks(cx, selection, self.is_secret)
            chosen = picks.chosen(chosen)
            listing, explain = picks.first_offers(slots, rules), offers.explain(picks.refusals())
        else:
            listing, explain = offers.offers(), offers.explain()
        with self.out.capture() as body:
            self.out.emit(chosen)
            for parameter in parameters:
                parameter.take(locals_may_change=bool(sets_locals))
            if picks:
                picks.go_on(lambda verbs: self._ask(verbs, "selecting"))
            self._make_move(parameters, selection, sets_locals)
            cx.body(node.body)
        lowered = [parameter.lowered(self.is_secret) for parameter in parameters]
        lowered += [picks.first] if picks else []
        return ir.Alternative(node.verb, tuple(lowered), listing, explain, tuple(body))

    def _selection(self, node: typed.Selection) -> Selection:
        is_dice = isinstance(node.parameter.domain.shape, shapes.Row)
        return (DiceSelection if is_dice else CardSelection)(self.cx, node, self.player)

    @contextmanager
    def _chooser_known(self, locals_may_change: bool) -> Iterator[None]:
        """The chooser's name is known to be somebody, which spares the restrictions a check."""
        chooser, meanings = self.node.player, self.cx.frame.meanings
        named = {}
        if isinstance(chooser, typed.Read) and not (
            locals_may_change and chooser.binding.is_assignable
        ):
            named[chooser.binding] = meanings[chooser.binding]
        meanings.update(dict.fromkeys(named, Value(self.player, PLAYER)))
        try:
            yield
        finally:
            meanings.update(named)

    def _make_move(
        self, parameters: list[Parameter], selection: Selection | None, sets_locals: typed.Body
    ) -> None:
        """The locals among the restrictions are set again first, as the move was judged."""
        self.cx.body(sets_locals)
        if selection:
            selection.make()
        for number, parameter in enumerate(one for one in parameters if one.targets):
            parameter.move_card(is_first=not number)
        for parameter in parameters:
            if local := parameter.node.local:
                self.out.assign(statements.local_of(self.cx, local), parameter.slot.local)
