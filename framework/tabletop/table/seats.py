"""Who sits where, and what they are called."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tabletop import bots
from tabletop.diagnostics import TabletopError
from tabletop.engine.game import Game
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
    spec: str  # `human`, a bot with its settings, or `<Name>` for a bot's object or class

    @property
    def is_human(self) -> bool:
        return self.spec == HUMAN


def is_person(entry: object) -> bool:
    return isinstance(entry, str) and entry.partition(":")[0].strip() == HUMAN


def table_size(game: Game, listed: int) -> int:
    """The table that a list of so many seats asks for. A lone entry stands for the usual one."""
    if listed > 1 and (listed in game.player_counts or listed > game.default_players):
        return min((size for size in game.player_counts if size >= listed), default=listed)
    return game.default_players


def filled(game: Game, entries: Sequence[str], size: int) -> list[str]:
    """The last bot that is listed takes the seats left over. With none, the best bots do."""
    if not (spare := size - len(entries)):
        return list(entries)
    fillers = [entry for entry in entries if not is_person(entry)][-1:] or bots.best(game)
    if not fillers:
        raise TabletopError("no installed bot says that it plays this game; name one with --seats")
    return [*entries, *(fillers * spare)[:spare]]


def seat_all(entries: Sequence[object]) -> tuple[Seat, ...]:
    """Seats for entries such as `human:Ann` and `random`, each with a name of its own."""
    if isinstance(entries, str):
        raise TypeError('seats is a list with an entry a seat, such as ["human", "random"]')
    given = [_given_name(entry) for entry in entries]
    taken = [name.casefold() for name in given if name]
    for name in filter(None, given):
        if taken.count(name.casefold()) > 1:
            raise TabletopError(f"two seats are called {name}; give each person a different name")
    spare = (name for name in _default_names() if name.casefold() not in taken)
    return tuple(
        Seat(name or next(spare), spec_of(entry))
        for entry, name in zip(entries, given, strict=True)
    )


def spec_of(entry: object) -> str:
    if isinstance(entry, os.PathLike):
        return str(os.fspath(entry))
    if not isinstance(entry, str):
        return f"<{bots.name_of(entry)}>"  # no installed bot can have this name
    return HUMAN if is_person(entry) else " ".join(entry.split())


def is_from_python(spec: str) -> bool:
    return spec.startswith("<") and spec.endswith(">")


def check_plain(spec: str) -> None:
    """A stranger's save must not point a bot at a file, an address or a piece of code."""
    for key, value in bots.parse_spec(spec)[1].items():
        if isinstance(value, str) and not _PLAIN_WORD.fullmatch(value):
            raise TabletopError(f"a save may give a bot's `{key}` only a number or a plain word")


def _given_name(entry: object) -> str:
    name = " ".join(str(entry).partition(":")[2].split()) if is_person(entry) else ""
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise TabletopError(
            f"the name `{one_line(name, 40)}` is not 1 to {LONGEST_NAME} printable characters"
        )
    return name


def _default_names() -> Iterator[str]:
    yield from _NAMES
    for number in itertools.count(2):
        yield from (f"{name}{number}" for name in _NAMES)
