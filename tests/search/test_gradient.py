"""The emitted network and its gradient, beside the same sums in NumPy and finite differences."""

import struct

import numpy
import pytest
from small_games import one_hand

from tabletop.search.choosers import FREE, START
from tabletop.search.module import PlayoutModule
from tabletop.search.policy import network as tape

STEP = 1e-6


class Hand:
    """The decisions of one hand, played with random weights."""

    def __init__(self, game):
        self.module = module = PlayoutModule(game.program(game.default_players))
        self.instance, network = module.instance(), module.network
        self.first, self.count = network.start // 4, network.size // 4
        self.floats = numpy.asarray(self.instance.floats)
        drawn = numpy.random.default_rng(1).uniform(-0.15, 0.15, self.count)
        self.floats[self.first :][: self.count] = drawn
        self.weights = self.floats[self.first :][: self.count].astype(float)
        self.instance.call("hand", START, FREE, 3)
        self.instance.words[network.record_until // 8] = network.tape + network.tape_size
        self.instance.call("hand", FREE, FREE, 4)
        self.end = self.instance.words[network.cursor // 8]
        self.decisions = list(self._chain(network.tape, self.end, tape.END))

    def field(self, offset, record):
        return struct.unpack_from("<I", self.instance.bytes, record + offset)[0]

    def moves(self, decision):
        ends = self.field(tape.MOVES, decision), self.field(tape.END, decision)
        return list(self._chain(*ends, tape.NEXT))

    def ratings(self, decision, weights):
        units = self.field(tape.UNITS, decision)

        def summed(start, end):
            rows = (self.field(0, at) // 4 - self.first for at in range(start, end, 4))
            return sum(weights[row : row + units] for row in rows)

        position = summed(decision + tape.POSITION_ROWS, self.field(tape.MOVES, decision))
        return numpy.array(
            [
                (position + summed(move + tape.move_rows(units), self.field(tape.NEXT, move))).clip(
                    0
                )
                @ summed(move + tape.SHARED_OUTPUT, move + tape.NEXT)
                for move in self.moves(decision)
            ]
        )

    def objective(self, weights, advantages, curiosity, doubt):
        total = 0
        for decision in self.decisions:
            ratings = self.ratings(decision, weights)
            logs = ratings - numpy.logaddexp.reduce(ratings)
            chosen = self.moves(decision).index(self.field(tape.CHOSEN, decision))
            total += advantages[self.field(tape.TEAM, decision)] * logs[chosen]
            total += curiosity * logs.mean() - doubt * numpy.exp(logs) @ logs
        return total

    def emitted_slopes(self, advantages, curiosity, doubt):
        module, gradient = self.module, self.module.gradient
        slopes = self.floats[self.first + (gradient.slopes - module.network.middle) // 4 :][
            : self.count
        ]
        slopes[:] = 0
        for addresses, strength in ((gradient.curiosity, curiosity), (gradient.doubt, doubt)):
            self.floats[[address // 4 for address in addresses.values()]] = strength
        self.floats[module.table // 4 :][: len(advantages)] = advantages
        self.instance.call("backward", module.network.tape, self.end, module.table)
        return slopes.astype(float)

    def _chain(self, record, end, link):
        while record < end:
            yield record
            record = self.field(link, record)


@pytest.fixture(scope="module")
def hand():
    """Its bids use the wide network, and its cards the narrow one."""
    hand = Hand(one_hand("euchre"))
    assert {hand.field(tape.UNITS, one) for one in hand.decisions} == {tape.NARROW, tape.WIDE}
    return hand


def test_the_ratings_are_those_of_the_network(hand):
    for decision in hand.decisions:
        emitted = [hand.floats[(move + tape.RATING) // 4] for move in hand.moves(decision)]
        assert emitted == pytest.approx(hand.ratings(decision, hand.weights), abs=1e-5)


# The terms are large, so that no slope is small enough to be passed over.
@pytest.mark.parametrize(
    "terms",
    [([900, -500], 0, 0), ([0, 0], 1000, 0), ([0, 0], 0, 1000), ([-300, 700], 200, 400)],
    ids=["advantage", "curiosity", "doubt", "all"],
)
def test_the_gradient_agrees_with_finite_differences(hand, terms):
    slopes, random = hand.emitted_slopes(*terms), numpy.random.default_rng(2)
    directions = [random.normal(size=hand.count) for _ in range(4)]  # these would show one left out
    for weight in random.choice(slopes.nonzero()[0], 25):
        directions.append(numpy.arange(hand.count) == weight)
    for direction in directions:
        ahead, behind = (
            hand.objective(hand.weights + way * direction, *terms) for way in (STEP, -STEP)
        )
        assert slopes @ direction == pytest.approx(
            (ahead - behind) / (2 * STEP), rel=2e-3, abs=2e-2
        )
