"""What a back end gives the engine: a machine that runs one game and stops at each choice.

The engine says what a move is. A machine only asks a `MoveMaker` for one, and reads its `_verb`
and `_codes`. `tabletop.backends.factory` makes machines.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol, Self, TypeVar

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Snapshot
from tabletop.compiler.ir.types import Type
from tabletop.diagnostics import Diagnostic, Place

Move = TypeVar("Move", bound=str)

Codes = tuple[int, ...]  # a move's arguments, as the rules hold them
MoveMaker = Callable[[Codes], Move]  # for one verb. Equal codes give equal moves.
MoveMakers = Callable[[ir.Alternative], MoveMaker[Move]]

# A traced machine traces. A recording one takes notes and explains refusals. A replaying one takes
# notes, and asks its listener how each shuffle and draw comes out.
Mode = Literal["fast", "traced", "recording", "replaying"]
TAKES_NOTES = ("recording", "replaying")


class Machine(Protocol[Move]):
    """It holds no game until `start` or `load`, and is for one thread at a time.

    Whatever runs the rules raises `RulesError` at a fault. That leaves the game half changed, so
    the machine must then be started or loaded again.
    """

    @property
    def site(self) -> int:
        """The number of the choice where the game has stopped, or OVER."""

    @property
    def to_move(self) -> int:
        """A seat, or OVER."""

    @property
    def legal(self) -> Sequence[Move]:
        """In the same order on every back end. It is empty only if the game is over."""

    def start(self, seed: int) -> None:
        """Runs a new game to its first choice."""

    def load(self, snapshot: Snapshot) -> None:
        """Goes on from any machine's snapshot of this program."""

    def apply(self, move: Move) -> None:
        """Makes a move that was taken from `legal`, and runs to the next choice."""

    def snapshot(self) -> Snapshot: ...

    def variables(self) -> Sequence[int]:
        """As in a snapshot."""

    def cards(self, cell: int) -> tuple[int, ...]:
        """The card numbers in one zone, in its order."""

    def copy(self) -> Self:
        """Another machine at the same point. It shares the compiled code, and has no listener."""


class Refusal(NamedTuple):
    """A rule's reason, with the value of each `Shown` in it."""

    sentence: ir.Sentence
    values: Codes


class NoteTaker(Protocol):
    """Hears of all that happens in a machine that takes notes, and of a card's move just before it.

    A zone or variable is given by its cell, and several cards as a set. The other numbers are the
    values of the statement's expressions. An index or position that it does not have is None.
    """

    def move_card(
        self, move: ir.MoveCard, card: int, source: int, target: int, position: int | None
    ) -> None: ...
    def move_cards(self, move: ir.MoveCards, cards: int, source: int, target: int) -> None: ...
    def deal(self, count: int, source: int, target: int) -> None: ...
    def shuffle(self, zone: int) -> None: ...
    def gather(self) -> None: ...
    def end_hand(self) -> None: ...
    def announce(self, sentence: ir.Sentence, codes: Codes) -> None: ...
    def cue(self, word: str, sentence: ir.Sentence, codes: Codes) -> None: ...
    def reveal(self, cards: int, zone: int, to: int | None) -> None: ...
    def told(self, code: int, type: Type) -> None: ...
    def glimpse(self, variable: int) -> None: ...
    def fact(self, zone: int, cards: int, least: int, most: int, position: int | None) -> None: ...
    def peek(self, peek: ir.Peek, index: int | None, cards: int, position: int | None) -> None: ...
    def hide(self, hide: ir.Hide, index: int | None) -> None: ...
    def unclear(self, until: ir.Until) -> None: ...
    def starter(self, drawn: int, bound: int) -> int:
        """The result to use for a `Draw` that picks a starter, in a recording machine."""


class Chooser(NoteTaker, Protocol):
    """The listener of a replaying machine."""

    def below(self, bound: int) -> int:
        """The result of a `Draw`."""

    def shuffled(self, pile: tuple[int, ...]) -> tuple[int, ...]:
        """The pile's new order. It is asked just before `shuffle` is called."""


Tracer = Callable[[Place], None]  # is called at each `Trace` in a traced machine
Listener = NoteTaker | Chooser | Tracer | None


class InspectableMachine(Machine[Move], Protocol):
    """A machine that can be listened to, questioned and edited. Only Python's is one.

    While the rules run, a listener may call `variables`, `cards` and `held`.
    """

    listener: Listener

    def explain(self, verb: str, move: Move) -> Refusal | None:
        """Why a move is illegal, if a rule says."""

    def held(self, cell: int) -> int:
        """The set of cards in one zone."""

    def calls_and_locals(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """As in a snapshot."""

    def evaluate(self, expr: ir.Expr, given: Mapping[int, int]) -> int:
        """One of the program's expressions. Its locals are those `given`, or else the game's."""

    def run(self, body: ir.Body, faults: tuple[Diagnostic, ...]) -> dict[int, int]:
        """Runs statements from outside the program, which ask nothing and have their own locals.

        Gives each local's last value, by number. The legal moves are left as they were.
        """

    def list_moves(self) -> None:
        """Works out the legal moves afresh."""
