"""What a table needs of the command that serves it: `play --ui web`, `serve` or `export`."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Any, Protocol

from tabletop import Table
from tabletop_web.workers import Workers

_PACES = {"slow": 1.2, "normal": 0.6, "fast": 0.2}


@dataclass
class Held:
    """A seat's moves that wait for its turn."""

    seat: int
    after: int  # how many moves of its own came before them
    moves: list[str]


@dataclass
class Notes:
    """What a table needs after a restart that its save does not hold."""

    games: int = 0  # that came before this one
    rewinds: int = 0  # undos and new games, after which no earlier message counts
    level: str | None = None
    stand_ins: list[int] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)

    @classmethod
    def from_json(cls, given: dict[str, Any]) -> Notes:
        notes = cls(**given)
        notes.held = [Held(**one) for one in given["held"]]
        return notes


class Venue(Protocol):
    notes: Notes
    workers: Workers
    welcome: dict[str, object]  # what each page is told beside the game

    async def open(self) -> Table:
        """Gives the table, from the disk if need be. May raise `Refusal`."""

    def keep(self, table: Table, asked: list[int]) -> None:
        """Called after any change, before anyone is told. `asked` have a move to make."""

    def close(self, table: Table) -> None:
        """The table is leaving memory."""

    def report(self, notice: str) -> None:
        """Tells whoever runs the server."""

    def fail(self, fault: Exception) -> str:
        """Gives words for the players. The fault's own may name hidden cards."""


def usual_pace() -> float:
    """The seconds that a move is shown for, until a player chooses otherwise."""
    wanted = os.environ.get("TABLETOP_PACE", "")
    try:
        seconds = float(_PACES.get(wanted, wanted))
    except ValueError:
        return _PACES["normal"]
    return seconds if 0 <= seconds <= 10 else _PACES["normal"]
