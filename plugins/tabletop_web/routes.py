"""The addresses of a table that is served by itself, and who may use them."""

from __future__ import annotations

import secrets
from collections.abc import Mapping

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from tabletop_web import page_files
from tabletop_web.party import Party
from tabletop_web.sockets import attend, is_from_our_page

_NO_SEAT = (
    "This link is for no seat at this table.\n"
    "Ask for yours: the links are printed where the game was started, and are new each time."
)


def application(party: Party, links: Mapping[str, int | None]) -> Starlette:
    """`links` gives the seat of each secret, or `None` for a spectator's."""

    def secret_of(connection: HTTPConnection) -> str | None:
        given = connection.path_params["secret"].encode(errors="replace")
        return next(
            (known for known in links if secrets.compare_digest(known.encode(), given)), None
        )

    async def nothing(request: Request, fault: Exception | None = None) -> Response:
        return page_files.plain(_NO_SEAT, 404)

    async def page(request: Request) -> Response:
        return page_files.page("index.html") if secret_of(request) else await nothing(request)

    async def picture(request: Request) -> Response:
        secret = secret_of(request)
        found = party.picture(links[secret], request.path_params["code"]) if secret else None
        return page_files.picture(found) if found else await nothing(request)

    async def connect(socket: WebSocket) -> None:
        secret = secret_of(socket)
        if secret is None or not is_from_our_page(socket):
            await socket.close()
        else:
            await attend(socket, party, links[secret], party.join)

    routes = [
        Route("/seat/{secret}", page),
        Route("/seat/{secret}/picture/{code}", picture),
        WebSocketRoute("/seat/{secret}/socket", connect),
        page_files.parts(_NO_SEAT),
    ]
    return Starlette(routes=routes, exception_handlers={404: nothing})
