"""Answers each choice of a playout: as it was ordered to, or else by the policy."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from tabletop import chance
from tabletop.backends.wasm.chance import mix
from tabletop.backends.wasm.offers import MoveList
from tabletop.backends.wasm.wat import WORD, Function, Value, load
from tabletop.compiler.ir import calls
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.engine.moves.move import Move
from tabletop.search.amounts import Amounts
from tabletop.search.choices import offers_read_scores
from tabletop.search.lookahead.tree import Tree
from tabletop.search.policy.card_tables import CardTables
from tabletop.search.policy.features import Policy
from tabletop.search.policy.network import Network
from tabletop.search.policy.trail import Trail

# An order is the index of the move to make, or one of these: let the policy choose; stop; stop
# after rating the telling moves, or all of them; start a new game, and stop at its first choice.
FREE, HALT, RATE, RATE_ALL, START = range(-1, -6, -1)
# In place of a move's index, a chooser may answer with one of these.
STOP, WRONG_MOVES = -1, -2

_MANY_POLICIES = 32
_SIGNATURE_STEP = 1_000_003


def signature(program: Program, site: int, moves: Iterable[Move]) -> int:
    """A hash of the verbs and arguments of some moves, which is blind to the copies of a card."""
    alternatives = program.choices[site].alternatives
    numbers = {alternative.verb: number for number, alternative in enumerate(alternatives)}
    signed = 0
    for move in moves:
        signed = signed * _SIGNATURE_STEP + numbers[move._verb] + 1
        for kind, code in zip(move._kinds, move._codes, strict=True):
            is_card = kind == "card" and code >= 0
            signed = signed * _SIGNATURE_STEP + (program.cards[code].order if is_card else code)
        signed &= WORD
    return signed


class Choosers:
    """A function for each choice. Its orders and its reports are words in memory."""

    def __init__(self, network: Network, trail: Trail, tree: Tree) -> None:
        self._layout = layout = network.layout
        self._network, self._trail, self._tree = network, trail, tree
        self._deck = CardTables(layout)
        # Scores from earlier hands are only noise to the policy, unless they are chips to bet.
        has_hands = calls.does(layout.program.body, ir.EndHand)
        self._with_scores = not has_hands or offers_read_scores(layout.program)
        self._made: dict[object, Function] = {}
        self.moves = MoveList(layout)
        self.amounts = Amounts(layout, self.moves)
        self.order, self.next_order, self.luck = (layout.reserve(8) for _ in range(3))
        self.signature = layout.reserve(8)  # unless 0, that of the moves where the order applies
        self.random_seats = layout.reserve(8)  # a bit for each that draws its moves at random
        self.listed = layout.reserve(8)  # how many moves it stopped at, once they were thinned
        self.drawn = layout.reserve(8)  # the index of the move that rating them drew
        self.functions = [self.amounts.function()]

    def name_for(self, ask: ir.Ask) -> str:
        """A choice that was written once has one policy, wherever it was inlined.

        Policies are slow to compile and to train. So once there are many, later choices share by
        their verbs, and at last by the types of their arguments alone, and read no locals.
        """
        types = tuple(tuple(p.local.type for p in a.parameters) for a in ask.alternatives)
        verbs = (types, *(alternative.verb for alternative in ask.alternatives))
        key: object = (ask.place, verbs, *((one.type, one == ask.player) for one in ask.live))
        if key not in self._made and len(self._made) >= _MANY_POLICIES:
            has_room = verbs in self._made or len(self._made) < 2 * _MANY_POLICIES
            key, ask = verbs if has_room else types, replace(ask, live=())
        if key not in self._made:
            parts = self._network, self._deck, self._trail, self.moves
            policy = Policy(f"policy{len(self._made)}", *parts, ask, self._with_scores).code
            self._made[key] = self._chooser(ask, policy.name)
            self.functions += policy, self._made[key]
        return self._made[key].name

    def _chooser(self, ask: ir.Ask, policy: str) -> Function:
        """Given how many moves are listed, it gives a row of the list, which it may thin."""
        code = Function(f"choose{len(self._made)}", ("rows",), results=1)
        rows, seat = code.local("rows"), code.keep(load(self._layout.to_move))
        luck, order = code.keep(load(self.luck) + chance.STEP), code.keep(load(self.order))
        code.store(self.luck, 0, luck)
        with code.when(order.compare("ne", FREE)):
            code.store(self.order, 0, load(self.next_order))
            with code.when(load(self.signature)):
                is_wrong = code.keep(
                    self._sign(code, ask, rows).compare("ne", load(self.signature))
                )
                code.store(self.signature, 0, 0)
                with code.when(is_wrong):
                    code.leave(WRONG_MOVES)
            with code.when(order.compare("ge_s", 0)):
                code.leave(order)
            kept = code.temporary(rows)
            with code.when(order.compare("eq", RATE)):
                code.set(kept, self.amounts.thin(code, ask, rows))
            code.store(self.listed, 0, kept)
            with code.when(order.compare("ne", HALT) & kept.compare("gt_s", 1)):
                [row] = code.call(policy, seat, kept, luck, results=1)
                code.store(self.drawn, 0, self.amounts.origin(row, rows, kept))
            code.leave(STOP)
        with code.when(rows.compare("eq", 1)):
            code.leave(0)
        with code.when(load(self.random_seats) >> seat & 1):
            code.leave(((mix(code, luck) >> 32) * rows) >> 32)
        kept = self.amounts.thin(code, ask, rows)
        [row] = code.call(policy, seat, kept, luck, results=1)
        code.leave(self._tree.steer(code, seat, kept, row))
        return code

    def _sign(self, code: Function, ask: ir.Ask, rows: Value) -> Value:
        """As `signature` does."""
        signed, moves, cards = code.temporary(0), self.moves, self._layout.program.cards
        faces = self._layout.table([-1, *(card.order for card in cards)], 2)
        with code.count(rows) as row:
            code.set(signed, signed * _SIGNATURE_STEP + moves.cell(row, 0) + 1)
            for number, alternative in enumerate(ask.alternatives):
                with code.when(moves.cell(row, 0).compare("eq", number)):
                    for column, parameter in enumerate(alternative.parameters, 1):
                        cell = moves.cell(row, column)
                        if parameter.local.type.kind == "card":
                            cell = load(faces, (cell + 1) * 2, size=2, signed=True)
                        code.set(signed, signed * _SIGNATURE_STEP + cell)
        return signed
