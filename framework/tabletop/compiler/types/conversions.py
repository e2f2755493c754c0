"""What may stand where a value, a type, a zone or a domain is needed."""

from __future__ import annotations

from tabletop.compiler.ir.types import CARD, CARDS, NUMBER, TRUTH, Type
from tabletop.compiler.problems import AlreadyReported
from tabletop.compiler.types import advice
from tabletop.compiler.types import tree as typed
from tabletop.compiler.types.shapes import (
    Filter,
    Holder,
    Items,
    Nothing,
    Row,
    Shape,
    Span,
    Subsets,
    Unknown,
    Value,
    Zone,
    describe,
    describe_type,
)
from tabletop.diagnostics import Place, RulesError, error


def known(expr: typed.Expr) -> Shape:
    if isinstance(expr.shape, Unknown):
        raise AlreadyReported
    return expr.shape


def value_shape(shape: Shape, place: Place) -> Value:
    """What it is when it is taken as one value."""
    match shape:
        case Value():
            return shape
        case Zone() | Items(None):
            return Value(CARDS)
        case Items(Value(type)) if type is CARD:
            return Value(CARDS)
        case Span(type, True):
            return Value(NUMBER)
        case Unknown():
            raise AlreadyReported
        case Nothing():
            help = "name its type, as in `no card` or `no player`"
            raise error("it is not clear what kind of `none` this is", place, help)
        case Row(holder):
            raise error(f"there are several `{holder.name}`", place, choose_one(holder))
    raise not_one_value(shape, place)


def choose_one(holder: Holder) -> str:
    firsts = ", ".join(index.labels[0] if index.labels else "1" for index in holder.indexes)
    return f"choose one, as in `{holder.name}[{firsts}]`"


def not_one_value(shape: Shape, place: Place) -> RulesError:
    message = f"one value is needed here, but this is {describe(shape)}"
    return error(message, place, advice.for_value(shape))


def value_type(expr: typed.Expr) -> Type:
    return value_shape(expr.shape, expr.place).type


def as_value(expr: typed.Expr) -> typed.Expr:
    """A zone needs no conversion to serve as its cards."""
    return as_type(expr, value_type(expr))


def as_type(expr: typed.Expr, type: Type) -> typed.Expr:
    shape = known(expr)
    if not _fits(shape, type, expr.place):
        # A deck may use one word for a card and for the values of several attributes.
        is_word = isinstance(expr, typed.Constant) and type.kind == "word"
        if is_word and expr.place.text in type.labels:
            return typed.Constant(expr.place, Value(type), type.labels.index(expr.place.text))
        message = f"{describe_type(type)} is needed here, but this is {describe(shape)}"
        raise error(message, expr.place, advice.for_type(type, shape))
    if isinstance(shape, Value | Zone) and value_type(expr) == type:
        return expr
    if isinstance(expr, typed.Constant) and shape == Value(NUMBER, literal=True):
        return typed.Constant(expr.place, Value(type), rank_named(expr.code, type, expr.place))
    return typed.Convert(expr.place, Value(type), expr)


def as_items(expr: typed.Expr, item: Value, type: Type) -> typed.Expr:
    """A list, with each item converted."""
    as_type(typed.Expr(expr.place, item), type)
    return expr if item.type == type else typed.Convert(expr.place, Items(Value(type)), expr)


def _fits(shape: Shape, type: Type, place: Place) -> bool:
    if isinstance(shape, Nothing):
        return type.kind not in ("number", "truth", "cards")
    if not isinstance(shape, Value | Zone | Items | Row) and not (
        isinstance(shape, Span) and type is NUMBER
    ):
        return False
    value = value_shape(shape, place)
    return (
        value.type == type
        or (value.type, type) in ((CARDS, TRUTH), (CARD, CARDS))
        or value.type.kind == type.base
        or (value.literal and "rank" in (type.kind, type.base))
    )


def rank_named(number: int, rank: Type, place: Place) -> int:
    if str(number) not in rank.labels:
        raise error(f"this deck has no rank `{number}`", place)
    return rank.labels.index(str(number))


def common_type(*exprs: typed.Expr) -> Type:
    """The type that these share, given that `none` and written numbers adapt."""
    with_types = [expr for expr in exprs if not isinstance(expr.shape, Nothing)] or exprs
    values = [value_shape(expr.shape, expr.place) for expr in with_types]
    types = [value.type for value in values if not value.literal] or [NUMBER]
    return next((type for type in types if type.base == types[0].kind), types[0])


def require_order(type: Type, place: Place) -> None:
    if type.kind in ("card", "cards", "truth"):
        help = {"card": "compare their `.rank`", "cards": "compare `count(...)`"}.get(type.kind, "")
        raise error("these values are not higher or lower than each other", place, help)


def as_zone(expr: typed.Expr) -> typed.Expr:
    shape = known(expr)
    if isinstance(shape, Row):
        value_type(expr)
    if not isinstance(shape, Zone):
        message = f"a zone is needed here, but this is {describe(shape)}"
        raise error(message, expr.place, advice.for_zone(shape))
    return expr


def as_pile(expr: typed.Expr) -> typed.Expr:
    shape = known(expr)
    if not isinstance(shape, Zone):
        message = f"a pile is needed here, but this is {describe(shape)}"
        raise error(message, expr.place, advice.for_zone(shape))
    for holder in shape.holders:
        if holder.word != "pile":
            help = f"declare it as `pile {holder.name}`"
            note = f"it is declared as a zone at {holder.place}"
            raise error(f"the cards of `{holder.name}` have no order", expr.place, help, [note])
    return expr


def as_turnable(expr: typed.Expr) -> typed.Expr:
    shape = as_zone(expr).shape
    for holder in shape.holders if isinstance(shape, Zone) else ():
        if not holder.is_turnable:
            help = f"declare `{holder.name}` as a `zone`, and end its line with `, turnable`"
            note = f"it is declared at {holder.place}"
            raise error(f"`{holder.name}` cannot be turned over", expr.place, help, [note])
    return expr


def as_domain(expr: typed.Expr) -> typed.Expr:
    match expr.shape:
        case Span() | Filter() | Subsets() | Items(Value()) | Row(Holder(word="var")):
            return expr
    type = value_type(expr)
    if type is not CARDS:
        help = "for a range of numbers, write `1 to n`" if type is NUMBER else ""
        message = f"this is {describe(expr.shape)}, which has no members to go through"
        raise error(message, expr.place, help)
    return as_value(expr)


def member_of(domain: Shape) -> Shape:
    match domain:
        case Span(type) | Filter(type) | Items(Value(type)) | Row(Holder(type=type)):
            return Value(type)
        case Subsets():
            return Value(CARDS)
        case Unknown():
            return domain
    return Value(CARD)
