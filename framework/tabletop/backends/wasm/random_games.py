"""Whole games with every seat choosing at random, played and counted without leaving the module."""

from __future__ import annotations

from tabletop.backends import seeds
from tabletop.backends.outcome import Counts, Outcome, dealer_variable
from tabletop.backends.wasm import chance, offers
from tabletop.backends.wasm.card_moves import shuffle_function
from tabletop.backends.wasm.emitter import NO_FAULT, Emitter
from tabletop.backends.wasm.histogram import Histogram
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Instance, Module
from tabletop.backends.wasm.storage import Cell
from tabletop.backends.wasm.wat import Function, Value, load, select, value
from tabletop.chance import STEP
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.optimise import optimised
from tabletop.compiler.ir.program import Program

# The words of a game's row. A score for each seat comes last, and then whether each won.
_FAULT, _MOVES, _OFFERED, _DEALER, _SCORES = range(5)
_ROWS = 256

# A counted key is a number above three bytes: winners, place from the dealer, and a seat or these.
_TABLE, _LENGTH = 254, 255


class _Choosing(Emitter):
    """Plays one game, and writes its row."""

    def __init__(self, layout: MemoryLayout) -> None:
        code = Function("game", ("seed", "choices", "row"))
        super().__init__(code, layout, resumable=False, promote=True)
        self._list = offers.MoveList(layout)
        self._row, self._choices = self.register("row"), self.register("choices")
        self._offered = self.register("offered")
        self._dealer = dealer_variable(self.program)
        self.start(code.local("seed"))
        self._put(_DEALER, value(self._dealer.initial if self._dealer else 0))
        self._put(_FAULT, self.play())
        self._put(_MOVES, self.moves)
        self._put(_OFFERED, self._offered)
        for seat in range(self.program.players):
            self._put(_SCORES + seat, self.score(seat))
            self._put(_SCORES + self.program.players + seat, self.has_won(seat))

    def choose(self, ask: ir.Ask) -> Value:
        def pick(total: Value) -> Value:
            self.code.set(self._offered, self._offered + total)
            return chance.below(self.code, self._choices, total)

        return offers.take_one(self, ask, self._list, pick)

    def store(self, store: ir.Store) -> None:
        super().store(store)
        if store.variable is self._dealer:
            with self.code.when(self.moves.is_zero()):
                self._put(_DEALER, self.storage.read(Cell(store.variable, value(0)))[0])

    def _put(self, column: int, content: Value) -> None:
        self.code.store(8 * column, self._row, content)


class RandomGamesModule(Module):
    def __init__(self, program: Program) -> None:
        layout = MemoryLayout(optimised(program, resumable=False))
        self.players = program.players
        self.row_size = 8 * (_SCORES + 2 * program.players)
        self.rows = layout.reserve(_ROWS * self.row_size)
        self.totals = layout.reserve(8)
        self.histogram = Histogram(layout)
        functions = (self._list_games(), self._count_games(layout), self.histogram.function())
        super().__init__(layout, _Choosing(layout).code, shuffle_function(layout), *functions)

    def _play(self, code: Function, deal: Value, game: Value, row: Value) -> None:
        seed = code.keep(chance.mix(code, code.local("deals") + (deal + 1) * STEP))
        choices = chance.mix(code, code.local("seats") + (game + 1) * STEP)
        code.call("game", seed, choices, row)

    def _list_games(self) -> Function:
        code = Function("list", ("deals", "seats", "first", "games", "rotations"), results=1)
        with code.count(code.local("games")) as number:
            game = code.keep(code.local("first") + number)
            deal = game.op("div_u", code.local("rotations"))
            row = code.keep(number * self.row_size + self.rows)
            self._play(code, deal, game, row)
            with code.when(load(8 * _FAULT, row).compare("ne", NO_FAULT)):
                code.leave(number + 1)
        code.leave(code.local("games"))
        return code

    def _count_games(self, layout: MemoryLayout) -> Function:
        """Gives the number of games that it counted, having stopped at any that did not finish."""
        code = Function("count", ("deals", "seats", "first", "games"), results=1)

        def column(number: int) -> Value:
            return load(self.rows + 8 * number)

        code.store(self.totals, 0, 0)
        self.histogram.clear(code)
        with code.count(code.local("games")) as number:
            game = code.keep(code.local("first") + number)
            self._play(code, game, game, value(self.rows))
            with code.when(column(_FAULT).compare("ne", NO_FAULT)):
                code.leave(number)
            code.store(self.totals, 0, load(self.totals) + column(_OFFERED))
            dealer = code.keep(select(column(_DEALER).compare("lt_s", 0), 0, column(_DEALER)))
            table = code.temporary(_TABLE)
            for seat in range(self.players):
                score, won = column(_SCORES + seat), column(_SCORES + self.players + seat)
                result = code.keep((score << 24) + (won << 16))
                place = value(seat) - dealer + select(dealer.compare("gt_s", seat), self.players, 0)
                self.histogram.add(code, result + (place << 8) + seat)
                code.set(table, table + result)
            self.histogram.add(code, table)
            self.histogram.add(code, (column(_MOVES) << 24) + _LENGTH)
            with code.when(self.histogram.is_filling() | load(layout.move_limit).is_zero()):
                code.leave(number + 1)
        code.leave(code.local("games"))
        return code


class RandomGames:
    """Plays games of the batch with this seed. A call plays at least one, and may stop early."""

    def __init__(self, module: RandomGamesModule, seed: int) -> None:
        self._module = module
        self._keys = seeds.keys(seed)
        self.instance = Instance(module)

    def outcomes(self, first: int, games: int, rotations: int = 1) -> list[Outcome]:
        """So many games in a row, `rotations`, have the same deal."""
        played = self.instance.call("list", *self._keys, first, min(games, _ROWS), rotations)
        return [self._outcome(row) for row in range(played)]

    def count(self, first: int, games: int) -> tuple[Counts, Outcome | None]:
        """Finished games from the first, and the game after them if it did not finish."""
        finished = self.instance.call("count", *self._keys, first, games)
        counts = Counts(finished, offered=self.instance.read(self._module.totals, 1)[0])
        for key, times in self._module.histogram.items(self.instance):
            number, winners, place, kind = key >> 24, key >> 16 & 255, key >> 8 & 255, key & 255
            if kind == _LENGTH:
                counts.lengths[number] = times
            elif kind == _TABLE:
                counts.tables[number, winners] = times
            else:
                counts.seats[kind, place, number, winners] = times
        last = self._outcome(0)
        return counts, None if last.fault is None else last

    def _outcome(self, row: int) -> Outcome:
        module = self._module
        words = self.instance.read(module.rows + row * module.row_size, module.row_size // 8)
        moves, offered = words[_MOVES], words[_OFFERED]
        if words[_FAULT] != NO_FAULT:
            return Outcome(moves, offered, fault=module.layout.program.faults[words[_FAULT]])
        scores, wins = words[_SCORES : -module.players], words[-module.players :]
        return Outcome(moves, offered, max(0, words[_DEALER]), tuple(scores), tuple(wins))
