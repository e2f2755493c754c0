"""Opens a port, and runs a web server on it."""

from __future__ import annotations

import asyncio
import errno
import socket
from collections.abc import Awaitable, Callable
from typing import Any

import uvicorn
from starlette.types import ASGIApp

import tabletop

LONGEST_MESSAGE = 4096  # bytes
# A browser that is silent for the sum of these counts as gone. page/connection.js does the same.
_PING_EVERY, _PONG_WITHIN = 4, 9


class Server(uvicorn.Server):
    """`farewell` is called as it stops, while the pages can still be told why."""

    def __init__(
        self, application: ASGIApp, farewell: Callable[[], Awaitable[None]], **settings: Any
    ) -> None:
        config = uvicorn.Config(
            application,
            lifespan="off",
            log_level="critical",  # Lower levels print links, and a line for each refusal.
            server_header=False,
            ws_max_size=LONGEST_MESSAGE,
            ws_ping_interval=_PING_EVERY,
            ws_ping_timeout=_PONG_WITHIN,
            timeout_graceful_shutdown=2,
            **settings,
        )
        super().__init__(config)
        self._farewell = farewell

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._farewell()
        await asyncio.sleep(0.1)
        await super().shutdown(sockets)


def listen(host: str, port: int | None, usual_port: int) -> socket.socket:
    """With no port it takes the usual one, or else any that is free."""
    wanted = usual_port if port is None else port
    try:
        family, *_, address = socket.getaddrinfo(host, wanted, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        problem = f"`{host}` is not an address or a known name"
    except OSError as fault:
        if fault.errno == errno.EADDRINUSE and port is None:
            return listen(host, 0, usual_port)
        if fault.errno == errno.EADDRINUSE:
            raise tabletop.TabletopError(
                f"port {port} is already in use\n"
                "help: give another with --port, or --port 0 to have a free one chosen"
            ) from None
        reason = str(fault.strerror).partition(" (while")[0]  # `os.strerror` lacks Windows's own
        problem = f"cannot listen on {host}, port {wanted}: {reason}"
    else:
        # Each connection inherits this. Without it, a second small message waits for 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise tabletop.TabletopError(
        f"{problem}\nhelp: --host takes an address of this computer, or 0.0.0.0 for all of them"
    )


def site_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
