"""Fuzzes typed moves: any text is a legal move or a printable refusal, alike from state and view.

python tests/fuzz/fuzz_typed_moves.py -max_total_time=120
"""

import random
import sys

import atheris

with atheris.instrument_imports(include=["tabletop.engine"]):
    from tabletop import IllegalMove, load
    from tabletop.engine.moves import parser  # noqa: F401  (imported here to be instrumented)
    from tabletop.folders import SHIPPED

ODD_WORDS = ["of", "queen", "spades", "♠", "T", "10h", "none", "seat", "-1", "0", "1", "2147483648"]


def positions():
    """A few states at each kind of choice of every shipped game, each with words that it knows."""
    found = {}
    for path in sorted(SHIPPED.glob("*.rules")):
        game, chooser = load(path), random.Random(0)
        state = game.start(game.player_counts[:6][-1], seed=0)
        for turn in range(300):
            if state.is_over:
                break
            moves = state.legal_moves()
            found[path, frozenset(move.verb for move in moves), turn % 2] = state.clone()
            state.apply(chooser.choice(moves))
    for state in found.values():
        words = {word for move in state.legal_moves()[:50] for word in move.split()}
        yield state, state.view(state.to_move), sorted(words) + ODD_WORDS


def outcome(attempt, text):
    try:
        attempt(text)
    except IllegalMove as refusal:
        assert str(refusal).isprintable() and len(str(refusal)) < 600
        return str(refusal)
    return None


def try_one(data):
    source = atheris.FuzzedDataProvider(data)
    state, view, words = source.PickValueInList(POSITIONS)
    text = ""
    for _ in range(source.ConsumeIntInRange(0, 6)):
        is_known = source.ConsumeBool()
        text += f"{source.PickValueInList(words)} " if is_known else source.ConsumeUnicode(6)
    trial = state.clone()
    refusal = outcome(trial.apply, text)
    assert refusal == outcome(view.parse, text)
    if refusal:
        assert trial._snapshot() == state._snapshot()
    else:
        assert view.parse(text) in view.legal_moves()


if __name__ == "__main__":
    POSITIONS = list(positions())
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
