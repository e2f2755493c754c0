"""Whole games, played and counted without leaving the module."""

from __future__ import annotations

from tabletop.backends import seeds
from tabletop.backends.outcome import Counts, Outcome
from tabletop.backends.wasm import chance
from tabletop.backends.wasm.emitter import NO_FAULT
from tabletop.backends.wasm.histogram import Histogram
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Instance
from tabletop.backends.wasm.wat import Function, Value, load, select, value
from tabletop.chance import STEP

# The words of a game's row. A score for each seat comes last, and then whether each won.
FAULT, MOVES, OFFERED, DEALER, FIRST, SCORES = range(6)
_ROWS = 256

# A counted key is a number above three bytes: winners, place from the dealer, and a seat or these.
# A seat's winners are 0 or 1, and the rest of that byte is its place from the first player.
_TABLE, _LENGTH = 254, 255


class WholeGames:
    """The module must have `game(seed, choices, row, rotation)`, to play one and write its row."""

    def __init__(self, layout: MemoryLayout) -> None:
        self.layout, self.players = layout, layout.program.players
        self.row_size = 8 * (SCORES + 2 * self.players)
        self.rows = layout.reserve(_ROWS * self.row_size)
        self.totals = layout.reserve(8)
        self.histogram = Histogram(layout)

    def functions(self) -> list[Function]:
        return [self._list_games(), self._count_games(self.layout), self.histogram.function()]

    def _play(self, code: Function, deal: Value, game: Value, row: Value, rotations: Value) -> None:
        seed = code.keep(chance.mix(code, code.local("deals") + (deal + 1) * STEP))
        choices = chance.mix(code, code.local("seats") + (game + 1) * STEP)
        code.call("game", seed, choices, row, game.op("rem_u", rotations))

    def _list_games(self) -> Function:
        code = Function("list", ("deals", "seats", "first", "games", "rotations"), results=1)
        with code.count(code.local("games")) as number:
            game = code.keep(code.local("first") + number)
            deal = game.op("div_u", code.local("rotations"))
            row = code.keep(number * self.row_size + self.rows)
            self._play(code, deal, game, row, code.local("rotations"))
            with code.when(load(8 * FAULT, row).compare("ne", NO_FAULT)):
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
            self._play(code, game, game, value(self.rows), value(1))
            with code.when(column(FAULT).compare("ne", NO_FAULT)):
                code.leave(number)
            code.store(self.totals, 0, load(self.totals) + column(OFFERED))
            seats = column(DEALER), column(FIRST)
            dealer, first = (code.keep(select(one.compare("lt_s", 0), 0, one)) for one in seats)
            table = code.temporary(_TABLE)
            for seat in range(self.players):
                score, won = column(SCORES + seat), column(SCORES + self.players + seat)
                result = code.keep((score << 24) + (won << 16))
                place, turn = (
                    value(seat) - one + select(one.compare("gt_s", seat), self.players, 0)
                    for one in (dealer, first)
                )
                self.histogram.add(code, result + (turn << 17) + (place << 8) + seat)
                code.set(table, table + result)
            self.histogram.add(code, table)
            self.histogram.add(code, (column(MOVES) << 24) + _LENGTH)
            with code.when(self.histogram.is_filling() | load(layout.move_limit).is_zero()):
                code.leave(number + 1)
        code.leave(code.local("games"))
        return code


class CompiledGames:
    """Plays games of the batch with this seed. A call plays at least one, and may stop early."""

    def __init__(self, games: WholeGames, instance: Instance, seed: int) -> None:
        self._games = games
        self._keys = seeds.keys(seed)
        self.instance = instance

    def outcomes(self, first: int, games: int, rotations: int = 1) -> list[Outcome]:
        """So many games in a row, `rotations`, have the same deal."""
        played = self.instance.call("list", *self._keys, first, min(games, _ROWS), rotations)
        return [self._outcome(row) for row in range(played)]

    def count(self, first: int, games: int) -> tuple[Counts, Outcome | None]:
        """Finished games from the first, and the game after them if it did not finish."""
        finished = self.instance.call("count", *self._keys, first, games)
        counts = Counts(finished, offered=self.instance.read(self._games.totals, 1)[0])
        for key, times in self._games.histogram.items(self.instance):
            number, winners, place, kind = key >> 24, key >> 16 & 255, key >> 8 & 255, key & 255
            if kind == _LENGTH:
                counts.lengths[number] = times
            elif kind == _TABLE:
                counts.tables[number, winners] = times
            else:
                counts.seats[kind, place, winners >> 1, number, winners & 1] = times
        last = self._outcome(0)
        return counts, None if last.fault is None else last

    def _outcome(self, row: int) -> Outcome:
        games = self._games
        words = self.instance.read(games.rows + row * games.row_size, games.row_size // 8)
        moves, offered = words[MOVES], words[OFFERED]
        if words[FAULT] != NO_FAULT:
            return Outcome(moves, offered, fault=games.layout.program.faults[words[FAULT]])
        scores, wins = words[SCORES : -games.players], words[-games.players :]
        dealer, first = max(0, words[DEALER]), max(0, words[FIRST])
        return Outcome(moves, offered, dealer, first, tuple(scores), tuple(wins))
