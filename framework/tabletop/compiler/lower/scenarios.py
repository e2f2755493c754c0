"""Lowers each step of a `test` block to code that can run in a stopped game."""

from __future__ import annotations

from dataclasses import replace

from tabletop import limits
from tabletop.compiler.ir import calls, fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.liveness import mark_live
from tabletop.compiler.ir.types import CARD, CARDS, TRUTH
from tabletop.compiler.lower import expressions, operations
from tabletop.compiler.lower import scenario_steps as steps
from tabletop.compiler.lower.bodies import refuse_unassigned
from tabletop.compiler.lower.lowerer import Lowerer
from tabletop.compiler.lower.meanings import Items, Meaning, Value
from tabletop.compiler.types import tree as typed
from tabletop.compiler.types.conversions import value_type
from tabletop.diagnostics import Diagnostic, Place, error

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")
_CANNOT_ASK = "a test cannot ask for a move", "use `do`"
_CANNOT_END = "a test cannot end the game", "use `autoplay`"


def scenario(cx: Lowerer, test: typed.Test) -> steps.Scenario:
    facts = {}
    for fact in test.facts:
        type = value_type(typed.Expr(fact.place, fact.shape))
        local = cx.out.local(type, *cx.layout.range_of(type))
        facts[local], cx.frame.meanings[fact] = fact.symbol.name, Value(local, type)
    made = []
    for node in test.steps:
        with cx.problems.noted():
            with cx.out.capture() as code:
                step = _step(cx, node)
            made.append(replace(step, code=_without_play(cx, tuple(code), step.place)))
    if not cx.problems.failures:
        needed = mark_live(tuple(statement for step in made for statement in step.code))[1]
        refuse_unassigned(cx, (one for one in needed if one not in facts | cx.announcements))
    return steps.Scenario(tuple(made), facts, cx.announcements, tuple(cx.out.faults))


def _without_play(cx: Lowerer, code: ir.Body, place: Place) -> ir.Body:
    """The test itself may not ask or end the game. A function may, until it comes to do so."""

    def changed(body: ir.Body, function: ir.Function | None) -> ir.Body:
        kept = []
        for statement in body:
            if isinstance(statement, ir.Ask) or statement == ir.Exit(ir.END_GAME):
                message, help = _CANNOT_ASK if isinstance(statement, ir.Ask) else _CANNOT_END
                notes = (
                    (f"the choice is at {statement.place}",)
                    if isinstance(statement, ir.Ask)
                    else ()
                )
                if function is None:
                    raise error(message, place, help, notes)
                fault = Diagnostic(message, place, help, (*notes, f"`{function.name}` does so"))
                statement = ir.Fail(cx.out.faults.setdefault(fault, len(cx.out.faults)))
            kept.append(walk.with_bodies(statement, lambda inner: changed(inner, function)))
        return tuple(kept)

    return calls.rewritten(code, changed)


def _step(cx: Lowerer, node: typed.TestStep | typed.Statement) -> steps.Step:
    if not isinstance(node, typed.TestStep):
        cx.body((node,))
        return steps.Run(node.place, ())
    place, values = node.place, node.values
    match node.word:
        case "stack":
            return steps.Stack(place, (), _known_cards(cx, values[0]))
        case "given":
            zones = cx.value(values[0]).zones
            if len(zones) > 1:
                raise error("`given` needs one zone, whatever happens", place)
            at = cx.out.pin_at(zones[0].at)
            return steps.Given(values[1].place, (), at, _cards(cx, values[1]))
        case "do":
            return steps.Do(place, (), _sentence(cx, values[0]))
        case "refuse":
            move, *because = (_sentence(cx, value) for value in values)
            return steps.Refuse(place, (), move, because[0] if because else None)
        case "autoplay":
            return steps.Autoplay(
                place, (), cx.out.pin(cx.expr(values[0]), TRUTH) if values else None
            )
    return _expect(cx, values[0])


def _sentence(cx: Lowerer, node: typed.Expr) -> ir.Sentence:
    return tuple(
        part if isinstance(part, str) else replace(part, value=cx.out.pin(part.value, part.type))
        for part in expressions.sentence(cx, node)
    )


def _cards(cx: Lowerer, node: typed.Expr) -> tuple[Value, ...]:
    return _side(cx, cx.meaning(expressions.as_written(node)), node).values


def _known_cards(cx: Lowerer, node: typed.Expr) -> tuple[int, ...]:
    cards: list[int] = []
    for value in _cards(cx, node):
        if not isinstance(value.expr, ir.Const) or value.expr.value < 0:
            help = "list the cards, as in `stack [AS, KS]`"
            raise error("these cards must be known before the game starts", node.place, help)
        bits = value.expr.value if value.type is CARDS else 1 << value.expr.value
        cards += [card for card in range(limits.CARDS) if bits >> card & 1]
    return tuple(cards)


def _side(cx: Lowerer, meaning: Meaning, node: typed.Expr) -> steps.Side:
    parts = meaning.values if isinstance(meaning, Items) else [meaning]
    values = (Value(cx.out.pin(v.expr, v.type), v.type) for v in parts if isinstance(v, Value))
    return steps.Side(node.place.text, tuple(values), isinstance(meaning, Items))


def _expect(cx: Lowerer, node: typed.Expr) -> steps.Expect:
    match node:
        case typed.Operation(operator=operator) if operator in _COMPARISONS:
            return _comparison(cx, node, operator)
        case typed.Operation(operator="not", operands=(typed.Operation() as test,)) if (
            test.place == node.place
        ):
            return _comparison(cx, test, "not in")
        case typed.Operation(operator="not", operands=(subject,)):
            word = "not"
        case _:
            word, subject = "", node
    written = cx.meaning(expressions.as_written(subject))
    truth = expressions.converted(cx, subject, written)
    assert isinstance(truth, Value)
    holds = cx.out.pin(fold.negate(truth.expr) if word else truth.expr, TRUTH)
    return steps.Expect(node.place, (), holds, word, (_side(cx, written, subject),))


def _comparison(cx: Lowerer, node: typed.Operation, operator: str) -> steps.Expect:
    pairs = list(zip(node.operands, expressions.unconverted(cx, node.operands), strict=True))
    sides = tuple(_side(cx, meaning, operand) for operand, meaning in pairs)
    truth = operations.apply(cx, node, *(expressions.converted(cx, *pair) for pair in pairs))
    assert isinstance(truth, Value)
    # Elsewhere `[QC]` is every queen of clubs. Here it is one, as it is after `given`.
    if operator in ("==", "!=") and all(map(_is_several_cards, sides)):
        return steps.Expect(node.place, (), None, operator, sides)
    holds = cx.out.pin(fold.negate(truth.expr) if operator == "not in" else truth.expr, TRUTH)
    return steps.Expect(node.place, (), holds, operator, sides)


def _is_several_cards(side: steps.Side) -> bool:
    types = {value.type for value in side.values}
    return types <= {CARD} if side.is_list else types == {CARDS}
