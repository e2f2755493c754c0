"""How the conformance checks fail."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class Nonconforming(AssertionError):
    pass


def require(holds: object, fault: str) -> None:
    """Unlike `assert`, it still checks under `python -O`."""
    if not holds:
        raise Nonconforming(fault)


@contextmanager
def during(occasion: str) -> Iterator[None]:
    """Says when a check failed, or anything was raised."""
    try:
        yield
    except Nonconforming as fault:
        fault.args = (f"{occasion}: {fault}",)
        raise
    except Exception as fault:
        raise Nonconforming(f"{occasion}: {type(fault).__name__}: {fault}") from fault
