"""Lets people make a `together` choice at once, though the referee asks them one by one.

A seat's coming choice is found in a game made from its view alone, in which the others make any
move. So it tells the seat nothing. The answer is held until the real game comes to that choice.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from tabletop.diagnostics import RulesError
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.observer import SeenMotion, Turn
from tabletop.engine.moves.move import Move
from tabletop.engine.state import State
from tabletop.engine.view import SeenZone, View

_MOST_MOVES_AHEAD = 500


class EarlyView(View):
    """The game as it stands, but with the choice that is coming to this seat, if there is one."""

    def __init__(self, view: View, asked: View, held: Sequence[Move]) -> None:
        super().__init__(view._memory, view._public, view._redacted)
        self._choosing, self._held = asked, tuple(held)

    @property
    def held(self) -> tuple[Move, ...]:
        return self._held

    @property
    def _asked(self) -> View:
        return self._choosing

    @property
    def remaining(self) -> int:
        return self._asked.remaining

    @property
    def selected(self) -> tuple[Any, ...]:
        return self._asked.selected

    @property
    def places(self) -> SeenZone | None:
        return self._asked.places

    def legal_moves(self) -> list[Move]:
        return self._asked.legal_moves()

    def parse(self, text: str) -> Move:
        return self._asked.parse(text)

    def parse_whole(self, text: str) -> list[Move]:
        return self._asked.parse_whole(text)


class Answer(NamedTuple):
    move: Move
    joined: bool  # as in a save
    offered: list[Move]


@dataclass
class _Holding:
    answers: list[Answer]
    turns: int  # of the seat's memory, that have been looked through


class HeldMoves:
    """Its table's lock guards it. `review` must follow every move."""

    def __init__(self) -> None:
        self._holdings: dict[int, _Holding] = {}
        self._coming: dict[int, State | None] = {}

    def early(self, state: State, view: View) -> View:
        """A seat's view of this state, with any choice that it may make ahead of its turn."""
        seat = view.seat
        assert seat is not None
        coming, held = self.coming(state, seat), self._moves(seat)
        if not (coming or held):
            return view
        return EarlyView(view, coming.view(seat) if coming else view, held)

    def coming(self, state: State, seat: int) -> State | None:
        """A game in which the seat has come to its next choice, if it may make that now."""
        if seat == state.to_move or not state._is_together:
            return None
        if seat not in self._coming:
            self._coming[seat] = _played_ahead(state.view(seat), self._moves(seat))
        return self._coming[seat]

    def hold(self, state: State, seat: int, moves: Sequence[Move]) -> None:
        """They must be legal in what `coming` has just given."""
        coming = self._coming.pop(seat)
        assert coming
        turns = len(state.view(seat)._memory.turns)
        answers = self._holdings.setdefault(seat, _Holding([], turns)).answers
        for number, move in enumerate(moves):
            if number:
                coming.apply(moves[number - 1])
            joined = number > 0 or coming._kind == "selecting"
            answers.append(Answer(move, joined, coming.legal_moves()))

    def review(self, state: State) -> None:
        """Drops each answer whose seat has since been shown something, or is asked otherwise."""
        self._coming.clear()
        for seat, holding in list(self._holdings.items()):
            turns = state.view(seat)._memory.turns
            others = (
                (before, turn)
                for before, turn in pairwise(turns[holding.turns - 1 :])
                if not (turn.move and turn.move.seat == seat)
            )
            holding.turns = len(turns)
            if not (
                holding.answers
                and state._is_together
                and all(_shows_nothing(before, turn) for before, turn in others)
                and (seat != state.to_move or holding.answers[0].offered == state.legal_moves())
            ):
                del self._holdings[seat]

    def take(self, seat: int) -> Answer | None:
        """The next move that is held for the seat which is to move."""
        holding = self._holdings.get(seat)
        return holding.answers.pop(0) if holding and holding.answers else None

    def _moves(self, seat: int) -> list[Move]:
        holding = self._holdings.get(seat)
        return [answer.move for answer in holding.answers] if holding else []


def _played_ahead(view: View, held: list[Move]) -> State | None:
    seat, before = view.seat, view._memory.turns[-1]
    with suppress(RulesError):  # The made-up moves may be such as nobody would make.
        state = view._state_in(view._any_world)
        for _ in range(_MOST_MOVES_AHEAD):
            legal = state.legal_moves()
            if not state._is_together or not legal:
                break
            if state.to_move != seat:
                state.apply("done" if "done" in legal else legal[0])
            elif state._can_only_pass:
                state.apply(legal[0])
            elif not held:
                return state
            elif held[0] in legal:
                state.apply(held.pop(0))
            else:
                break
            turn = state.view(seat)._memory.turns[-1]
            if not _shows_nothing(before, turn):
                break
            before = turn
    return None


def _shows_nothing(before: Turn, turn: Turn) -> bool:
    """Whether the seat saw no more than that a move was made, and that unseen cards moved."""
    for one in turn.shown:
        match one:
            case SeenMotion(cards, chosen=chosen):
                is_own = chosen and turn.move is not None and turn.move.seat == turn.seat
                if not is_own and any(card is not None for card in cards):
                    return False
            case notes.Cue("prompt") | notes.Told() | notes.Shuffling():
                pass
            case _:
                return False
    return before.sight.variables == turn.sight.variables
