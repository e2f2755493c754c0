"""How likely the policy was to make the moves that were seen, had this been the true game.

It takes the cards back through the hand, one motion at a time. At each choice that another player
made, it puts back the variables that the seat saw then, and has the policy rate the moves. A hidden
variable is taken to have had the value that it has now.
"""

from __future__ import annotations

import struct

from tabletop.backends.wasm import chance, sets
from tabletop.backends.wasm.floats import FloatFunction, Real
from tabletop.backends.wasm.runtime import Instance
from tabletop.backends.wasm.sets import Sets
from tabletop.backends.wasm.wat import Function, Value, load, select
from tabletop.search.choosers import RATE, Choosers
from tabletop.search.emitter import STOPPED
from tabletop.search.policy import network as tape
from tabletop.search.policy.network import WIDE, Network, each_move, field
from tabletop.search.policy.trail import trail_size
from tabletop.search.sampling import evidence as seen
from tabletop.search.sampling.evidence import MOTION, Evidence, place_size

# How often a player is taken to move at random, in a call and in playing a card.
_CALL_WHIMS, _CARD_WHIMS = 0.04, 0.5
_CARD_TRUST = 0.6  # A player whose style is not the policy's strays from it again and again.
_FAR = 1 << 40  # from a move to one that cannot stand for it
_WORK_A_CHOICE = 300


class Inference:
    """`weigh` leaves the logarithm of the likelihood at `likelihood`. It spoils the state."""

    def __init__(self, network: Network, choosers: Choosers) -> None:
        self._layout = layout = network.layout
        self._network, self._choosers = network, choosers
        self._place = seen.CELLS + 16 * choosers.moves.cells
        self._trail = self._place + place_size(layout)
        self._values = self._trail + trail_size(layout.program)
        words = sum(v.size * layout.width(v) for v in layout.program.variables)
        self.likelihood = layout.reserve(4)
        self._counts = layout.reserve(32)
        self._choices_size, self._motions_size, self._words, self._is_relative = range(
            self._counts, self._counts + 32, 8
        )
        self._addresses = layout.reserve(4 * words)
        self._motions = layout.reserve(MOTION.size * seen.MOST_MOTIONS)
        self._choices = layout.reserve((self._values + 8 * words) * seen.MOST_CHOICES)

    def load(
        self, instance: Instance, evidence: Evidence, addresses: bytes, is_relative: bool
    ) -> None:
        """With `is_relative`, the worlds come already weighed by the odds of random moves."""
        choices = b"".join(evidence.choices)
        sizes = len(choices), len(evidence.motions), len(addresses) // 4, is_relative
        instance.put(self._counts, struct.pack("<4q", *sizes))
        instance.put(self._choices, choices)
        instance.put(self._motions, evidence.motions)
        instance.put(self._addresses, addresses)

    def has_evidence(self) -> Value:
        return load(self._choices_size)

    def functions(self) -> list[Function]:
        return [self._weigh(), self._undo()]

    def _weigh(self) -> Function:
        code, total = FloatFunction("weigh", ("stream",)), self.likelihood
        stream, motions = code.local("stream"), code.temporary(load(self._motions_size))
        choice = code.temporary(load(self._choices_size) + self._choices)
        code.store_floats(total, 0, Real.of(0.0))
        with code.loop() as earlier:
            code.set(choice, choice - (load(self._words) * 8 + self._values))
            with code.count(code.keep((motions - load(seen.MOTIONS_BEFORE, choice)) >> 3)):
                code.set(motions, motions - MOTION.size)
                code.set(stream, code.call("undo", motions + self._motions, stream, results=1)[0])
            self._put_back(code, choice)
            [outcome] = code.call("hand", RATE, RATE, 0, results=1)
            with code.when(
                outcome.compare("eq", STOPPED) & load(self._choosers.listed).compare("gt_s", 1)
            ):
                code.add_to(total, 0, self._evidence_of(code, choice))
            self._network.spend(code, _WORK_A_CHOICE)
            code.jump(earlier, choice.compare("gt_u", self._choices))
        return code

    def _put_back(self, code: FloatFunction, choice: Value) -> None:
        layout = self._layout
        code.store(layout.site, 0, load(seen.SITE, choice))
        code.store(layout.to_move, 0, load(seen.MOVER, choice))
        code.store(layout.moves, 0, 0)
        code.copy(layout.locals, choice + self._place, place_size(layout))
        code.copy(layout.spare, choice + self._trail, trail_size(layout.program))
        with code.count(load(self._words)) as word:
            address = load(self._addresses, word * 4, size=4)
            code.store(0, address, load(self._values, choice + word * 8))

    def _evidence_of(self, code: FloatFunction, choice: Value) -> Real:
        """From the odds of moves that look like the one seen. An amount counts as the nearest."""
        decision, row, nearest = (
            code.keep(load(self._network.cursor)),
            code.temporary(0),
            code.temporary(_FAR - 1),
        )
        code.call("odds", decision)
        odds, alike = code.real(), code.real()
        with each_move(code, decision) as move:
            distance = self._distance(code, row, choice)
            with code.when(distance.compare("lt_u", nearest)):
                code.set(nearest, distance)
                code.put(odds, Real.of(0.0))
                code.put(alike, Real.of(0.0))
            with code.when(distance.compare("eq", nearest)):
                code.put(odds, odds + Real.at(tape.ODDS, move))
                code.put(alike, alike + 1.0)
            code.set(row, row + 1)
        at_random = code.real(alike.at_least(1.0) / Real.from_whole(row))
        whims, trust = code.real(_CARD_WHIMS), code.real(_CARD_TRUST)
        with code.when(field(tape.UNITS, decision).compare("eq", WIDE)):
            code.put(whims, Real.of(_CALL_WHIMS))
            code.put(trust, Real.of(1.0))
        likelihood = code.real(odds + (at_random - odds) * whims)
        with code.when(load(self._is_relative)):
            code.put(likelihood, likelihood / at_random)
        return code.log(likelihood) * trust

    def _distance(self, code: FloatFunction, row: Value, choice: Value) -> Value:
        """Only the column that `SLACK` names may differ."""
        moves, distance = self._choosers.moves, code.temporary(0)
        for column in range(moves.cells):
            cell = code.keep(moves.cell(row, column))
            low, high = (load(seen.CELLS + 16 * column + end, choice) for end in (0, 8))
            gap = select(
                cell.compare("lt_s", low),
                low - cell,
                select(cell.compare("gt_s", high), cell - high, 0),
            )
            gap = code.keep(gap)
            is_amount = load(seen.SLACK, choice).compare("eq", column or -1)
            code.set(distance, distance + select(is_amount, gap, select(gap, _FAR, 0)))
        return distance

    def _undo(self) -> Function:
        """An unseen card is taken to be the top one of a pile, or else any in its zone."""
        code, layout = FloatFunction("undo", ("motion", "stream"), results=1), self._layout
        cards, stream = Sets(code, layout), code.local("stream")
        source, target, face, copies = (
            code.keep(load(at, code.local("motion"), size=2, signed=True)) for at in range(0, 8, 2)
        )
        (home, home_pile), (away, away_pile) = (
            self._addresses_of(code, z) for z in (source, target)
        )
        held = cards.keep([load(8 * word, away) for word in range(layout.words)])
        count, card, size = code.keep(sets.count(held)), code.temporary(-1), layout.card_size
        with code.count(copies) as copy:
            code.set(card, select(cards.has(held, face + copy, False), face + copy, card))
        with code.when(card.compare("lt_s", 0)):
            with code.when(count.is_zero()):
                code.leave(stream)
            with code.when(away_pile):
                code.set(card, load(0, away_pile + (count - 1) * size, size))
                code.otherwise()
                code.set(card, cards.nth(held, chance.below(code, stream, count)))
        for word, left in enumerate(sets.minus(held, cards.only(card))):
            code.store(8 * word, away, left)
        with code.when(away_pile):
            is_passed = code.temporary(0)
            with code.stride(away_pile, code.keep(away_pile + (count - 1) * size), size) as at:
                code.set(is_passed, is_passed | load(0, at, size).compare("eq", card))
                code.store(0, at, load(0, at + is_passed * size, size), size)
        # A wrong guess at an unseen card may have moved this one. Then it is in two places.
        with code.when((card - face).compare("ge_u", copies) & copies.compare("gt_s", 0)):
            code.set(card, face)
        held = cards.keep([load(8 * word, home) for word in range(layout.words)])
        with code.when(cards.has(held, card, False).is_zero()):
            with code.when(home_pile):
                code.store(0, home_pile + sets.count(held) * size, card, size)
            for word, more in enumerate(sets.union(held, cards.only(card))):
                code.store(8 * word, home, more)
        code.leave(stream)
        return code

    def _addresses_of(self, code: Function, cell: Value) -> tuple[Value, Value]:
        """Those of a zone's set, and of its pile or else 0."""
        layout = self._layout
        table = [
            address
            for zone in layout.program.zones
            for index in range(zone.size)
            for address in (
                layout.cells[zone] + 8 * index * layout.words,
                layout.piles[zone] + index * layout.pile_size if zone.ordered else 0,
            )
        ]
        entry = code.keep(cell * 8 + layout.table(table, 4))
        return code.keep(field(0, entry)), code.keep(field(4, entry))
