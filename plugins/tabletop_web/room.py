"""The browsers at one table: what each may ask for, and the bots that play between their moves."""

from __future__ import annotations

import asyncio
import json
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import tabletop
from tabletop import IllegalMove
from tabletop.presentation import Presenter
from tabletop_web.feed import Feed

LONGEST_MESSAGE = 4096  # bytes
MOST_BROWSERS = 8  # at one seat
_LONGEST_BACKLOG = 2000  # messages that a browser has not taken
# WebSocket close codes. The page comes back after any but the last.
_DONE, _TOO_FAST, _REPLACED = 1000, 1008, 4000

T = TypeVar("T")


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._counted = float(burst), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1


class Guest:
    """One browser. Its outbox holds messages, and at the last a code to close with."""

    def __init__(self, seat: int | None, feed: Feed) -> None:
        self.seat, self.feed = seat, feed
        self.outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self.is_dismissed = False

    def send(self, kind: str, **fields: object) -> None:
        if self.outbox.qsize() >= _LONGEST_BACKLOG:
            self.dismiss()
        elif not self.is_dismissed:
            self.outbox.put_nowait(json.dumps({"type": kind, **fields}, separators=(",", ":")))

    def dismiss(self, code: int = _DONE) -> None:
        if not self.is_dismissed:
            self.is_dismissed = True
            self.outbox.put_nowait(code)


class Room:
    """Used only from the event loop, so that checking a move and making it are one step."""

    def __init__(self, table: tabletop.Table, pace: float) -> None:
        self._table, self._pace = table, pace
        self._guests: list[Guest] = []
        self._undos = 0
        self._stirred = asyncio.Event()
        self._fault: tabletop.TabletopError | None = None
        self._status: dict[str, object] = {}
        self._notices: list[str] = []
        self._hints: dict[int, asyncio.Task[None]] = {}
        # By seat, so that connecting again does not start the count again.
        self._messages: dict[int | None, Allowance] = defaultdict(lambda: Allowance(40, 10))
        self._weighings: dict[int, Allowance] = defaultdict(lambda: Allowance(40, 10))
        self._emotes: dict[int, Allowance] = defaultdict(lambda: Allowance(5, 0.5))

    async def run(self) -> None:
        """Plays the bots' moves, from when the first browser comes. Ends only by a fault."""
        watching = asyncio.create_task(self._watch_status())
        try:
            while True:
                await self._stirred.wait()
                self._stirred.clear()
                if self._fault:
                    raise self._fault
                seat = self._table.to_move
                if seat is not None and not self._table.seats[seat].is_human:
                    await _in_background(self._table.play_bot)
                    self._moved()
        except tabletop.TabletopError:
            # The message itself may name hidden cards.
            self._tell_all("closed", text="A fault has stopped the game. The terminal says what.")
            await asyncio.sleep(0.1)
            raise
        finally:
            watching.cancel()

    def admits(self, seat: int | None) -> bool:
        return self._messages[seat].spend()

    def join(self, seat: int | None) -> Guest:
        others = [guest for guest in self._guests if guest.seat == seat and not guest.is_dismissed]
        if len(others) >= MOST_BROWSERS:
            others[0].dismiss(_REPLACED)
        guest = Guest(seat, Feed(self._table, seat, self._undos))
        self._guests.append(guest)
        guest.send("welcome", **guest.feed.welcome(), pace=self._pace)
        self._update(guest)
        self._status = {}
        self._share_status()
        self._stirred.set()
        return guest

    def leave(self, guest: Guest) -> None:
        self._guests.remove(guest)
        self._share_status()

    def picture(self, seat: int | None, code: str) -> tuple[str, bytes] | None:
        feeds = (guest.feed for guest in self._guests if guest.seat == seat)
        return next(filter(None, (feed.picture(code) for feed in feeds)), None)

    def hear(self, guest: Guest, text: str) -> None:
        if guest.is_dismissed:
            return
        if not self._messages[guest.seat].spend():
            guest.send("refusal", text="That is too many messages at once.")
            guest.dismiss(_TOO_FAST)
            return
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        try:
            self._answer(guest, message)
        except IllegalMove as refusal:
            guest.send("refusal", text=str(refusal))
        except tabletop.TabletopError as fault:
            self._fault = fault
            self._stirred.set()

    def _answer(self, guest: Guest, message: object) -> None:
        seat = guest.seat
        if seat is None:
            raise IllegalMove("You are only watching.")
        match message:
            case {"type": "move", "turn": turn, "moves": list(moves)} if all(
                isinstance(move, str) for move in moves
            ):
                self._check_turn(guest, turn)
                self._table.play(seat, moves)
                self._messages[seat].refund()  # The game itself limits real moves.
                self._moved()
            case {"type": "select", "turn": turn, "selection": int(n), "cards": list(picks)}:
                self._check_turn(guest, turn)
                try:
                    guest.feed.play_selection(n, picks)
                finally:
                    self._moved()  # It may be several moves, of which only a later one is refused.
                self._messages[seat].refund()
            case {"type": "weigh", "turn": turn, "picks": list(picks)}:
                self._check_turn(guest, turn)
                guest.send("verdict", **guest.feed.verdict(picks))
                if self._weighings[seat].spend():
                    self._messages[seat].refund()
            case {"type": "why", "turn": turn, "verb": str(verb), "picks": list(picks)}:
                self._check_turn(guest, turn)
                guest.send("refusal", **guest.feed.verb_refusal(verb, picks))
            case {"type": "why", "turn": turn, "card": str(code)}:
                self._check_turn(guest, turn)
                guest.send("refusal", **guest.feed.card_refusal(code))
            case {"type": "why", "turn": turn, "verb": str(verb)}:
                self._check_turn(guest, turn)
                guest.send("refusal", **guest.feed.verb_refusal(verb))
            case {"type": "why", "turn": turn, "move": str(move)}:
                self._check_turn(guest, turn)
                self._table.view(seat).parse(move)
            case {"type": "hint", "turn": turn}:
                self._check_turn(guest, turn)
                if seat in self._hints and not self._hints[seat].done():
                    raise IllegalMove("A hint is on its way.")
                self._hints[seat] = asyncio.create_task(self._hint(guest, seat))
            case {"type": "undo", "undos": undos}:
                if undos != self._undos:
                    raise IllegalMove("That move has been taken back already.")
                self._table.undo()
                self._undos += 1
                for other in self._guests:
                    other.feed = Feed(self._table, other.seat, self._undos)
                self._moved()
            case {"type": "emote", "text": str(text)}:
                if not self._emotes[seat].spend():
                    raise IllegalMove("Let the others get a word in.")
                self._table.emote(seat, text)
                self._update_all()
            case {"type": "level", "level": str(level)} if level in self._table.levels:
                self._table.level = level
                self._share_status()
            case _:
                raise IllegalMove("The table does not understand that message.")

    def _check_turn(self, guest: Guest, turn: object) -> None:
        to_move = self._table.to_move  # before the update, since a bot may move meanwhile
        self._update(guest)
        if to_move is None:
            raise IllegalMove("The game is over.")
        if to_move != guest.seat:
            raise IllegalMove("It is not your turn.")
        if turn != guest.feed.turn:
            raise IllegalMove("The game has moved on since then.")

    async def _hint(self, guest: Guest, seat: int) -> None:
        turn = guest.feed.turn
        advice = await _in_background(lambda: self._table.hint(seat))
        if turn == guest.feed.turn:
            guest.send("hint", **guest.feed.hint(advice))
        else:
            guest.send("hint", turn=turn, moves=[], hints=[], faces={})

    def _moved(self) -> None:
        self._update_all()
        self._stirred.set()
        if self._table.is_over:
            print(result(self._table), flush=True)

    def _update_all(self) -> None:
        for guest in self._guests:
            self._update(guest)

    def _update(self, guest: Guest) -> None:
        if news := guest.feed.news():
            guest.send("update", **news)

    def _tell_all(self, kind: str, **fields: object) -> None:
        for guest in self._guests:
            guest.send(kind, **fields)

    async def _watch_status(self) -> None:
        while True:
            self._share_status()
            await asyncio.sleep(0.5)

    def _share_status(self) -> None:
        for notice in self._table.take_notices():
            print(notice, file=sys.stderr)
            self._notices.append(notice)
        while self._notices and self._guests:
            self._tell_all("notice", text=self._notices.pop(0))
        preparing = self._table.preparing
        status: dict[str, object] = {
            "present": sorted({guest.seat for guest in self._guests if guest.seat is not None}),
            "preparing": None if preparing is None else int(100 * preparing),
            "levels": list(self._table.levels),
            "level": self._table.level,
        }
        if status != self._status:
            self._status = status
            self._tell_all("status", **status)


def result(table: tabletop.Table) -> str:
    """How the game ended, for the terminal."""
    names = [seat.name for seat in table.seats]
    frame = Presenter(table.view(None), names).frame
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, frame.scores, strict=True))
    return f"Game over. {frame.pause.title if frame.pause else ''} Scores: {scores}."


async def _in_background(work: Callable[[], T]) -> T:
    """Unlike `asyncio.to_thread`, this does not make Ctrl-C wait for a slow bot."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def work_and_report() -> None:
        try:
            outcome.set_result(work())
        except Exception as fault:
            outcome.set_exception(fault)

    threading.Thread(target=work_and_report, daemon=True).start()
    return await asyncio.wrap_future(outcome)
