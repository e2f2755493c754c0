"""Which verbs take a card, as against playing one that is the mover's already."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from random import Random

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import NONE
from tabletop.diagnostics import RulesError
from tabletop.engine.game import Game
from tabletop.engine.moves.move import Move
from tabletop.engine.state import State

_GAMES, _MOVES = 20, 3_000  # of random play, at most
_ENOUGH = 0.4  # of a verb's moves


def verb_key(ask: ir.Ask, verb: str) -> str:
    """Every selection goes on with the same verb."""
    return f"{verb} at {ask.place.line}:{ask.place.column}" if ask.kind == "selecting" else verb


def taking_verbs(game: Game, players: int) -> frozenset[str]:
    """Their cards are not yet the mover's, as in a market, or pass on if left, as in a draft."""
    watcher, random, moves = _Watcher(game.program(players)), Random(0), 0
    for seed in range(_GAMES):
        with suppress(RulesError):  # the study meets it again, and reports it
            state = game.start(players, seed)
            while not state.is_over and (moves := moves + 1) < _MOVES:
                watcher.apply(state, random.choice(state.legal_moves()))
    made, taking = watcher.made, watcher.taking
    return frozenset(key for key in made if taking[key] > _ENOUGH * made[key])


class _Watcher:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.made, self.taking = Counter[str](), Counter[str]()
        self._hand = 0
        self._left: dict[tuple[str, int], int] = {}  # by verb and card, the side that last left it

    def apply(self, state: State, move: Move) -> None:
        program, seat, face = self._program, state._machine.to_move, self._face(move)
        if face is None:
            state.apply(move)
            return
        if self._hand != (hand := state._snapshot().hand_key):
            self._hand, self._left = hand, {}
        ask, side = program.choices[state._machine.site], program.teams[seat]
        key, before = verb_key(ask, move.verb), self._own_cards(state, seat)
        offered = {self._face(other) for other in state.legal_moves() if other.verb == move.verb}
        state.apply(move)
        copies = [card for card, own_face in before.items() if own_face == face]
        has_more = list(self._own_cards(state, seat).values()).count(face) > len(copies)
        was_left = any(self._left.get((key, card), side) != side for card in copies)
        self.made[key] += 1
        self.taking[key] += not copies or has_more or was_left
        for card, own_face in before.items():
            if own_face == face:
                self._left.pop((key, card), None)
            elif own_face in offered:
                self._left[key, card] = side

    def _face(self, move: Move) -> int | None:
        """Of the first card that it names. A rank is NONE, which nobody owns."""
        for kind, code in zip(move._kinds, move._codes, strict=True):
            if kind in ("card", "rank") and code != NONE:
                return self._program.cards[code].order if kind == "card" else NONE
        return None

    def _own_cards(self, state: State, seat: int) -> dict[int, int]:
        """With their faces."""
        program, cells, own = self._program, state._snapshot().zones, list[int]()
        for zone in program.zones:
            if zone.per:
                owner = seat if zone.per == "player" else program.teams[seat]
                first = zone.base + owner * zone.width
                own += (card for cell in cells[first : first + zone.width] for card in cell)
        return {card: program.cards[card].order for card in own}
