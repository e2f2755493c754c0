"""Writes IR statements, and hands out locals, labels and faults."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tabletop import limits
from tabletop.compiler.ir import calls, fold, marks, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.collapse import collapse
from tabletop.compiler.ir.locals import Locals
from tabletop.compiler.ir.types import NUMBER, TRUTH, Type
from tabletop.compiler.lower.meanings import Case, Chunk, Value, zone
from tabletop.compiler.problems import too_large
from tabletop.diagnostics import Diagnostic, Place

EFFECTS = (ir.Store, ir.MoveCard, ir.MoveCards, ir.Deal, ir.Shuffle, ir.Gather, ir.Ask)


def has_effects(code: Iterable[ir.Statement]) -> bool:
    return calls.does(tuple(code), *EFFECTS)


def is_made_by(what: ir.At | ir.Expr | None, code: Iterable[ir.Statement]) -> bool:
    """Whether a zone or a value cannot be named without running this code."""
    expr = what.index if isinstance(what, ir.At) else what
    needed = walk.locals_in(expr) if expr else None
    statements = walk.statements(tuple(code))
    return bool(needed and any(not needed.isdisjoint(walk.assigned(s)) for s in statements))


class Builder:
    def __init__(self, place: Place) -> None:
        self.code: list[ir.Statement] = []
        self.faults: dict[Diagnostic, int] = {}
        self.locals = Locals()
        self.size = 0
        self.place = place  # of the latest thing lowered
        self._left = {ir.END_GAME}

    def spend(self, parts: int) -> None:
        """Counts toward the compiled size, which also bounds the compiler's own work."""
        self.size += parts
        if self.size > limits.COMPILED_SIZE:
            raise too_large(self.place)

    def label(self) -> int:
        self.spend(1)
        return self.locals.number()

    def local(self, type: Type, low: int = 0, high: int = 0) -> ir.Local:
        return ir.Local(self.label(), type, low, high)

    def local_for(self, type: Type, *exprs: ir.Expr) -> ir.Local:
        """A new local that can hold any of these."""
        if type.kind == "cards":
            return self.local(type)
        ends = [end for expr in exprs for end in fold.bounds(expr)]
        return self.local(type, min(ends), max(ends))

    def fault(self, message: str, place: Place, help: str = "") -> int:
        return self.faults.setdefault(Diagnostic(message, place, help), len(self.faults))

    def emit(self, *statements: ir.Statement) -> None:
        self.code += statements

    def assign(self, local: ir.Local, value: ir.Expr) -> None:
        self.emit(ir.Assign(local, value))

    def exit(self, label: int) -> ir.Exit:
        self._left.add(label)
        return ir.Exit(label)

    def branch(self, test: ir.Expr, then: Iterable[ir.Statement], *otherwise: ir.Statement) -> None:
        self.spend(1)
        if isinstance(test, ir.Const):
            self.emit(*(then if test.value else otherwise))
        else:
            self.emit(ir.If(test, tuple(then), otherwise))

    def fail_unless(self, test: ir.Expr, message: str, place: Place, help: str = "") -> None:
        self.branch(fold.negate(test), [ir.Fail(self.fault(message, place, help))])

    @contextmanager
    def capture(self) -> Iterator[list[ir.Statement]]:
        """Sets aside what is written inside."""
        outer, self.code = self.code, []
        try:
            yield self.code
        finally:
            self.code = outer

    @contextmanager
    def block(self, label: int) -> Iterator[None]:
        """Writes a block, or only its body if nothing leaves it early."""
        with self.capture() as code:
            yield
        if code and code[-1] == ir.Exit(label):
            code.pop()
        if label in self._left and calls.leaves(tuple(code), label):
            self.emit(ir.Block(label, tuple(code)))
        else:
            self.emit(*code)

    def chunk(self, make: Callable[[], ir.Expr]) -> Chunk:
        with self.capture() as code:
            expr = make()
        return self.simplest(code, expr)

    def simplest(self, code: Iterable[ir.Statement], expr: ir.Expr) -> Chunk:
        body = tuple(code)
        collapsed = collapse(body, expr)
        return Chunk(body, expr) if collapsed is None else Chunk((), collapsed)

    def simplest_value(self, code: Iterable[ir.Statement], value: Value) -> tuple[ir.Body, Value]:
        """The value with no code before it, if it and all its cases can do without."""
        body = tuple(code)
        exprs = [value.expr, *(e for case in value.cases for e in (case.when, case.at.index))]
        collapsed = [found for expr in exprs if (found := collapse(body, expr))]
        if len(collapsed) < len(exprs):
            return body, value
        pairs = zip(value.cases, collapsed[1::2], collapsed[2::2], strict=True)
        cases = tuple(Case(when, ir.At(c.at.zone, index), c.is_whole) for c, when, index in pairs)
        return (), replace(value, expr=collapsed[0], cases=cases)

    def use(self, chunk: Chunk) -> ir.Expr:
        self.emit(*chunk.code)
        return chunk.expr

    def choose(self, test: ir.Expr, then: Chunk, otherwise: Chunk, type: Type) -> ir.Expr:
        """One chunk's value or the other's, running only the code of the one taken."""
        if isinstance(test, ir.Const):
            return self.use(then if test.value else otherwise)
        if not then.code and not otherwise.code:
            return fold.select(test, then.expr, otherwise.expr)
        result = self.local_for(type, then.expr, otherwise.expr)
        sides = [(*side.code, ir.Assign(result, side.expr)) for side in (then, otherwise)]
        self.emit(ir.If(test, *sides), marks.Follows(result, (test,)))
        return result

    def either(self, operator: str, left: ir.Expr, right: Chunk) -> ir.Expr:
        """`left and right`, or `left or right`."""
        if not right.code:
            return fold.binary("and" if operator == "and" else "or", left, right.expr)
        if operator == "and":
            return self.choose(left, right, Chunk((), fold.FALSE), TRUTH)
        return self.choose(left, Chunk((), fold.TRUE), right, TRUTH)

    def pin(self, expr: ir.Expr, type: Type = NUMBER) -> ir.Const | ir.Local:
        """The value as it is now, whatever happens later."""
        if isinstance(expr, ir.Const) or (
            isinstance(expr, ir.Local) and expr not in self.locals.assignable
        ):
            return expr
        local = self.local_for(type, expr)
        self.assign(local, expr)
        if type.kind in ("player", "team") and not walk.is_larger(expr, 20):
            self.locals.copies.add(local)
        return local

    def pin_at(self, at: ir.At) -> ir.At:
        index = self.pin(at.index)
        if isinstance(index, ir.Local) and index is not at.index:
            self.locals.copies.add(index)
        return ir.At(at.zone, index)

    def pin_cases(self, cases: Iterable[Case]) -> tuple[Case, ...]:
        pinned = []
        for case in cases:
            when = self.pin(case.when, TRUTH)
            at = ir.At(case.at.zone, fold.select(when, case.at.index, fold.ZERO))
            pinned.append(Case(when, self.pin_at(at), case.is_whole))
        return tuple(pinned)

    def pin_value(self, value: Value) -> Value:
        """A zone stays the same zone; anything else keeps the value that it has now."""
        source = value.source and self.pin_at(value.source)
        if value.is_zone and source:
            return zone(source)
        expr = self.pin(value.expr, value.type)
        return Value(expr, value.type, source, cases=self.pin_cases(value.cases))

    def safe(self, expr: ir.Expr, type: Type = NUMBER) -> ir.Expr:
        """The value in a form that cannot fault."""
        return self.pin(expr, type) if fold.can_fault(expr) else expr

    def safe_at(self, at: ir.At) -> ir.At:
        return ir.At(at.zone, self.safe(at.index))

    def within(self, expr: ir.Expr, low: int, high: int, message: str, place: Place) -> ir.Expr:
        if fold.fits(expr, low, high):
            return expr
        return fold.checked(expr, low, high, self.fault(message, place))

    def in_32_bits(self, expr: ir.Expr, place: Place) -> ir.Expr:
        message = f"this number has grown past the limit of {limits.LARGEST_NUMBER:,}"
        return self.within(expr, limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER, message, place)
