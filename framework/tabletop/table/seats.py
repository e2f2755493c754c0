"""Who sits where, and what they are called."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tabletop.bots import parse_spec
from tabletop.diagnostics import TabletopError
from tabletop.saves.format import LONGEST_NAME
from tabletop.wording import one_line

HUMAN = "human"

# One for each letter, and none that could be read as a card or a move.
_NAMES = (
    *("Ann", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lea", "Mo"),
    *("Nia", "Omar", "Pia", "Quin", "Raj", "Sam", "Tess", "Uma", "Vic", "Wen", "Xia", "Yan", "Zoe"),
)
_PLAIN_WORD = re.compile(r"[A-Za-z0-9_-]{1,40}")


@dataclass(frozen=True)
class Seat:
    name: str
    spec: str  # `human`, or a bot with its settings

    @property
    def is_human(self) -> bool:
        return self.spec == HUMAN


def is_person(entry: str) -> bool:
    return entry.partition(":")[0].strip() == HUMAN


def seat_all(entries: Sequence[str]) -> tuple[Seat, ...]:
    """Seats for entries such as `human:Ann` and `random`, each with a name of its own."""
    given = [_given_name(entry) for entry in entries]
    taken = [name.casefold() for name in given if name]
    for name in filter(None, given):
        if taken.count(name.casefold()) > 1:
            raise TabletopError(f"two seats are called {name}; give each person a different name")
    spare = (name for name in _default_names() if name.casefold() not in taken)
    return tuple(
        Seat(name or next(spare), HUMAN if is_person(entry) else " ".join(entry.split()))
        for entry, name in zip(entries, given, strict=True)
    )


def check_plain(spec: str) -> None:
    """A stranger's save must not point a bot at a file, an address or a piece of code."""
    for key, value in parse_spec(spec)[1].items():
        if isinstance(value, str) and not _PLAIN_WORD.fullmatch(value):
            raise TabletopError(f"a save may give a bot's `{key}` only a number or a plain word")


def _given_name(entry: str) -> str:
    name = " ".join(entry.partition(":")[2].split()) if is_person(entry) else ""
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise TabletopError(
            f"the name `{one_line(name, 40)}` is not 1 to {LONGEST_NAME} printable characters"
        )
    return name


def _default_names() -> Iterator[str]:
    yield from _NAMES
    for number in itertools.count(2):
        yield from (f"{name}{number}" for name in _NAMES)
