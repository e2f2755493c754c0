"""Plays the game in memory to the end of its hand, with the choosers answering for every seat."""

from __future__ import annotations

from tabletop.backends.outcome import open_sites
from tabletop.backends.wasm.emitter import NO_FAULT, Emitter
from tabletop.backends.wasm.wat import Function, Value, load, select, value
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk
from tabletop.search.choosers import START, STOP, WRONG_MOVES, Choosers
from tabletop.search.policy.network import Network
from tabletop.search.policy.trail import Trail

# How a playout ended. After NEXT_HAND the game in memory is at that hand's first choice, and after
# STOPPED it is at the choice where it was ordered to stop.
FAILED, NEXT_HAND, GAME_OVER, STOPPED = range(4)


class PlayoutEmitter(Emitter):
    """The function `hand` obeys `order` at its first choice and `next_order` at all later ones."""

    def __init__(self, network: Network, trail: Trail, choosers: Choosers) -> None:
        layout = network.layout
        code = Function("hand", ("order", "next_order", "luck"), results=1)
        super().__init__(code, layout, resumable=True, promote=False)
        self.most_work = layout.reserve(8)  # that one playout may take
        self.offered = layout.reserve(8)  # a running total of legal moves
        self.first = layout.reserve(8)  # once it is set to NONE, the next seat to choose openly
        self.fault = layout.reserve(8)
        self.scores = layout.reserve(8 * self.program.score.size)  # as the hand ended
        self.last_stream = layout.reserve(8)  # likewise
        self._network, self._trail, self._choosers = network, trail, choosers
        self._open_sites = open_sites(self.program)
        self._ended, self._work = self.register("ended"), self.register("work")
        self._outcome = self.register("outcome", GAME_OVER)
        self._began = self.register("began")

        code.set(self._began, load(network.work))
        for name in ("order", "next_order", "luck"):
            code.store(getattr(choosers, name), 0, code.local(name))
        with code.when(code.local("order").compare("eq", START)):
            self.start(code.local("luck"))
            trail.clear(code)
            code.set(self._ended, 1)
            code.otherwise()
            self.restore()
        fault = self.play()
        self.save()
        code.store(self.fault, 0, fault)
        code.store(network.work, 0, load(network.work) + self._work)
        with code.when(self._outcome.compare("eq", GAME_OVER)):
            self._keep_scores()
        with code.when(self._ended.is_zero()):
            code.store(self.last_stream, 0, self.stream)
        code.leave(select(fault.compare("eq", NO_FAULT), self._outcome, FAILED))
        code.helpers += choosers.functions

    def body(self, body: ir.Body) -> None:
        """Counts work, so that training can stop after a fixed amount whatever the rules cost."""
        reads = (expr for statement in body for expr in walk.reads(statement))
        size = 2 * len(body) + sum(1 for expr in reads for _ in walk.subexpressions(expr))
        size += len(self.program.cards) * 8 * sum(isinstance(s, ir.Shuffle) for s in body)
        self.code.set(self._work, self._work + size)
        super().body(body)

    def end_hand(self) -> None:
        """Play goes on to the next choice, to learn whether this hand ended the game."""
        with self.code.when(self._ended.is_zero()):
            self._keep_scores()
            self.code.store(self.last_stream, 0, self.stream)
            self.code.set(self._ended, 1)
        self._trail.clear(self.code)
        super().end_hand()

    def choose(self, ask: ir.Ask) -> Value:
        code, moves = self.code, self._choosers.moves
        self.save_choice(ask)
        self._stop_as(NEXT_HAND, self._ended)
        spent = self._work + load(self._network.work) - self._began
        self._stop_as(FAILED, spent.compare("gt_u", load(self.most_work)))
        rows = moves.fill(self, ask)
        row = self.pick(ask, rows)
        self._stop_as(FAILED, row.compare("eq", WRONG_MOVES))
        self._stop_as(STOPPED, row.compare("eq", STOP))
        code.store(self.offered, 0, load(self.offered) + rows)
        if ask.site in self._open_sites:
            with code.when(load(self.first).compare("lt_s", 0)):
                code.store(self.first, 0, load(self.layout.to_move))
        for number, alternative in enumerate(ask.alternatives):
            if self._trail.has(alternative.verb):
                with code.when(moves.cell(row, 0).compare("eq", number)):
                    arguments = [moves.cell(row, 1 + n) for n in range(len(alternative.parameters))]
                    self._trail.note(code, load(self.layout.to_move), alternative.verb, arguments)
        return moves.take(self, ask, row)

    def pick(self, ask: ir.Ask, rows: Value) -> Value:
        """The row of the move to make, of so many that are listed."""
        return self.code.call(self._choosers.name_for(ask), rows, results=1)[0]

    def _stop_as(self, outcome: int, test: Value) -> None:
        with self.code.when(test):
            self.code.set(self._outcome, value(outcome))
            self.stop()

    def _keep_scores(self) -> None:
        score = self.program.score
        for team in range(score.size):
            self.code.store(self.scores, 8 * team, load(self.layout.cells[score] + 8 * team))
