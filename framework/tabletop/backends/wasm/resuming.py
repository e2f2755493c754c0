"""Leaves a game's place in memory, and finds the way back to it.

A function can be entered only at its top. So a game that resumes runs each function in progress
from there, skipping everything until it comes to the call or the choice where it stopped.
"""

from __future__ import annotations

from functools import reduce
from operator import or_

from tabletop.backends.wasm.expressions import Expressions
from tabletop.backends.wasm.wat import Value, load, select
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir import walk

Stop = ir.Ask | ir.Call  # a call only if it has a site

_NO_SITES = -1, -1


class Resuming:
    """For one function, whose frame lies at `frame` within `MemoryLayout.frames`.

    While a game seeks its place, the local `sought` is a choice's site plus 1, or a call's site
    plus 1 more than the number of choices. Otherwise it is 0.
    """

    def __init__(self, values: Expressions, frame: Value, is_possible: bool) -> None:
        self._values, self._code, self._layout = values, values.code, values.layout
        self._frame = frame
        self._is_possible = is_possible
        self._first_call = len(values.program.choices) + 1
        self._last: dict[int, tuple[int, int]] = {}
        self.sought = self._code.local("resume")

    def begin(self) -> None:
        """Seeks this function's part of the place that is in memory."""
        sought = load(self._layout.site) + 1
        if self._layout.program.calls:
            call = load(self._layout.frames, self._frame)
            sought = select(call, call + (self._first_call - 1), sought)
        self._code.set(self.sought, sought)

    def save(self, stop: Stop) -> None:
        code, layout = self._code, self._layout
        if isinstance(stop, ir.Ask):
            code.store(layout.site, 0, stop.site)
            code.store(layout.to_move, 0, self._values.number(stop.player))
        if layout.program.calls:
            code.store(layout.frames, self._frame, 0 if isinstance(stop, ir.Ask) else stop.site + 1)
        for place, word in self._live(stop):
            code.store(*place, word)

    def arrive(self, stop: Stop) -> None:
        for place, word in self._live(stop):
            self._code.set(word, load(*place))
        self._code.set(self.sought, 0)

    def frame_after(self, call: ir.Call) -> Value:
        return self._frame + self._layout.frame_size(call)

    def may_stop(self, *statements: ir.Statement) -> bool:
        return self._last_sites(*statements) != _NO_SITES

    def is_in(self, *statements: ir.Statement) -> Value:
        """Whether what is sought is in these, given that it is in nothing written before them."""
        choice, call = self._last_sites(*statements)
        tests = [self.sought.compare("le_s", choice + 1)] if choice >= 0 or call < 0 else []
        tests += [(self.sought - self._first_call).compare("le_u", call)] if call >= 0 else []
        return reduce(or_, tests)

    def _last_sites(self, *statements: ir.Statement) -> tuple[int, int]:
        """Of the choices in these, and of the calls. In one body each kind is numbered in order."""
        last = _NO_SITES
        for s in statements if self._is_possible else ():
            if id(s) not in self._last:
                choice, call = self._last_sites(*(part for b in walk.bodies(s) for part in b))
                choice = max(choice, s.site) if isinstance(s, ir.Ask) else choice
                self._last[id(s)] = choice, s.site if isinstance(s, ir.Call) else call
            choice, call = self._last[id(s)]
            last = max(last[0], choice), max(last[1], call)
        return last

    def _live(self, stop: Stop) -> list[tuple[tuple[int, Value | int], Value]]:
        words = self._values.storage.local(*stop.live)
        if isinstance(stop, ir.Ask):
            return [((self._layout.locals + 8 * n, 0), word) for n, word in enumerate(words)]
        frames = self._layout.frames
        return [((frames + 8 * n, self._frame), word) for n, word in enumerate(words, 1)]
