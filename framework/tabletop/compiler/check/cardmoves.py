"""Lowers the statements that move and show cards, each with the checks that make it safe."""

from __future__ import annotations

from tabletop.compiler.check import facts, operators
from tabletop.compiler.check.context import Context
from tabletop.compiler.check.values import Value, describe
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, CARDS, NUMBER, PLAYER
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Place, error


def move(cx: Context, node: tree.Move) -> None:
    out = cx.out
    cards, source = _cards_and_source(cx, node, "move")
    target = cx.zone(node.target)
    if target.zone.seen_by == "all":
        _warn_if_shown(cx, cards.expr, node.place)
    if cards.type is CARD:
        _move_one(cx, node, cards, source, target)
    elif node.at:
        raise error("`at` places one card, but this moves a set", node.at.place)
    elif cards.is_zone and cards.source == source:
        out.emit(ir.MoveCards(None, out.safe_at(source), out.safe_at(target)))
    else:
        present = _present(cx, cards, source, node.cards.place)
        out.emit(ir.MoveCards(present, out.safe_at(source), out.safe_at(target)))
    if target.zone.seen_by == "all":
        _now_public(cx, cards)


def _move_one(cx: Context, node: tree.Move, card: Value, source: ir.At, target: ir.At) -> None:
    out, origin = cx.out, None
    if isinstance(card.expr, ir.CardAt) and card.expr.at == source:
        origin = out.safe(card.expr.position) if facts.is_open(cx, card.expr.position) else None
    present = _present(cx, card, source, node.cards.place)
    source, target = out.safe_at(source), out.safe_at(target)
    position, is_secret = None, False
    if node.at:
        cx.as_pile(Value(ir.Contents(target), CARDS, target, is_zone=True), node.target.place)
        position = out.pin(fold.binary("sub", cx.typed(node.at, NUMBER), fold.ONE))
        is_secret = not facts.is_open(cx, position)
        room: ir.Expr = ir.Size(target)
        if source.zone is target.zone:
            room = fold.binary("sub", room, fold.binary("eq", source.index, target.index))
        fits = fold.binary(
            "and", fold.binary("le", fold.ZERO, position), fold.binary("le", position, room)
        )
        out.fail_unless(fits, f"`{target.zone.name}` has no such place", node.at.place)
    out.emit(ir.MoveCard(present, source, target, position, origin, is_secret))


def _cards_and_source(cx: Context, node: tree.Move | tree.Reveal, verb: str) -> tuple[Value, ir.At]:
    meaning = cx.meaning(node.cards)
    cards = cx.as_value(meaning, node.cards.place)
    if cards.type not in (CARD, CARDS):
        raise error(
            f"only cards can be {verb.rstrip('e')}ed, but this is {describe(cards)}",
            node.cards.place,
        )
    source = cx.zone(node.source) if node.source else cards.source
    source = source or cx.frame.origins.get(cards.expr)
    if source is None:
        help = f"say where, as in `{verb} ... from p.hand`"
        raise error("it is not clear which zone these cards are in", node.cards.place, help)
    if listed := operators.listed_copies(cx, meaning):
        cards = Value(_copies_in(cx, listed, source, node.cards.place), CARDS)
    return cards, source


def _copies_in(cx: Context, listed: tuple[Value, ...], source: ir.At, place: Place) -> ir.Expr:
    """A different copy from the zone for each of these cards."""
    out = cx.out
    found: ir.Expr = fold.EMPTY
    for value in listed:
        rest = out.pin(fold.binary("minus", ir.Contents(source), found), CARDS)
        card = out.pin(value.expr, CARD)
        copy = out.pin(cx.pack.copy_in(card, rest), CARD)
        is_there = fold.binary("or", fold.binary("eq", card, fold.NOTHING), fold.has(rest, copy))
        out.fail_unless(is_there, f"not all of these cards are in `{source.zone.name}`", place)
        found = out.pin(fold.binary("union", found, fold.unary("only", copy)), CARDS)
    return found


def note_origin(cx: Context, name: str, first: Value) -> None:
    """Remembers the zone of a local that is set only once, if a later line needs it."""
    owner = cx.frame.function.node if cx.frame.function else cx.declared.single(tree.Rules)
    if first.source and owner and name in cx.declared.moved_without_from(owner):
        cx.frame.origins[cx.frame.locals[name]] = cx.out.pin_at(first.source)


def _warn_if_shown(cx: Context, cards: ir.Expr, place: Place) -> None:
    """For cards that all are about to see."""
    is_chosen = any(secret.family is None for secret in cx.out.secrets.hidden(cards))
    if cx.nesting.together and is_chosen:
        help = "keep the cards in a hidden zone until the `together` loop has ended"
        cx.problems.warn("this leaks a secret choice to those who choose later", place, help)


def _present(cx: Context, cards: Value, source: ir.At, place: Place) -> ir.Expr:
    """The card or cards, after a check that they are in the zone."""
    out, held, name = cx.out, ir.Contents(source), source.zone.name
    if cards.type is CARDS:
        if _plainly_in(cards.expr, held):
            return out.safe(cards.expr, CARDS)
        these = out.pin(cards.expr, CARDS)
        missing = fold.unary("any", fold.binary("minus", these, held))
        out.fail_unless(fold.negate(missing), f"not all of these cards are in `{name}`", place)
        return these
    card = out.pin(cards.expr, CARD)
    if isinstance(cards.expr, ir.CardAt) and cards.expr.at == source:
        help = f"test `if {name}` or `count({name})` first"
        out.fail_unless(
            fold.binary("ne", card, fold.NOTHING), f"`{name}` has no card here", place, help
        )
        return card
    card = out.pin(cx.pack.copy_in(card, held), CARD)
    out.fail_unless(fold.has(held, card), f"this card is not in `{name}`", place)
    return card


def _plainly_in(cards: ir.Expr, held: ir.Contents) -> bool:
    if isinstance(cards, ir.Binary) and cards.operator in ("intersect", "minus"):
        return _plainly_in(cards.left, held)
    return cards == held


def _now_public(cx: Context, cards: Value) -> None:
    if isinstance(cards.expr, ir.Local):
        cx.out.secrets.set(cards.expr, frozenset())


def deal(cx: Context, node: tree.Deal) -> None:
    out = cx.out
    count = cx.typed(node.count, NUMBER)
    pile = node.source or tree.Name(node.place, "stock")
    source = out.safe_at(cx.as_pile(cx.meaning(pile), pile.place))
    target = out.safe_at(cx.zone(node.target))
    count = out.pin(out.within(count, 0, 2**40, "this deals fewer than no cards", node.count.place))
    name = source.zone.name
    message = f"`{name}` does not have enough cards for this deal"
    help = f"test `count({name})` first, or refill it"
    out.fail_unless(fold.binary("le", count, ir.Size(source)), message, node.place, help)
    out.emit(ir.Deal(count, source, target))


def shuffle(cx: Context, node: tree.Shuffle) -> None:
    cx.out.emit(ir.Shuffle(cx.out.safe_at(cx.as_pile(cx.meaning(node.pile), node.pile.place))))


def gather(cx: Context, node: tree.Gather) -> None:
    cx.look_up_global(tree.Name(node.place, "stock"))
    cx.out.emit(ir.Gather())


def reveal(cx: Context, node: tree.Reveal) -> None:
    cards, source = _cards_and_source(cx, node, "reveal")
    shown = _present(cx, cards, source, node.cards.place)
    if cards.type is CARD:
        shown = fold.unary("only", shown)
    to = None
    if node.to:
        to = cx.out.safe(cx.present(cx.typed(node.to, PLAYER), PLAYER, node.to.place), PLAYER)
    else:
        _warn_if_shown(cx, cards.expr, node.place)
        _now_public(cx, cards)
    cx.out.emit(ir.Reveal(shown, cx.out.safe_at(source), to))
