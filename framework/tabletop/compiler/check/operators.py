"""Arithmetic, comparison and membership."""

from __future__ import annotations

from functools import reduce

from tabletop import limits
from tabletop.compiler.check.context import Context
from tabletop.compiler.check.values import Items, Meaning, Span, Untyped, Value, describe
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, CARDS, NUMBER, TRUTH, Type
from tabletop.diagnostics import Place, error

_ARITHMETIC: dict[str, ir.BinaryOperator] = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "div",
    "%": "mod",
}
_ROOM_FOR_SUMS = 2**40

Operand = tuple[Meaning, Place]


def common_type(cx: Context, *operands: Operand) -> Type:
    """The type that these share, given that `none` and written numbers adapt."""
    typed = [cx.as_value(m, place) for m, place in operands if not isinstance(m, Untyped)]
    if not typed:
        cx.as_value(*operands[0])
    return next((value.type for value in typed if not value.literal), NUMBER)


def apply(cx: Context, operator: str, left: Operand, right: Operand, place: Place) -> Value:
    if operator in _ARITHMETIC:
        return _arithmetic(cx, operator, left, right, place)
    if operator in ("in", "not in"):
        found = contains(cx, right, left)
        return Value(found if operator == "in" else fold.negate(found), TRUTH)
    type = common_type(cx, left, right)
    a, b = cx.as_type(left[0], type, left[1]), _like(cx, right, type)
    if operator in ("==", "!="):
        same = equal(cx, a, b, type)
        return Value(same if operator == "==" else fold.negate(same), TRUTH)
    require_order(type, place)
    if operator[0] == ">":
        a, b = b, a
    return Value(fold.binary("le" if operator.endswith("=") else "lt", a, b), TRUTH)


def _like(cx: Context, operand: Operand, type: Type) -> ir.Expr:
    """Converts with none of the leeway that would hide a mistaken comparison."""
    meaning, place = operand
    if isinstance(meaning, Value) and type in (CARDS, TRUTH) and meaning.type != type:
        raise error(f"this is {describe(meaning)}, unlike what it is compared with", place)
    return cx.as_type(meaning, type, place)


def require_order(type: Type, place: Place) -> None:
    if type.kind in ("card", "cards", "truth"):
        help = {"card": "compare their `.rank`", "cards": "compare `count(...)`"}.get(type.kind, "")
        raise error("these values are not higher or lower than each other", place, help)


def equal(cx: Context, a: ir.Expr, b: ir.Expr, type: Type) -> ir.Expr:
    if type is CARDS:
        if fold.EMPTY in (a, b):
            return fold.negate(fold.unary("any", b if a == fold.EMPTY else a))
        return fold.binary("same", a, b)
    folds = isinstance(a, ir.Const) or isinstance(b, ir.Const)
    if type is CARD and fold.NOTHING not in (a, b) and (folds or cx.pack.has_twins):
        a, b = cx.pack.face(a), cx.pack.face(b)
    return fold.binary("eq", a, b)


def contains(cx: Context, whole: Operand, part: Operand) -> ir.Expr:
    container, place = whole
    if isinstance(container, Span):
        member = cx.as_type(part[0], container.type, part[1])
        above, below = (container.low, member), (member, container.high)
        return fold.binary("and", fold.binary("le", *above), fold.binary("le", *below))
    if isinstance(container, Items) and container.values and container.values[0].type is not CARD:
        type = common_type(cx, part, *((item, place) for item in container.values))
        member = cx.as_type(part[0], type, part[1])
        tests = [
            equal(cx, member, cx.as_type(item, type, place), type) for item in container.values
        ]
        return balanced("or", tests)
    if not isinstance(container, Items | Value) or cx.as_value(*whole).type is not CARDS:
        raise error(f"`in` needs a zone, a set or a list, but this is {describe(container)}", place)
    cards, card = cx.as_value(*whole).expr, cx.as_type(part[0], CARD, part[1])
    if isinstance(cards, ir.Const):
        held = {c for number, c in enumerate(cx.pack.cards) if cards.value >> number & 1}
        return fold.lookup([*(int(c in held) for c in cx.pack.cards), 0], card)
    return fold.unary("any", fold.binary("intersect", cards, cx.pack.twins(card)))


def balanced(operator: ir.BinaryOperator, exprs: list[ir.Expr]) -> ir.Expr:
    """Joins expressions in order, into a tree that stays shallow however many there are."""
    if len(exprs) <= 4:
        return reduce(lambda a, b: fold.binary(operator, a, b), exprs)
    half = len(exprs) // 2
    return fold.binary(operator, balanced(operator, exprs[:half]), balanced(operator, exprs[half:]))


def _arithmetic(cx: Context, operator: str, left: Operand, right: Operand, place: Place) -> Value:
    first = cx.as_value(*left)
    if operator in "+-":
        if first.type is CARDS:
            return _change_set(cx, operator, first, right)
        if first.type.kind in ("player", "team", "suit", "rank", "word"):
            return _step_round(cx, operator, first, right, left[1])
    a, b = cx.as_type(first, NUMBER, left[1]), cx.as_type(right[0], NUMBER, right[1])
    if operator == "*":
        a, b = cx.out.in_32_bits(a, place), cx.out.in_32_bits(b, place)
    elif operator in "/%":
        b = cx.out.within(b, 1, _ROOM_FOR_SUMS, "a divisor must be above zero", right[1])
    result = fold.binary(_ARITHMETIC[operator], a, b)
    if isinstance(result, ir.Const | ir.Lookup) or not fold.fits(
        result, -_ROOM_FOR_SUMS, _ROOM_FOR_SUMS
    ):
        result = _narrowed(cx, result, place)
    return Value(result, NUMBER)


def _narrowed(cx: Context, result: ir.Expr, place: Place) -> ir.Expr:
    too_large = not fold.fits(result, limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER)
    if too_large and isinstance(result, ir.Const):
        raise error(f"this number is past the limit of {limits.LARGEST_NUMBER:,}", place)
    return cx.out.in_32_bits(result, place)


def listed_copies(cx: Context, meaning: Meaning) -> tuple[Value, ...]:
    """The items of a list of cards, if each must be matched with whichever copy is at hand."""
    if not cx.pack.has_twins or not isinstance(meaning, Items):
        return ()
    if all(isinstance(value.expr, ir.Const) for value in meaning.values):
        return ()
    return meaning.values if meaning.values[0].type is CARD else ()


def _change_set(cx: Context, operator: str, cards: Value, right: Operand) -> Value:
    other = cx.as_value(*right)
    if operator == "-" and (listed := listed_copies(cx, right[0])):
        for item in listed:
            cards = _change_set(cx, operator, cards, (item, right[1]))
        return cards
    if operator == "+":
        source = cards.source if cards.source == other.source else None
        return Value(
            fold.binary("union", cards.expr, cx.as_type(other, CARDS, right[1])), CARDS, source
        )
    whole = cards.expr
    if other.type is CARD:
        if cx.pack.has_twins:
            whole = cx.out.pin(whole, CARDS)
        card = cx.out.pin(other.expr, CARD) if cx.pack.has_twins else other.expr
        removed = fold.unary("only", cx.pack.copy_in(card, whole))
    else:
        removed = cx.as_type(other, CARDS, right[1])
    return Value(fold.binary("minus", whole, removed), CARDS, cards.source)


def _step_round(cx: Context, operator: str, start: Value, right: Operand, place: Place) -> Value:
    steps, size = cx.as_type(right[0], NUMBER, right[1]), max(1, cx.size_of(start.type))
    if isinstance(steps, ir.Const):
        step = steps.value if operator == "+" else -steps.value
        return Value(shifted(start.expr, step, size), start.type)
    moved = fold.binary(_ARITHMETIC[operator], cx.present(start.expr, start.type, place), steps)
    return Value(fold.binary("mod", moved, ir.Const(size)), start.type)


def shifted(member: ir.Expr, step: int, size: int) -> ir.Expr:
    return fold.lookup([*((n + step) % size for n in range(size)), -1], member)
