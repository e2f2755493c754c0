"""Carries messages between one browser and its table, and answers its heartbeat."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from starlette.websockets import WebSocket, WebSocketDisconnect

from tabletop_web.allowance import Allowance
from tabletop_web.guests import MOST_WINDOWS, TOO_FAST, Guest
from tabletop_web.party import Party

_PING = '{"type":"ping"}'

_Inbox = asyncio.Queue[str | None]


def is_from_our_page(socket: WebSocket) -> bool:
    try:
        origin = urlsplit(socket.headers.get("origin", ""))
    except ValueError:
        return False
    return origin.scheme in ("http", "https") and origin.netloc == socket.headers.get("host")


async def attend(
    socket: WebSocket,
    party: Party,
    seat: int | None,
    join: Callable[[Guest], Awaitable[None]],
    may_speak: Callable[[], bool] = lambda: True,
    most_windows: int = MOST_WINDOWS,
) -> None:
    """Returns once the browser has gone. `may_speak` is asked at each of its messages."""
    if (guest := party.guests.admit(seat, most_windows)) is None:
        await socket.close()
        return
    inbox = _Inbox()

    async def answer() -> None:
        """Apart from the listening, so that a slow table does not pass for a dead line."""
        try:
            await join(guest)
            while (text := await inbox.get()) is not None:
                await party.hear(guest, text)
        finally:
            await party.leave(guest)

    answering = asyncio.create_task(answer())
    try:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # It has gone.
            await socket.accept()
            await _carry(socket, guest, inbox, may_speak)
    finally:
        guest.dismiss()
        inbox.put_nowait(None)
        await answering


async def _carry(
    socket: WebSocket, guest: Guest, inbox: _Inbox, may_speak: Callable[[], bool]
) -> None:
    listening = asyncio.create_task(_listen(socket, guest, inbox, may_speak))
    try:
        while isinstance(message := await guest.outbox.get(), str):
            await socket.send_text(message)
        await socket.close(message)
    finally:
        listening.cancel()


async def _listen(
    socket: WebSocket, guest: Guest, inbox: _Inbox, may_speak: Callable[[], bool]
) -> None:
    pings = Allowance(5, 1)
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text") or ""
            if text == _PING and pings.spend():
                guest.send("pong")
            elif guest.allowances.messages.spend() and may_speak():
                inbox.put_nowait(text)
            else:
                guest.send("refusal", text="That is too many messages at once.")
                guest.dismiss(TOO_FAST)
                return
    finally:
        guest.dismiss()
