"""Whole games with every seat choosing at random."""

from __future__ import annotations

from tabletop.backends.outcome import dealer_variable, open_sites
from tabletop.backends.wasm import chance, offers
from tabletop.backends.wasm.card_moves import shuffle_function
from tabletop.backends.wasm.emitter import Emitter
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Instance, Module
from tabletop.backends.wasm.storage import Cell
from tabletop.backends.wasm.wat import Function, Value, select, value
from tabletop.backends.wasm.whole_games import (
    DEALER,
    FAULT,
    FIRST,
    MOVES,
    OFFERED,
    SCORES,
    CompiledGames,
    WholeGames,
)
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.optimise import optimised
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import NONE


class _Choosing(Emitter):
    """Plays one game, and writes its row."""

    def __init__(self, layout: MemoryLayout) -> None:
        code = Function("game", ("seed", "choices", "row", "rotation"))
        super().__init__(code, layout, resumable=False, promote=True)
        self._list = offers.MoveList(layout)
        self._row, self._choices = self.register("row"), self.register("choices")
        self._offered = self.register("offered")
        self._dealer, self._open_sites = dealer_variable(self.program), open_sites(self.program)
        self._first = self.register("first", NONE)
        self.start(code.local("seed"))
        self._put(DEALER, value(self._dealer.initial if self._dealer else 0))
        self._put(FAULT, self.play())
        self._put(FIRST, self._first)
        self._put(MOVES, self.moves)
        self._put(OFFERED, self._offered)
        for seat in range(self.program.players):
            self._put(SCORES + seat, self.score(seat))
            self._put(SCORES + self.program.players + seat, self.has_won(seat))

    def choose(self, ask: ir.Ask) -> Value:
        def pick(total: Value) -> Value:
            self.code.set(self._offered, self._offered + total)
            return chance.below(self.code, self._choices, total)

        if ask.site in self._open_sites:
            seat, is_known = self.values.number(ask.player), self._first.compare("ge_s", 0)
            self.code.set(self._first, select(is_known, self._first, seat))
        return offers.take_one(self, ask, self._list, pick)

    def store(self, store: ir.Store) -> None:
        super().store(store)
        if store.variable is self._dealer:
            with self.code.when(self.moves.is_zero()):
                self._put(DEALER, self.storage.read(Cell(store.variable, value(0)))[0])

    def _put(self, column: int, content: Value) -> None:
        self.code.store(8 * column, self._row, content)


class RandomGamesModule(Module):
    def __init__(self, program: Program) -> None:
        layout = MemoryLayout(optimised(program, resumable=False))
        self._whole_games = WholeGames(layout)
        functions = self._whole_games.functions()
        super().__init__(layout, _Choosing(layout).code, shuffle_function(layout), *functions)

    def games(self, seed: int) -> CompiledGames:
        return CompiledGames(self._whole_games, Instance(self), seed)
