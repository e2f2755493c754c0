"""Turns the numbers of one program into values, moves and sentences."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from tabletop.backends.machine import Codes, MoveMaker
from tabletop.card_sets import members
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import CARD, NONE, PLAYER, TEAM, Type
from tabletop.engine.events import Mention, Wording
from tabletop.engine.moves.move import Move, kinds_of
from tabletop.wording import plain_word

_MOST_MOVES_KEPT = 100_000  # of one verb
_MENTIONED: dict[str, Type] = {type.kind: type for type in (CARD, PLAYER, TEAM)}


class Notation:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._makers: dict[object, MoveMaker[Move]] = {}
        first: dict[int, int] = {}
        # A face is the number of a card's first copy, so it tells nothing of which copy this is.
        self.faces = tuple(first.setdefault(card.order, n) for n, card in enumerate(program.cards))
        self.has_copies = len(first) < len(program.cards)

    def value(self, code: int, type: Type) -> Any:
        program = self._program
        match type.kind:
            case "number":
                return int(code)
            case "truth":
                return bool(code)
            case "cards":
                return [program.cards[card] for card in members(code)]
            case _ if code == NONE:
                return None
            case "card":
                return program.cards[code]
            case "player" | "team":
                return int(code)
        return type.labels[code]

    def by_face(self, code: int, type: Type) -> object:
        """A value in a form that is equal whichever copies of its cards it names."""
        if type.kind == "cards":
            return tuple([self.faces[card] for card in members(code)])
        return self.faces[code] if type.kind == "card" and code != NONE else int(code)

    def seats_of(self, team: int) -> tuple[int, ...]:
        return tuple(seat for seat, own in enumerate(self._program.teams) if own == team)

    def wording(self, sentence: ir.Sentence, codes: tuple[int, ...]) -> Wording:
        """`codes` has the value of each `Shown` in turn. Sentences that read alike are equal."""
        remaining = iter(codes)
        words: list[str | Mention] = []
        for part in sentence:
            word = part if isinstance(part, str) else self._shown(part, next(remaining))
            if words and isinstance(word, str) and isinstance(words[-1], str):
                words[-1] += word
            else:
                words.append(word)
        return tuple(words)

    def announced(self, move: Move, is_seen: Sequence[bool]) -> Wording:
        """A move as the table hears it. Ranks go by name, so that none is taken for a number."""
        words: list[str | Mention] = [move.verb]
        for arg, code, kind, seen in zip(move.args, move._codes, move.kinds, is_seen, strict=True):
            words.append(" ")
            if not seen:
                words.append("a card" if kind == "card" else "?")
            elif kind in _MENTIONED:
                words.append(self._shown(ir.Shown(ir.Const(code), _MENTIONED[kind]), code))
            elif kind == "rank" and self._program.deck:
                words.append(self._program.deck.ranks[code].name)
            else:
                words.append(plain_word(arg))
        return tuple(words)

    def _shown(self, shown: ir.Shown, code: int) -> str | Mention:
        value = self.value(code, shown.type)
        match shown.type.kind:
            case "number" if shown.unit:
                return f"{value} {shown.unit[abs(value) != 1]}"
            case "cards" if value and self._program.deck:
                ranks = self._program.deck.ranks  # by rank, so that a run or a set reads in order
                return Mention(cards=tuple(sorted(value, key=lambda card: ranks.index(card.rank))))
            case "cards":
                return "no cards"
            case kind if value is None:
                return "nobody" if kind in ("player", "team") else "none"
            case "card":
                return Mention(cards=(value,))
            case "player":
                return Mention(seats=(value,))
            case "team":
                return Mention(seats=self.seats_of(value))
        return plain_word(value).replace("_", " ")

    def move_maker(self, alternative: ir.Alternative) -> MoveMaker[Move]:
        """Makes each move of a verb once, and then finds it by its arguments."""
        types = tuple(parameter.local.type for parameter in alternative.parameters)
        key = alternative.verb, types, kinds_of(alternative)
        if key not in self._makers:
            self._makers[key] = lru_cache(_MOST_MOVES_KEPT)(partial(self._move, *key))
        return self._makers[key]

    def move(self, alternative: ir.Alternative, codes: Codes) -> Move:
        return self.move_maker(alternative)(codes)

    def _move(
        self, verb: str, types: tuple[Type, ...], kinds: tuple[str, ...], codes: Codes
    ) -> Move:
        faces = tuple(
            self.faces[code] if kind == "card" and code != NONE else int(code)
            for code, kind in zip(codes, kinds, strict=True)
        )
        if faces != codes:
            return self._makers[verb, types, kinds](faces)
        args = tuple(map(self.value, faces, types))
        return Move._of(" ".join([verb, *map(plain_word, args)]), verb, args, kinds, faces)
