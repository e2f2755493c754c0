"""The cards and moves that a side can be barred from, or made to use."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tabletop.balance.taking import verb_key
from tabletop.card_sets import members
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import NONE

# A card is taken by a move that names it, or else it is dealt by chance.
Kind = Literal["taken", "dealt", "move"]

_MOST_WORDS = 12  # With more, a move is not studied word by word.


class Subject(NamedTuple):
    kind: Kind
    name: str
    card: int = NONE  # the number of its first copy


class Lookup(NamedTuple):
    """A listed move's subject is the entry for the cell in this column, after one for NONE."""

    column: int
    subjects: tuple[int, ...]


class Subjects:
    """A listed move may be of three at once: its verb, its verb and first word, and its card."""

    def __init__(self, program: Program, taking_verbs: frozenset[str]) -> None:
        self._program, self._taking_verbs = program, taking_verbs
        self._numbers: dict[Subject, int] = {}
        self._faces: dict[int, int] = {}
        for number in members(program.in_play):
            self._faces.setdefault(program.cards[number].order, number)
        self.of_dealt = [self._of_card("dealt", card.order) for card in program.cards]
        for ask in program.choices:
            self.lookups(ask)
        self.all = list(self._numbers)

    def lookups(self, ask: ir.Ask) -> list[tuple[Lookup, Lookup, Lookup]]:
        """For each alternative."""
        nothing = Lookup(0, (NONE,) * (len(ask.alternatives) + 1))
        found = []
        for move in ask.alternatives:
            verb = word = card = nothing
            if ask.kind != "selecting":
                own = self._number(Subject("move", move.verb))
                verb = Lookup(0, (own,) * len(nothing.subjects))
                word = next(self._by_word(move), nothing)
            if verb_key(ask, move.verb) in self._taking_verbs:
                card = next(self._by_card(move), nothing)
            found.append((verb, word, card))
        return found

    def _by_word(self, move: ir.Alternative) -> Iterator[Lookup]:
        for column, parameter in enumerate(move.parameters, 1):
            type = parameter.local.type
            labels = ("false", "true") if type.kind == "truth" else type.labels
            if type.kind in ("word", "suit", "truth") and len(labels) <= _MOST_WORDS:
                named = (Subject("move", f"{move.verb} {label}") for label in labels)
                yield Lookup(column, (NONE, *map(self._number, named)))

    def _by_card(self, move: ir.Alternative) -> Iterator[Lookup]:
        """A rank names a card if no rank has two."""
        deck = self._program.deck
        by_rank = {card.rank: card.order for card in deck.cards} if deck else {}
        for column, parameter in enumerate(move.parameters, 1):
            kind, faces = parameter.local.type.kind, []
            if kind == "card":
                faces = [card.order for card in self._program.cards]
            elif kind == "rank" and deck and len(by_rank) == len(deck.cards):
                faces = [by_rank.get(rank, NONE) for rank in deck.ranks]
            if faces:
                yield Lookup(column, (NONE, *(self._of_card("taken", face) for face in faces)))

    def _of_card(self, kind: Kind, face: int) -> int:
        if (first := self._faces.get(face)) is None:
            return NONE
        return self._number(Subject(kind, self._program.cards[first].name, first))

    def _number(self, subject: Subject) -> int:
        return self._numbers.setdefault(subject, len(self._numbers))
