"""Where a game's state and constant tables lie in memory."""

from __future__ import annotations

from collections.abc import Iterable

from tabletop.backends.wasm.wat import WORD
from tabletop.compiler.ir import calls, walk
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import Family, Variable

_PAGE = 65536
_MOST_ARGUMENTS = 32


class MemoryLayout:
    """The state is one run of bytes from `state`, so that a copy of it is a clone.

    A cell is one 64-bit word, or `words` of them for a zone or a set of cards. A pile also has an
    array of card numbers, bottom first, whose length is the number of cards in its set.

    The `locals` are those of the choice itself. Each call in progress has a frame in `frames`,
    outermost first: its site plus 1, and then its live locals. A word of 0 follows the last.
    The state ends with some `spare` bytes, which the rules do not touch.
    """

    def __init__(self, program: Program, spare: int = 0) -> None:
        self.program = program
        self.words = max(1, -(-len(program.cards) // 64))
        self.card_size = 1 if len(program.cards) <= 256 else 2
        self.pile_size = 1 << max(4, (len(program.cards) * self.card_size - 1).bit_length())
        self._end = 0
        self._tables: dict[tuple[tuple[int, ...], int], int] = {}

        self.state = self.reserve(5 * 8)
        self.site, self.to_move, self.moves, self.hand_key, self.stream = range(0, 40, 8)
        self.cells: dict[Family, int] = {
            family: self.reserve(family.size * self.width(family) * 8, align=8)
            for family in (*program.variables, *program.zones)
        }
        kept = (self.width(*ask.live) for ask in program.choices)
        self.locals = self.reserve(max(kept, default=0) * 8)
        self.frames = self.reserve(self._deepest_frames() + 8 if program.calls else 0)
        self.piles = {
            zone: self.reserve(zone.size * self.pile_size) for zone in program.zones if zone.ordered
        }
        self.spare = self.reserve(spare)
        self.state_size = self.reserve(0) - self.state

        self.move_limit = self.reserve(8)  # in memory, so that another thread can stop the game
        self.mailbox = self.reserve(8 * _MOST_ARGUMENTS)
        self.scratch = self.reserve(self.pile_size)

    def width(self, *holders: Family | ir.Local) -> int:
        """How many words it takes to hold one value of each."""
        return sum(
            1
            if isinstance(holder, Variable | ir.Local) and holder.type.kind != "cards"
            else self.words
            for holder in holders
        )

    def frame_size(self, call: ir.Call) -> int:
        return 8 + 8 * self.width(*call.live)

    def _deepest_frames(self) -> int:
        sizes: dict[ir.Function, int] = {}

        def size(body: ir.Body) -> int:
            made = (s for s in walk.statements(body) if isinstance(s, ir.Call) and s.site >= 0)
            return max((self.frame_size(call) + sizes[call.function] for call in made), default=0)

        for function in calls.functions(self.program.body):
            sizes[function] = size(function.body)
        return size(self.program.body)

    def split(self, cards: int) -> list[int]:
        return [(cards >> 64 * word) & WORD for word in range(self.words)]

    def reserve(self, size: int, align: int = 16) -> int:
        """The address of so many bytes, which start as zeros."""
        start = self._end + -self._end % align
        self._end = start + size
        return start

    def table(self, entries: Iterable[int], size: int) -> int:
        """The address of constants of `size` bytes each."""
        key = tuple(entries), size
        if key not in self._tables:
            self._tables[key] = self.reserve(len(key[0]) * size)
        return self._tables[key]

    def declarations(self) -> list[str]:
        """The text that gives a module this memory."""
        parts = [f'(memory (export "memory") {self.reserve(16) // _PAGE + 2})']
        for (entries, size), address in self._tables.items():
            content = b"".join((entry % 256**size).to_bytes(size, "little") for entry in entries)
            escaped = ("\\" + content.hex("\\")) if content else ""
            parts.append(f'(data (i32.const {address}) "{escaped}")')
        return parts
