"""Starts a card room, and runs it until it is stopped."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import socket
import sys

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response

from tabletop_web import page_files
from tabletop_web.card_room.addresses import is_loopback, own_site
from tabletop_web.card_room.arguments import PASSWORD, USUAL_PORT, Arguments
from tabletop_web.card_room.exchanges import NO_TABLE
from tabletop_web.card_room.games import Games
from tabletop_web.card_room.index import Index
from tabletop_web.card_room.kept_table import log
from tabletop_web.card_room.lobby_routes import lobby_routes
from tabletop_web.card_room.seating_routes import seating_routes
from tabletop_web.card_room.table_routes import table_routes
from tabletop_web.card_room.tables import Tables
from tabletop_web.card_room.visitors import Visitors
from tabletop_web.server import Server, listen

_SPARE_CONNECTIONS = 500  # for pages and pictures, beside the tables' sockets
_SWITCH_SECONDS = 0.0005  # The event loop waits this long for a thread after each system call.


def run(arguments: Arguments) -> None:
    with (
        listen(arguments.host, arguments.port, USUAL_PORT) as listener,
        contextlib.closing(Index(arguments.data)) as index,
    ):
        site = own_site(arguments.host, listener)
        tables = Tables(index, arguments.data / "saves", Games(), arguments.limits)
        _prepare_process(arguments)
        try:
            print(_greeting(site, arguments), flush=True)
            asyncio.run(_serve(tables, arguments, listener, site))
        except KeyboardInterrupt:
            print("\nThe card room is closed. The same command brings back every table.")


async def _serve(tables: Tables, arguments: Arguments, listener: socket.socket, site: str) -> None:
    limits = arguments.limits
    visitors = Visitors(limits, arguments.password)
    routes = [
        page_files.parts(NO_TABLE),
        *table_routes(tables, visitors, limits),
        *seating_routes(tables, visitors, site),
        *lobby_routes(tables, visitors),
    ]
    application = Starlette(routes=routes, exception_handlers={404: _nothing})
    most = limits.connections + _SPARE_CONNECTIONS
    server = Server(application, tables.stop, limit_concurrency=most)
    upkeep = asyncio.create_task(tables.look_after())
    upkeep.add_done_callback(lambda _: setattr(server, "should_exit", True))
    await server.serve([listener])
    if upkeep.done():
        upkeep.result()


async def _nothing(request: Request, fault: Exception) -> Response:
    return page_files.plain(NO_TABLE, 404)


def _prepare_process(arguments: Arguments) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    sys.setswitchinterval(_SWITCH_SECONDS)
    if sys.platform != "win32":
        import resource

        wanted = 2 * (arguments.limits.connections + arguments.limits.tables + _SPARE_CONNECTIONS)
        files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, wanted), most))


def _greeting(site: str, arguments: Arguments) -> str:
    lines = [f"{site}/", "", "The card room is open: that is its lobby."]
    if is_loopback(site):
        lines.append("It opens only on this computer. For other devices, add --host 0.0.0.0.")
    else:
        lines.append("The connection is not encrypted: use it on a network that you trust.")
    if arguments.password:
        lines.append("Opening a table needs the password.")
    elif not is_loopback(site):
        lines.append(f"Anyone who reaches it can open a table, unless you set {PASSWORD}.")
    return "\n".join([*lines, f"Tables are kept in {arguments.data}. Ctrl-C stops the room."])
