"""What a page may ask of its table.

A message that changes the game names the point that it is meant for. So a page may send it again
after a drop or a restart, and it is still obeyed only once.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from tabletop import IllegalMove
from tabletop_web.guests import Guest
from tabletop_web.live_table import LiveTable

MOST_REMARKS = 1000  # from one seat in one game, which keeps its save small
_OF_A_CHOICE = ("move", "select", "weigh", "why", "hint")


class _Stale(IllegalMove):
    """The point that the message was meant for has passed."""


async def answer(live: LiveTable, guest: Guest, text: str, hint: Callable[[], None]) -> None:
    """`hint` starts work on one, which must not hold up the table."""
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        parsed = None
    message = parsed if isinstance(parsed, dict) else {}
    try:
        if guest.seat is None:
            raise IllegalMove("You are only watching.")
        if message.get("type") in _OF_A_CHOICE:
            _check_turn(live, guest, message)
            _answer_choice(live, guest, guest.seat, message, hint)
        else:
            await _answer_other(live, guest, guest.seat, message)
    except IllegalMove as refusal:
        if not (isinstance(refusal, _Stale) and message.get("resent")):
            guest.send("refusal", text=str(refusal))
    live.refresh()
    if type(message.get("id")) is int:
        guest.send("done", id=message["id"])


def _check_turn(live: LiveTable, guest: Guest, message: dict[str, Any]) -> None:
    live.update(guest)
    feed = live.feeds[guest]
    if live.table.is_over:
        raise _Stale("The game is over.")
    if not feed.is_asked:
        raise _Stale("It is not your turn.")
    if not feed.is_at(message.get("turn"), message.get("made")):
        raise _Stale("The game has moved on since then.")


def _answer_choice(
    live: LiveTable, guest: Guest, seat: int, message: object, hint: Callable[[], None]
) -> None:
    feed, allowances = live.feeds[guest], guest.allowances
    match message:
        case {"type": "move", "moves": list(moves)} if all(isinstance(m, str) for m in moves):
            live.table.play(seat, moves)
            allowances.messages.refund()  # The game itself limits real moves.
        case {"type": "select", "selection": int(number), "cards": list(picks)}:
            feed.play_selection(number, picks)
            allowances.messages.refund()
        case {"type": "weigh", "picks": list(picks)}:
            guest.send("verdict", **feed.verdict(picks))
            if allowances.weighings.spend():
                allowances.messages.refund()
        case {"type": "why", "verb": str(verb), "picks": list(picks)}:
            guest.send("refusal", **feed.verb_refusal(verb, picks))
        case {"type": "why", "card": str(code)}:
            guest.send("refusal", **feed.card_refusal(code))
        case {"type": "why", "verb": str(verb)}:
            guest.send("refusal", **feed.verb_refusal(verb))
        case {"type": "why", "move": str(move)}:
            live.table.view(seat).parse(move)
        case {"type": "hint"}:
            hint()
        case _:
            raise IllegalMove("The table does not understand that message.")


async def _answer_other(live: LiveTable, guest: Guest, seat: int, message: dict[str, Any]) -> None:
    table, notes = live.table, live.notes
    match message:
        case {"type": "undo", "undos": rewinds}:
            if rewinds != notes.rewinds:
                raise _Stale("That move has been taken back already.")
            if not table.can_undo:
                table.undo()  # which says why not
            await live.undo()
        case {"type": "again", "game": game}:
            if game == notes.games and not table.is_over:
                raise IllegalMove("This game is not over yet.")
            if game == notes.games:  # Otherwise somebody else has just dealt.
                await live.play_again()
        case {"type": "emote", "text": str(text)}:
            _check_remark(live, guest, message.get("said"))
            table.emote(seat, text)
        case {"type": "level", "level": str(level)} if level in table.levels:
            table.level = notes.level = level
        case {"type": "stand-in", "seat": int(other), "on": bool(is_on)}:
            (live.stand_ins.add if is_on else live.stand_ins.remove)(int(other), seat)
        case _:
            raise IllegalMove("The table does not understand that message.")


def _check_remark(live: LiveTable, guest: Guest, said: object) -> None:
    live.update(guest)
    feed = live.feeds[guest]
    if said not in (None, feed.said):
        raise _Stale("The table has moved on, so that was not said.")
    if feed.said[1] >= MOST_REMARKS:
        raise IllegalMove(f"A player has {MOST_REMARKS:,} remarks in a game, and yours are used.")
    if not guest.allowances.remarks.spend():
        raise IllegalMove("Let the others get a word in.")
