"""Keeping the mistakes in a file, so that reading can go on past them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tabletop.diagnostics import Diagnostic, RulesError

MOST_FAULTS = 50  # in one file


@contextmanager
def noted(faults: list[Diagnostic]) -> Iterator[None]:
    """Ends the `with` block at a mistake, and adds that to the faults."""
    try:
        yield
    except RulesError as fault:
        faults += fault.diagnostics


def in_order(faults: Iterable[Diagnostic], is_cut_short: bool = False) -> list[Diagnostic]:
    """The first faults of one file, from the top."""
    found = sorted(faults, key=lambda fault: (fault.place.line, fault.place.column))
    if is_cut_short or len(found) > MOST_FAULTS:
        del found[MOST_FAULTS:]
        found[-1] = replace(found[-1], notes=(f"reading stops at {MOST_FAULTS} mistakes",))
    return found
