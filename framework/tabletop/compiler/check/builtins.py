"""The functions that every ruleset has."""

from __future__ import annotations

from collections.abc import Callable

from tabletop import limits
from tabletop.compiler.check import comprehensions, domains, facts, operators
from tabletop.compiler.check.context import Context
from tabletop.compiler.check.expressions import item_at, operands
from tabletop.compiler.check.operators import Operand
from tabletop.compiler.check.secrets import CHANCE
from tabletop.compiler.check.values import Items, Meaning, Span, Subsets, Value, describe
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, CARDS, NONE, NUMBER, PLAYER, TRUTH, Type
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import error


def call(cx: Context, node: tree.Call) -> Meaning:
    word = node.function.text
    nodes = [argument.value for argument in node.arguments]
    for argument in node.arguments:
        if argument.label:
            raise error(f"the arguments of `{word}` have no labels", argument.label.place)
    match nodes:
        case [tree.Comprehension() as only] if word in comprehensions.REDUCERS:
            return comprehensions.reduce(cx, word, only)
        case [tree.List(items=(tree.Comprehension(),))] if word in _OF_VALUES:
            raise error("`[...]` makes a set of cards", nodes[0].place, "leave out the `[` and `]`")
    if word == "public" and len(nodes) == 1:
        return _public(cx, nodes[0])
    function, counts, example = _PLAIN.get(word, (None, (), f"{word}(... for x in ...)"))
    if function is None or len(nodes) not in counts:
        raise error(f"`{word}` cannot take these arguments", node.place, f"write `{example}`")
    return function(cx, *zip(operands(cx, nodes), (n.place for n in nodes), strict=True))


def _count(cx: Context, cards: Operand) -> Meaning:
    if isinstance(cards[0], Value) and cards[0].type is CARD:
        raise error("`count` needs a zone or a set of cards, but this is a card", cards[1])
    return Value(fold.unary("count", cx.as_type(cards[0], CARDS, cards[1])), NUMBER)


def _extreme(operator: ir.BinaryOperator) -> Callable[..., Meaning]:
    def extreme(cx: Context, *given: Operand) -> Meaning:
        type = operators.common_type(cx, *given)
        operators.require_order(type, given[0][1])
        exprs = [cx.as_type(meaning, type, place) for meaning, place in given]
        return Value(operators.balanced(operator, exprs), type)

    return extreme


def _abs(cx: Context, number: Operand) -> Meaning:
    with cx.out.capture() as code:
        value = cx.out.pin(cx.as_type(number[0], NUMBER, number[1]))
    size = fold.binary("max", value, fold.binary("sub", fold.ZERO, value))
    return Value(cx.out.use(cx.out.simplest(code, size)), NUMBER)


def _number(cx: Context, given: Operand) -> Meaning:
    value = cx.as_value(*given)
    if value.type in (CARD, CARDS):
        raise error(f"{describe(value)} has no number", given[1], "use `count`, or an attribute")
    return Value(value.expr, NUMBER)


def _seat(cx: Context, number: Operand) -> Meaning:
    seat = cx.as_type(number[0], NUMBER, number[1])
    return Value(fold.binary("mod", seat, ir.Const(cx.players)), PLAYER)


def _position(cx: Context, card: Operand, pile: Operand) -> Meaning:
    at = cx.as_pile(*pile)
    wanted = cx.pack.copy_in(cx.out.pin(cx.as_type(card[0], CARD, card[1]), CARD), ir.Contents(at))
    return Value(fold.binary("add", ir.Position(at, wanted), fold.ONE), NUMBER)


def _card_of(cx: Context, rank: Operand, suit: Operand) -> Meaning:
    pack = cx.pack
    if not pack.deck:
        raise error("there are no cards in a game with no deck", rank[1])
    ranks, suits = (pack.attributes["card"][name][1] for name in ("rank", "suit"))
    width = len(pack.suit.labels) + 1
    table = [NONE] * ((len(pack.rank.labels) + 1) * width + 1)
    for card in reversed(range(len(pack.cards))):
        table[(ranks[card] + 1) * width + suits[card] + 1] = card
    row = fold.binary("mul", cx.as_type(rank[0], pack.rank, rank[1]), ir.Const(width))
    index = fold.binary("add", row, cx.as_type(suit[0], pack.suit, suit[1]))
    return Value(fold.lookup(table, fold.binary("add", index, ir.Const(width + 1))), CARD)


def _plural(cx: Context, word: Operand, count: Operand | None = None) -> Meaning:
    value = cx.as_value(*word)
    names = cx.pack.in_words(value.type).labels
    if not names:
        raise error(f"only a rank or a word has a plural, but this is {describe(value)}", word[1])
    plurals = [name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s") for name in names]
    several = fold.lookup([*range(len(names), 2 * len(names)), NONE], value.expr)
    if count:
        is_one = fold.binary("eq", cx.as_type(count[0], NUMBER, count[1]), fold.ONE)
        several = fold.select(is_one, value.expr, several)
    return Value(several, Type("word", "word", (*names, *plurals)))


def _places(cx: Context, pile: Operand) -> Meaning:
    at = cx.as_pile(*pile)
    return Span(NUMBER, fold.ONE, ir.Size(at), places_of=at)


def _subsets(cx: Context, cards: Operand, size: Operand | None = None) -> Meaning:
    whole = Value(cx.as_type(cards[0], CARDS, cards[1]), CARDS, cx.as_value(*cards).source)
    return Subsets(whole, size and cx.as_type(size[0], NUMBER, size[1]))


def _random(cx: Context, given: Operand) -> Meaning:
    domain, out = domains.as_domain(cx, *given), cx.out

    def draw(count: ir.Expr) -> ir.Local:
        message = "there is nothing here to choose from at random, or too much"
        bound = out.pin(out.within(count, 1, limits.LARGEST_NUMBER, message, given[1]))
        drawn = out.local(NUMBER, 0, fold.bounds(bound)[1] - 1)
        out.secrets.set(drawn, out.secrets.taint(bound) | {CHANCE})
        out.emit(ir.Draw(drawn, bound))
        return drawn

    match domain:
        case Span(type, low):
            drawn = fold.binary("add", low, draw(domains.length(domain)))
            if type is not NUMBER:
                drawn = fold.binary("min", drawn, ir.Const(cx.size_of(type) - 1))
            return Value(out.pin(drawn, type), type)
        case Items(values):
            return out.pin_value(item_at(cx, domain, draw(ir.Const(len(values)))))
        case Value(cards, source=source):
            card = fold.binary("nth", cards, draw(fold.unary("count", cards)))
            return Value(out.pin(card, CARD), CARD, source)
    raise error("`random` cannot choose among subsets", given[1])


def _public(cx: Context, node: tree.Expr) -> Meaning:
    out, label = cx.out, cx.out.label()
    out.secrets.published.add(label)
    with out.capture() as code:
        value = cx.value(node)
        told = out.local_for(value.type, value.expr)
        out.emit(ir.Assign(told, value.expr))
        if value.type is TRUTH:
            out.branch(
                told, facts.learned(cx, value.expr, True), *facts.learned(cx, value.expr, False)
            )
        elif value.source:
            at = out.safe_at(value.source)
            cards = cx.as_type(Value(told, value.type), CARDS, node.place)
            out.emit(ir.Reveal(fold.binary("intersect", ir.Contents(at), cards), at))
    out.emit(ir.Block(label, tuple(code)))
    return Value(told, value.type, value.source)


_PLAIN: dict[str, tuple[Callable[..., Meaning] | None, range | tuple[int, ...], str]] = {
    "count": (_count, (1,), "count(cards)"),
    "min": (_extreme("min"), range(2, 100), "min(a, b)` or `min(n for x in ...)"),
    "max": (_extreme("max"), range(2, 100), "max(a, b)` or `max(n for x in ...)"),
    "abs": (_abs, (1,), "abs(n)"),
    "number": (_number, (1,), "number(value)"),
    "seat": (_seat, (1,), "seat(0)"),
    "position": (_position, (2,), "position(card, pile)"),
    "card_of": (_card_of, (2,), "card_of(rank, suit)"),
    "plural": (_plural, (1, 2), "plural(rank)` or `plural(rank, n)"),
    "places": (_places, (1,), "places(pile)"),
    "subsets": (_subsets, (1, 2), "subsets(cards)` or `subsets(cards, size)"),
    "random": (_random, (1,), "random(1 to 6)"),
    "public": (None, (), "public(value)"),
}
_OF_VALUES = frozenset(comprehensions.REDUCERS) - {"count"}
NAMES = frozenset([*_PLAIN, *comprehensions.REDUCERS])
