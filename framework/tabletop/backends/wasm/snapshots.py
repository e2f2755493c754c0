"""Copies a stopped game between a `Snapshot` and the bytes of `MemoryLayout.state`."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import count

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import WORD
from tabletop.card_sets import members, set_of
from tabletop.compiler.ir.nodes import Local
from tabletop.compiler.ir.program import OVER, Snapshot
from tabletop.compiler.ir.types import Variable, Zone


def encode(layout: MemoryLayout, snapshot: Snapshot) -> bytes:
    state = bytearray(layout.state_size)

    def put(address: int, number: int, words: int = 1) -> None:
        unsigned = number % (1 << 64 * words)
        state[address : address + 8 * words] = unsigned.to_bytes(8 * words, "little")

    put(layout.site, snapshot.site)
    put(layout.to_move, snapshot.to_move)
    put(layout.moves, snapshot.moves)
    put(layout.hand_key, snapshot.hand_key)
    put(layout.stream, snapshot.stream)
    frame = layout.frames
    for call in snapshot.calls:
        put(frame, call + 1)
        frame += layout.frame_size(layout.program.calls[call])
    for holder, address, number in _values(layout, snapshot.site, snapshot.calls):
        values = snapshot.locals if isinstance(holder, Local) else snapshot.variables
        put(address, values[number], layout.width(holder))
    for zone, index, address in _zones(layout):
        cards = snapshot.zones[zone.base + index]
        put(address, set_of(cards), layout.words)
        if zone.ordered:
            start = layout.piles[zone] + index * layout.pile_size
            pile = array(_card_code(layout), cards).tobytes()
            state[start : start + len(pile)] = pile
    return bytes(state)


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
