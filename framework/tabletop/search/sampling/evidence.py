"""What a seat saw the others choose in this hand, in the form that `inference` reads."""

from __future__ import annotations

import struct
from array import array
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import as_signed
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import NONE, Variable
from tabletop.engine.events import Event
from tabletop.engine.knowledge.memory import Memory
from tabletop.engine.knowledge.observer import SeenMotion, Stopped, Turn
from tabletop.engine.rulebook import Rulebook
from tabletop.search.choices import ends_in_amount, has_secrets, mixed_sites
from tabletop.search.policy.trail import Trail, code_of

MOST_CHOICES = 48  # the latest
MOST_MOTIONS = 1_024
MOTION = struct.Struct("<4h")  # one card's source and target; its face or NONE; and its copies
# The words of a seen choice. After them come the least and the greatest that each cell of the move
# may be; the state from `locals` up to its piles; the trail; and the seat's `variable_addresses`.
MOTIONS_BEFORE, SITE, MOVER, SLACK, CELLS = range(0, 40, 8)

_ANY = -(2**31), 2**31


@dataclass(frozen=True, slots=True)
class Evidence:
    """From the first so many turns of a memory."""

    turns: int
    trail: tuple[int, ...]
    motions: bytes = b""
    choices: tuple[bytes, ...] = ()
    # How many moves this seat has made since another's mixed choice that it could not see, and so
    # cannot weigh. None if this hand has had no such choice.
    since_blind: int | None = None


def place_size(layout: MemoryLayout) -> int:
    """Of the locals and the frames together."""
    return min([*layout.piles.values(), layout.spare]) - layout.locals


class Witness:
    def __init__(self, rules: Rulebook, layout: MemoryLayout, trail: Trail, cells: int) -> None:
        self._rules, self._layout, self._trail, self._cells = rules, layout, trail, cells
        self._is_useful = has_secrets(layout.program)
        self._faces = dict(
            zip(reversed(layout.program.cards), reversed(rules.notation.faces), strict=True)
        )
        self._has_sets = any(v.type.kind == "cards" for v in layout.program.variables)
        self._place = lru_cache(1024)(self._encode_place)
        self._move = lru_cache(1024)(self._encode_move)
        self._seen_variables = lru_cache(None)(self._list_variables)
        self.variable_addresses = lru_cache(None)(self._list_addresses)

    def evidence(self, memory: Memory) -> Evidence:
        found: Evidence = memory.carried.get("evidence") or Evidence(0, self._trail.empty)
        before = memory.turns[found.turns - 1] if found.turns else None
        for turn in memory.turns[found.turns :]:
            found, before = self._after(found, before, turn), turn
        memory.carried["evidence"] = found
        return found

    def _after(self, found: Evidence, before: Turn | None, turn: Turn) -> Evidence:
        trail, motions, choices, move = found.trail, found.motions, found.choices, turn.move
        since_blind = found.since_blind
        if move and move.seat == turn.seat:
            since_blind = None if since_blind is None else since_blind + 1
        elif move and self._is_blind(move, before):
            since_blind = 0
        if move and move.verb and move.seat is not None:
            if self._is_useful and before and (seen := self._choice(found, before, move)):
                choices = (*choices[1 - MOST_CHOICES :], seen)
            if self._trail.has(move.verb):
                trail = self._trail.noted(trail, move.seat, move.verb, move.args)
        for shown in turn.shown:
            if type(shown) is SeenMotion:
                motions += self._motion(shown) if choices else b""
            elif type(shown) is Event and shown.kind in ("hand", "gather"):
                trail = self._trail.empty if shown.kind == "hand" else trail
                motions, choices, since_blind = b"", (), None
        if len(motions) > MOST_MOTIONS * MOTION.size:
            motions, choices = b"", ()
        return Evidence(found.turns + 1, trail, motions, choices, since_blind)

    def _is_blind(self, move: Event, before: Turn | None) -> bool:
        stopped = before and before.stopped
        is_mixed = not stopped or stopped.site in mixed_sites(self._rules.program)
        return is_mixed and (move.verb is None or any(arg is None for arg in move.args))

    def _motion(self, motion: SeenMotion) -> bytes:
        """In reverse, so that undoing them from the last puts them back in order."""
        (cards, source, target, _), copies = motion, self._rules.copies
        faces = ((NONE, 0) if c is None else (c, copies[c].bit_count()) for c in reversed(cards))
        return b"".join([MOTION.pack(source, target, *face) for face in faces])

    def _choice(self, found: Evidence, before: Turn, move: Event) -> bytes | None:
        stopped, sight = before.stopped, before.sight
        if not (stopped and (cells := self._move(stopped.site, move.verb, move.args))):
            return None
        values: Any = sight.variables
        if self._has_sets:
            held = zip(self._seen_variables(before.seat), values, strict=True)
            values = [word for (holder, _), seen in held for word in self._words(holder, seen)]
        head = array("q", (len(found.motions), stopped.site, sight.to_move, *cells)).tobytes()
        return head + self._place(stopped) + array("q", (*found.trail, *values)).tobytes()

    def _encode_move(self, site: int, verb: str, args: tuple[Any, ...]) -> tuple[int, ...] | None:
        """From `SLACK` on. None if nothing can be learnt from it."""
        ask = self._layout.program.choices[site]
        is_blank = len(ask.alternatives) == 1 and all(arg is None for arg in args)
        if is_blank or ask.leaks or ask.kind == "selecting":
            return None
        number, made = next((n, a) for n, a in enumerate(ask.alternatives) if a.verb == verb)
        bounds = [(number, number), *map(self._bounds, made.parameters, args)]
        bounds += [_ANY] * (self._cells - len(bounds))
        return len(args) * ends_in_amount(made), *(end for pair in bounds for end in pair)

    def _bounds(self, parameter: ir.Parameter, arg: Any) -> tuple[int, int]:
        if arg is None:
            return _ANY
        if parameter.local.type.kind != "card":
            return (code_of(arg, parameter.local.type),) * 2
        face = self._faces[arg]
        return face, face + self._rules.copies[face].bit_count() - 1

    def _encode_place(self, stopped: Stopped) -> bytes:
        layout, program, values = self._layout, self._layout.program, iter(stopped.locals)

        def words(live: tuple[ir.Local, ...]) -> list[int]:
            return [word for local in live for word in self._words(local, next(values))]

        frames = [w for call in stopped.calls for w in (call + 1, *words(program.calls[call].live))]
        own = array("q", words(program.choices[stopped.site].live)).tobytes()
        place = own.ljust(layout.frames - layout.locals, b"\0") + array("q", frames).tobytes()
        return place.ljust(place_size(layout), b"\0")

    def _words(self, holder: Variable | ir.Local, seen: Any) -> list[int]:
        """Of a value that is given by face where cards have copies, or as `None` if unknown."""
        if holder.type.kind != "cards":
            return [max(holder.low, min(0, holder.high)) if seen is None else seen]
        cards, faces = (seen, ()) if isinstance(seen, int) else (0, seen or ())
        for face in faces:
            free = self._rules.copies[face] & ~cards
            cards |= free & -free
        return [as_signed(word) for word in self._layout.split(cards)]

    def _list_variables(self, seat: int | None) -> list[tuple[Variable, int]]:
        layout, sees = self._layout, self._rules.variables.seen_by(seat)
        return [
            (variable, layout.cells[variable] + 8 * index * layout.width(variable))
            for variable in layout.program.variables
            for index in range(variable.size)
            if sees[variable.base + index]
        ]

    def _list_addresses(self, seat: int | None) -> bytes:
        """Of each word of the variables that a seat sees."""
        cells, width = self._seen_variables(seat), self._layout.width
        words = [at + 8 * word for holder, at in cells for word in range(width(holder))]
        return array("I", words).tobytes()
