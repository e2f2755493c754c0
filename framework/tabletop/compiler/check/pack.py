"""Numbers the cards of a game, and gives the deck's words and attributes their meaning."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tabletop.cards import Attributes, Card, Deck
from tabletop.compiler.check.values import Value
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import CARD, NONE, NUMBER, Type
from tabletop.diagnostics import error


class Pack:
    def __init__(self, deck: Deck | None, packs: int) -> None:
        self.deck = deck
        faces = zip(deck.cards, deck.copies, strict=True) if deck else ()
        self.cards: tuple[Card, ...] = tuple(
            card for card, copies in faces for _ in range(copies * packs)
        )
        self.in_play = (1 << len(self.cards)) - 1
        suits, ranks = (deck.suits, deck.ranks) if deck else ((), ())
        self.suit = Type("suit", "suit", tuple(suit.name for suit in suits))
        self.rank = Type("rank", "rank", tuple(rank.code for rank in ranks))

        copies_of: dict[int, int] = {}
        for number, card in enumerate(self.cards):
            copies_of[card.order] = copies_of.get(card.order, 0) | 1 << number
        self.has_twins = len(copies_of) < len(self.cards)
        self._twins = (*(copies_of[card.order] for card in self.cards), 0)
        self._faces = tuple((twins & -twins).bit_length() - 1 for twins in self._twins)

        self.words: dict[str, Value] = {}
        self.types = {"suit": self.suit, "rank": self.rank}
        self.attributes: dict[str, dict[str, tuple[Type, tuple[int, ...]]]] = {}
        if deck:
            self._name_everything(deck)

    def face(self, card: ir.Expr) -> ir.Expr:
        """The first copy of this card."""
        return fold.lookup(self._faces, card)

    def twins(self, card: ir.Expr) -> ir.Expr:
        """Every copy of this card."""
        if self.has_twins:
            return fold.lookup(self._twins, card, wide=True)
        return fold.unary("only", card)

    def copy_in(self, card: ir.Expr, cards: ir.Expr) -> ir.Expr:
        """This card, unless the set holds only another copy of it. Reads both several times."""
        if not self.has_twins:
            return card
        other = fold.unary("lowest", fold.binary("intersect", cards, self.twins(card)))
        return fold.select(fold.has(cards, card), card, other)

    def distinct(self, cards: ir.Expr) -> ir.Expr:
        return fold.unary("distinct", cards) if self.has_twins else cards

    def in_words(self, type: Type) -> Type:
        """The type as a sentence shows it: a rank is `queen` there, and `Q` in a move."""
        if type.kind not in ("rank", "word"):
            return type
        names = (
            [r.name for r in self.deck.ranks] if self.deck and type is self.rank else type.labels
        )
        return Type("word", type.name, tuple(name.replace("_", " ") for name in names))

    def _name_everything(self, deck: Deck) -> None:
        for number, card in enumerate(self.cards):
            self.words.setdefault(card.code, Value(ir.Const(number), CARD))
        for number, suit in enumerate(deck.suits):
            self.words[suit.name] = Value(ir.Const(number), self.suit)
        for number, rank in enumerate(deck.ranks):
            self.words[rank.name] = Value(ir.Const(number), self.rank)
            self.words.setdefault(rank.code, self.words[rank.name])

        holders: dict[str, Sequence[Attributes]] = {
            "card": [card.attributes for card in self.cards],
            "suit": [suit.attributes for suit in deck.suits],
            "rank": [rank.attributes for rank in deck.ranks],
        }
        everything = [attributes for group in holders.values() for attributes in group]
        self.attributes = {kind: {} for kind in holders}
        for name in _in_order(name for attributes in everything for name in attributes):
            type = self._attribute_type(name, [a[name] for a in everything if name in a], deck)
            for kind, group in holders.items():
                if any(name in attributes for attributes in group):
                    table = tuple(_encode(a.get(name), type) for a in (*group, {}))
                    self.attributes[kind][name] = type, table
        suit_names = [card.suit.name if card.suit else None for card in self.cards]
        rank_codes = [card.rank.code for card in self.cards]
        for type, labels in ((self.suit, suit_names), (self.rank, rank_codes)):
            table = tuple(_encode(label, type) for label in (*labels, None))
            self.attributes["card"][type.name] = type, table

    def _attribute_type(self, name: str, found: list[int | str], deck: Deck) -> Type:
        words = [value for value in found if isinstance(value, str)]
        if not words:
            return NUMBER
        if len(words) < len(found):
            raise error(
                f"the attribute `{name}` is sometimes a number, sometimes a word", deck.place
            )
        type = self.types[name] = Type("word", name, _in_order(words))
        for number, word in enumerate(type.labels):
            self.words.setdefault(word, Value(ir.Const(number), type))
        return type


def _in_order(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))


def _encode(value: int | str | None, type: Type) -> int:
    if value is None:
        return 0 if type is NUMBER else NONE
    return type.labels.index(value) if isinstance(value, str) else value
