"""The look-alike test: a seat must get the same answers in any two games that it cannot tell apart.

The second game is not a sample. It is played from the start and recorded as any real game is.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

from tabletop.authoring.face_up import face_up
from tabletop.authoring.random_play import RandomGame, RandomPlay
from tabletop.compiler.ir.program import Snapshot
from tabletop.diagnostics import Diagnostic, IllegalMove
from tabletop.engine.history.recorder import Recorder
from tabletop.engine.knowledge import clues, notes
from tabletop.engine.knowledge.memory import Haze, Memory
from tabletop.engine.knowledge.onlooker import remembering
from tabletop.engine.knowledge.redaction import by_face, redacted
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.sampling.finder import Finder
from tabletop.engine.sampling.guesses import Attempt
from tabletop.engine.sampling.record import Record
from tabletop.engine.sampling.replay import Replayer
from tabletop.engine.state import State
from tabletop.engine.view import View

WORK_A_SEARCH = 3_000  # for a game that fits a view. See `Finder`.
_SHORT_RECORD = 100
_MOVES_TRIED = (0, 1, 2, 4, 9, 20)


def refusal_of(take: Callable[[str], object], text: str) -> str:
    """Empty if the move is taken."""
    try:
        take(text)
    except IllegalMove as refusal:
        return str(refusal)
    return ""


def look_alike(view: View, random: Random) -> tuple[View, Snapshot] | None:
    """The seat's view of another game, and that game. None if none turns up soon."""
    memory = view._memory
    if memory.haze is Haze.END:
        return None  # only a real game is checked for whether its starter was shown
    record = Record(memory.rules, 0, tuple(memory.turns), None)
    attempt = Finder(record, WORK_A_SEARCH).rough(random)
    if attempt.mismatch:
        return None
    taken, world = _Retelling(record).of(attempt), attempt.machines[-1].snapshot()
    own, public = (remembering(Memory(memory.rules, seat), taken) for seat in (view.seat, None))
    return View(own, public, redacted(own, world)), world


def difference(
    state: State, seat: int | None, wrong_moves: Sequence[str], random: Random
) -> str | None:
    """What a seat could tell apart between this game and one that looks the same, if anything."""
    view, rules = state.view(seat), state._rules
    if not (found := look_alike(view, random)):
        return None
    other, world = found
    seed = random.getrandbits(32)
    answers: dict[str, Callable[[View], object]] = {
        "views": lambda one: (one._memory.turns, by_face(rules, one._redacted)),
        "`whereabouts`": lambda one: one.whereabouts,
        "clues for its samples": lambda one: [turn.clues for turn in one._memory.turns],
    }
    if view._sampler.record.work <= _SHORT_RECORD:  # a longer game's follow from its clues
        for one in (view, other):
            one._sampler.limit_work(WORK_A_SEARCH)
        answers["samples"] = lambda one: face_up(one.sample(seed))
    for name, answer in answers.items():
        if answer(view) != answer(other):
            return name

    def read(text: str) -> Move:
        if rules.survey.refusals_may_leak:
            return other.parse(text)
        return rules.read(text, world.site, view.legal_moves(), lambda: world)

    for text in wrong_moves if seat == state.to_move else ():
        if refusal_of(state.clone().apply, text) != refusal_of(read, text):
            return f"reasons for refusing `{text}`"
    return None


def first_difference(rules: Rulebook, seed: int) -> RandomGame | None:
    """Tries the test now and then in the first moves of a random game, for two seats each time."""
    state, player, random = State._begin(rules, seed), RandomPlay(seed), Random(seed)
    for moves in range(max(_MOVES_TRIED) + 1):
        if state.is_over:
            break
        for seat in (
            {state.to_move, random.randrange(state.players)} if moves in _MOVES_TRIED else ()
        ):
            if unlike := difference(state, seat, (), random):
                message = f"two games that look the same to seat {seat} give it different {unlike}"
                place = rules.program.choices[state._snapshot().site].place
                help = "tell the table with `public(...)` what it is meant to know by this choice"
                return RandomGame(moves, Diagnostic(message, place, help))
        state.apply(player.choose(state))
    return None


class _Retelling(Replayer):
    """Takes all of the referee's notes, which a replay has no use for."""

    fact, peek, hide, unclear = Recorder.fact, Recorder.peek, Recorder.hide, Recorder.unclear
    deal = Recorder.deal

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._notes: list[notes.Note] = []
        self._take = self._keep

    def of(self, attempt: Attempt) -> list[notes.Note]:
        machine, guesses = None, attempt.guesses.without(())
        for number in range(len(self.record.turns)):
            machine, _ = self.play(number, machine, guesses)
            self._notes.append(notes.Stop(machine))
        return self._notes

    def make(self, move: Move) -> None:
        self._notes.append(self.choice(move))
        super().make(move)

    def _keep(self, note: notes.Note) -> None:
        self._notes += notes.Variables(self.machine.variables()), note
        if not isinstance(note, clues.Holds | clues.Peeked | notes.Hiding | notes.Unclear):
            self._compare(note)
