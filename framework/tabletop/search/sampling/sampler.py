"""Deals the hidden cards again and again, within what a player knows.

The deals are a Markov chain. Each step exchanges cards between places and is undone if it breaks
what is known, so no possible deal is favoured. Where nothing is known, a sweep is a plain shuffle.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tabletop.backends.wasm import chance, snapshots
from tabletop.backends.wasm.floats import FloatFunction
from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.runtime import Instance
from tabletop.backends.wasm.wat import Function, Value, load, select, value
from tabletop.chance import STEP
from tabletop.compiler.ir.program import Snapshot

MOST_DEMANDS = 64

# The words of a place: its card now, at first, and in the world; its zone's set, and its entry in a
# pile; the demands that it could meet; and then the set of cards that it allows.
_CARD, _FIRST, _WRITTEN, _SET, _ENTRY, _MEETS, _ALLOWED = range(0, 56, 8)
_LONGEST_RING = 8
_WORD = struct.Struct("<Q")


class Place(NamedTuple):
    cell: int
    position: int
    allowed: int  # the set of cards that could be there


@dataclass(frozen=True, slots=True)
class PossibleWorlds:
    """One possible game, and how the others differ from it."""

    snapshot: Snapshot
    places: Sequence[Place] = ()  # of each card that may move
    demands: Sequence[tuple[int, tuple[int, ...]]] = ()  # one of some cards is in one of some cells


class Sampler:
    """`reset` starts the chain, and each `deal` leaves its next game at the address `world`."""

    def __init__(self, layout: MemoryLayout) -> None:
        self._layout = layout
        program, cards = layout.program, len(layout.program.cards)
        self.world = layout.reserve(layout.state_size)
        self.first_world = layout.reserve(layout.state_size)
        self._places_end = layout.reserve(16)
        self._demanded = self._places_end + 8
        self._place_size = 1 << (_ALLOWED + 8 * layout.words - 1).bit_length()
        self._places = layout.reserve(cards * self._place_size)
        self._meets = layout.reserve(cards * 8)  # by card, the demands that it could meet
        self._ring = layout.reserve(8 * _LONGEST_RING)
        self._unused = layout.reserve(8)  # the entry of a place that is in no pile
        self._place = struct.Struct(f"<{_ALLOWED // 8 + layout.words}Q")
        self._addresses = [  # by zone cell, those of its set and of any pile
            (
                self.world + layout.cells[zone] + 8 * index * layout.words,
                self.world + layout.piles[zone] + index * layout.pile_size
                if zone.ordered
                else None,
            )
            for zone in program.zones
            for index in range(zone.size)
        ]

    def load(self, instance: Instance, possible: PossibleWorlds) -> None:
        layout, pack = self._layout, self._place.pack
        instance.put(self.first_world, snapshots.encode(layout, possible.snapshot))
        demands, end = list(enumerate(possible.demands)), self._places
        splits = {cards: layout.split(cards) for cards in {place[2] for place in possible.places}}
        for cell, position, allowed in possible.places:
            card, (cards, pile) = possible.snapshot.zones[cell][position], self._addresses[cell]
            entry = self._unused if pile is None else pile + position * layout.card_size
            meets = met = 0
            for number, (wanted, cells) in demands:
                meets |= (cell in cells) << number
                met |= (wanted >> card & 1) << number
            instance.put(end, pack(card, card, card, cards, entry, meets, *splits[allowed]))
            instance.put(self._meets + 8 * card, _WORD.pack(met))
            end += self._place_size
        instance.put(self._places_end, struct.pack("<2Q", end, (1 << len(demands)) - 1))

    def functions(self) -> list[Function]:
        return [self._reset(), self._sweep(), self._meets_demands(), self._deal()]

    def _reset(self) -> Function:
        code = FloatFunction("reset", ("stream", "sweeps"), results=1)
        stream = code.local("stream")
        code.copy(self.world, self.first_world, self._layout.state_size)
        with code.stride(self._places, load(self._places_end), self._place_size) as place:
            code.store(_CARD, place, load(_FIRST, place))
            code.store(_WRITTEN, place, load(_FIRST, place))
        with code.count(code.local("sweeps")):
            code.set(stream, code.call("sweep", stream, results=1)[0])
        code.leave(stream)
        return code

    def _sweep(self) -> Function:
        code = FloatFunction("sweep", ("stream",), results=1)
        stream = code.local("stream")
        count = code.keep((load(self._places_end) - self._places).op("div_u", self._place_size))
        with code.count(count) as number:
            here = code.keep(number * self._place_size + self._places)
            there = code.keep(
                chance.below(code, stream, number + 1) * self._place_size + self._places
            )
            ours, theirs = code.keep(load(_CARD, here)), code.keep(load(_CARD, there))
            fits = code.keep(self._allows(there, ours) & self._allows(here, theirs))
            code.store(_CARD, here, select(fits, theirs, ours))
            code.store(_CARD, there, select(fits, ours, theirs))
            met = self._met(here, ours) | self._met(there, theirs)
            with code.when(met), code.when(code.call("meets_demands", results=1)[0].is_zero()):
                code.store(_CARD, here, ours)
                code.store(_CARD, there, theirs)
        with code.count(code.keep((count + 7) >> 3)):
            self._turn_ring(code, stream, count)
        code.leave(stream)
        return code

    def _turn_ring(self, code: FloatFunction, stream: Value, count: Value) -> None:
        """Some deals differ only by a ring of three or more cards, which no exchange reaches."""

        def exchange(step: Value) -> None:
            here, there = load(self._ring), load(self._ring, step * 8)
            ours = code.keep(load(_CARD, here))
            code.store(_CARD, here, load(_CARD, there))
            code.store(_CARD, there, ours)

        odds = 1 << _LONGEST_RING - 3
        size = code.keep((chance.below(code, stream, odds) | odds).op("ctz") + 3)
        with code.count(size) as step:
            place = chance.below(code, stream, count) * self._place_size + self._places
            code.store(self._ring, step * 8, place)
            exchange(step)
        fits = code.temporary(1)
        with code.count(size) as step:
            place = code.keep(load(self._ring, step * 8))
            code.set(fits, fits & self._allows(place, load(_CARD, place)))
        with code.when(fits), code.when(load(self._demanded)):
            code.set(fits, code.call("meets_demands", results=1)[0])
        with code.when(fits.is_zero()), code.count(size) as step:
            exchange(size - 1 - step)

    def _meets_demands(self) -> Function:
        code = FloatFunction("meets_demands", results=1)
        met = code.temporary(0)
        with code.stride(
            self._places, code.keep(load(self._places_end)), self._place_size
        ) as place:
            code.set(met, met | self._met(place, load(_CARD, place)))
        code.leave(met.compare("eq", load(self._demanded)))
        return code

    def _deal(self) -> Function:
        code, layout = FloatFunction("deal", ("stream",), results=1), self._layout
        stream = code.local("stream")
        code.set(stream, code.call("sweep", stream, results=1)[0])
        with code.stride(
            self._places, code.keep(load(self._places_end)), self._place_size
        ) as place:
            # Flipping bits gives the right sets in whatever order the cards come and go.
            for field in (_WRITTEN, _CARD):
                card = code.keep(load(field, place))
                word = code.keep(load(_SET, place) + (card >> 6) * 8)
                code.store(0, word, load(0, word) ^ (value(1) << card))
            code.store(_WRITTEN, place, card)
            code.store(0, load(_ENTRY, place), card, layout.card_size)
        for address in (layout.hand_key, layout.stream):
            code.store(self.world + address, 0, chance.mix(code, ~stream + address))
        code.leave(stream + STEP)
        return code

    def _allows(self, place: Value, card: Value) -> Value:
        word = place if self._layout.words == 1 else place + (card >> 6) * 8
        return (load(_ALLOWED, word) >> card) & 1

    def _met(self, place: Value, card: Value) -> Value:
        return load(_MEETS, place) & load(self._meets, card * 8)
