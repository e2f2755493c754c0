"""A CSV file with a row for each game."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from tabletop.backends.outcome import Outcome
from tabletop.simulation.job import Job
from tabletop.wording import plain_word

_FIRST_COLUMNS = ("game", "seed", "finished", "moves", "first_player", "dealer")
_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


class GameRows:
    """Its jobs may differ only in their options."""

    def __init__(self, file: TextIO, job: Job, has_dealer: bool) -> None:
        # With every text in quotes, a program that expects another separator cuts none in two.
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        self._has_dealer = has_dealer
        seats = [f"{word}_{n}" for n in range(job.players) for word in ("bot", "score", "won")]
        taken = {*_FIRST_COLUMNS, *seats}
        options = [f"option {name}" if name in taken else name for name, _ in job.options]
        self._write([*_FIRST_COLUMNS, *options, *seats])

    def add(self, job: Job, games: Iterable[tuple[int, Outcome]]) -> None:
        options = [it if type(it) is int else plain_word(it) for _, it in job.options]
        for number, outcome in games:
            is_over = outcome.fault is None
            first = outcome.first if is_over else ""
            dealer = outcome.dealer if is_over and self._has_dealer else ""
            row = [number, job.seed, int(is_over), outcome.moves, first, dealer, *options]
            for seat, bot in enumerate(job.seats_in(number)):
                row += (bot, outcome.scores[seat], outcome.wins[seat]) if is_over else (bot, "", "")
            self._write(row)

    def _write(self, cells: Sequence[object]) -> None:
        self._writer.writerow([_as_text(it) if isinstance(it, str) else it for it in cells])


def _as_text(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
