"""What a move is called, on a button and in the log."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tabletop.cards import Card
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Family, Type, Zone
from tabletop.engine.events import Event
from tabletop.engine.moves.move import Move, kinds_of
from tabletop.presentation import english
from tabletop.presentation.context import Context
from tabletop.presentation.declared import Said
from tabletop.presentation.text import Text, joined, text

_MOST_CARDS_TOLD = 8


class MoveWords:
    def __init__(self, cx: Context) -> None:
        self.cx = cx
        self._alternatives: dict[tuple[str, tuple[str, ...]], list[ir.Alternative]] = {}
        for ask in cx.program.choices:
            for one in ask.alternatives:
                self._alternatives.setdefault((one.verb, kinds_of(one)), []).append(one)

    def said(self, word: str, seat: int, move: Move) -> list[Said]:
        if word not in self.cx.words_of(move.verb, len(move.args)):
            return []
        return self.cx.declared.of_move(word, seat, move)

    def declared(self, word: str, seat: int, move: Move) -> Text | None:
        return self.cx.first_text(self.said(word, seat, move))

    def title(self, seat: int, verb: str, parameters: int) -> Text:
        cx = self.cx
        has_one = "title" in cx.words_of(verb, parameters)
        title = cx.text(cx.declared.title_of(verb, parameters, seat) if has_one else None)
        return title or text(english.heading(verb))

    def label(self, seat: int, move: Move) -> Text:
        """The rules may make it empty, for a move that only repeats another."""
        label = self.declared("label", seat, move)
        return self.usual_label(seat, move) if label is None else label

    def usual_label(self, seat: int, move: Move) -> Text:
        title = self.title(seat, move.verb, len(move.args))
        return joined([title, self._arguments(move.verb, move.kinds, move.args)])

    def told(self, event: Event) -> Text | None:
        """The rules' own sentence for a move, if all of it was seen."""
        assert event.verb and event.seat is not None
        if None in event.args or "tell" not in self.cx.words_of(event.verb, len(event.args)):
            return None
        for one in self._alternatives[event.verb, event.kinds]:
            types = [parameter.local.type for parameter in one.parameters]
            pairs = zip(event.args, types, strict=True)
            if all(arg in type.labels for arg, type in pairs if type.labels):
                codes = tuple(map(self._code, event.args, types))
                return self.declared("tell", event.seat, self.cx.rules.notation.move(one, codes))
        return None

    def _code(self, arg: Any, type: Type) -> int:
        if isinstance(arg, Card):
            return self.cx.program.cards.index(arg)
        return type.labels.index(arg) if type.labels else int(arg)

    def deed(self, event: Event) -> Text:
        """The usual sentence for a move, with no full stop."""
        assert event.verb and event.seat is not None
        arguments = self._arguments(event.verb, event.kinds, event.args)
        between = " " if english.is_verb(event.verb) else ": "
        does = joined([english.does(event.verb), arguments], between)
        return text(self.cx.players[event.seat], " ", does)

    def counted_by(self, verb: str, kinds: tuple[str, ...]) -> Family | None:
        """See `Roles.counted_by`."""
        families = {self.cx.roles.counted_by(one) for one in self._alternatives[verb, kinds]}
        return families.pop() if len(families) == 1 else None

    def _arguments(self, verb: str, kinds: tuple[str, ...], args: Sequence[Any]) -> Text:
        if None in args and not any(arg is not None for arg in args):
            return text("a card" if kinds == ("card",) else "in secret")
        words = [self.argument(kind, arg) for kind, arg in zip(kinds, args, strict=True)]
        family = self.counted_by(verb, kinds) if args and args[-1] is not None else None
        if family:
            is_column = isinstance(family, Zone) and self.cx.roles.zones[family].role == "columns"
            words[-1] = text(f"{'column' if is_column else 'place'} {args[-1]}")
        if kinds[-2:] == ("card", "place"):
            words[-1] = text(f"place {args[-1]}")
        if kinds[-2:-1] == ("card",) and (family or kinds[-1] in ("place", "player")):
            words[-2:] = [joined(words[-2:], " in " if kinds[-1] == "place" else " to ")]
        return joined(words, ", ")

    def argument(self, kind: str, arg: Any) -> Text:
        if arg is None:
            return text("a card" if kind == "card" else "something")
        return text(f"card {arg}") if kind == "place" else self.cx.value_text(kind, arg)


def some(cards: Sequence[Card | None]) -> Text:
    """Cards by name if they are few and seen, or else by number."""
    seen = [card for card in cards if card]
    if len(seen) < len(cards) or len(cards) > _MOST_CARDS_TOLD:
        return text("a card" if len(cards) == 1 else f"{len(cards)} cards")
    ranks = [card.rank for card in seen]
    if all(ranks.count(rank) > 1 for rank in ranks):  # Pairs read best side by side.
        seen.sort(key=lambda card: ranks.index(card.rank))
    return joined(seen)
