"""Lowers assignments, announcements and control flow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tabletop.compiler.ir import fold, marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NUMBER, TRUTH
from tabletop.compiler.lower import expressions, loops, operations
from tabletop.compiler.lower.lowerer import LoopExits, Lowerer
from tabletop.compiler.lower.meanings import Chunk, Value, Words, in_part
from tabletop.compiler.types import tree as typed
from tabletop.diagnostics import Place


def declare(cx: Lowerer, node: typed.Declare) -> None:
    first = cx.value(node.value)
    local = set_local(cx, node.binding, first, node.place)
    if node.keeps_zone and first.zones:
        cx.frame.origins[local] = cx.out.pin_cases(in_part(first.zones))


def set_local(
    cx: Lowerer, binding: typed.Binding, value: Value, place: Place | None = None
) -> ir.Local:
    if binding not in cx.frame.meanings:
        cx.bind(binding, Value(cx.assignable(value.type), value.type))
    local = local_of(cx, binding)
    cx.out.emit(ir.Assign(local, value.expr, place))
    return local


def local_of(cx: Lowerer, binding: typed.Binding) -> ir.Local:
    local = cx.expr(typed.Read(binding.place, binding.shape, binding))
    assert isinstance(local, ir.Local)
    return local


def assign(cx: Lowerer, node: typed.Assign) -> None:
    """The value is worked out before the target."""
    new, place = cx.meaning(node.value), node.value.place
    old = cx.value(node.target)
    if node.operator:
        update = typed.Operation(place, node.target.shape, node.operator, (node.target, node.value))
        new = operations.apply(cx, update, old, new)
    assert isinstance(new, Value)
    if isinstance(old.expr, ir.Local):
        cx.out.emit(ir.Assign(old.expr, new.expr, node.place))
        return
    assert isinstance(old.expr, ir.Load)
    variable, value = old.expr.variable, new.expr
    if variable.type is NUMBER:
        message = f"`{variable.name}` holds only {variable.low} to {variable.high}"
        value = cx.out.within(value, variable.low, variable.high, message, place)
    store, is_unbounded = ir.Store(variable, old.expr.index, value), variable in cx.layout.unbounded
    cx.out.emit(marks.Stores(place, is_unbounded, cx.frame.together, body=(store,)))


def announce(cx: Lowerer, node: typed.Announce) -> None:
    announcement = ir.Announce(expressions.sentence(cx, node.text))
    cx.out.emit(marks.Announces(node.place, node.text.place, body=(announcement,)))


def cue(cx: Lowerer, node: typed.Cue) -> None:
    sentence: list[str | ir.Shown] = [node.function] if node.function else []
    for given in expressions.operands(cx, node.values):
        if isinstance(given, Words):
            sentence += given.sentence
        else:
            assert isinstance(given, Value)
            sentence.append(ir.Shown(cx.out.safe(given.expr, given.type), given.type))
    place = node.values[0].place if len(node.values) == 1 else node.place
    cx.out.emit(marks.Announces(node.place, place, body=(ir.Announce(tuple(sentence), node.word),)))


def fail(cx: Lowerer, node: typed.Fail) -> None:
    cx.out.emit(ir.Fail(cx.out.fault(node.message, node.place)))


def _test(cx: Lowerer, node: typed.Expr) -> Chunk:
    """After a mistake it gives a stand-in, so that the block under the test is still lowered."""
    with cx.problems.noted():
        return cx.test(node)
    unknown = cx.out.local(TRUTH, 0, 1)
    return Chunk((ir.Assign(unknown, fold.FALSE),), unknown)


@contextmanager
def _steered(
    cx: Lowerer, tests: Sequence[ir.Expr], place: Place, loop: int | None = None
) -> Iterator[None]:
    with cx.out.capture() as code:
        yield
    if not all(isinstance(test, ir.Const) for test in tests):
        code = [marks.Steered(tuple(tests), place, loop, body=tuple(code))]
    cx.out.emit(*code)


def branch(cx: Lowerer, node: typed.If) -> None:
    test = cx.out.use(_test(cx, node.test))
    with cx.out.capture() as then:
        cx.body(node.then)
    with cx.out.capture() as otherwise:
        cx.body(node.otherwise)
    with _steered(cx, [test], node.test.place):
        cx.out.branch(test, then, *otherwise)


@contextmanager
def _one_pass(cx: Lowerer, *leave: ir.Statement) -> Iterator[None]:
    """Writes the body of a loop that `break` and `continue` may be used in."""
    label = cx.out.label()
    cx.frame.exits.append(LoopExits(leave, label))
    with cx.out.block(label):
        yield
    cx.frame.exits.pop()


def loop_while(cx: Lowerer, node: typed.While) -> None:
    out, label = cx.out, cx.out.label()
    with cx.inside_loop(node.place) as code:
        test = out.use(_test(cx, node.test))
        with _steered(cx, [test], node.test.place, loop=label):
            out.branch(fold.negate(test), [out.exit(label)])
            out.emit(marks.Pass(None, node.place, is_while=True))
            with _one_pass(cx, out.exit(label)):
                cx.body(node.body)
    out.emit(ir.Loop(label, tuple(code)))


def loop_for(cx: Lowerer, node: typed.For) -> None:
    clause, frame = node.clause, cx.frame
    place, domain = clause.domain.place, cx.domain(clause.domain)
    member, meaning = loops.new_member(cx, domain)
    if isinstance(domain, Value) and not domain.source:
        meaning = replace(meaning, cases=cx.out.pin_cases(in_part(domain.cases)))
    cx.bind(clause.member, meaning)

    def body(label: int) -> None:
        with _one_pass(cx, cx.out.exit(label)):
            if clause.condition:
                branch(cx, typed.If(clause.place, clause.condition, node.body, ()))
            else:
                cx.body(node.body)

    was_together, frame.together = frame.together, frame.together or node.together
    try:
        with _steered(cx, loops.extent(domain), place):
            loops.loop(cx, domain, member, place, body, in_order=True)
    finally:
        frame.together = was_together


def play_hands(cx: Lowerer, node: typed.PlayHands) -> None:
    out, label = cx.out, cx.out.label()
    number = ir.Load(cx.layout.variable("hand_number"), fold.ZERO)
    with cx.inside_loop(node.place) as body:
        counted = out.in_32_bits(fold.binary("add", number, fold.ONE), node.place)
        out.emit(marks.Pass(None, node.place), ir.Store(number.variable, number.index, counted))
        with _one_pass(cx, ir.EndHand(), out.exit(label)):
            cx.body(node.body)
        out.emit(ir.EndHand())
        enough = fold.binary("le", ir.Const(node.most), number) if node.most > 0 else fold.FALSE
        out.branch(out.either("or", enough, _test(cx, node.until)), [out.exit(label)])
    out.emit(ir.Loop(label, tuple(body)))


def jump(cx: Lowerer, node: typed.Jump) -> None:
    if node.word == "end game":
        cx.out.emit(cx.out.exit(ir.END_GAME))
    elif node.word == "break":
        cx.out.emit(*cx.frame.exits[-1].leave)
    else:
        cx.out.emit(cx.out.exit(cx.frame.exits[-1].next))


def leave(cx: Lowerer, node: typed.Return) -> None:
    frame = cx.frame
    if node.value and frame.result:
        meaning = cx.meaning(node.value)
        frame.returned.append(meaning.expr if isinstance(meaning, Value) else fold.NOTHING)
        cx.out.assign(frame.result, frame.returned[-1])
    cx.out.emit(cx.out.exit(frame.label))
