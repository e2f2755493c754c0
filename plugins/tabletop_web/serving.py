"""Opens the port, prints the links, and serves the table until it is stopped."""

from __future__ import annotations

import asyncio
import errno
import ipaddress
import os
import secrets
import socket
import sys

import uvicorn

import tabletop
from tabletop_web.room import LONGEST_MESSAGE, Room, result
from tabletop_web.routes import application

USUAL_PORT = 8752
_PACES = {"slow": 1.2, "normal": 0.6, "fast": 0.2}


def run(table: tabletop.Table, host: str, port: int | None) -> None:
    people: list[int | None] = [n for n, seat in enumerate(table.seats) if seat.is_human]
    if not people and not sys.stdout.isatty():  # Nobody would see the link.
        while not table.is_over:
            table.play_bot()
        print(result(table))
        return
    links = {secrets.token_urlsafe(16): seat for seat in people or [None]}
    with _listen(host, port) as listener:
        room = Room(table, _pace())
        print(_invitation(table, links, host, listener), flush=True)
        try:
            asyncio.run(serve(server_for(room, links), listener, room))
        except KeyboardInterrupt:
            print("\nThe table is closed.")


def server_for(room: Room, links: dict[str, int | None]) -> uvicorn.Server:
    config = uvicorn.Config(
        application(room, links),
        lifespan="off",
        log_level="critical",  # Lower levels print links, and a line for each refusal.
        server_header=False,
        proxy_headers=False,
        ws_max_size=LONGEST_MESSAGE,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


async def serve(server: uvicorn.Server, listener: socket.socket, room: Room) -> None:
    playing = asyncio.create_task(room.run())
    playing.add_done_callback(lambda _: setattr(server, "should_exit", True))
    try:
        await server.serve([listener])
        if playing.done():
            playing.result()
    finally:
        playing.cancel()


def _listen(host: str, port: int | None) -> socket.socket:
    wanted = USUAL_PORT if port is None else port
    try:
        family, *_, address = socket.getaddrinfo(host, wanted, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        problem = f"`{host}` is not an address or a known name"
    except OSError as fault:
        if fault.errno == errno.EADDRINUSE and port is None:
            return _listen(host, 0)
        if fault.errno == errno.EADDRINUSE:
            raise tabletop.TabletopError(
                f"port {port} is already in use\n"
                "help: give another with --port, or leave that out to have a free one chosen"
            ) from None
        problem = f"cannot listen on {host}, port {wanted}: {os.strerror(fault.errno or 0)}"
    raise tabletop.TabletopError(
        f"{problem}\nhelp: --host takes an address of this computer, or 0.0.0.0 for all of them"
    )


def _invitation(
    table: tabletop.Table, links: dict[str, int | None], host: str, listener: socket.socket
) -> str:
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    if address.is_unspecified:
        host = socket.gethostname()
    site = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    names = {seat: "Watch" if seat is None else table.seats[seat].name for seat in links.values()}
    width = max(map(len, names.values()))
    lines = [f"{table.game.title} is on the table. Open your link in a browser:", ""]
    lines += [f"  {names[seat]:{width}}  {site}/seat/{secret}" for secret, seat in links.items()]
    lines.append("")
    if len(links) > 1:
        lines.append("A link shows that player's cards, so give each only to its player.")
    if address.is_unspecified:
        lines.append(f"If a device cannot find {host}, put this computer's IP address there.")
    if not address.is_loopback:
        lines.append("The connection is not encrypted: play on a network that you trust.")
    elif len(links) > 1:
        lines.append("They open only on this computer. For other devices, add --host 0.0.0.0.")
    return "\n".join([*lines, "Ctrl-C closes the table."])


def _pace() -> float:
    """The seconds that a move is shown for, until a player chooses otherwise."""
    wanted = os.environ.get("TABLETOP_PACE", "")
    try:
        seconds = float(_PACES.get(wanted, wanted))
    except ValueError:
        return _PACES["normal"]
    return seconds if 0 <= seconds <= 10 else _PACES["normal"]
