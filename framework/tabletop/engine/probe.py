"""Ways into a running game for the authors' tools. None of this is public."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.diagnostics import Diagnostic, Place
from tabletop.engine.game import Game
from tabletop.engine.history.inputs import Edit
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.state import State

Faults = tuple[Diagnostic, ...]


def start(
    game: Game,
    program: Program,
    seed: int,
    on_trace: Callable[[State, Place], None] | None = None,
) -> State:
    """Starts a program that was lowered apart from the game's own, such as a traced one.

    `on_trace` is called at each `Trace`, in this state but not in its clones. It may use the
    state's `cards`, `value` and `scores`. The rest holds only at a choice.
    """
    rules = Rulebook(game, program, traced=on_trace is not None)
    machine = rules.machine()
    state = State(rules, seed, machine)
    if on_trace:
        machine.listener = partial(on_trace, state)
    machine.start(seed)
    state.is_over = state.to_move is None
    return state


def run(state: State, body: ir.Body, faults: Faults, lists_moves: bool = True) -> dict[int, int]:
    """Runs statements that ask nothing, and with `lists_moves` works out the legal moves afresh.

    Their locals are their own, and the last value of each is returned by number. Views see what
    they do. On a fault, the state is as it was.
    """
    edit = Edit(body, faults, lists_moves)
    try:
        results = edit.run(state._machine)
    except BaseException:
        state._rewind()
        raise
    state._inputs = state._inputs, edit
    return results
