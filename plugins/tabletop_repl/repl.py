"""The full-screen front end: whose turn it is, what is shown, and for how long."""

from __future__ import annotations

import asyncio
import contextlib
import sys
from collections import deque
from collections.abc import Sequence

import tabletop
from tabletop_repl import board, pages, text
from tabletop_repl.board import Board
from tabletop_repl.frame import Frame
from tabletop_repl.screen import Screen
from tabletop_repl.session import Reply, Session
from tabletop_repl.text import ACCENT, DIM, STRONG, Line, styled
from tabletop_repl.typed_moves import completions
from tabletop_repl.wording import EMOTES

# How long each moment is shown, as a multiple of the pace.
_UNSEEN_MOVE, _TRICK, _END_OF_HAND, _BEFORE_HAND_OVER = 0.15, 2.2, 5, 2
_LARGEST_UNHURRIED_TABLE = 8
_WHEN_ASKED = "Tab completes   help  rules  score  last  hint  undo  quit"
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
        self._screen = Screen(self._draw, self._enter, self._complete, self._footer)
        self._frame = self._present()
        self._message: list[Line] = []
        self._page: Sequence[Line] = ()  # shown in place of the table
        self._page_top = 0
        self._typed: deque[str] = deque()
        self._woken = asyncio.Event()
        self._hurried = False  # until a person is next asked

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
        session, (cells, _) = self._session, self._screen.size
        if not self._table.is_over:
            self._screen.print([*session.notices(), styled("You leave the table.")])
            return
        view = self._table.view(session.viewer if len(session.people) == 1 else None)
        story = session.story(view)
        lines = [styled(view.game.title, STRONG)]
        # The sheet comes first, so that a long one cannot push the result off the screen.
        if story.totals or max(map(abs, view.scores)) > 1:
            lines += pages.score_sheet(view, story, cells)[:-1]
        lines += text.flowed(pages.closing_words(story), cells)
        lines += [*self._message, *session.notices(), pages.verdict(view, self._style)]
        self._screen.print([part for line in lines for part in text.wrapped(line, cells)])

    async def _play(self) -> None:
        while not self._screen.app.is_running:
            await asyncio.sleep(0)
        while not self._table.is_over:
            before = self._frame.view
            if self._session.must_hand_over:
                await self._hand_over()
            elif self._session.bot_to_move:
                self._show(self._frame)
                await asyncio.to_thread(self._table.play_bot)
                await self._follow(before)
            elif (await self._ask()).kind == "moved":
                await self._follow(before)

    async def _ask(self) -> Reply:
        self._hurried = False
        self._show(self._frame)
        return await self._answer(await self._next_line())

    async def _answer(self, line: str) -> Reply:
        cells, rows = self._screen.size
        self._message = []
        if not line.strip():
            self._page_top += rows
            if self._page_top >= len(self._page):
                self._page = ()
            return Reply("note")
        reply = await asyncio.to_thread(self._session.answer, line, cells)
        if reply.kind == "quit":
            raise _Leaving
        self._page, self._page_top = (), 0
        if reply.kind in ("page", "table"):
            lines = reply.lines or Board(self._frame, self._style, cells).whole()
            self._page = [part for line in lines for part in _wrapped(line, cells)]
        else:
            self._message = list(reply.lines)
        if reply.kind == "refusal":
            self._typed.clear()  # What was typed ahead counted on this line.
        if reply.kind != "moved":
            self._frame = self._present()
        return reply

    async def _follow(self, before: tabletop.View) -> None:
        """Shows what a move led to, stopping where the rules cleared cards away."""
        now = self._present()
        view, story = now.view, self._session.story(now.view)
        start = len(before.history)
        events = view.history[start:]
        if held := now.held_back(before, story):
            await self._linger(held, _END_OF_HAND if story.hand_began >= start else _TRICK)
            now = self._present()
        self._frame = now
        if self._session.must_hand_over and self._session.viewer is not None:
            await self._linger(now, _BEFORE_HAND_OVER)
        elif self._session.bot_to_move or view.is_over:
            seen = any(e.kind != "move" and (e.kind != "cards" or not e.chosen) for e in events)
            seen = seen or any(e.kind == "move" and e.verb and None not in e.args for e in events)
            crowd = min(1, _LARGEST_UNHURRIED_TABLE / view.players)
            await self._linger(now, crowd * (1 if seen else _UNSEEN_MOVE))

    async def _linger(self, frame: Frame, beats: float) -> None:
        """Shows a frame for a while. Commands work meanwhile, and a page stops the clock."""
        self._show(frame)
        while self._typed or self._page or not self._hurried:
            try:
                async with asyncio.timeout(None if self._page else beats * self._session.pace):
                    line = await self._next_line()
            except TimeoutError:
                return
            if self._page and not line.strip():
                await self._answer(line)
            elif not self._is_for_the_turn(line):
                if (await self._answer(line)).kind == "undone":
                    return
            else:
                self._hurried, self._page = True, ()
                if line.strip() and self._session.people:
                    self._typed.appendleft(line)  # A move typed ahead waits for its turn.
                return
            self._show(frame if frame.paused else self._frame)

    def _is_for_the_turn(self, line: str) -> bool:
        about_moves = line.strip().lower() in ("hint", "moves")
        return about_moves or not self._session.is_command(line, self._session.view())

    async def _hand_over(self) -> None:
        seat = self._table.to_move
        assert seat is not None
        self._session.viewer = None
        self._typed.clear()
        self._message = []
        self._screen.forget()
        self._frame = self._present()
        invitation = f"Pass the keyboard to {self._style.names[seat]}, then press Enter."
        self._page, self._page_top = (
            [[], *_wrapped(styled(invitation, STRONG), self._screen.size[0])],
            0,
        )
        self._screen.prompt = []
        self._screen.app.renderer.clear()
        self._screen.app.invalidate()
        if (await self._next_line()).strip().lower() in ("quit", "/quit"):
            raise _Leaving
        self._screen.forget()
        self._session.viewer, self._page = seat, ()
        self._frame = self._present()

    def _present(self) -> Frame:
        view = self._session.view()
        return Frame.of(view, self._session.story(view))

    def _show(self, frame: Frame) -> None:
        self._frame = frame
        self._message += self._session.notices()
        screen, viewer = self._screen, self._session.viewer
        name = "" if viewer is None else self._style.short_name(viewer)
        screen.prompt = (
            styled(f"{name}> ", f"{STRONG} {ACCENT}") if frame.is_asking else styled("  ", DIM)
        )
        screen.app.invalidate()

    def _footer(self) -> str:
        if self._session.viewer is None and self._session.must_hand_over:
            return ""
        if self._page:
            more = self._page_top + self._screen.size[1] < len(self._page)
            return "Enter shows more" if more else "Enter returns to the table"
        advice = _WHEN_ASKED if self._frame.is_asking else _WHEN_WAITING
        progress = self._table.preparing
        return advice if progress is None else f"{advice}   bots warm up {progress:.0%}"

    def _draw(self, cells: int, rows: int) -> Sequence[Line]:
        if self._page:
            return self._page[self._page_top :][:rows]
        return board.draw(self._frame, self._style, cells, rows, self._message)

    def _complete(self, typed: str) -> list[str]:
        return completions(typed, self._session.view(), self._style, [*pages.COMMANDS, *EMOTES])

    def _enter(self, line: str) -> None:
        self._typed.append(line)
        self._woken.set()

    async def _next_line(self) -> str:
        while not self._typed:
            self._woken.clear()
            await self._woken.wait()
        return self._typed.popleft()


def _wrapped(line: Line, cells: int) -> list[Line]:
    whole = text.unstyled(line)
    indent = len(whole) - len(whole.lstrip(" -*"))
    return text.wrapped(line, cells, min(indent, 8))
