"""The WebAssembly module of a study: whole games of the policy, with hooks for one side."""

from __future__ import annotations

from tabletop.backends.wasm import sets
from tabletop.backends.wasm.card_moves import shuffle_function
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Module
from tabletop.backends.wasm.wat import Value, load, select, value
from tabletop.backends.wasm.whole_games import SCORES
from tabletop.balance.choice_hooks import ChoiceHooks
from tabletop.balance.deal_hooks import DealHooks
from tabletop.balance.subjects import Subjects
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.passes.optimise import optimised
from tabletop.compiler.ir.program import Program
from tabletop.search.choosers import Choosers
from tabletop.search.emitter import PlayoutEmitter
from tabletop.search.lookahead.positions import Positions
from tabletop.search.lookahead.tree import Tree
from tabletop.search.policy.network import Network
from tabletop.search.policy.trail import Trail, trail_size
from tabletop.search.policy_games import game_function


class StudyModule(Module):
    """Its network has the same rows as the bot's own, so it takes the bot's weights."""

    def __init__(self, program: Program, taking_verbs: frozenset[str]) -> None:
        self.layout = layout = MemoryLayout(optimised(program, resumable=True), trail_size(program))
        self.subjects = Subjects(layout.program, taking_verbs)
        # These three have a bit for each seat. The last plays by a second set of weights.
        self.tested, self.random_seats, self.second_seats = (layout.reserve(8) for _ in range(3))
        self.hands, self.turns, self.last_mover = (layout.reserve(8) for _ in range(3))
        self.row = layout.reserve(8 * (SCORES + 2 * program.players))

        self.network = network = Network(layout)
        self.to_second = network.reserve_like_weights() - network.middle
        is_second = load(self.second_seats) >> load(layout.to_move) & 1
        network.shift = select(is_second, self.to_second, 0)
        trail, tree = Trail(layout), Tree(network, Positions(layout))
        choosers = Choosers(network, trail, tree)
        self.choices = ChoiceHooks(layout, choosers.moves, self.subjects)
        self.deals = DealHooks(layout, self.tested)
        self.emitter = emitter = _Hooked(self, trail, choosers)
        hooks = *self.choices.functions(), *self.deals.functions.values()
        emitter.code.helpers += *network.functions(), tree.function(), *hooks
        game = game_function(emitter, choosers, self.random_seats)
        super().__init__(layout, emitter.code, game, shuffle_function(layout))


class _Hooked(PlayoutEmitter):
    def __init__(self, module: StudyModule, trail: Trail, choosers: Choosers) -> None:
        self._module = module
        super().__init__(module.network, trail, choosers)

    def end_hand(self) -> None:
        self._count(self._module.hands, value(1))
        self.code.store(self._module.last_mover, 0, 0)
        super().end_hand()

    def pick(self, ask: ir.Ask, rows: Value) -> Value:
        code, module = self.code, self._module
        seat, table = load(self.layout.to_move), module.choices.table_for(ask)
        if ask.kind == "usual":
            self._count(module.turns, load(module.last_mover).compare("ne", seat + 1))
            code.store(module.last_mover, 0, seat + 1)
        is_tested = code.keep(load(module.tested) >> seat & 1)
        with code.when(is_tested):
            code.set(rows, code.call("narrow", rows, table, results=1)[0])
        row = super().pick(ask, rows)
        with code.when(is_tested):
            code.call("note", row, table)
        return row

    def statement(self, statement: ir.Statement) -> None:
        code, values, deals = self.code, self.values, self._module.deals
        match statement:
            case ir.Deal(count, source, target) if deals.is_by_chance(source.zone, target.zone):
                pile, size = values.zone(source), code.keep(values.number(count))
                first = sets.count(self.storage.read(pile)) - size
                deals.before(code, pile, values.zone(target), first, size)
            case ir.MoveCard(ir.Local() as card, source, target, _, origin) if (
                origin is not None and deals.is_by_chance(source.zone, target.zone)
            ):
                pile, position = values.zone(source), code.keep(values.number(origin))
                deals.before(code, pile, values.zone(target), position, value(1))
                self.storage.assign(self.storage.local(card), [self.storage.pile(pile)[position]])
        super().statement(statement)

    def _count(self, address: int, more: Value) -> None:
        self.code.store(address, 0, load(address) + more)
