"""Bots at a table. Each is a stranger's code, so nothing that it does may end the game."""

from __future__ import annotations

import hashlib
import random
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeVar

from tabletop import bots
from tabletop.diagnostics import IllegalMove, TabletopError
from tabletop.engine.game import Game
from tabletop.engine.moves.move import Move
from tabletop.engine.view import View
from tabletop.registry import FAILURES
from tabletop.saves.format import LONGEST_EMOTE
from tabletop.table.seats import Seat
from tabletop.timekeeper import ADVICE, Overdue, Timekeeper, bot_seconds
from tabletop.wording import describe, one_line, where_raised

T = TypeVar("T")


def own_seed(deal_seed: int, owner: object) -> int:
    """Repeatable, but a one-way function of the deal's seed, and too short to single it out."""
    return int.from_bytes(hashlib.sha256(f"{deal_seed:x} {owner}".encode()).digest()[:4], "big")


class _Dismissed(BaseException):
    """Ends the `prepare` of a bot that has given up its seat."""


class GuardedBot:
    """With `discreet`, a notice quotes nothing of the bot's, which might name its cards."""

    def __init__(
        self,
        seat: Seat,
        entry: object,
        seed: int,
        notify: Callable[[str], None],
        discreet: bool,
        busy: threading.Lock,
    ) -> None:
        self._label = f"{seat.name} (the bot `{seat.spec}`)"
        self._stand_in = random.Random(seed)
        self._notify = notify
        self._discreet = discreet
        self._reported: set[str] = set()
        self._busy = busy  # a bot need not be thread-safe, but for `prepare`
        self._seconds = 0 if bots.is_bundled(entry) else bot_seconds()
        self._keeper = keeper = Timekeeper(self._seconds)
        self._is_retired = False
        self._is_dismissed = False

        def make() -> Any:
            return bots.maker(entry)(seed)

        try:
            self._bot = keeper.run(partial(keeper.timed, self._label, "__init__", make))
        except Overdue as overdue:
            raise TabletopError(f"{overdue}\nhelp: {ADVICE}") from None

    def has(self, method: str) -> bool:
        return callable(getattr(self._bot, method, None))

    def choose(self, view: View) -> Move:
        remedy = "A stand-in moves at random whenever it fails."
        # In a list, since an answer of `None` is an illegal move and not a failure.
        for answer in self._ask("choose", lambda: [self._bot.choose(view)], remedy) or ():
            if move := _legal(view, answer):
                return move
            quoted = "" if self._discreet else f", {one_line(repr(answer), 60)}"
            self._report("choose", f"gave an illegal move{quoted}", remedy)
        return self._stand_in.choice(view.legal_moves())

    def react(self, view: View) -> str:
        emote = self._ask("react", lambda: self._bot.react(view), "Its emote is left out.")
        return one_line(emote, LONGEST_EMOTE) if isinstance(emote, str) else ""

    def advise(self, view: View) -> list[tuple[Move, float]]:
        def advice() -> list[tuple[Move | None, float]]:
            return [(_legal(view, move), float(n)) for move, n in self._bot.advise(view)]

        given = self._ask("advise", advice, "It has no hint to give.") or ()
        return [(move, result) for move, result in given if move]

    def dismiss(self) -> None:
        self._is_dismissed = True

    def prepare(self, game: Game, players: int, progress: Callable[[float], None]) -> None:
        def note(fraction: float) -> None:
            if self._is_dismissed:
                raise _Dismissed
            progress(fraction)

        if self._is_dismissed:
            return
        with closing(Timekeeper(self._seconds)) as keeper, suppress(_Dismissed):
            call = partial(self._bot.prepare, game, players, keeper.renewing(note))
            try:
                keeper.run(partial(keeper.timed, self._label, "prepare", call))
            except Overdue as overdue:
                self._notify(f"{overdue}. It plays unprepared. Next time, {ADVICE}.")
            except FAILURES as failure:
                self._report("prepare", self._raised(failure), "It plays unprepared.")

    def _ask(self, method: str, call: Callable[[], T], remedy: str) -> T | None:
        """Gives `None` if the bot fails. One that ran out of time is never called again."""
        with self._busy:
            if self._is_retired:
                return None
            try:
                return self._keeper.run(partial(self._keeper.timed, self._label, method, call))
            except Overdue as overdue:
                self._is_retired = True
                after = remedy if method == "advise" else "A stand-in now moves for it at random."
                self._notify(f"{overdue}. {after} Next time, {ADVICE}.")
            except FAILURES as failure:
                self._report(method, self._raised(failure), remedy)
        return None

    def _raised(self, failure: BaseException) -> str:
        what = type(failure).__name__ if self._discreet else describe(failure)
        return f"raised {what} at {where_raised(failure)}"

    def _report(self, method: str, what: str, remedy: str) -> None:
        if method not in self._reported:
            self._reported.add(method)
            self._notify(f"{self._label} {what}. {remedy}")


def _legal(view: View, answer: object) -> Move | None:
    try:
        return view.parse(answer) if isinstance(answer, str) else None
    except IllegalMove:
        return None
