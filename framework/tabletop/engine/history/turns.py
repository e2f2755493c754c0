"""Takes the notes of one turn of a real game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from tabletop.diagnostics import RulesError
from tabletop.engine.history.recorder import Recorder
from tabletop.engine.knowledge import notes
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Machine, Rulebook

Run = Callable[[Machine], None]


def noted(
    rules: Rulebook, before: Machine, run: Run, move: Move | None = None
) -> tuple[Machine, list[notes.Note]]:
    """Runs a copy of a recording machine. `move` is the one that `run` makes, if any."""
    taken: list[notes.Note] = []
    machine = before.copy()
    latest: Sequence[int] | None = None

    def take(note: notes.Note) -> None:
        nonlocal latest
        if (codes := machine.variables()) != latest:
            taken.append(notes.Variables(latest := codes))
        taken.append(note)

    recorder = Recorder(rules, take)
    recorder.listen_to(machine)
    if move:
        taken.append(recorder.choice(move))
    run(machine)
    recorder.end_turn()
    starters = [n for n, note in enumerate(taken) if isinstance(note, notes.Starter)]
    if starters and not _shows_starter(rules, taken[starters[0] :], before, run, machine.to_move):
        taken[starters[0]] = notes.Unclear("end")  # or the notes that follow would give it away
    return machine, taken


def _shows_starter(
    rules: Rulebook, taken: list[notes.Note], before: Machine, run: Run, to_move: int
) -> bool:
    """Whether, from the draw that these notes begin with, only this result leads to this mover."""
    starter, *later = taken
    assert isinstance(starter, notes.Starter)
    if any(isinstance(note, notes.Starter) or note == notes.Unclear("move") for note in later):
        return False
    for other in {*range(starter.bound)} - {starter.drawn}:
        machine = _OtherStarter(rules, other).listen_to(before.copy())
        with suppress(RulesError):
            run(machine)
            if machine.to_move == to_move:
                return False
    return True


class _OtherStarter(Recorder):
    def __init__(self, rules: Rulebook, drawn: int) -> None:
        super().__init__(rules, lambda note: None)
        self._drawn = drawn

    def starter(self, drawn: int, bound: int) -> int:
        return min(self._drawn, bound - 1)
