"""Reads what `Table.play` is given as the moves of one choice."""

from __future__ import annotations

from tabletop.cards import Card
from tabletop.diagnostics import IllegalMove
from tabletop.engine.moves.move import Move
from tabletop.engine.state import State
from tabletop.table.advice import is_whole


def read_moves(state: State, seat: int, parts: list[str | Card]) -> list[Move]:
    """Raises `IllegalMove` unless all of them can be made. The state is left as it is."""
    if not parts:
        raise IllegalMove("Give a move.")
    view = state.view(seat)
    texts = [part.code if isinstance(part, Card) else part for part in parts]
    if view.remaining == 1 and all(isinstance(part, Card) for part in parts):
        texts = [" ".join(texts)]
    if len(texts) == 1 and (is_whole(texts[0]) or texts[0] not in view.legal_moves()):
        return view.parse_whole(texts[0])
    trial = state.clone() if len(texts) > 1 else state
    moves = []
    for text in texts[:-1]:
        view = trial.view(seat)
        moves.append(view.parse(text))
        # Trying moves past the end of this choice would let a refusal tell of unseen cards.
        if view.remaining <= 1 and not trial._is_pick(moves[-1]):
            raise IllegalMove("That is more than this choice takes.")
        trial.apply(moves[-1])
    return [*moves, trial.view(seat).parse(texts[-1])]
