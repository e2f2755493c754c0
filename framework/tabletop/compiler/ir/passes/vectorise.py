"""Finds legal moves by testing all cards at once, as a set, rather than one by one in a loop.

For `to put card in hand, n in 1 to 3` it works out three sets: the cards that may go with each `n`.
The loop then visits only the cards in one of them, and makes the same offers in the same order.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from itertools import count

from tabletop.compiler.ir import calls, costs, fold, masks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARDS, NUMBER

_MOST_PASSES = 16  # of the loops inside a loop over cards, since each is written out
_LARGEST_EXPRESSION = 400  # nodes
_FIRST_NEW_LOCAL = 2**40  # far above the numbers that other passes give

Values = dict[ir.Local, ir.Expr]


class _NeedsLoop(Exception):
    pass


def vectorised(body: ir.Body, cards: int) -> ir.Body:
    numbers = count(_FIRST_NEW_LOCAL)

    def in_offers(code: ir.Body, alternative: ir.Alternative) -> ir.Body:
        written: list[ir.Statement] = []
        for statement in code:
            try:
                written += _CardLoop(statement, alternative, cards, numbers.__next__).rewritten()
            except _NeedsLoop:
                written.append(walk.with_bodies(statement, lambda b: in_offers(b, alternative)))
        return tuple(written)

    def in_rules(code: ir.Body) -> ir.Body:
        written = []
        for statement in code:
            if isinstance(statement, ir.Ask):
                each = (replace(a, offers=in_offers(a.offers, a)) for a in statement.alternatives)
                statement = replace(statement, alternatives=tuple(each))
            written.append(walk.with_bodies(statement, in_rules))
        return tuple(written)

    return calls.rewritten(body, lambda code, _: in_rules(code))


class _CardLoop:
    """Raises `_NeedsLoop` at anything but tests, short loops and offers: a call, for one."""

    def __init__(
        self, loop: ir.Statement, alternative: ir.Alternative, cards: int, number: Callable[[], int]
    ) -> None:
        match loop:
            case ir.Loop(label, (_, ir.Assign(card, ir.Unary("lowest", ir.Local() as rest)), *_)):
                self._label, self._card, self._rest = label, card, rest
            case _:
                raise _NeedsLoop
        self._head, self._body = loop.body[:3], loop.body[3:]
        self._loop, self._alternative, self._cards, self._number = loop, alternative, cards, number
        self._parameters = [parameter.local for parameter in alternative.parameters]
        self._changing = walk.assigned_in(loop.body) - {card}
        self._all = ir.Const((1 << cards) - 1, wide=True)
        self._passes = 0
        self._before: list[ir.Statement] = []
        self._offers: list[tuple[ir.Local, Values]] = []  # the cards, and the other arguments
        self._kept: set[ir.Local] = set()

    def rewritten(self) -> ir.Body:
        card, rest, inside = self._card, self._rest, list(walk.statements(self._body))
        is_over_cards = self._head == (
            ir.If(fold.negate(fold.unary("any", rest)), (ir.Exit(self._label),)),
            ir.Assign(card, fold.unary("lowest", rest)),
            ir.Assign(rest, fold.binary("minus", rest, fold.unary("only", card))),
        )
        # Steps are counted in another order, which must not change the loop that is blamed.
        faults = {s.fault for s in inside if isinstance(s, ir.Tick)}
        if not is_over_cards or {card, rest} & walk.assigned_in(self._body) or len(faults) > 1:
            raise _NeedsLoop
        self._run(self._body, None, {}, rest, self._all)
        # A parameter is always set again before it is read. Any other local might not be.
        lost = {card, *self._changing} - {*self._kept, *self._parameters}
        if not lost.isdisjoint(_reads(self._alternative.offers) - _reads((self._loop,))):
            raise _NeedsLoop
        if not self._offers:
            return tuple(self._before)
        offers: list[ir.Statement] = []
        for legal, arguments in self._offers:
            offers += (ir.Assign(*pair) for pair in arguments.items())
            offers.append(ir.If(fold.has(legal, card), (ir.Offer(),)))
        sets: list[ir.Expr] = [legal for legal, _ in self._offers]
        narrow = ir.Assign(rest, reduce(partial(fold.binary, "union"), sets))
        return (*self._before, narrow, ir.Loop(self._label, (*self._head, *offers)))

    def _run(
        self, body: ir.Body, block: int | None, values: Values, cards: ir.Expr, passing: ir.Expr
    ) -> None:
        """Follows the body of a `block` for those of the `cards` that are in `passing`.

        The two are kept apart so that the tests of one pass may fold into one table.
        """
        for statement in body:
            reached = self._both(cards, passing)
            match statement:
                case ir.Assign(kept, value) if value == self._with_card(kept):
                    self._keep(kept, reached)
                case ir.Assign(local, value):
                    values = {**values, local: self._value(value, values)}
                case ir.If() if (leaves := _leaving(statement, block)) is not None:
                    passing = self._both(passing, self._mask(fold.negate(leaves), values))
                case ir.If(test, then, ()):
                    narrower = self._both(passing, self._mask(test, values))
                    self._run(then, None, values, cards, narrower)
                    values = _without(values, then)
                case ir.Block(label, inner):
                    self._run(inner, label, values, cards, passing)
                    values = _without(values, inner)
                case ir.Repeat(_, counter, ir.Const(times), inner):
                    self._passes += max(0, times)
                    if self._passes > _MOST_PASSES:
                        raise _NeedsLoop
                    cards, passing = self._named(reached), self._all
                    values = _without(values, (statement,))
                    for n in range(times):
                        self._run(inner, None, {**values, counter: ir.Const(n)}, cards, passing)
                case ir.Tick():
                    self._count_steps(statement, reached)
                case ir.Offer():
                    changing = (local for local in self._parameters if local in self._changing)
                    arguments = {local: self._value(local, values) for local in changing}
                    if not all(costs.is_harmless(e, self._cards) for e in arguments.values()):
                        raise _NeedsLoop
                    self._offers.append((self._named(reached), arguments))
                case _:
                    raise _NeedsLoop

    def _value(self, expr: ir.Expr, values: Values) -> ir.Expr:
        """In terms of the card and of what the loop leaves alone."""
        expr = fold.substitute(expr, values)
        if walk.is_larger(expr, _LARGEST_EXPRESSION):
            raise _NeedsLoop
        if fold.can_fault(expr) or walk.locals_in(expr) & self._changing:
            raise _NeedsLoop
        return expr

    def _mask(self, test: ir.Expr, values: Values) -> ir.Expr:
        """It will be worked out even where an earlier test would have guarded it."""
        mask = masks.passing_by_cases(self._value(test, values), self._card, self._cards)
        if mask is None or not costs.is_harmless(mask, self._cards):
            raise _NeedsLoop
        return mask

    def _both(self, left: ir.Expr, right: ir.Expr) -> ir.Expr:
        if self._all in (left, right):
            return right if left == self._all else left
        return fold.binary("intersect", left, right)

    def _named(self, cards: ir.Expr) -> ir.Local:
        local = ir.Local(self._number(), CARDS, 0, 0)
        self._before.append(ir.Assign(local, cards))
        return local

    def _with_card(self, cards: ir.Local) -> ir.Expr:
        return ir.Binary("union", cards, ir.Unary("only", self._card))

    def _keep(self, kept: ir.Local, cards: ir.Expr) -> None:
        """The loop gathers cards in a set, and may do nothing else with it."""
        assigns = (s for s in walk.statements(self._body) if kept in walk.assigned(s))
        if any(s != ir.Assign(kept, self._with_card(kept)) for s in assigns):
            raise _NeedsLoop
        self._kept.add(kept)
        self._before.append(ir.Assign(kept, fold.binary("union", kept, cards)))

    def _count_steps(self, tick: ir.Tick, cards: ir.Expr) -> None:
        """As many as the loop would have, so that the limit falls in the same place."""
        counter, times = (ir.Local(self._number(), NUMBER, 0, self._cards) for _ in range(2))
        self._before.append(ir.Assign(times, fold.unary("count", cards)))
        self._before.append(ir.Repeat(self._label, counter, times, (tick,)))


def _reads(body: ir.Body) -> Counter[ir.Local]:
    exprs = (expr for statement in walk.statements(body) for expr in walk.reads(statement))
    return Counter(local for expr in exprs for local in walk.locals_in(expr))


def _leaving(statement: ir.Statement, block: int | None) -> ir.Expr | None:
    """When it leaves the block, if that is all that it can do."""
    match statement:
        case ir.Exit(label) if label == block:
            return fold.TRUE
        case ir.If(test, (inner,), ()) if (also := _leaving(inner, block)) is not None:
            return fold.binary("and", test, also)
    return None


def _without(values: Values, body: ir.Body) -> Values:
    """Those that hold whether or not the body runs."""
    changed = walk.assigned_in(body)
    return {local: value for local, value in values.items() if local not in changed}
