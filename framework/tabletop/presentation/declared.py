"""Runs what the rules declare with `show` and `readout`, on what one viewer sees."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tabletop.compiler.ir.types import Type
from tabletop.engine.events import Wording
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Rulebook


class Style(NamedTuple):
    """The fixed part of a `show` for a zone or a variable, or of a `readout`."""

    role: str | None  # the word after `as`
    size: int | None  # the number after `of`
    beneath: tuple[str, ...]  # the zones named before it in the same `show`
    words: frozenset[str]  # those that it has code for
    per: str | None = None  # of a read-out: "player" or "team"


class Said(NamedTuple):
    """One run of one statement in such a block. It has the parts that the statement has."""

    text: Wording | None = None
    cards: int = 0  # a set
    number: int | None = None
    zone: int | None = None  # a cell
    verb: str | None = None


class Declared:
    """One viewer's. A word is a statement's first, or `title` or `if` for those of a header.

    Code that reads what the viewer does not see, or that faults, says nothing.
    """

    styles: Mapping[str, Style]  # by the name of a zone or a variable
    readouts: Mapping[str, Style]  # in the order of their first declarations

    def __init__(self, rules: Rulebook, viewer: int | None) -> None:
        """Raises `RulesError` at a mistake in the game's own file."""
        self.styles, self.readouts = {}, {}

    def look_at(self, variables: Sequence[int], zones: Sequence[Sequence[int]]) -> None:
        """As in a redacted snapshot: an unseen card is NONE, and an unseen variable is anything."""

    def of_holder(self, name: str, word: str, owner: int, slot: int) -> list[Said]:
        """For one cell of a zone or a variable. `slot` counts from 0."""
        return []

    def of_readout(self, name: str, word: str, owner: int) -> list[Said]:
        return []

    def of_move(self, word: str, seat: int, move: Move) -> list[Said]:
        return []

    def title_of(self, verb: str, parameters: int, seat: int) -> Wording | None:
        """The text in a move's header, which reads none of its arguments."""
        return None

    def words_of(self, verb: str, parameters: int) -> frozenset[str]:
        return frozenset()

    def explanation(self, name: str, types: Sequence[Type], codes: Sequence[int]) -> list[Wording]:
        """What a function announces when `explain` calls it."""
        return []
