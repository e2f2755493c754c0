"""The full-screen front end: whose turn it is, what is shown, and for how long."""

from __future__ import annotations

import asyncio
import contextlib
import sys
from collections import deque
from dataclasses import replace

import tabletop
from tabletop_repl import commands, pages, spans
from tabletop_repl.board import Board
from tabletop_repl.completion import completions
from tabletop_repl.keyboard import Keyboard
from tabletop_repl.moment import Moment
from tabletop_repl.pager import Pager
from tabletop_repl.screen import Screen
from tabletop_repl.session import Session
from tabletop_repl.spans import ACCENT, DIM, STRONG, Block, styled

_BEFORE_HAND_OVER = 2  # beats, for a person to see what their move did
_LONGEST_READING = 8  # beats, for a result that does not wait
_LARGEST_UNHURRIED_TABLE = 8
_WHEN_ASKED = "Tab completes   help  rules  score  last  hint  sort  undo  quit"
_WHEN_WAITING = "Enter skips ahead   pace fast  pace slow  quit"


class _Leaving(Exception):
    pass


def run(table: tabletop.Table) -> None:
    repl = _Repl(table)
    if not table.is_over:
        asyncio.run(repl.play())
    repl.print_ending()


class _Repl:
    def __init__(self, table: tabletop.Table) -> None:
        self._table = table
        self._session = Session(table, sys.stdout.encoding)
        self._style = self._session.style
        self._keyboard, self._pager = Keyboard(), Pager()
        self._screen = Screen(self._draw, self._keyboard.enter, self._complete, self._footer)
        self._moment = self._session.viewpoint.now()
        self._coming: deque[Moment] = deque()
        self._message: Block = []
        self._is_hurried = False  # until a result, or until a person is next asked
        self._is_handing_over = False

    async def play(self) -> None:
        showing = asyncio.create_task(self._screen.app.run_async())
        playing = asyncio.create_task(self._play())
        await asyncio.wait([showing, playing], return_when=asyncio.FIRST_COMPLETED)
        if self._screen.app.is_running and not self._screen.app.is_done:
            self._screen.app.exit()
        playing.cancel()
        with contextlib.suppress(EOFError):  # The terminal has gone.
            await showing
        with contextlib.suppress(asyncio.CancelledError, _Leaving):
            await playing

    def print_ending(self) -> None:
        session, style, (cells, _) = self._session, self._style, self._screen.size
        if not self._table.is_over:
            self._screen.print([*session.notices(), styled("You leave the table.")])
            return
        session.hand_to(None if session.is_shared else session.viewer)
        lines = pages.ending(session.viewpoint, style, cells, self._message + session.notices())
        self._screen.print([part for line in lines for part in spans.wrapped(line, cells)])

    async def _play(self) -> None:
        session = self._session
        while not self._screen.app.is_running:
            await asyncio.sleep(0)
        while self._coming or not self._table.is_over:
            if self._coming:
                await self._present(self._coming.popleft())
            elif session.must_hand_over:
                await self._hand_over()
            elif session.bot_to_move:
                self._show(self._moment)
                await asyncio.to_thread(self._table.play_bot)
                self._coming += session.advance()
            else:
                self._is_hurried = False
                self._show(session.viewpoint.now())
                await self._answer(await self._keyboard.read_in_turn())

    async def _present(self, moment: Moment) -> None:
        session, frame = self._session, moment.frame
        # The game's own result need not wait, since it is printed for good on leaving.
        if frame.pause and session.people and not frame.is_over:
            await self._hold(moment)
        elif frame.choice is None or self._coming:
            beats = frame.beats * min(1, _LARGEST_UNHURRIED_TABLE / moment.players)
            if frame.pause:
                beats += min(len(frame.pause.lines), _LONGEST_READING)
            elif not self._coming and session.must_hand_over and moment.viewer is not None:
                beats = max(beats, _BEFORE_HAND_OVER)
            self._show(replace(moment, frame=replace(frame, choice=None)))
            await self._linger(beats)

    async def _linger(self, beats: float) -> None:
        """Commands work meanwhile, and a page stops the clock."""
        keyboard, pager = self._keyboard, self._pager
        while pager.is_open or not self._is_hurried or self._may_read():
            try:
                async with asyncio.timeout(None if pager.is_open else beats * self._session.pace):
                    line = await keyboard.read()
            except TimeoutError:
                return
            is_paging = pager.is_open and not line.strip()
            if not is_paging and self._is_for_the_turn(line):
                return self._skip_ahead(line)
            if await self._answer(line) == "undone":
                return

    def _may_read(self) -> bool:
        """Lines behind an early move may count on it, so they wait with it."""
        return self._keyboard.has_unread_line and not self._keyboard.has_waiting_line

    async def _hold(self, moment: Moment) -> None:
        """Shows a result until a line is entered."""
        keyboard, (cells, rows) = self._keyboard, self._screen.size
        self._is_hurried = False
        self._show(moment)
        if not await self._read_page():
            return
        keyboard.stop_for_result(self._is_for_the_turn)
        self._pager.open(Board(moment, self._style, cells).result_page(rows), cells)
        self._show(moment)
        is_pasted = keyboard.has_unread_line and keyboard.has_waiting_line
        while not (line := await keyboard.read()).strip() and self._pager.has_more(rows):
            await self._answer(line)
        self._pager.close()
        self._message = []
        if is_pasted or self._is_for_the_turn(line):
            if line.strip():
                self._skip_ahead(line)
        elif await self._answer(line) != "undone":
            await self._read_page()

    async def _read_page(self) -> bool:
        """Waits until no page is open. False if a move is taken back meanwhile."""
        while self._pager.is_open:
            line = await self._keyboard.read()
            if line.strip() and self._is_for_the_turn(line):
                self._skip_ahead(line)
            elif await self._answer(line) == "undone":
                return False
        return True

    def _skip_ahead(self, line: str) -> None:
        self._is_hurried = True
        self._pager.close()
        if line.strip() and self._session.people:
            self._keyboard.keep_for_turn(line)

    def _is_for_the_turn(self, line: str) -> bool:
        about_moves = line.strip().lower() in ("hint", "moves")
        return about_moves or not commands.is_command(self._session, line)

    async def _answer(self, line: str) -> str:
        """Gives the kind of the reply."""
        session, (cells, rows) = self._session, self._screen.size
        self._message, kind = [], "note"
        if line.strip().lower().removeprefix("/") == "hint":
            self._message = [styled("Thinking...", DIM)]
            self._screen.app.invalidate()
        if line.strip() or session.is_asking:
            reply = await asyncio.to_thread(commands.answer, session, line, cells)
            if (kind := reply.kind) == "quit":
                raise _Leaving
            lines = (
                Board(self._moment, self._style, cells).whole() if kind == "table" else reply.lines
            )
            is_page = kind in ("page", "table")
            self._pager.open(lines if is_page else [], cells)
            self._message = [] if is_page else list(lines)
        else:
            self._pager.turn(rows)
        if kind == "refusal":
            self._keyboard.clear()  # What was typed ahead counted on this line.
        if kind == "undone":
            if not self._moment.frame.choice:
                self._keyboard.clear()
            self._coming.clear()
            self._moment = session.viewpoint.now()
        # A remark after the last move must not bring the result back.
        self._coming += (one for one in session.advance() if kind == "moved" or not one.frame.pause)
        self._show(self._moment)
        return kind

    async def _hand_over(self) -> None:
        seat = self._table.to_move
        assert seat is not None
        self._session.hand_to(None)
        self._keyboard.clear()
        self._screen.forget()
        self._message, self._is_handing_over = [], True
        invitation = f"Pass the keyboard to {self._style.names[seat]}, then press Enter."
        self._pager.open([[], styled(invitation, STRONG)], self._screen.size[0])
        self._screen.app.renderer.clear()
        self._show(self._session.viewpoint.now())
        if (await self._keyboard.read()).strip().lower() in ("quit", "/quit"):
            raise _Leaving
        self._screen.forget()
        self._pager.close()
        self._is_handing_over = False
        self._session.hand_to(seat)

    def _show(self, moment: Moment) -> None:
        self._moment = moment
        self._message += self._session.notices()
        name = "" if moment.viewer is None else self._style.short_name(moment.viewer)
        asking = styled(f"{name}> ", f"{STRONG} {ACCENT}")
        self._screen.prompt = asking if moment.frame.choice else styled("  ", DIM)
        self._screen.app.invalidate()

    def _footer(self) -> str:
        frame = self._moment.frame
        if self._is_handing_over:
            return ""
        if self._pager.has_more(self._screen.size[1]):
            return "Enter shows more"
        if frame.pause and self._session.people and not frame.is_over:
            return "Enter goes on"
        if self._pager.is_open:
            return "Enter returns to the table"
        advice = _WHEN_ASKED if frame.choice else _WHEN_WAITING
        progress = self._table.preparing
        return f"{advice}   bots {progress:.0%}" if progress else advice

    def _draw(self, cells: int, rows: int) -> Block:
        if self._pager.is_open:
            return self._pager.shown(rows)
        return Board(self._moment, self._style, cells).fitted(rows, self._message)

    def _complete(self, typed: str) -> list[str]:
        viewpoint = self._session.viewpoint
        return completions(typed, viewpoint.view, viewpoint.presenter, self._style, commands.WORDS)
