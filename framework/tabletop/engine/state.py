"""The referee."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tabletop.backends.python.cells import LEGAL, LISTENER, MOVES, SITE, TO_MOVE, VARIABLES, Cells
from tabletop.cards import Card
from tabletop.compiler.ir.program import OVER, Snapshot
from tabletop.diagnostics import printable
from tabletop.engine.directory import checked_seat
from tabletop.engine.events import Event
from tabletop.engine.moves import Move
from tabletop.engine.record import Origin, Record, Sampled
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.trail import Step, Trail, redo, steps_after
from tabletop.engine.view import View

if TYPE_CHECKING:
    from tabletop.engine.game import Game


class State:
    """A game stopped at a choice, or over. It knows every card, so players get a `view` instead."""

    __slots__ = ("_cells", "_origin", "_record", "_rules", "_takes", "_trail", "is_over")

    def __init__(self, rules: Rulebook, origin: Origin, cells: Cells) -> None:
        self._rules = rules
        self._takes = rules.fast.takes
        self._origin = origin
        self._cells = cells
        self._trail: Trail = None
        self._record: Record | None = None
        self.is_over: bool = cells[SITE] == OVER  # not a property, which would slow every loop

    @property
    def game(self) -> Game:
        return self._rules.game

    @property
    def players(self) -> int:
        return self._rules.program.players

    @property
    def to_move(self) -> int | None:
        seat: int = self._cells[TO_MOVE]
        return None if seat == OVER else seat

    @property
    def scores(self) -> list[int]:
        return self._rules.scores(self._cells[VARIABLES:])

    @property
    def winners(self) -> list[int]:
        return self._rules.winners(self._cells[VARIABLES:]) if self.is_over else []

    def legal_moves(self) -> list[Move]:
        legal: list[Move] = self._cells[LEGAL]
        return legal.copy()

    def apply(self, move: str) -> None:
        """Makes a move, given as such or as typed text, and runs the rules to the next choice.

        If that raises `IllegalMove` or `RulesError`, the state is as it was.
        """
        cells = self._cells
        legal = cells[LEGAL]
        try:
            known = legal[legal.index(move)]
        except ValueError:
            known = None
        if known is None:
            known = self._rules.read(move, cells[SITE], legal, self._snapshot)
        try:
            following = self._takes[cells[SITE]](cells, known)
            while following:
                following = following(cells)
            self.is_over = not cells[LEGAL]
            self._trail = self._trail, known
        except BaseException:
            self._rewind()
            raise

    def cards(self, zone: str, seat: int | None = None) -> list[Card]:
        rules = self._rules
        cards = rules.fast.layout.cards(self._cells, rules.zones.find(zone, seat))
        return [rules.program.cards[card] for card in cards]

    def value(self, name: str, seat: int | None = None) -> Any:
        cell = self._rules.variables.find(name, seat)
        variable = self._rules.variables.entries[cell].family
        return self._rules.notation.value(self._cells[VARIABLES + cell], variable.type)

    def emote(self, seat: int, text: str) -> None:
        """Adds table talk to the history. The rules ignore it."""
        if not isinstance(text, str):
            raise TypeError(f"an emote is text, not {type(text).__name__}")
        talk = Event("emote", checked_seat(seat, self.players), text=printable(text))
        self._trail = self._trail, talk

    def clone(self) -> State:
        copy = State(self._rules, self._origin, self._cells.copy())
        copy._cells[LISTENER] = None
        copy._trail, copy._record = self._trail, self._record
        return copy

    def view(self, seat: int | None) -> View:
        """All that a seat may know. With `None`, a spectator's."""
        if seat is not None:
            seat = checked_seat(seat, self.players)
        record = self._record or Record.begin(self._rules, self._origin)
        record = self._record = record.up_to(self._trail)
        return View._of(record.memory(seat), record.memory(None), self._cells, record.secrets)

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self._rules, self._origin, steps_after(None, self._trail))

    def __repr__(self) -> str:
        turn = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<State of {self.game.title}, {self._cells[MOVES]} moves made: {turn}>"

    def _snapshot(self) -> Snapshot:
        return self._rules.fast.snapshot(self._cells)

    def _rewind(self) -> None:
        """Undoes a step that failed half way. Faults are rare, so no move pays for a copy."""
        cells = _replayed(self._rules, self._origin, steps_after(None, self._trail))._cells
        cells[LISTENER] = self._cells[LISTENER]
        self._cells, self.is_over = cells, cells[SITE] == OVER


def _replayed(rules: Rulebook, origin: Origin, steps: list[Step]) -> State:
    machine = rules.fast
    if isinstance(origin, Sampled):
        cells = machine.restore(origin.snapshot)
    else:
        cells = machine.new(origin)
        machine.start(cells)
    state = State(rules, origin, cells)
    for step in steps:
        redo(step, machine, cells)
        state._trail = state._trail, step
    state.is_over = cells[SITE] == OVER
    return state
