"""What each local name means at one point of a body.

A choice gives a name a new meaning, which holds from there on in the text.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.compiler.problems import Problems
from tabletop.compiler.resolve.tree import Symbol
from tabletop.compiler.types.shapes import Unknown
from tabletop.compiler.types.tree import Binding
from tabletop.diagnostics import Diagnostic, Place


class LocalNames:
    def __init__(self) -> None:
        self._current: dict[Symbol, Binding] = {}
        self._assignable: dict[Symbol, Binding] = {}
        self._replaced: list[Binding] = []
        self._reads: list[tuple[Place, Binding]] = []

    def get(self, symbol: Symbol) -> Binding | None:
        return self._current.get(symbol)

    def read(self, symbol: Symbol, place: Place) -> Binding | None:
        binding = self.get(symbol)
        if binding:
            self._reads.append((place, binding))
        return binding

    def bind(self, binding: Binding) -> Binding:
        if earlier := self.get(binding.symbol):
            self._replaced.append(earlier)
        self._current[binding.symbol] = binding
        if binding.is_assignable:
            self._assignable[binding.symbol] = binding
        return binding

    def local_like(self, chosen: Binding) -> Binding | None:
        """The assignable local that has the same name and type."""
        local = self._assignable.get(chosen.symbol)
        return local if local and local.shape == chosen.shape else None

    @contextmanager
    def hiding(self, binding: Binding) -> Iterator[None]:
        """Afterwards its name means what it did before."""
        before = self._current.get(binding.symbol)
        self._current[binding.symbol] = binding
        yield
        self._current[binding.symbol] = before or binding

    @contextmanager
    def optional(self) -> Iterator[None]:
        """After code that may not run, a name that a choice took means its local again."""
        before = dict(self._current) if self._assignable else {}
        first = len(self._replaced)
        yield
        for symbol in {binding.symbol for binding in self._replaced[first:]} & before.keys():
            local = self.local_like(before[symbol])
            if local and local.shape == self._current[symbol].shape:
                self._current[symbol] = local

    @contextmanager
    def repeated(self, problems: Problems) -> Iterator[None]:
        """Refuses a loop whose later passes would still read what a choice in it has replaced."""
        before, first_read = dict(self._current), len(self._reads)
        with self.optional():
            yield
        for place, binding in self._reads[first_read:]:
            now, word = self._current[binding.symbol], binding.symbol.name
            is_known = not isinstance(now.shape, Unknown) and not isinstance(binding.shape, Unknown)
            if binding is before.get(binding.symbol) and now is not binding and is_known:
                message = f"this would not follow the `{word}` that is chosen later in the loop"
                help = f"set a local before the loop, as in `last = {word}`, and after each choice"
                problems.add(Diagnostic(message, place, help))
