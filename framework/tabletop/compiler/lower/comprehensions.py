"""Lowers `any`, `sum`, `highest` and their like: to set arithmetic if it can, or else to loops."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace

from tabletop import limits
from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir import fold, marks, masks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, CARDS, NUMBER, TRUTH
from tabletop.compiler.lower import loops
from tabletop.compiler.lower.lowerer import Lowerer
from tabletop.compiler.lower.meanings import Chunk, Domain, Span, Value
from tabletop.compiler.types import tree as typed
from tabletop.compiler.types.conversions import value_type
from tabletop.diagnostics import Place

_IN_ORDER = ("first", "highest", "lowest")
_MOST_UNROLLED = 8


@immutable
class _Step:
    code: ir.Body
    domain: Domain
    member: ir.Local
    test: Chunk
    place: Place


def reduction(cx: Lowerer, node: typed.Reduction) -> Value:
    with cx.out.capture() as code:
        value = _Reduction(cx, node).result()
    if code and isinstance(value.expr, ir.Local):
        code = [marks.WorksOut(value.expr, follows_tests=True, body=tuple(code))]
    cx.out.emit(*code)
    return value


def mask(cx: Lowerer, test: Chunk, card: ir.Local) -> ir.Expr | None:
    return None if test.code else masks.passing(test.expr, card, len(cx.layout.pack.cards))


class _Reduction:
    def __init__(self, cx: Lowerer, node: typed.Reduction) -> None:
        self.cx, self.out, self.word, self.place = cx, cx.out, node.word, node.place
        self.steps: list[_Step] = []
        with ExitStack() as nesting:
            for clause in node.clauses:
                self._add_step(clause, nesting)
            with cx.out.capture() as code:
                value = cx.value(node.element)
            self.element, self.type = cx.out.simplest(code, value.expr), value.type
            self.source = value.source if self._is_outside(value.source, code) else None
            self.key = cx.test(node.key) if node.key else self.element
            self.key_type = value_type(node.key or node.element)

    def _add_step(self, clause: typed.Clause, nesting: ExitStack) -> None:
        cx = self.cx
        with cx.out.capture() as code:
            domain = cx.domain(clause.domain)
        member, meaning = loops.new_member(cx, domain)
        cx.bind(clause.member, meaning)
        nesting.enter_context(cx.inside_loop(clause.place))
        test = cx.test(clause.condition) if clause.condition else Chunk((), fold.TRUE)
        if (
            isinstance(domain, Value)
            and clause.condition
            and not self._keeps_order(domain)
            and (passing := mask(cx, test, member))
        ):
            domain = Value(fold.binary("intersect", domain.expr, passing), CARDS, domain.source)
            test = Chunk((), fold.TRUE)
        self.steps.append(_Step(tuple(code), domain, member, test, clause.place))

    def _keeps_order(self, cards: Value) -> bool:
        is_pile = cards.is_zone and cards.source is not None and cards.source.zone.ordered
        return is_pile and self.word in _IN_ORDER

    def _is_outside(self, source: ir.At | None, code: list[ir.Statement]) -> bool:
        """Whether a zone can still be named once the loops have ended."""
        if source is None or code or any(step.code for step in self.steps):
            return False
        return not walk.locals_in(source.index) & {step.member for step in self.steps}

    def result(self) -> Value:
        last = self.steps[-1]
        if whole := self._without_loop(last):
            # The innermost loop is gone: what is left joins its results.
            self.steps.pop()
            if not self.steps:
                self.out.emit(*last.code)
                return replace(whole[1], expr=self.out.use(whole[0]))
            self.element = Chunk((*last.code, *whole[0].code), whole[0].expr)
            self.type = whole[1].type
            self.word = "sum" if self.word == "count" else self.word
        if self.word in ("any", "all"):
            return self._search()
        if self.word in ("count", "sum", "set"):
            return self._accumulate()
        return self._pick()

    def _without_loop(self, step: _Step) -> tuple[Chunk, Value] | None:
        if isinstance(step.domain, Span):
            return self._unrolled(step, step.domain)
        if not isinstance(step.domain, Value) or step.test != Chunk((), fold.TRUE):
            return None
        cards, is_member = step.domain.expr, self.element == Chunk((), step.member)
        expr: ir.Expr | None = None
        type = self.type
        with self.out.capture() as code:
            if self.word == "count":
                expr, type = fold.unary("count", cards), NUMBER
            elif self.word == "set" and is_member:
                expr, type = cards, CARDS
            elif self.word == "first" and is_member and len(self.steps) == 1:
                expr = None if self._keeps_order(step.domain) else fold.unary("lowest", cards)
            elif self.word == "sum" and not self.element.code:
                expr = masks.total(self.element.expr, step.member, self.out.pin(cards, CARDS))
                expr = expr and self.out.in_32_bits(expr, self.place)
            elif self.word == "any" and (passing := mask(self.cx, self.element, step.member)):
                expr = fold.unary("any", fold.binary("intersect", cards, passing))
            elif self.word == "all" and (passing := mask(self.cx, self.element, step.member)):
                expr = fold.negate(fold.unary("any", fold.binary("minus", cards, passing)))
        if expr is None:
            return None
        return Chunk(tuple(code), expr), Value(
            expr, type, self.source if type in (CARD, CARDS) else None
        )

    def _unrolled(self, step: _Step, span: Span) -> tuple[Chunk, Value] | None:
        """A short search as one expression, which a test of a card around it can make a mask of."""
        is_search = self.word in ("any", "all") or (self.word == "first" and len(self.steps) == 1)
        if not is_search or span.start or step.test.code or self.element.code:
            return None
        if not isinstance(span.low, ir.Const) or not isinstance(span.high, ir.Const):
            return None
        members = range(span.low.value, span.high.value + 1)
        parts = (step.test.expr, self.element.expr)
        if not 0 < len(members) <= _MOST_UNROLLED or any(walk.is_larger(p, 12) for p in parts):
            return None
        expr: ir.Expr = fold.TRUE if self.word == "all" else self._nothing()
        for member in members if span.descending else reversed(members):
            test, element = (fold.substitute(p, {step.member: ir.Const(member)}) for p in parts)
            if self.word == "first":
                expr = fold.select(test, element, expr)
            elif self.word == "any":
                expr = fold.binary("or", fold.binary("and", test, element), expr)
            else:
                expr = fold.binary("and", fold.binary("or", fold.negate(test), element), expr)
        return Chunk((), expr), Value(expr, self.type, self.source)

    def _nothing(self) -> ir.Expr:
        zeros = {NUMBER: fold.ZERO, TRUTH: fold.FALSE, CARDS: fold.EMPTY}
        return zeros.get(self.type, fold.NOTHING)

    def _each(self, visit: Callable[[int], None], depth: int = 0, done: int = 0) -> None:
        """Visits every combination. `visit` is given the label that ends the whole search."""
        if depth == len(self.steps):
            visit(done)
            return
        step = self.steps[depth]

        def body(label: int) -> None:
            test = self.out.use(step.test)
            with self.out.capture() as code:
                self._each(visit, depth + 1, done or label)
            self.out.branch(test, code)

        self.out.emit(*step.code)
        loops.loop(self.cx, step.domain, step.member, step.place, body, self.word in _IN_ORDER)

    def _search(self) -> Value:
        wants = self.word == "any"
        found = self.out.local(TRUTH, 0, 1)
        self.out.assign(found, ir.Const(int(not wants)))

        def visit(done: int) -> None:
            test = self.out.use(self.element)
            settle = (ir.Assign(found, ir.Const(int(wants))), self.out.exit(done))
            self.out.branch(test if wants else fold.negate(test), settle)

        self._each(visit)
        return Value(found, TRUTH)

    def _accumulate(self) -> Value:
        is_set = self.word == "set"
        term = Chunk((), fold.ONE) if self.word == "count" else self.element
        low = 0 if not is_set and fold.bounds(term.expr)[0] >= 0 else limits.SMALLEST_NUMBER
        total = self.out.local(CARDS if is_set else NUMBER, low, limits.LARGEST_NUMBER)
        self.out.assign(total, fold.EMPTY if is_set else fold.ZERO)

        def visit(done: int) -> None:
            part = self.out.use(term)
            if is_set:
                more = fold.binary(
                    "union", total, fold.unary("only", part) if self.type is CARD else part
                )
            else:
                more = self.out.in_32_bits(fold.binary("add", total, part), self.place)
            self.out.emit(ir.Assign(total, more))

        self._each(visit)
        return Value(total, total.type, self.source if is_set else None)

    def _pick(self) -> Value:
        """The first member, or the first with the best key."""
        out = self.out
        nothing = self._nothing()
        best = out.local_for(self.type, self.element.expr, nothing)
        out.assign(best, nothing)
        if self.word == "first":
            self._each(
                lambda done: out.emit(ir.Assign(best, out.use(self.element)), out.exit(done))
            )
            return Value(best, self.type, self.source)

        upward = self.word in ("max", "highest")
        low, high = fold.bounds(self.key.expr)
        record = out.local(NUMBER, low - 1, high + 1)
        out.assign(record, ir.Const(low - 1 if upward else high + 1))

        def visit(done: int) -> None:
            key = out.pin(out.use(self.key), self.key_type)
            with out.capture() as code:
                out.emit(ir.Assign(record, key))
                out.emit(
                    ir.Assign(best, key if self.key is self.element else out.use(self.element))
                )
            out.branch(fold.binary("lt", *((record, key) if upward else (key, record))), code)

        self._each(visit)
        return Value(best, self.type, self.source)
