"""The referee."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from tabletop.backends.machine import InspectableMachine
from tabletop.cards import Card
from tabletop.compiler.ir.nodes import AskKind
from tabletop.compiler.ir.program import OVER, Snapshot
from tabletop.diagnostics import printable
from tabletop.engine.cell_directory import checked_seat
from tabletop.engine.events import Event
from tabletop.engine.history.inputs import Input, InputLog, inputs_after, redo
from tabletop.engine.history.recording import Origin, Recording, begin
from tabletop.engine.knowledge.redaction import redacted
from tabletop.engine.moves.move import Move
from tabletop.engine.moves.selections import selecting_verb
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.view import View

if TYPE_CHECKING:
    from tabletop.engine.game import Game


class State:
    """A game stopped at a choice, or over. It knows every card, so players get a `view` instead."""

    __slots__ = ("_inputs", "_machine", "_origin", "_recording", "_rules", "is_over")

    def __init__(self, rules: Rulebook, origin: Origin, machine: InspectableMachine[Move]) -> None:
        self._rules = rules
        self._origin = origin
        self._machine = machine
        self._inputs: InputLog = None
        self._recording: Recording | None = None
        self.is_over = not machine.legal  # not a property, which would slow every loop

    @classmethod
    def _begin(cls, rules: Rulebook, origin: Origin) -> State:
        machine = rules.machine()
        begin(origin, machine)
        return cls(rules, origin, machine)

    @property
    def game(self) -> Game:
        return cast("Game", self._rules.owner)

    @property
    def players(self) -> int:
        return self._rules.program.players

    @property
    def to_move(self) -> int | None:
        seat = self._machine.to_move
        return None if seat == OVER else seat

    @property
    def scores(self) -> list[int]:
        return self._rules.scores(self._machine.variables())

    @property
    def winners(self) -> list[int]:
        return self._rules.winners(self._machine.variables()) if self.is_over else []

    def legal_moves(self) -> list[Move]:
        return [*self._machine.legal]

    def apply(self, move: str) -> None:
        """Makes a move, given as such or as typed text, and runs the rules to the next choice.

        Text that is not a legal move as it stands may give a whole selection, as `View.parse_whole`
        reads it. If that raises `IllegalMove` or `RulesError`, the state is as it was.
        """
        machine = self._machine
        legal = machine.legal
        try:
            known = legal[legal.index(move)]
        except ValueError:
            known = None
        if known is None:
            self._apply_typed(move)
            return
        try:
            machine.apply(known)
            self.is_over = not machine.legal
            self._inputs = self._inputs, known
        except BaseException:
            self._rewind()
            raise

    def cards(self, zone: str, seat: int | None = None) -> list[Card]:
        rules = self._rules
        cards = self._machine.cards(rules.zones.find(zone, seat))
        return [rules.program.cards[card] for card in cards]

    def value(self, name: str, seat: int | None = None) -> Any:
        cell = self._rules.variables.find(name, seat)
        variable = self._rules.variables.entries[cell].family
        return self._rules.notation.value(self._machine.variables()[cell], variable.type)

    def emote(self, seat: int, text: str) -> None:
        """Adds table talk to the history. The rules ignore it."""
        if not isinstance(text, str):
            raise TypeError(f"an emote is text, not {type(text).__name__}")
        talk = Event("emote", checked_seat(seat, self.players), text=printable(text))
        self._inputs = self._inputs, talk

    def clone(self) -> State:
        copy = State(self._rules, self._origin, self._machine.copy())
        copy._inputs, copy._recording = self._inputs, self._recording
        return copy

    def view(self, seat: int | None) -> View:
        """All that a seat may know. With `None`, a spectator's."""
        if seat is not None:
            seat = checked_seat(seat, self.players)
        recording = self._recording or Recording.begin(self._rules, self._origin)
        recording = self._recording = recording.up_to(self._inputs)
        memory = recording.memory(seat)
        return View(memory, recording.memory(None), redacted(memory, self._snapshot()))

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self._rules, self._origin, inputs_after(None, self._inputs))

    def __repr__(self) -> str:
        turn = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<State of {self.game.title}, {self._snapshot().moves} moves made: {turn}>"

    def _apply_typed(self, text: str) -> None:
        machine, before = self._machine, self._inputs
        if self._rules.survey.refusals_may_leak and not self.is_over:
            moves = self.view(self.to_move).parse_whole(text)
        else:
            moves = self._rules.read_whole(text, machine.site, machine.legal, self._snapshot)
        try:
            for move in moves:
                self.apply(move)
        except BaseException:
            if self._inputs is not before:
                self._inputs = before
                self._rewind()
            raise

    @property
    def _kind(self) -> AskKind:
        return "usual" if self.is_over else self._rules.program.choices[self._machine.site].kind

    @property
    def _is_together(self) -> bool:
        return not self.is_over and self._rules.program.choices[self._machine.site].together

    @property
    def _can_only_pass(self) -> bool:
        """Whether this is a choice out of turn that a person need not be asked."""
        return self._kind == "out of turn" and self.legal_moves() == ["pass"]

    def _is_pick(self, move: Move) -> bool:
        """Whether this legal move leaves a selection unfinished."""
        ask = self._rules.program.choices[self._machine.site]
        return move.verb == "and" or selecting_verb(ask, move) is not None

    def _snapshot(self) -> Snapshot:
        return self._machine.snapshot()

    def _rewind(self) -> None:
        """Undoes an input that failed half way. Faults are rare, so no move pays for a copy."""
        before = _replayed(self._rules, self._origin, inputs_after(None, self._inputs))
        before._machine.listener = self._machine.listener
        self._machine, self.is_over = before._machine, before.is_over


def _replayed(rules: Rulebook, origin: Origin, entries: list[Input]) -> State:
    state = State._begin(rules, origin)
    for entry in entries:
        redo(entry, state._machine)
        state._inputs = state._inputs, entry
    state.is_over = not state._machine.legal
    return state
