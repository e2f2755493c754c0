"""Inlines a call. A function is checked afresh for each call, with that call's types."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tabletop.compiler.check import advice, builtins, operators
from tabletop.compiler.check.builder import has_effects, is_made_by
from tabletop.compiler.check.context import Context, Frame
from tabletop.compiler.check.declarations import Function, statements
from tabletop.compiler.check.expressions import operands
from tabletop.compiler.check.problems import AlreadyReported
from tabletop.compiler.check.values import Items, Meaning, Span, Subsets, Untyped, Value, Words
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARDS, NUMBER, Type
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Diagnostic, Place, RulesError, did_you_mean, error


def find(cx: Context, name: tree.Name, frame: Frame) -> Function | None:
    """The author's function that a name means inside this frame."""
    current = frame.function
    if current and current.node.name == name.text and current.replaced:
        return current.replaced
    function = cx.declared.functions.get(name.text)
    if function and name.text in builtins.NAMES:
        # A game may take a built-in's name for itself, but not from its libraries.
        return None if cx.declared.comes_later(function.node.place, name.place) else function
    return function


def value_of(cx: Context, node: tree.Call) -> Meaning:
    result = call(cx, node)
    if result is None:
        raise error(f"`{node.function.text}` does not return a value", node.place)
    return result


def call(cx: Context, node: tree.Call) -> Meaning | None:
    function = find(cx, node.function, cx.frame)
    if function is None:
        if node.function.text in builtins.NAMES:
            return builtins.call(cx, node)
        help = did_you_mean(node.function.text, [*cx.declared.functions, *builtins.NAMES])
        help = advice.FUNCTIONS.get(node.function.text, help)
        raise error(
            f"there is no function called `{node.function.text}`", node.function.place, help
        )
    failures = cx.problems.failures
    with cx.out.capture() as code, entered(cx, function, node) as frame:
        match function.node.body:
            case (tree.Return(value=only),) if only:
                result: Meaning | None = cx.meaning(only)
            case body:
                with cx.out.block(frame.label):
                    cx.body(body)
                result = None if cx.problems.failures > failures else _result(cx, frame, function)
    if cx.problems.failures > failures:
        raise AlreadyReported
    if isinstance(result, Value) and not result.is_zone:
        if isinstance(result.expr, ir.Local) and frame.returned and not has_effects(code):
            cx.out.secrets.add(result.expr, cx.out.secrets.steering(tuple(code)))
        chunk = cx.out.simplest(code, result.expr)
        if not chunk.code and is_made_by(result.source, code):
            chunk = replace(chunk, code=tuple(code), expr=result.expr)
        value = replace(result, expr=cx.out.use(chunk), literal=False)
        return cx.out.pin_value(value) if walk.is_larger(value.expr, 200) else value
    cx.out.emit(*code)
    return result


@contextmanager
def entered(cx: Context, function: Function, node: tree.Call) -> Iterator[Frame]:
    """Binds the arguments, and makes the function's frame the current one."""
    caller: Frame | None = cx.frame
    while caller:
        if caller.function is function:
            help = "functions cannot be recursive: use a loop"
            raise error(f"`{function.node.name}` is called from inside itself", node.place, help)
        caller = caller.caller
    cx.used.add(function)
    names = _parameter_names(function.node, node)
    meanings = operands(cx, [argument.value for argument in node.arguments])
    changed = {
        s.target.text
        for s in statements(function.node.body)
        if isinstance(s, tree.Assign) and isinstance(s.target, tree.Name)
    }
    outer = cx.frame
    cx.frame = Frame(function, outer, label=cx.out.label(), result=cx.out.label())
    known = set(cx.problems.found)
    try:
        for name, meaning, argument in zip(names, meanings, node.arguments, strict=True):
            if name.text in changed:
                declare_local(cx, name, cx.as_value(meaning, argument.place), argument.place)
            else:
                cx.bind(name, _held(cx, meaning))
        yield cx.frame
    except RulesError as mistake:
        raise RulesError(*(_from_call(d, node) for d in mistake.diagnostics)) from None
    finally:
        cx.frame = outer
        for key in cx.problems.found.keys() - known:
            cx.problems.found[key] = _from_call(cx.problems.found[key], node)


def _from_call(diagnostic: Diagnostic, node: tree.Call) -> Diagnostic:
    if len(diagnostic.notes) >= 4:
        return diagnostic
    note = f"this is in `{node.function.text}`, as called at {node.place}"
    return replace(diagnostic, notes=(*diagnostic.notes, note))


def _parameter_names(function: tree.Define, node: tree.Call) -> list[tree.Name]:
    """The parameter that each argument is for."""
    waiting = {parameter.text: parameter for parameter in function.parameters}
    notes = [f"`{function.name}({', '.join(waiting)})` is defined at {function.place}"]
    if len(node.arguments) != len(waiting):
        count = f"{len(waiting)} argument{'s' * (len(waiting) != 1)}"
        message = f"`{function.name}` takes {count}, but is given {len(node.arguments)}"
        raise error(message, node.place, notes=notes)
    names = []
    for argument in node.arguments:
        label = argument.label
        if label and label.text not in waiting:
            message = f"`{function.name}` has no argument `{label.text}` left to give"
            raise error(message, label.place, did_you_mean(label.text, waiting), notes)
        names.append(waiting.pop(label.text if label else next(iter(waiting))))
    return names


def _held(cx: Context, meaning: Meaning) -> Meaning:
    """An argument in a form that nothing in the function can change."""

    def hold(expr: ir.Expr, type: Type = NUMBER) -> ir.Expr:
        # A function cannot assign to its caller's locals.
        return expr if isinstance(expr, ir.Local) else cx.out.pin(expr, type)

    match meaning:
        case Value(expr=ir.Local(), source=None):
            return meaning
        case Value():
            return cx.out.pin_value(meaning)
        case Items(values):
            return Items(tuple(cx.out.pin_value(value) for value in values))
        case Span(type, low, high, _, start):
            start = start and hold(start, type)
            return replace(meaning, low=hold(low, type), high=hold(high, type), start=start)
        case Subsets(cards, size):
            return Subsets(cx.out.pin_value(cards), size and hold(size))
        case Words(sentence):
            return Words(
                tuple(
                    part
                    if isinstance(part, str)
                    else replace(part, value=hold(part.value, part.type))
                    for part in sentence
                )
            )
        case Untyped():
            return meaning
        case _:
            return replace(meaning, owner=hold(meaning.owner))


def declare_local(cx: Context, name: tree.Name, first: Value, place: Place) -> None:
    local = cx.out.local(first.type, *cx.range_of(first.type))
    cx.out.changeable.add(local)
    cx.frame.assignable[local] = name.place
    cx.frame.locals[name.text] = local
    cx.declared_locals[name.place] = name.text
    cx.out.assign(
        local, cx.out.in_32_bits(first.expr, place) if first.type is NUMBER else first.expr
    )
    cx.bind(name, Value(local, first.type))


def leave(cx: Context, node: tree.Return) -> None:
    frame = cx.frame
    if frame.function is None:
        raise error("`return` belongs in a function", node.place, "`end game` stops the game")
    if node.value:
        meaning, place = cx.meaning(node.value), node.value.place
        value: Value | Untyped = Untyped()
        expr: ir.Expr = fold.NOTHING
        type = NUMBER
        if not isinstance(meaning, Untyped):
            earlier = [(v, p) for v, p, _ in frame.returned if isinstance(v, Value)]
            type = earlier[0][0].type if earlier else cx.as_value(meaning, place).type
            expr = cx.as_type(meaning, type, place)
            expr = cx.out.in_32_bits(expr, place) if type is NUMBER else expr
            value = Value(expr, type)
        frame.returned.append((value, place, cx.out.secrets.taint(expr)))
        cx.out.emit(ir.Assign(ir.Local(frame.result, type, *cx.range_of(type)), expr))
    elif any(isinstance(s, tree.Return) and s.value for s in statements(frame.function.node.body)):
        raise error("this function returns a value elsewhere, so it needs one here", node.place)
    cx.out.emit(cx.out.exit(frame.label))


def _result(cx: Context, frame: Frame, function: Function) -> Value | None:
    if not frame.returned:
        return None
    type = operators.common_type(cx, *((value, place) for value, place, _ in frame.returned))
    exprs = [cx.as_type(value, type, place) for value, place, _ in frame.returned]
    ends = [0] if type is CARDS else [end for expr in exprs for end in fold.bounds(expr)]
    result = ir.Local(frame.result, type, min(ends), max(ends))
    cx.out.secrets.set(result, frozenset().union(*(taint for _, _, taint in frame.returned)))
    if not _always_returns(function.node.body):
        message = f"`{function.node.name}` can reach its end without returning a value"
        raise error(message, function.node.place, "end it with a `return` that has no `if`")
    return Value(result, type)


def _always_returns(body: tree.Body) -> bool:
    return any(map(_never_goes_on, body))


def _never_goes_on(statement: tree.Statement) -> bool:
    match statement:
        case tree.Return() | tree.Fail() | tree.Jump(word="end game"):
            return True
        case tree.If():
            return _always_returns(statement.then) and _always_returns(statement.otherwise)
        case tree.Ask():
            once = not any(p.count for a in statement.alternatives for p in a.parameters)
            return once and all(_always_returns(a.body) for a in statement.alternatives)
        case tree.While(test=tree.Name(text="true"), body=body):
            return not _breaks(body)
        case _:
            return False


def _breaks(body: tree.Body) -> bool:
    for statement in body:
        match statement:
            case tree.Jump(word="break"):
                return True
            case tree.If() if _breaks(statement.then + statement.otherwise):
                return True
            case tree.Ask() if any(_breaks(a.body) for a in statement.alternatives):
                return True
    return False
