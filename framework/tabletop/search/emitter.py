"""Plays the game in memory to the end of its hand, with the network choosing for every seat."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from tabletop import chance
from tabletop.backends.wasm.emitter import NO_FAULT, AnyOffer, Emitter
from tabletop.backends.wasm.offers import MoveList
from tabletop.backends.wasm.wat import WORD, Function, Value, load, select, value
from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.engine.moves.move import Move
from tabletop.search.policy.card_tables import CardTables
from tabletop.search.policy.features import Policy
from tabletop.search.policy.network import Network

# In place of the index of a first move: let the network choose; only rate the moves; or start a
# new game from the seed `luck`, and stop at its first choice.
FREE, RATE, START = -1, -2, -3
# How a playout ended. After NEXT_HAND the game in memory is at that hand's first choice.
FAILED, NEXT_HAND, GAME_OVER = range(3)

_WHOLE_RANGE = 16  # of a longer range of numbers, the network is offered only a few
_MOST_WORK = 100_000_000  # in one playout
_MANY_POLICIES = 32
_SIGNATURE_STEP = 1_000_003


def signature(program: Program, site: int, moves: Iterable[Move]) -> int:
    """A hash of the verbs and arguments of some moves, which is blind to the copies of a card."""
    alternatives = program.choices[site].alternatives
    numbers = {alternative.verb: number for number, alternative in enumerate(alternatives)}
    signed = 0
    for move in moves:
        verb, arguments = move.verb, move._codes
        signed = signed * _SIGNATURE_STEP + numbers[verb] + 1
        for parameter, code in zip(alternatives[numbers[verb]].parameters, arguments, strict=True):
            is_card = parameter.local.type.kind == "card" and code >= 0
            signed = signed * _SIGNATURE_STEP + (program.cards[code].order if is_card else code)
        signed &= WORD
    return signed


class PlayoutEmitter(Emitter):
    """The function `hand`. A first move is made only if the legal moves have `signature`."""

    def __init__(self, network: Network) -> None:
        layout = network.layout
        code = Function("hand", ("first", "luck"), results=1)
        super().__init__(code, layout, resumable=True, promote=False)
        self.signature = layout.reserve(8)
        self.scores = layout.reserve(8 * self.program.score.size)  # as the hand ended
        self.length = layout.reserve(8)  # in moves
        self._network = network
        self._deck = CardTables(layout)
        self._list = MoveList(layout)
        self._policies: dict[object, Function] = {}
        self._has_hands = calls.does(self.program.body, ir.EndHand)
        self._first, self._luck = self.register("first"), self.register("luck")
        self._ended, self._work = self.register("ended"), self.register("work")
        self._outcome = self.register("outcome", GAME_OVER)
        self._began = self.register("began")

        code.set(self._began, load(network.work))
        with code.when(self._first.compare("eq", START)):
            self.start(self._luck)
            code.set(self._ended, 1)
            code.otherwise()
            self.restore()
            code.set(self.moves, 0)
        fault = self.play()
        self.save()
        code.store(network.work, 0, load(network.work) + self._work)
        code.store(self.length, 0, self.moves)
        with code.when(self._outcome.compare("eq", GAME_OVER)):
            self._keep_scores()
        code.leave(select(fault.compare("eq", NO_FAULT), self._outcome, FAILED))
        code.helpers += self._policies.values()

    def body(self, body: ir.Body) -> None:
        """Counts work, so that training can stop after a fixed amount whatever the rules cost."""
        reads = (expr for statement in body for expr in walk.reads(statement))
        size = 2 * len(body) + sum(1 for expr in reads for _ in walk.subexpressions(expr))
        size += len(self.program.cards) * 8 * sum(isinstance(s, ir.Shuffle) for s in body)
        self.code.set(self._work, self._work + size)
        super().body(body)

    def end_hand(self) -> None:
        """Play goes on to the next choice, to learn whether this hand ended the game."""
        super().end_hand()
        with self.code.when(self._ended.is_zero()):
            self._keep_scores()
            self.code.set(self._ended, 1)

    def choose(self, ask: ir.Ask) -> Value:
        code = self.code
        self.save_choice(ask)
        self._stop_as(NEXT_HAND, self._ended)
        spent = self._work + load(self._network.work) - self._began
        self._stop_as(FAILED, spent.compare("gt_u", _MOST_WORK))
        rows, row = self._list.fill(self, ask), code.temporary(0)
        code.set(self._luck, self._luck + chance.STEP)
        with code.when(self._first.compare("ne", FREE)):
            self._stop_as(FAILED, self._sign(ask, rows).compare("ne", load(self.signature)))
        with code.when(self._first.compare("ge_s", 0)):
            code.set(row, self._first)
            code.otherwise()
            with code.when(rows.compare("gt_s", 1)):
                seat = load(self.layout.to_move)
                code.set(row, code.call(self._policy(ask), seat, rows, self._luck, results=1)[0])
                self._stop_as(NEXT_HAND, self._first.compare("eq", RATE))
        code.set(self._first, FREE)
        return self._list.take(self, ask, row)

    def offers(
        self,
        alternative: ir.Alternative,
        on_offer: Callable[[AnyOffer], None],
        on_offer_if: Callable[[Value], None] | None = None,
    ) -> None:
        def thinned(offer: AnyOffer) -> None:
            if isinstance(offer, ir.OfferRange):
                [argument] = self.storage.local(alternative.parameters[-1].local)
                self._offer_range(offer, argument, lambda: on_offer(ir.Offer()))
            else:
                on_offer(offer)

        super().offers(alternative, thinned, on_offer_if)

    def _offer_range(self, offer: ir.OfferRange, argument: Value, add: Callable[[], None]) -> None:
        """Both ends of a long range, and between them growing steps of a random size."""
        code = self.code
        low = code.keep(self.values.number(offer.low))
        last = code.keep(self.values.number(offer.high) - low)
        is_thinned = code.keep(last.compare("ge_s", _WHOLE_RANGE) & self._first.compare("eq", FREE))
        step, stride = code.temporary(0), code.keep((self._luck * chance.FIRST_MULTIPLIER) >> 48)
        with code.when(last.compare("ge_s", 0)), code.block() as done, code.loop() as again:
            code.set(argument, low + step)
            add()
            code.jump(done, step.compare("eq", last))
            leap = step + ((stride * (last >> 3)) >> 16)
            code.set(step, step + 1 + select(is_thinned, leap, 0))
            code.set(step, select(step.compare("gt_s", last), last, step))
            code.jump(again)

    def _policy(self, ask: ir.Ask) -> str:
        """A choice that was written once has one policy, wherever it was inlined.

        Policies are slow to compile and to train. So once there are many, later choices share by
        their verbs, and at last by the types of their arguments alone, and read no locals.
        """
        types = tuple(tuple(p.local.type for p in a.parameters) for a in ask.alternatives)
        verbs = (types, *(alternative.verb for alternative in ask.alternatives))
        key: object = (ask.place, verbs, *((one.type, one == ask.player) for one in ask.live))
        if key not in self._policies and len(self._policies) >= _MANY_POLICIES:
            has_room = verbs in self._policies or len(self._policies) < 2 * _MANY_POLICIES
            key, ask = verbs if has_room else types, replace(ask, live=())
        if key not in self._policies:
            name, with_scores = f"policy{len(self._policies)}", not self._has_hands
            self._policies[key] = Policy(
                name, self._network, self._deck, self._list, ask, with_scores
            ).code
        return self._policies[key].name

    def _sign(self, ask: ir.Ask, rows: Value) -> Value:
        """As `signature` does."""
        code, signed = self.code, self.code.temporary(0)
        faces = self.layout.table([-1, *(card.order for card in self.program.cards)], 2)
        with code.count(rows) as row:
            code.set(signed, signed * _SIGNATURE_STEP + self._list.cell(row, 0) + 1)
            for number, alternative in enumerate(ask.alternatives):
                with code.when(self._list.cell(row, 0).compare("eq", number)):
                    for column, parameter in enumerate(alternative.parameters, 1):
                        cell = self._list.cell(row, column)
                        if parameter.local.type.kind == "card":
                            cell = load(faces, (cell + 1) * 2, size=2, signed=True)
                        code.set(signed, signed * _SIGNATURE_STEP + cell)
        return signed

    def _stop_as(self, outcome: int, test: Value) -> None:
        with self.code.when(test):
            self.code.set(self._outcome, value(outcome))
            self.stop()

    def _keep_scores(self) -> None:
        score = self.program.score
        for team in range(score.size):
            self.code.store(self.scores, 8 * team, load(self.layout.cells[score] + 8 * team))
