"""The module's two loops: trying moves on sampled worlds, and learning by self-play."""

from __future__ import annotations

from tabletop.backends.wasm import chance, floats
from tabletop.backends.wasm.card_moves import shuffle_function
from tabletop.backends.wasm.floats import FloatFunction, f32, load_real
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Module
from tabletop.backends.wasm.wat import Function, Value, load, select
from tabletop.chance import STEP
from tabletop.compiler.ir.passes.optimise import optimised
from tabletop.compiler.ir.program import Program
from tabletop.limits import LEGAL_MOVES
from tabletop.search import emitter
from tabletop.search.emitter import PlayoutEmitter
from tabletop.search.policy.network import Network
from tabletop.search.sampling.sampler import Sampler

MOST_MOVES = 4_000  # of a playout
MOST_RESULTS = 1 << 16  # of one call

_REPLAYS = 10  # of each deal in training. The others' mean is the baseline of each.
_WORK_A_DEAL = 1_000
_LARGEST_ADVANTAGE = 8.0  # in standard deviations


class PlayoutModule(Module):
    """A side's result is its gain in score, less that of a sole rival; higher is better."""

    def __init__(self, program: Program) -> None:
        layout = MemoryLayout(optimised(program, resumable=True))
        self.network = Network(layout)
        self.emitter = PlayoutEmitter(self.network)
        self.sampler = Sampler(layout)
        self._teams = max(program.teams) + 1
        self.win_value = layout.reserve(4)  # a float: the points that winning the game is worth
        self.candidates = layout.reserve(4 * LEGAL_MOVES)
        self.results = layout.reserve(4 * MOST_RESULTS)  # floats, by world and then by candidate
        self.scale = layout.reserve(4)  # a float, which brings advantages to about 1
        # Since they were last cleared: two counts, and then a float.
        self.tallies = layout.reserve(24)
        self._advantages, self._longest, self._squares = range(self.tallies, self.tallies + 24, 8)
        self._is_dealt = layout.reserve(8)
        self._replays = layout.reserve(4 * self._teams * (_REPLAYS + 1))
        self._tape_marks = layout.reserve(8 * (_REPLAYS + 1))
        self.layout = layout
        super().__init__(
            layout,
            self.emitter.code,
            *self.sampler.functions(),
            *(self._settle(), self._rate(), self._try(), self._practise(), self._learn()),
            *(self.network.backward_function(), self.network.update_function()),
            shuffle_function(layout),
        )

    def _play(self, code: Function, first: Value | int, luck: Value | int) -> Value:
        code.copy(self.layout.state, self.sampler.world, self.layout.state_size)
        return code.call("hand", first, luck, results=1)[0]

    def _settle(self) -> Function:
        """Writes each team's result of the playout just made."""
        code, program = FloatFunction("settle", ("outcome", "results")), self.layout.program
        cells, is_over = self.layout.cells, code.local("outcome").compare("eq", emitter.GAME_OVER)
        gains = []
        for team in range(self._teams):
            before = load(self.sampler.world + cells[program.score] + 8 * team)
            gain = (load(self.emitter.scores + 8 * team) - before) * (
                -1 if program.lowest_wins else 1
            )
            has_won = load(cells[program.wins] + 8 * program.teams.index(team)) & is_over
            prize = f32("mul", floats.real_of(has_won), load_real(self.win_value))
            gains.append(code.real(f32("add", floats.real_of(gain), prize)))
        for team, own in enumerate(gains):
            # Counting several rivals' losses tempts it into long shots against the whole table.
            result = f32("sub", own, gains[1 - team]) if self._teams == 2 else own
            code.store_real(4 * team, code.local("results"), result)
        return code

    def _rate(self) -> Function:
        """Rates the moves of the next world, if it has the right ones. Says whether it had."""
        code = Function("rate", ("stream",), results=1)
        code.call("deal", code.local("stream"), results=1)
        code.leave(self._play(code, emitter.RATE, 0).compare("ne", emitter.FAILED))
        return code

    def _try(self) -> Function:
        """Plays each candidate on each world. Gives the number of worlds where all finished."""
        code = FloatFunction("try", ("stream", "worlds", "candidates", "team"), results=1)
        stream, candidates, kept = (
            code.local("stream"),
            code.local("candidates"),
            code.local("kept"),
        )
        with code.count(code.local("worlds")), code.block() as dropped:
            code.set(stream, code.call("deal", stream, results=1)[0])
            luck = code.keep(chance.mix(code, stream ^ STEP))
            with code.count(candidates) as number:
                outcome = self._play(code, load(self.candidates, number * 4, size=4), luck)
                code.jump(dropped, outcome.compare("eq", emitter.FAILED))
                code.call("settle", outcome, self._replays)
                result = load_real(self._replays, code.local("team") * 4)
                code.store_real(self.results, (kept * candidates + number) * 4, result)
            code.set(kept, kept + 1)
        code.leave(kept)
        return code

    def _learn(self) -> Function:
        """Makes an update after each `batch` of work, until the count of work reaches `until`."""
        code = Function("learn", ("stream", "batch", "until"), results=1)
        stream, work = code.local("stream"), load(self.network.work)
        with code.loop() as next_batch:
            end = code.keep(work + code.local("batch"))
            with code.loop() as next_deal:
                code.set(stream, stream + STEP)
                code.call("practise", chance.mix(code, stream))
                code.jump(next_deal, work.compare("lt_u", end))
            code.call("update")
            code.jump(next_batch, work.compare("lt_u", code.local("until")))
        code.leave(stream)
        return code

    def _practise(self) -> Function:
        """Plays one hand several times, and leaves the hand after it for the next call."""
        code, network, layout = FloatFunction("practise", ("seed",)), self.network, self.layout
        seed, row = code.local("seed"), 4 * self._teams
        network.spend(code, _WORK_A_DEAL + _REPLAYS * layout.state_size // 8)
        with code.when(load(self._is_dealt).is_zero()):
            [started] = code.call("hand", emitter.START, seed, results=1)
            with code.when(started.compare("ne", emitter.NEXT_HAND)):
                code.leave()
            code.copy(self.sampler.world, layout.state, layout.state_size)
        code.store(self._is_dealt, 0, 0)
        code.store(network.cursor, 0, network.tape)
        code.store(self._tape_marks, 0, network.tape)
        outcome = code.temporary(0)
        with code.count(_REPLAYS) as replay:
            share = network.tape_size // _REPLAYS
            code.store(network.record_until, 0, load(network.cursor) + share)
            luck = chance.mix(code, ~seed + replay)
            code.set(outcome, self._play(code, emitter.FREE, luck))
            with code.when(outcome.compare("eq", emitter.FAILED)):
                code.leave()
            code.call("settle", outcome, replay * row + self._replays)
            code.store(self._tape_marks + 8, replay * 8, load(network.cursor))
            length, longest = load(self.emitter.length), load(self._longest)
            code.store(self._longest, 0, select(length.compare("gt_u", longest), length, longest))
        code.copy(self.sampler.world, layout.state, layout.state_size)
        code.store(self._is_dealt, 0, outcome.compare("eq", emitter.NEXT_HAND))
        self._to_advantages(code)
        with code.count(_REPLAYS) as replay:
            marks = (load(self._tape_marks + end, replay * 8) for end in (0, 8))
            code.call("backward", *marks, replay * row + self._replays)
        return code

    def _to_advantages(self, code: FloatFunction) -> None:
        row = 4 * self._teams
        with code.stride(self._replays, self._replays + row, 4) as team:
            results = [code.real(load_real(replay * row, team)) for replay in range(_REPLAYS)]
            mean = code.real()
            for result in results:
                code.put(mean, f32("add", mean, f32("div", result, float(_REPLAYS))))
            for replay, result in enumerate(results):
                code.put(result, f32("sub", result, mean))
                squares = f32("add", load_real(self._squares), f32("mul", result, result))
                code.store_real(self._squares, 0, squares)
                scaled = f32("min", f32("mul", result, load_real(self.scale)), _LARGEST_ADVANTAGE)
                code.store_real(replay * row, team, f32("max", scaled, -_LARGEST_ADVANTAGE))
        code.store(self._advantages, 0, load(self._advantages) + _REPLAYS * self._teams)
