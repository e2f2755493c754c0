"""Words for values, moves and table sizes, as an author would write them."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.engine.state import State
from tabletop.wording import plain_word, runs_of

_MOST_MOVES = 20


def written(value: object, kind: str = "") -> str:
    if value is None or isinstance(value, bool):
        return plain_word(value)
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    return {"player": f"seat({value})", "team": f"team {value}"}.get(kind, str(value))


def turn_of(state: State) -> str:
    if state.to_move is None:
        return f"the game is over, with scores of {', '.join(map(str, state.scores))}"
    moves = state.legal_moves()
    more = f" and {len(moves) - _MOST_MOVES:,} more" if moves[_MOST_MOVES:] else ""
    return f"seat {state.to_move} may {', '.join(moves[:_MOST_MOVES])}{more}"


def table_sizes(sizes: Sequence[int]) -> str:
    """Such as `2, 4 to 6 players`."""
    runs = runs_of(sizes)
    parts = [f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs]
    return f"{', '.join(parts)} player{'s' * (runs != [[1]])}"
