"""Collects mistakes, so that one run reports all that are independent."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tabletop import limits
from tabletop.diagnostics import Diagnostic, Place, RulesError

MOST_ERRORS = 50
_MOST_NOTES = 4


class AlreadyReported(Exception):
    """Gives up on something that depends on an earlier mistake."""


class PastLimit(Exception):
    """Stops a whole stage, since going on would take too long."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


def too_large(place: Place) -> PastLimit:
    message = f"the compiled game is past the limit of {limits.COMPILED_SIZE:,} parts"
    return PastLimit(Diagnostic(message, place, "move what is written many times into a function"))


def too_deep(place: Place) -> PastLimit:
    message = f"this is nested past the limit of {limits.NESTING}, counting calls"
    return PastLimit(Diagnostic(message, place))


class Problems:
    """One place has at most one error and one warning."""

    def __init__(self, *errors: Diagnostic) -> None:
        self.failures = 0  # the errors, with their repeats and whatever follows from them
        self._errors: dict[str, Diagnostic] = {}
        self._tolerated: dict[str, Diagnostic] = {}
        self._warnings: dict[str, Diagnostic] = {}
        self._calls: list[tuple[str, Place]] = []
        self.is_past_limit = False
        self.add(*errors)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        """These stop the game from loading."""
        return _in_order(self._errors)

    @property
    def tolerated(self) -> tuple[Diagnostic, ...]:
        """Errors that fail `check`, but with which a game still loads."""
        return _in_order({at: d for at, d in self._tolerated.items() if at not in self._errors})

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return _in_order(self._warnings)

    @property
    def to_report(self) -> tuple[Diagnostic, ...]:
        """Warnings wait until no error stops the game from loading."""
        return *self.errors, *self.tolerated, *(() if self._errors else self.warnings)

    def add(self, *errors: Diagnostic) -> None:
        for error in errors:
            self.failures += 1
            self._keep(self._errors, error)

    def note(self, mistake: RulesError | AlreadyReported) -> None:
        self.failures += 1
        if isinstance(mistake, RulesError):
            self.add(*mistake.diagnostics)

    def tolerate(self, *errors: Diagnostic) -> None:
        for error in errors:
            self._keep(self._tolerated, error)

    def warn(self, message: str, place: Place, help: str = "") -> None:
        self._keep(self._warnings, Diagnostic(message, place, help, severity="warning"))

    def _keep(self, found: dict[str, Diagnostic], diagnostic: Diagnostic) -> None:
        if len(found) < MOST_ERRORS or found is self._warnings:
            room = max(0, _MOST_NOTES - len(diagnostic.notes))
            calls = [f"this is in `{name}`, as called at {at}" for name, at in self._calls[::-1]]
            noted = replace(diagnostic, notes=(*diagnostic.notes, *calls[:room]))
            found.setdefault(str(diagnostic.place), noted)

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Records a mistake made inside, and carries on after."""
        try:
            yield
        except (RulesError, AlreadyReported) as mistake:
            self.note(mistake)

    @contextmanager
    def within_limits(self, place: Place) -> Iterator[None]:
        """Records what stops a whole stage. `place` stands for a mistake that has none."""
        try:
            with self.noted():
                yield
        except (PastLimit, RecursionError) as stop:
            self.is_past_limit = True
            self.add((stop if isinstance(stop, PastLimit) else too_deep(place)).diagnostic)

    @contextmanager
    def in_call(self, name: str, place: Place) -> Iterator[None]:
        """What is recorded inside gains a note that names the call."""
        self._calls.append((name, place))
        try:
            yield
        finally:
            self._calls.pop()

    def raise_errors(self) -> None:
        if self._errors:
            raise RulesError(*self.errors)


def _in_order(found: dict[str, Diagnostic]) -> tuple[Diagnostic, ...]:
    return tuple(sorted(found.values(), key=position))


def position(diagnostic: Diagnostic) -> tuple[str, int, int]:
    return diagnostic.place.source.name, diagnostic.place.line, diagnostic.place.column
