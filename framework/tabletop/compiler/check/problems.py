"""Collects mistakes, so that one run reports all that are independent."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.diagnostics import Diagnostic, Place, RulesError

_MOST_ERRORS = 50


class AlreadyReported(Exception):
    """Gives up on something that depends on an earlier mistake."""


class TooLarge(Exception):
    """The compiled game has passed its limit."""


class TooDeep(Exception):
    """The rules are nested past their limit."""


class Problems:
    def __init__(self) -> None:
        self.found: dict[tuple[str, str], Diagnostic] = {}
        self.errors = 0
        self.failures = 0  # also counts repeats, and what follows from earlier errors

    def add(self, diagnostic: Diagnostic) -> None:
        key = (str(diagnostic.place), diagnostic.severity)
        if diagnostic.severity == "error":
            self.failures += 1
            self.errors += key not in self.found
            if self.errors > _MOST_ERRORS:
                return
        self.found.setdefault(key, diagnostic)

    def warn(self, message: str, place: Place, help: str = "") -> None:
        self.add(Diagnostic(message, place, help, severity="warning"))

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Records a mistake made inside, and carries on after."""
        try:
            yield
        except RulesError as mistake:
            for diagnostic in mistake.diagnostics:
                self.add(diagnostic)
            if self.errors > _MOST_ERRORS:
                self.raise_errors()
        except AlreadyReported:
            self.failures += 1

    def of(self, severity: str) -> tuple[Diagnostic, ...]:
        chosen = (d for d in self.found.values() if d.severity == severity)
        return tuple(sorted(chosen, key=lambda d: (d.place.source.name, d.place.line)))

    def raise_errors(self) -> None:
        if self.errors:
            raise RulesError(*self.of("error"))
