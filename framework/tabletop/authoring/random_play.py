"""Seeded random play, in search of faults that only a running game shows."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from random import Random

from tabletop.diagnostics import Diagnostic, RulesError
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.state import State

LONGEST_GAME = 20_000  # moves

_LAST_STRETCH = 500  # the moves that show where an endless game goes round


class RandomPlay:
    """The moves of a seed. `check` and `watch` share it, so one can repeat the other's game."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, state: State) -> Move:
        return self._random.choice(state.legal_moves())


@dataclass(frozen=True)
class RandomGame:
    moves: int
    fault: Diagnostic | None = None


def play_out(rules: Rulebook, seed: int, hands: int | None = None) -> RandomGame:
    """Plays to the end, or until so many hands are over."""
    player, moves = RandomPlay(seed), 0
    hand, moves_before_hand = 0, 0
    sites: Counter[int] = Counter()
    try:
        state = State._begin(rules, seed)
        while not state.is_over and moves - moves_before_hand < LONGEST_GAME:
            if (now := state.value("hand_number")) != hand:
                hand, moves_before_hand = now, moves
                if hands is not None and hand > hands:
                    return RandomGame(moves)
                if moves >= LONGEST_GAME:
                    return RandomGame(moves, _long_match(state, hand - 1))
            moves += 1
            if moves - moves_before_hand > LONGEST_GAME - _LAST_STRETCH:
                sites[state._snapshot().site] += 1
            state.apply(player.choose(state))
    except RulesError as fault:
        return RandomGame(moves, fault.diagnostics[0])
    if state.is_over:
        return RandomGame(moves)
    message = f"random play still comes back to this choice after {LONGEST_GAME:,} moves"
    help = "see that the loop around it can end, if need be by a limit or a stalemate rule"
    place = rules.program.choices[sites.most_common(1)[0][0]].place
    return RandomGame(moves, Diagnostic(message, place, help))


def _long_match(state: State, hands: int) -> Diagnostic:
    """Only a note: each hand ends, and players who try to win may well reach the goal."""
    scores = ", ".join(map(str, state.scores))
    message = f"random play has not ended this game after {hands:,} hands; the scores are {scores}"
    place = state.game.outline.declared_options["hands"].place
    return Diagnostic(message, place, "see that the game can end", severity="note")
