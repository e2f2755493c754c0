"""Copies a stopped game between a `Snapshot` and the bytes of `MemoryLayout.state`."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import WORD
from tabletop.card_sets import members, set_of
from tabletop.compiler.ir.nodes import Local
from tabletop.compiler.ir.program import OVER, Snapshot
from tabletop.compiler.ir.types import Variable, Zone

_HEAD = "site", "to_move", "moves", "hand_key", "stream"


def encode(layout: MemoryLayout, snapshot: Snapshot) -> bytes:
    words = [0] * (layout.state_size // 8)
    for name in _HEAD:
        words[getattr(layout, name) // 8] = getattr(snapshot, name) & WORD
    frame = layout.frames
    for call in snapshot.calls:
        words[frame // 8] = call + 1
        frame += layout.frame_size(layout.program.calls[call])
    held = [*snapshot.variables, *snapshot.locals, *map(set_of, snapshot.zones)]
    for word, number, shift in _plan(layout, snapshot.site, snapshot.calls):
        words[word] = held[number] >> shift & WORD
    state = bytearray(array("Q", words))
    for zone, start in layout.piles.items():
        for index, cards in enumerate(snapshot.zones[zone.base : zone.base + zone.size]):
            pile, at = array(_card_code(layout), cards).tobytes(), start + index * layout.pile_size
            state[at : at + len(pile)] = pile
    return bytes(state)


@lru_cache(maxsize=256)
def _plan(layout: MemoryLayout, site: int, calls: tuple[int, ...]) -> list[tuple[int, int, int]]:
    """For each word: which of the variables, locals and zones it is from, and from which bit."""
    cells, places = sum(variable.size for variable in layout.program.variables), []
    for holder, address, number in _values(layout, site, calls):
        places.append((address, number + cells * isinstance(holder, Local), layout.width(holder)))
    first_zone = len(places)
    for zone, index, address in _zones(layout):
        places.append((address, first_zone + zone.base + index, layout.words))
    return [(at // 8 + n, number, 64 * n) for at, number, width in places for n in range(width)]


def decode(layout: MemoryLayout, state: bytes) -> Snapshot:
    def get(address: int, words: int = 1, signed: bool = True) -> int:
        return int.from_bytes(state[address : address + 8 * words], "little", signed=signed)

    site = get(layout.site)
    calls: tuple[int, ...] = ()
    frame = layout.frames
    while site != OVER and layout.program.calls and (word := get(frame)):
        calls += (word - 1,)
        frame += layout.frame_size(layout.program.calls[word - 1])
    variables: dict[int, int] = {}
    locals_: dict[int, int] = {}
    for holder, address, number in _values(layout, site, calls):
        values = locals_ if isinstance(holder, Local) else variables
        values[number] = get(address, layout.width(holder), signed=holder.type.kind != "cards")
    zones: dict[int, tuple[int, ...]] = {}
    for zone, index, address in _zones(layout):
        held = get(address, layout.words, signed=False)
        if zone.ordered:
            start = layout.piles[zone] + index * layout.pile_size
            pile = state[start : start + held.bit_count() * layout.card_size]
            zones[zone.base + index] = tuple(array(_card_code(layout), pile))
        else:
            zones[zone.base + index] = members(held)
    return Snapshot(
        site=site,
        to_move=get(layout.to_move),
        moves=get(layout.moves),
        hand_key=get(layout.hand_key) & WORD,
        stream=get(layout.stream) & WORD,
        variables=tuple(variables[cell] for cell in range(len(variables))),
        zones=tuple(zones[cell] for cell in range(len(zones))),
        locals=tuple(locals_.values()),
        calls=calls,
    )


def _values(
    layout: MemoryLayout, site: int, calls: tuple[int, ...]
) -> Iterator[tuple[Variable | Local, int, int]]:
    """Each variable's cell and live local, with its address and its number in a snapshot."""
    for variable in layout.program.variables:
        for index in range(variable.size):
            address = layout.cells[variable] + 8 * index * layout.width(variable)
            yield variable, address, variable.base + index
    address, numbers = layout.frames, count()
    for call in calls:
        address += 8
        for local in layout.program.calls[call].live:
            yield local, address, next(numbers)
            address += 8 * layout.width(local)
    address = layout.locals
    for local in layout.program.live(site, ()):
        yield local, address, next(numbers)
        address += 8 * layout.width(local)


def _zones(layout: MemoryLayout) -> Iterator[tuple[Zone, int, int]]:
    for zone in layout.program.zones:
        for index in range(zone.size):
            yield zone, index, layout.cells[zone] + 8 * index * layout.words


def _card_code(layout: MemoryLayout) -> str:
    return "B" if layout.card_size == 1 else "H"
