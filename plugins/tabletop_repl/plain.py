"""The front end for pipes, dumb terminals and screen readers: sentences out, lines in."""

from __future__ import annotations

import io
import sys
import time
from collections.abc import Iterable

import tabletop
from tabletop_repl import pages
from tabletop_repl.move_summary import offers
from tabletop_repl.scene import Spot, spots_of, with_rows
from tabletop_repl.seats import contents, is_blank
from tabletop_repl.session import Session
from tabletop_repl.style import Style, heading, spoken
from tabletop_repl.text import Line, counted, styled, unstyled

_SCREENFUL = 60
_LONGEST_SILENCE = 0.2  # seconds for which bots' moves may go untold


def run(table: tabletop.Table) -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    _Plain(table).play()


class _Plain:
    def __init__(self, table: tabletop.Table) -> None:
        self._table = table
        self._session = Session(table, encoding=None)
        self._style = self._session.style

    def play(self) -> None:
        table, session = self._table, self._session
        print(
            unstyled(styled(table.game.title)) + f": {self._style.owners(range(len(table.seats)))}."
        )
        if session.people:
            print("Type help for the commands, rules for the game, or quit to leave.")
        while not table.is_over:
            if session.bot_to_move:
                self._let_bots_play()
            elif not self._take_turn():
                print("You leave the table.")
                return
        self._narrate()
        view = session.view()
        _print([styled(pages.score_line(view, self._style)), pages.verdict(view, self._style)])

    def _let_bots_play(self) -> None:
        deadline = time.monotonic() + _LONGEST_SILENCE
        try:
            while self._session.bot_to_move and time.monotonic() < deadline:
                self._table.play_bot()
        finally:
            self._narrate()

    def _narrate(self, silently: bool = False) -> None:
        story = self._session.story(self._session.view())
        if not silently:
            _print(sentence.line for sentence in story.sentences[story.told :])
        story.told = len(story.sentences)
        _print(self._session.notices())

    def _take_turn(self) -> bool:
        """Asks until a move is made or taken back. False if the person leaves."""
        session = self._session
        if session.must_hand_over and not self._hand_over():
            return False
        self._narrate()
        view = session.view()
        _print([[], *_describe(view, self._style, everything=False), _question(view, self._style)])
        while (line := _read("> ")) is not None:
            if not line.strip():
                continue
            reply = session.answer(line)
            _print(_describe(view, self._style, True) if reply.kind == "table" else reply.lines)
            if reply.kind == "quit":
                break
            self._narrate(silently=reply.kind == "undone")
            if reply.kind in ("moved", "undone"):
                return True
        return False

    def _hand_over(self) -> bool:
        seat = self._table.to_move
        assert seat is not None
        # A pipe has nobody to hide cards from, and its next line is a move.
        if sys.stdin.isatty():
            print("\n" * _SCREENFUL * (self._session.viewer is not None))
            line = _read(f"Pass the keyboard to {self._style.names[seat]}, then press Enter. ")
            if line is None or line.strip().lower() == "quit":
                return False
        self._session.viewer = seat
        return True


def _print(lines: Iterable[Line]) -> None:
    for line in lines:
        print(unstyled(line))


def _read(prompt: str) -> str | None:
    """A line, or None at the end of the input."""
    while True:
        try:
            print(prompt, end="", flush=True)
            line = sys.stdin.readline()
        except KeyboardInterrupt:
            if not sys.stdin.isatty():
                raise
            print()
            continue
        if not (line and sys.stdin.isatty()):
            _print([styled(line.strip())])
        return line or None


def _question(view: tabletop.View, style: Style) -> Line:
    assert view.seat is not None
    lead = f"choose {view.remaining}" if view.remaining > 1 else "your move"
    moves = "; or ".join(map(unstyled, offers(view, style)))
    return styled(f"{style.names[view.seat]}, {lead}: {moves}")


def _describe(view: tabletop.View, style: Style, everything: bool) -> list[Line]:
    """The table in sentences. Others' face-down cards are counted only on request."""
    facts = [pages.score_line(view, style)] if everything or any(view.scores) else []
    values: dict[str, list[str]] = {}
    for value in view.values:
        if not is_blank(value.value):
            said = unstyled(style.value(value.kind, value.value, view.teams))
            values.setdefault(value.name, []).append(f"{style.owners(value.seats)} {said}".strip())
    facts += [f"{heading(name)}: {', '.join(said)}." for name, said in values.items()]
    fan = view.places and (view.places.name, tuple(view.places.seats))
    spots = spots_of(view)
    fans = [spot for spot in spots if (spot.name, spot.seats) == fan]
    spots = with_rows([spot for spot in spots if spot not in fans]) + fans
    for spot in sorted(spots, key=lambda spot: view.seat in spot.seats):
        is_fan = (spot.name, spot.seats) == fan
        is_laid_out = is_fan or spot.places or spot.index or not spot.seats
        if spot.cards and (everything or is_laid_out or spot.face_up):
            owner = "Your" if view.seat in spot.seats else f"{style.owners(spot.seats)}'s"
            name = f"{owner} {spoken(spot.name)}" if spot.seats else heading(spot.name)
            facts.append(f"{name}: {_cards(spot, style, is_fan)}.")
    return [styled(fact) for fact in facts]


def _cards(spot: Spot, style: Style, numbered: bool) -> str:
    if spot.is_trick:
        plays = zip(spot.played_by, spot.cards, strict=True)
        return ", ".join(f"{style.names[seat]} {card}" for seat, card in plays if seat is not None)
    if spot.places or (numbered and spot.face_up):
        pairs = zip(spot.places or range(1, len(spot.cards) + 1), spot.cards, strict=True)
        return ", ".join(f"{place} {card or 'face down'}" for place, card in pairs)
    if spot.stacked and spot.ordered and spot.face_up:
        return f"{spot.cards[-1]} on top, {counted(len(spot.cards), 'card')}"
    return unstyled(contents(spot, style)) + (" face down" if numbered else "")
