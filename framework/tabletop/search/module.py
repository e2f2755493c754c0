"""Puts together all that the bot does in WebAssembly, and tries moves on the pool's worlds."""

from __future__ import annotations

from tabletop.backends.wasm import chance
from tabletop.backends.wasm.card_moves import shuffle_function
from tabletop.backends.wasm.floats import FloatFunction
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Instance, Module
from tabletop.backends.wasm.wat import Function, Value, load
from tabletop.backends.wasm.whole_games import WholeGames
from tabletop.chance import STEP
from tabletop.compiler.ir.passes.optimise import optimised
from tabletop.compiler.ir.program import Program
from tabletop.limits import LEGAL_MOVES
from tabletop.search.choosers import FREE, HALT, Choosers
from tabletop.search.emitter import FAILED, PlayoutEmitter
from tabletop.search.lookahead.positions import Positions
from tabletop.search.lookahead.solver import Solver
from tabletop.search.lookahead.tree import Tree
from tabletop.search.policy.network import Network, TrainedPolicy
from tabletop.search.policy.trail import Trail, trail_size
from tabletop.search.policy_games import game_function
from tabletop.search.results import POINTS, RESULT_SIZE, Results
from tabletop.search.sampling.inference import Inference
from tabletop.search.sampling.pool import Pool
from tabletop.search.sampling.sampler import Sampler
from tabletop.search.training.gradient import Gradient
from tabletop.search.training.self_play import SelfPlay

MOST_RESULTS = 1 << 16  # of one call

_MOST_MOVES = 4_000  # of a playout
_MOST_WORK = 100_000_000
_RATING_TRIES = 200
_WORK_A_PLAYOUT = 200
NOISE = 0.3  # once trained, where it need not mix its moves


def patience(longest: int) -> int:
    """A hand drags once it has so many moves, given the longest that was usual."""
    return 2 * longest + 100


class PlayoutModule(Module):
    def __init__(self, program: Program) -> None:
        self.layout = layout = MemoryLayout(optimised(program, resumable=True), trail_size(program))
        self.network = network = Network(layout)
        self.trail, self.results = Trail(layout), Results(layout)
        self._positions = Positions(layout)
        self._tree = Tree(network, self._positions)
        self.choosers = Choosers(network, self.trail, self._tree)
        self.emitter = PlayoutEmitter(network, self.trail, self.choosers)
        self.sampler, self.inference = Sampler(layout), Inference(network, self.choosers)
        self.pool = Pool(network, self.sampler, self.inference)
        self.gradient, self.self_play = Gradient(network), SelfPlay(network, self.results)
        self.whole_games = WholeGames(layout)
        self.random_seats = layout.reserve(8)  # in whole games
        self.signature = layout.reserve(8)  # of the moves that a world must offer
        self.candidates = layout.reserve(4 * LEGAL_MOVES)
        self.table = layout.reserve(RESULT_SIZE * MOST_RESULTS)  # by world, and then by candidate
        solver = Solver(network, self.emitter, self.choosers, self.results, self._positions)
        self.emitter.code.helpers += (
            *network.functions(),
            *self.inference.functions(),
            self._tree.function(),
            solver.code,
            self.results.function(self.emitter.scores),
            game_function(self.emitter, self.choosers, self.random_seats),
        )
        parts = self.sampler, self.pool, self.gradient, self.self_play, self.whole_games
        exported = (function for part in parts for function in part.functions())
        own = self._rate(), self._try(), shuffle_function(layout)
        super().__init__(layout, self.emitter.code, *exported, *own)

    def instance(self) -> Instance:
        """One that is ready for playouts, with a policy of all zeros."""
        instance = Instance(self)
        instance.words[self.network.cursor // 8] = self.network.tape
        instance.words[self.layout.move_limit // 8] = _MOST_MOVES
        instance.words[self.emitter.most_work // 8] = _MOST_WORK
        instance.floats[self.network.noise // 4] = 1
        return instance

    def use(self, instance: Instance, policy: TrainedPolicy) -> None:
        instance.put(self.network.start, policy.weights)
        instance.floats[self.results.win_value // 4] = policy.win_value
        instance.floats[self.results.move_cost // 4] = policy.move_cost
        instance.floats[self._tree.spread // 4] = policy.spread
        instance.floats[self.network.noise // 4] = NOISE
        most = min(_MOST_MOVES, patience(policy.longest)) if policy.longest else _MOST_MOVES
        instance.words[self.layout.move_limit // 8] = most

    def _first_move(
        self, code: FloatFunction, order: Value, next_order: int, luck: Value | int
    ) -> Value:
        code.store(self.choosers.signature, 0, load(self.signature))
        outcome = self.results.play(code, order, next_order, luck)
        code.store(self.choosers.signature, 0, 0)
        return outcome

    def _rate(self) -> Function:
        """Rates the moves of a world that has the right ones. Says whether it found one."""
        code = FloatFunction("rate", ("order",), results=1)
        self._positions.forget(code)
        code.call("reset", 0, 0, results=1)
        with code.count(_RATING_TRIES) as tries:
            code.copy(self.results.origin, self.sampler.world, self.layout.state_size)
            with code.when(
                self._first_move(code, code.local("order"), HALT, 0).compare("ne", FAILED)
            ):
                code.leave(1)
            code.call("deal", tries << 32, results=1)
        code.leave(0)
        return code

    def _try(self) -> Function:
        """Tries each candidate on worlds from the pool. Gives the number where all finished.

        The worlds are `step` 2**32ths of the weight apart, starting at `fraction`. The tree steers
        the `seats` that have a bit. With `exactly` it solves, and stops at a world that resists.
        """
        names = (
            "stream",
            "worlds",
            "work",
            "fraction",
            "step",
            "candidates",
            "team",
            "seats",
            "exactly",
        )
        code, results = FloatFunction("try", names, results=1), self.results
        stream, worlds, work, fraction, step, candidates, team, seats, exactly = map(
            code.local, names
        )
        kept, until = code.local("kept"), code.keep(load(self.network.work) + work)
        code.call("balance")
        with code.block() as done, code.count(worlds) as number, code.block() as dropped:
            code.jump(
                done, number.compare("gt_u", 0) & load(self.network.work).compare("gt_u", until)
            )
            code.set(stream, stream + STEP)
            self.pool.draw(code, (fraction + number * step) & 2**32 - 1, stream, results.origin)
            luck = code.keep(chance.mix(code, stream ^ STEP))
            refund = code.real()  # The first candidate's delay, so that its points are true ones.
            with code.count(candidates) as column:
                move, found = (
                    code.keep(load(self.candidates, column * 4, size=4)),
                    code.temporary(0),
                )
                self.network.spend(code, _WORK_A_PLAYOUT + self.layout.state_size // 8)
                with code.when(exactly):
                    outcome = self._first_move(code, move, HALT, 0)
                    code.set(found, code.call("solve", outcome, 0, until, results=1)[0])
                    with code.when(found.is_zero()):
                        self._positions.forget(code)
                        code.jump(done)
                    code.otherwise()
                    self._tree.enter(code, move, seats)
                    outcome = self._first_move(code, move, FREE, luck)
                    self._tree.leave(code)
                    code.jump(dropped, outcome.compare("eq", FAILED))
                    code.call("settle", outcome)
                    self._tree.learn(code, results.worth)
                    with code.when(column.is_zero()):
                        code.put(refund, results.delay())
                    code.add_to(results.latest + POINTS, team * RESULT_SIZE, refund)
                    code.set(found, results.latest)
                entry = (kept * candidates + column) * RESULT_SIZE
                code.store(self.table, entry, load(0, found + team * RESULT_SIZE))
            code.set(kept, kept + 1)
        code.leave(kept)
        return code
