"""Runs what the rules declare with `show` and `readout`, on what one viewer sees."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tabletop.backends.python.cells import Cells
from tabletop.backends.python.queries import Heard, Query, QueryLayout
from tabletop.card_sets import set_of
from tabletop.compiler.ir.types import NONE, Type
from tabletop.compiler.ir.visibility import sees
from tabletop.compiler.lower.shows import Piece
from tabletop.compiler.pipeline import compile_showing
from tabletop.compiler.showing import Look, Pieces
from tabletop.diagnostics import Diagnostic, RulesError
from tabletop.engine.events import Wording
from tabletop.engine.game import Game
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Rulebook

_MOST_ANSWERS_KEPT = 10_000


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


class _Compiled:
    """What all the viewers of one rulebook share."""

    def __init__(self, rules: Rulebook) -> None:
        game = rules.owner
        assert isinstance(game, Game)
        self.showing = showing = compile_showing(game.ruleset, game.options, rules.program)
        self.layout = QueryLayout(showing.gates.program)
        self.styles = {name: _style(look, None) for name, look in showing.holders.items()}
        self.readouts = {name: _style(look, look.per) for name, look in showing.readouts.items()}
        self._queries: dict[Piece, Query] = {}
        # A key holds all that a run can read, the viewer's gates included.
        self.answers: dict[Hashable, list[Said]] = {}

    def query(self, piece: Piece) -> Query:
        if piece not in self._queries:
            code, faults = self.showing.finished(piece)
            self._queries[piece] = Query(self.layout, code, [*piece.inputs.values()], faults)
        return self._queries[piece]


_compiled: WeakKeyDictionary[Rulebook, _Compiled] = WeakKeyDictionary()


class Declared:
    """One viewer's. A word is a statement's first, or `title` or `if` for those of a header.

    Code that reads what the viewer does not see, or that faults, says nothing.
    """

    styles: Mapping[str, Style]  # by the name of a zone or a variable
    readouts: Mapping[str, Style]  # in the order of their first declarations
    moving: frozenset[str]  # the verbs whose selected cards are the first to move
    left_out: Sequence[Diagnostic]  # why inherited declarations do not fit this game
    faults: list[RulesError]  # each that a run has come to, other than by reading the unseen

    def __init__(self, rules: Rulebook, viewer: int | None) -> None:
        """Raises `RulesError` at a mistake in the game's own file."""
        self._compiled = _compiled.get(rules) or _compiled.setdefault(rules, _Compiled(rules))
        self._showing = showing = self._compiled.showing
        if showing.mistakes:
            raise RulesError(*showing.mistakes)
        self.styles, self.readouts = self._compiled.styles, self._compiled.readouts
        self.left_out, self.faults = showing.left_out, []
        self.moving = showing.moving
        self._notation = rules.notation
        self._turnable = [
            (cell, flag, cell - rules.zones.entries[cell].family.base)
            for cell, flag in rules.turnable.items()
        ]
        self._gates = [
            index if sees(viewer, family, index, rules.program.teams) else NONE
            for family in showing.gates.families
            for index in range(family.size)
        ]
        self._zones: list[tuple[int, ...]] = [()] * self._compiled.layout.zone_count
        self._sets = [0] * len(self._zones)
        self._table: Cells | None = None
        self._answers = self._compiled.answers

    def look_at(self, variables: Sequence[int], zones: Sequence[Sequence[int]]) -> None:
        """As in a redacted snapshot: an unseen card is NONE, and an unseen variable is anything."""
        gates = self._gates.copy()  # those of the zones come first
        for cell, flag, index in self._turnable:
            if variables[flag]:
                gates[cell] = index
        for cell, given in enumerate(zones):
            cards = tuple(given)
            if NONE in cards:
                gates[cell] = NONE
            if cards != self._zones[cell]:
                # Behind a shut gate, any set of the right size will do.
                self._sets[cell] = (1 << len(cards)) - 1 if gates[cell] == NONE else set_of(cards)
                self._zones[cell] = cards
        self._table = self._compiled.layout.table([*variables, *gates], self._sets, self._zones)

    def of_holder(self, name: str, word: str, owner: int, slot: int) -> list[Said]:
        """For one cell of a zone or a variable. `slot` counts from 0."""
        look = self._showing.holders.get(name)
        return self._run(look.pieces.get(word), (owner, look.first_index + slot)) if look else []

    def of_readout(self, name: str, word: str, owner: int) -> list[Said]:
        look = self._showing.readouts.get(name)
        return self._run(look.pieces.get(word), (owner,)) if look else []

    def of_move(self, word: str, seat: int, move: Move) -> list[Said]:
        """If the header has a test, the other words say nothing unless it holds."""
        for types, pieces in self._showing.moves.get((move.verb, len(move.args)), {}).items():
            if word in pieces and all(map(_is_of_type, move.args, move.kinds, types)):
                is_on = word == "if" or self._applies(pieces, seat)
                return self._run(pieces[word], (seat, *move._codes)) if is_on else []
        return []

    def title_of(self, verb: str, parameters: int, seat: int) -> Wording | None:
        """The text in a move's header, which reads none of its arguments."""
        pieces = self._any_instance(verb, parameters)
        said = self._run(pieces.get("title"), (seat,)) if self._applies(pieces, seat) else []
        return said[0].text if said else None

    def words_of(self, verb: str, parameters: int) -> frozenset[str]:
        return frozenset(self._any_instance(verb, parameters))

    def reads_last(self, word: str, verb: str, parameters: int) -> bool:
        """Whether the lines of this word read a move's last argument."""
        instances = self._showing.moves.get((verb, parameters), {}).values()
        return any(parameters in pieces[word].inputs for pieces in instances if word in pieces)

    def explanation(self, name: str, types: Sequence[Type], codes: Sequence[int]) -> list[Wording]:
        """What a function announces when `explain` calls it."""
        piece = self._showing.explanations.get((name, tuple(types)))
        return [said.text or () for said in self._run(piece, codes)]

    def _any_instance(self, verb: str, parameters: int) -> Pieces:
        return next(iter(self._showing.moves.get((verb, parameters), {}).values()), {})

    def _applies(self, pieces: Pieces, seat: int) -> bool:
        return "if" not in pieces or any(said.number for said in self._run(pieces["if"], (seat,)))

    def _run(self, piece: Piece | None, given: Sequence[int]) -> list[Said]:
        if piece is None or self._table is None:
            return []
        values = tuple([given[n] for n in piece.inputs])
        query = self._compiled.query(piece)
        key = piece, values, query.key(self._table)
        answer = self._answers.get(key)
        if answer is None:
            if len(self._answers) >= _MOST_ANSWERS_KEPT:
                self._answers.clear()
            try:
                answer = self._worded(piece, query.run(self._table, values))
            except RulesError as fault:
                known = [(self._showing.unseen,), *(one.diagnostics for one in self.faults)]
                self.faults += [] if fault.diagnostics in known else [fault.with_traceback(None)]
                if fault.diagnostics != known[0]:
                    return []  # It is not kept, so that each viewer learns of the fault.
                answer = []
            self._answers[key] = answer
        return answer.copy()

    def _worded(self, piece: Piece, heard: Heard) -> list[Said]:
        wording = self._notation.wording
        if not piece.lines:
            return [Said(wording(sentence, codes)) for sentence, codes in heard]
        said = []
        for _, (number, *codes) in heard:
            line = piece.lines[number]
            values = dict(zip(line.values, map(int, codes), strict=False))
            text = None if line.text is None else wording(line.text, tuple(codes[len(values) :]))
            cards = values.get("cards", 0)
            said.append(Said(text, cards, values.get("number"), values.get("zone"), line.verb))
        return said


def _style(look: Look, per: str | None) -> Style:
    return Style(look.role, look.size, look.beneath, frozenset(look.pieces), per)


def _is_of_type(argument: object, kind: str, type: Type) -> bool:
    if kind == "word":
        return type.kind == kind and argument in type.labels
    return type.kind == ("number" if kind in ("place", "dice") else kind)
