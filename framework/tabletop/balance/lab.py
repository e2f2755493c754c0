"""Plays one game at a time, as it is or with one thing changed for one side."""

from __future__ import annotations

from typing import NamedTuple

from tabletop import chance, limits
from tabletop.backends import seeds
from tabletop.backends.wasm import whole_games as row
from tabletop.backends.wasm.emitter import NO_FAULT
from tabletop.backends.wasm.runtime import Instance
from tabletop.balance.choice_hooks import CHANCES, FIRST_USE, RECORD_WORDS, USES
from tabletop.balance.module import StudyModule
from tabletop.compiler.ir.types import NONE
from tabletop.diagnostics import Diagnostic
from tabletop.search.module import NOISE

WIN = 720_720  # in parts, which any number of winners up to 16 can share exactly

_WORK_A_GAME = 400_000  # for the Python around it


class Change(NamedTuple):
    """The usual values change nothing. Seats are given as bits."""

    subject: int = NONE
    due: int = 0  # as in `ChoiceHooks`
    withheld: int = NONE
    random_seats: int = 0
    second_seats: int = 0
    most_moves: int = 0


class Played(NamedTuple):
    """A game that was stopped has the scores that it had then."""

    is_finished: bool
    fault: Diagnostic | None  # in the rules
    moves: int
    turns: int
    hands: int
    first: int  # the side that went first
    scores: list[int]  # by side, negated if low ones win
    wins: list[int]  # by side, in parts


class Usage(NamedTuple):
    """By subject: how often the tested side could choose it, did so, and at which chance first."""

    chances: list[int]
    uses: list[int]
    first_use: list[int]


class Lab:
    """For one thread. The sides take turns, deal by deal, to be the tested one."""

    def __init__(self, module: StudyModule, seed: int, weights: bytes, second: bytes = b"") -> None:
        self._module, self._keys = module, seeds.keys(seed)
        self._instance = instance = Instance(module)
        program, network = module.layout.program, module.network
        self.sides = max(program.teams) + 1
        self._seats = [program.teams.index(side) for side in range(self.sides)]
        self._bits = [0] * self.sides
        for seat, side in enumerate(program.teams):
            self._bits[side] |= 1 << seat
        self._too_long = {ask.too_long for ask in program.choices}
        self._games = 0
        for start, content in (network.start, weights), (network.start + module.to_second, second):
            instance.put(start, content)
        instance.floats[network.noise // 4] = NOISE
        instance.write(network.cursor, network.tape)
        instance.write(module.emitter.most_work, -1)

    @property
    def work(self) -> int:
        return self._get(self._module.network.work) + _WORK_A_GAME * self._games

    def side_in(self, deal: int) -> int:
        return deal % self.sides

    def tested_seats(self, deal: int) -> int:
        return self._bits[self.side_in(deal)]

    def luck(self, deal: int, subject: int) -> int:
        """A random number that no game draws."""
        return seeds.derive(chance.mix(seeds.derive(self._keys[1], deal)), subject)

    def play(self, deal: int, change: Change) -> Played:
        """Two games of one deal are the same until the change first matters."""
        module, memory = self._module, self._instance.bytes
        choices, deals = module.choices, module.deals
        for address, word in (
            (module.tested, self.tested_seats(deal)),
            (module.random_seats, change.random_seats),
            (module.second_seats, change.second_seats),
            (module.layout.move_limit, change.most_moves or limits.MOVES_A_GAME),
            (choices.subject, change.subject),
            (choices.due, change.due),
            (deals.withheld, change.withheld),
            (deals.stream, change.withheld != NONE and self.luck(deal, change.withheld)),
            (module.hands, 0),
            (module.turns, 0),
            (module.last_mover, 0),
        ):
            self._instance.write(address, word)
        for start, size in (choices.records, choices.size), (deals.dealt, deals.size):
            memory[start : start + size] = bytes(size)
        streams = (seeds.derive(key, deal) for key in self._keys)
        self._instance.call("game", *streams, module.row, 0)
        self._games += 1
        return self._result()

    def usage(self) -> Usage:
        """In the latest game. Being dealt a card's first copy is a chance and a use of it."""
        module, subjects = self._module, self._module.subjects
        words = self._instance.read(module.choices.records, module.choices.size // 8)
        usage = Usage(*(words[word::RECORD_WORDS] for word in (CHANCES, USES, FIRST_USE)))
        dealt = self._instance.read(module.deals.dealt, module.deals.size // 8)
        for card, times in enumerate(dealt):
            if times and subjects.all[number := subjects.of_dealt[card]].card == card:
                usage.chances[number] = usage.uses[number] = times
        return usage

    def _result(self) -> Played:
        module, program = self._module, self._module.layout.program
        words = self._instance.read(module.row, row.SCORES + 2 * program.players)
        fault, sign = words[row.FAULT], -1 if program.lowest_wins else 1
        won = [words[row.SCORES + program.players + seat] for seat in self._seats]
        return Played(
            fault == NO_FAULT,
            None if fault == NO_FAULT or fault in self._too_long else program.faults[fault],
            words[row.MOVES],
            self._get(module.turns),
            # A hand that ends the game at once never comes to its own end.
            max(1, self._get(module.hands) + bool(self._get(module.last_mover))),
            program.teams[max(0, words[row.FIRST])],
            [sign * words[row.SCORES + seat] for seat in self._seats],
            [is_winner and WIN // sum(won) for is_winner in won],
        )

    def _get(self, address: int) -> int:
        return self._instance.words[address // 8]
