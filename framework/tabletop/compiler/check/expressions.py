"""Lowers every expression but a call."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop import limits
from tabletop.compiler.check import advice, operators
from tabletop.compiler.check.builder import has_effects
from tabletop.compiler.check.context import Context
from tabletop.compiler.check.layout import OF_A_PLAYER, type_named
from tabletop.compiler.check.secrets import partner_of, team_of
from tabletop.compiler.check.values import (
    Chunk,
    Items,
    Meaning,
    Row,
    Span,
    Untyped,
    Value,
    Words,
    describe,
)
from tabletop.compiler.ir import fold, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, CARDS, NUMBER, PLAYER, TEAM, TRUTH, Family
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import did_you_mean, error


def operands(cx: Context, nodes: Sequence[tree.Expr]) -> list[Meaning]:
    """Lowers from left to right, so that a later call cannot change an earlier value."""
    meanings: list[Meaning] = []
    for node in nodes:
        with cx.out.capture() as code:
            meaning = cx.meaning(node)
        if code and has_effects(code):
            meanings = [cx.out.pin_value(m) if isinstance(m, Value) else m for m in meanings]
        cx.out.emit(*code)
        meanings.append(meaning)
    return meanings


def number(cx: Context, node: tree.Number) -> Meaning:
    return Value(ir.Const(node.value), NUMBER, literal=True)


def name(cx: Context, node: tree.Name) -> Meaning:
    found = cx.look_up(node)
    if (
        isinstance(found, Value)
        and isinstance(found.expr, ir.Local)
        and found.expr in cx.frame.assignable
    ):
        cx.read.add(cx.frame.assignable[found.expr])
    if not isinstance(found, Family):
        return found
    if found.per:
        owner = found.per if cx.size_of(TEAM) < cx.players else "player"
        message = f"each {owner} has their own `{found.name}`"
        raise error(message, node.place, f"say whose, as in `p.{found.name}`")
    return cx.member(found, fold.ZERO)


def nothing(cx: Context, node: tree.Nothing) -> Meaning:
    type = type_named(cx, node.kind)
    return Value(fold.EMPTY if type is CARDS else cx.as_type(Untyped(), type, node.place), type)


def text(cx: Context, node: tree.Text) -> Words:
    sentence: list[str | ir.Shown] = []
    fields = iter(operands(cx, [part.value for part in node.parts if not isinstance(part, str)]))
    for part in node.parts:
        if isinstance(part, str):
            sentence.append(part)
        elif isinstance(meaning := next(fields), Words):
            sentence += meaning.sentence
        else:
            value = cx.as_value(meaning, part.value.place)
            if part.unit:
                cx.as_type(value, NUMBER, part.value.place)
            shown = cx.out.safe(value.expr, value.type)
            sentence.append(ir.Shown(shown, cx.pack.in_words(value.type), part.unit))
    if len(sentence) > limits.NESTING:
        raise error(f"this text is past the limit of {limits.NESTING} parts", node.place)
    return Words(tuple(sentence))


def attribute(cx: Context, node: tree.Attribute) -> Meaning:
    meaning, word = cx.meaning(node.owner), node.name.text
    owner = cx.as_value(meaning, node.owner.place)
    known: list[str] = []
    if owner.type in (PLAYER, TEAM):
        if found := _of_seat(cx, owner, node):
            return found
        pers = ("player", "team") if owner.type is PLAYER else ("team",)
        known = [n for n, f in cx.globals.items() if isinstance(f, Family) and f.per in pers]
        known += OF_A_PLAYER if owner.type is PLAYER else []
    elif owner.type is CARDS:
        known = ["top", "bottom"] if owner.source and owner.source.zone.ordered else []
        if word in ("top", "bottom"):
            at = cx.as_pile(owner, node.owner.place)
            position = fold.binary("sub", ir.Size(at), fold.ONE) if word == "top" else fold.ZERO
            return Value(ir.CardAt(at, position), CARD, at)
    else:
        attributes = cx.pack.attributes.get(owner.type.kind, {})
        if word in attributes:
            type, table = attributes[word]
            return Value(fold.lookup(table, owner.expr), type)
        known = list(attributes)
    notes = [f"it has {', '.join(f'`{k}`' for k in known)}"] if known else []
    message = f"{describe(owner)} has no `{word}`"
    help = advice.ATTRIBUTES.get((owner.type.kind, word)) or did_you_mean(word, known)
    raise error(message, node.name.place, help, notes)


def _of_seat(cx: Context, owner: Value, node: tree.Attribute) -> Meaning | None:
    word = node.name.text
    if owner.type is PLAYER:
        if word in ("left", "right"):
            step = 1 if word == "left" else -1
            return Value(operators.shifted(owner.expr, step, cx.players), PLAYER)
        if word == "partner":
            return Value(partner_of(owner.expr, cx.teams), PLAYER)
        if word == "team":
            return Value(team_of(owner.expr, cx.teams), TEAM)
        if word == "seat":
            return Value(owner.expr, NUMBER)
    family = cx.look_up_global(node.name) if word in cx.globals else None
    if not isinstance(family, Family) or family.per not in ("team", owner.type.kind):
        return None
    index = owner.expr
    if family.per == "team" and owner.type is PLAYER:
        index = team_of(index, cx.teams)
    return cx.member(family, cx.present(index, owner.type, node.owner.place))


def index(cx: Context, node: tree.Index) -> Meaning:
    owner, key = operands(cx, [node.owner, node.index])
    place = node.index.place

    def counted(size: int, what: str) -> ir.Expr:
        position = fold.binary("sub", cx.as_type(key, NUMBER, place), fold.ONE)
        return cx.out.within(position, 0, size - 1, f"{what} runs only from 1 to {size}", place)

    if isinstance(owner, Row):
        family, type = owner.family, cx.slot_types[owner.family]
        if type is NUMBER:
            return cx.member(family, owner.owner, counted(family.width, f"`{family.name}`"))
        return cx.member(family, owner.owner, cx.present(cx.as_type(key, type, place), type, place))
    if isinstance(owner, Items) and owner.values:
        return item_at(cx, owner, cx.out.pin(counted(len(owner.values), "this list")))
    at = cx.as_pile(owner, node.owner.place)
    match node.index:
        case tree.Number(value=0) | tree.Unary(operator="-", operand=tree.Number()):
            raise error("a pile's places count from 1", place, "use `.bottom` or `.top`")
    return Value(
        ir.CardAt(at, fold.binary("sub", cx.as_type(key, NUMBER, place), fold.ONE)), CARD, at
    )


def item_at(cx: Context, items: Items, position: ir.Expr) -> Value:
    """The item at a valid position from 0, which is read several times."""
    type, exprs = items.values[0].type, [value.expr for value in items.values]
    constants = [expr.value for expr in exprs if isinstance(expr, ir.Const)]
    if len(constants) == len(exprs):
        return Value(fold.lookup([*constants, 0], position, type is CARDS), type)

    def among(low: int, high: int) -> ir.Expr:
        if high - low == 1:
            return exprs[low]
        half = (low + high) // 2
        below = fold.binary("lt", position, ir.Const(half))
        return fold.select(below, among(low, half), among(half, high))

    return Value(among(0, len(exprs)), type)


def unary(cx: Context, node: tree.Unary) -> Meaning:
    if node.operator == "not":
        return Value(fold.negate(cx.typed(node.operand, TRUTH)), TRUTH)
    return Value(fold.binary("sub", fold.ZERO, cx.typed(node.operand, NUMBER)), NUMBER)


def binary(cx: Context, node: tree.Binary) -> Meaning:
    if node.operator in ("and", "or"):
        _refuse_repeated_effect(cx, node)
        left = cx.typed(node.left, TRUTH)
        return Value(either(cx, node.operator, left, cx.test(node.right)), TRUTH)
    first, second = operands(cx, [node.left, node.right])
    pair = (first, node.left.place), (second, node.right.place)
    return operators.apply(cx, node.operator, *pair, node.place)


def _refuse_repeated_effect(cx: Context, node: tree.Binary) -> None:
    """The middle of `a < b < c` is worked out twice."""
    before = node.left
    while isinstance(before, tree.Binary) and before.operator == "and":
        before = before.right
    if not isinstance(before, tree.Binary) or not isinstance(node.right, tree.Binary):
        return
    if before.right is node.right.left:
        with cx.out.capture() as code:
            cx.meaning(before.right)
        if has_effects(code) or any(isinstance(s, ir.Draw) for s in walk.statements(tuple(code))):
            help = "keep its value in a local first"
            raise error("between two comparisons, this would run twice", before.right.place, help)


def either(cx: Context, operator: str, left: ir.Expr, right: Chunk) -> ir.Expr:
    """`left and right`, or `left or right`."""
    if not right.code:
        return fold.binary("and" if operator == "and" else "or", left, right.expr)
    if operator == "and":
        return cx.out.choose(left, right, Chunk((), fold.FALSE), TRUTH)
    return cx.out.choose(left, Chunk((), fold.TRUE), right, TRUTH)


def conditional(cx: Context, node: tree.Conditional) -> Meaning:
    test = cx.typed(node.test, TRUTH)
    sides = []
    for side in (node.then, node.otherwise):
        with cx.out.capture() as code:
            sides.append((cx.meaning(side), side.place, code))
    if isinstance(test, ir.Const) and all(isinstance(side[0], Words | Span) for side in sides):
        meaning, _, code = sides[0 if test.value else 1]
        cx.out.emit(*code)
        return meaning
    type = operators.common_type(cx, *(side[:2] for side in sides))
    chunks = [cx.out.simplest(code, cx.as_type(m, type, place)) for m, place, code in sides]
    sources = {m.source if isinstance(m, Value) else None for m, _, _ in sides}
    source = sources.pop() if len(sources) == 1 and not any(side[2] for side in sides) else None
    return Value(cx.out.choose(test, chunks[0], chunks[1], type), type, source)


def span(cx: Context, node: tree.Range) -> Meaning:
    first, last = operands(cx, [node.first, node.last])
    type = operators.common_type(cx, (first, node.first.place), (last, node.last.place))
    if type is CARDS:
        help = "to move a chosen card, write `card from ... to ...`"
        raise error("a range cannot run between sets of cards", node.place, help)
    operators.require_order(type, node.place)
    ends = [cx.as_type(first, type, node.first.place), cx.as_type(last, type, node.last.place)]
    if type is NUMBER:
        ends = [cx.out.in_32_bits(end, node.place) for end in ends]
    else:
        ends = [cx.present(end, type, node.place) for end in ends]
    low, high = reversed(ends) if node.descending else ends
    return Span(type, low, high, node.descending)


def rotation(cx: Context, node: tree.Rotation) -> Meaning:
    members = cx.meaning(node.members)
    if not isinstance(members, Span) or members != cx.every(members.type):
        message = f"`from` follows `players` here, but this is {describe(members)}"
        raise error(message, node.members.place)
    start = cx.present(cx.typed(node.first, members.type), members.type, node.first.place)
    return Span(members.type, members.low, members.high, start=start)


def items(cx: Context, node: tree.List) -> Meaning:
    meanings = operands(cx, node.items)
    pairs = [(meaning, item.place) for meaning, item in zip(meanings, node.items, strict=True)]
    if len(pairs) > limits.CARDS:
        raise error(f"this list is past the limit of {limits.CARDS} items", node.place)
    if all(isinstance(meaning, Value) and meaning.literal for meaning in meanings):
        return Items(tuple(cx.as_value(*pair) for pair in pairs))
    type = operators.common_type(cx, *pairs)
    return Items(tuple(Value(cx.as_type(meaning, type, place), type) for meaning, place in pairs))
