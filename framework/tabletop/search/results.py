"""What a playout came to, for each team."""

from __future__ import annotations

from tabletop.backends.wasm.floats import FloatFunction, Real
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import Operand, Value, load, select, value
from tabletop.search.choices import has_stakes
from tabletop.search.emitter import GAME_OVER

POINTS, VICTORY, RESULT_SIZE = 0, 4, 8  # a result is two floats


class Results:
    """`POINTS` is a side's gain in score, less a sole rival's, or a share of a sole scorer's.

    `VICTORY` is 0 unless the game ended. Then it is 1 for a sole winner, and the others share -1.
    """

    def __init__(self, layout: MemoryLayout) -> None:
        self._layout = layout
        self.teams = max(layout.program.teams) + 1
        self.size = RESULT_SIZE * self.teams  # of a result for each
        self.origin = layout.reserve(layout.state_size)  # the game that playouts start from
        self.latest = layout.reserve(self.size + 16)
        self.move_cost = layout.reserve(4)  # a float, as in `TrainedPolicy`
        self.win_value = layout.reserve(4)  # a float: the points that a victory is worth

    def play(self, code: FloatFunction, order: Operand, next_order: int, luck: Operand) -> Value:
        code.copy(self._layout.state, self.origin, self._layout.state_size)
        code.store(self._layout.moves, 0, 0)
        return code.call("hand", order, next_order, luck, results=1)[0]

    def delay(self) -> Real:
        """What the moves of the latest playout take off its points."""
        return Real.from_whole(load(self._layout.moves)) * Real.at(self.move_cost)

    def worth(self, team: Value) -> Real:
        """The latest result as one number."""
        points, victory = (
            Real.at(self.latest + part, team * RESULT_SIZE) for part in (POINTS, VICTORY)
        )
        return points + victory * Real.at(self.win_value)

    def function(self, scores: int) -> FloatFunction:
        """Writes `latest`, given how the playout ended, and the address of its scores."""
        code, layout, program = (
            FloatFunction("settle", ("outcome",)),
            self._layout,
            self._layout.program,
        )
        is_over, sign = code.local("outcome").compare("eq", GAME_OVER), 1 - 2 * program.lowest_wins
        gains, wins = [], []
        for team in range(self.teams):
            before = load(self.origin + layout.cells[program.score] + 8 * team)
            gains.append(code.keep((load(scores + 8 * team) - before) * sign))
            has_won = load(layout.cells[program.wins] + 8 * program.teams.index(team))
            wins.append(code.keep(has_won & is_over))
        winners, total = code.keep(sum(wins[1:], wins[0])), code.keep(sum(gains[1:], gains[0]))
        rivals = max(1, self.teams - 1)
        # Counting several rivals' losses tempts it into long shots against the whole table.
        # But where only a declarer scores, the others would have nothing else to play for.
        # Whoever takes a pot may seem to score alone too, but the others have paid for it already.
        counts_rivals = value(int(rivals == 1))
        if rivals > 1 and not has_stakes(program):
            scorers = sum((gain.compare("ne", 0) for gain in gains), value(0))
            counts_rivals = code.keep(scorers.compare("eq", 1))
        delay = code.real(self.delay())
        for team, (gain, won) in enumerate(zip(gains, wins, strict=True)):
            against = select(counts_rivals, total - gain, 0)
            points = Real.from_whole(gain) - Real.from_whole(against) / rivals - delay
            victory = Real.from_whole(won) - Real.from_whole(winners - won) / rivals
            code.store_floats(self.latest + POINTS, team * RESULT_SIZE, points)
            code.store_floats(self.latest + VICTORY, team * RESULT_SIZE, victory)
        return code
