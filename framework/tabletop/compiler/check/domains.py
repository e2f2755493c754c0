"""Loops over a domain: a range, the players, a list, some cards or their subsets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tabletop import limits
from tabletop.compiler.check.context import Context
from tabletop.compiler.check.expressions import item_at
from tabletop.compiler.check.values import Domain, Items, Meaning, Span, Subsets, Value, describe
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, CARDS, NUMBER
from tabletop.diagnostics import Place, error

# Loops that together pass no more often than this are not worth the loop guard's time.
_UNCOUNTED_PASSES = 128
_PASSES_OF_A_COUNTED_LOOP = 8
# Work is measured in operations, with these counting for more than one.
_HEAVY_WORK: dict[type, int] = {
    ir.Shuffle: 800,
    ir.Gather: 40,
    ir.Deal: 40,
    ir.MoveCards: 40,
    ir.MoveCard: 20,
    ir.Draw: 20,
}
_WORK_OF_A_STEP = 4

LoopBody = Callable[[int], None]  # is given the label that leaves the loop


def as_domain(cx: Context, meaning: Meaning, place: Place) -> Domain:
    if isinstance(meaning, Span | Subsets) or (isinstance(meaning, Items) and meaning.values):
        return meaning
    value = cx.as_value(meaning, place)
    if value.type is not CARDS:
        help = "for a range of numbers, write `1 to n`" if value.type is NUMBER else ""
        raise error(f"this is {describe(meaning)}, which has no members to go through", place, help)
    return value


def exprs_of(domain: Domain) -> list[ir.Expr]:
    match domain:
        case Value():
            return [domain.expr]
        case Span():
            return [domain.low, domain.high, *filter(None, [domain.start])]
        case Items():
            return [value.expr for value in domain.values]
        case Subsets():
            return [domain.cards.expr, *filter(None, [domain.size])]


def extent(domain: Domain) -> list[ir.Expr]:
    """What decides how many members there are."""
    match domain:
        case Value():
            return [fold.unary("count", domain.expr)]
        case Span():
            return [domain.low, domain.high]
        case Items():
            return []
        case Subsets():
            return [*extent(domain.cards), *filter(None, [domain.size])]


def new_member(cx: Context, domain: Domain) -> tuple[ir.Local, Value]:
    """A local to hold each member in turn, and its meaning."""
    source = None
    match domain:
        case Value():
            local, source = cx.out.local(CARD, 0, max(0, len(cx.pack.cards) - 1)), domain.source
        case Span():
            low, high = fold.bounds(domain.low)[0], fold.bounds(domain.high)[1]
            local = cx.out.local(domain.type, low, max(low, high))
        case Items():
            local = cx.out.local_for(domain.values[0].type, *exprs_of(domain))
        case Subsets():
            local, source = cx.out.local(CARDS), domain.cards.source
    cx.out.secrets.set(local, cx.out.secrets.taint(*exprs_of(domain)))
    return local, Value(local, local.type, source)


def most_members(cx: Context, domain: Domain) -> int | None:
    match domain:
        case Value():
            return len(cx.pack.cards)
        case Span():
            return fold.bounds(length(domain))[1]
        case Items():
            return len(domain.values)
        case Subsets():
            return None


def length(span: Span) -> ir.Expr:
    return fold.binary("add", fold.binary("sub", span.high, span.low), fold.ONE)


@contextmanager
def inside_loop(cx: Context, most: int | None, place: Place) -> Iterator[ir.Tick | None]:
    """Notes that the code written inside may run `most` times. Gives the loop's guard, if any."""
    if cx.nesting.loops >= limits.NESTED_LOOPS:
        message = f"loops are nested past the limit of {limits.NESTED_LOOPS} here, counting calls"
        raise error(message, place)
    passes = cx.nesting.passes * max(1, most or 1)
    guard = None
    if most is None or passes > _UNCOUNTED_PASSES:
        steps = f"{limits.STEPS_BETWEEN_CHOICES:,}"
        message = f"this loop has passed the limit of {steps} steps with no choice for a player"
        help = "check that something inside it makes it end"
        guard = ir.Tick(cx.out.fault(message, cx.nesting.open_loop or place, help))
        passes = _PASSES_OF_A_COUNTED_LOOP
    with cx.nested(loops=cx.nesting.loops + 1, passes=passes):
        yield guard


def guarded(
    guard: ir.Tick | None, body: Sequence[ir.Statement], test: Sequence[ir.Statement] = ()
) -> ir.Body:
    """The body after its guard, which counts more steps the more work a pass is."""
    if guard is None or _always_asks(tuple(body)):
        return tuple(body)
    steps = max(1, _work((*test, *body)) // _WORK_OF_A_STEP)
    return (ir.Tick(guard.fault, steps), *body)


def _work(body: ir.Body) -> int:
    work = 0
    for statement in body:
        work += _HEAVY_WORK.get(type(statement), 1)
        work += sum(1 for expr in walk.reads(statement) for _ in walk.subexpressions(expr))
        for inner in walk.bodies(statement):
            counts_itself = any(isinstance(s, ir.Tick) for s in inner)
            work += 0 if counts_itself else _work(inner)
    return work


def _always_asks(body: ir.Body) -> bool:
    for statement in body:
        if isinstance(statement, ir.Ask):
            return True
        if (
            isinstance(statement, ir.Repeat)
            and fold.bounds(statement.count)[0] > 0
            and _always_asks(statement.body)
        ):
            return True
        if any(isinstance(s, ir.Exit) for s in walk.statements((statement,))):
            return False
    return False


def loop(
    cx: Context, domain: Domain, member: ir.Local, place: Place, body: LoopBody, in_order: bool
) -> None:
    """Runs the body with each member. A pile goes from the bottom up only if `in_order`."""
    out, label = cx.out, cx.out.label()

    def repeat(count: ir.Expr, member_at: Callable[[ir.Local], ir.Expr]) -> None:
        pinned = out.pin(count)
        counter = out.local(NUMBER, 0, max(0, fold.bounds(pinned)[1] - 1))
        value = member_at(counter)
        if value == counter:
            out.emit(ir.Repeat(label, member, pinned, passes()))
        else:
            out.emit(ir.Repeat(label, counter, pinned, (ir.Assign(member, value), *passes())))

    def passes() -> ir.Body:
        with inside_loop(cx, most_members(cx, domain), place) as guard, out.capture() as code:
            body(label)
        return guarded(guard, code)

    match domain:
        case Span(type, low, high, descending, start):
            first = out.pin(start or (high if descending else low), type)
            if start:
                count = length(domain)
                repeat(count, lambda n: fold.binary("mod", fold.binary("add", first, n), count))
            else:
                ends = (out.pin(low), first) if descending else (first, out.pin(high))
                step: ir.BinaryOperator = "sub" if descending else "add"
                repeat(length(Span(type, *ends)), lambda n: fold.binary(step, first, n))
        case Items(values):
            items = Items(tuple(out.pin_value(value) for value in values))
            repeat(ir.Const(len(values)), lambda n: item_at(cx, items, n).expr)
        case Value(source=ir.At() as at, is_zone=True) if in_order and at.zone.ordered:
            pile = out.pin_at(at)
            repeat(ir.Size(pile), lambda n: ir.CardAt(pile, n))
            _refuse_change(out.code[-1], at, place)
        case Value(cards):
            rest = out.local(CARDS)
            out.assign(rest, cards)
            advance = (
                ir.If(fold.negate(fold.unary("any", rest)), (out.exit(label),)),
                ir.Assign(member, fold.unary("lowest", rest)),
                ir.Assign(rest, fold.binary("minus", rest, fold.unary("only", member))),
            )
            out.emit(ir.Loop(label, (*advance, *passes())))
        case Subsets(cards, size):
            whole, wanted = out.pin(cards.expr, CARDS), size and out.pin(size)
            out.emit(ir.Assign(member, fold.EMPTY))
            with inside_loop(cx, None, place) as guard, out.capture() as code:
                body(label)
            visit: ir.Body = tuple(code)
            if wanted:
                visit = (ir.If(fold.binary("eq", fold.unary("count", member), wanted), visit),)
            step_on = (
                ir.Assign(member, fold.binary("next_subset", member, whole)),
                ir.If(fold.negate(fold.unary("any", member)), (out.exit(label),)),
            )
            out.emit(ir.Loop(label, guarded(guard, (*visit, *step_on))))


def _refuse_change(walk_over_pile: ir.Statement, pile: ir.At, place: Place) -> None:
    for statement in walk.statements((walk_over_pile,)):
        match statement:
            case ir.MoveCard() | ir.MoveCards() | ir.Deal():
                changes = statement.source.zone is pile.zone or statement.target.zone is pile.zone
            case ir.Shuffle():
                changes = statement.at.zone is pile.zone
            case _:
                changes = isinstance(statement, ir.Gather)
        if changes:
            name = pile.zone.name
            help = f"loop over a copy, `[c for c in {name}]`, or use `while {name}:`"
            raise error(f"this loop changes `{name}` while going through it", place, help)
