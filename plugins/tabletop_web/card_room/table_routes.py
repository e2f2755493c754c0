"""The addresses of a seat in a card room. They are those of a table that is served by itself."""

from __future__ import annotations

import contextlib
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from tabletop_web import page_files
from tabletop_web.card_room.exchanges import NO_TABLE, as_json, route
from tabletop_web.card_room.index import INVITED, WATCHING
from tabletop_web.card_room.limits import Limits
from tabletop_web.card_room.seating_routes import hosts_record, link_of
from tabletop_web.card_room.tables import Tables
from tabletop_web.card_room.visitors import Visitors
from tabletop_web.guests import LATER, MOST_WINDOWS
from tabletop_web.refusal import Refusal
from tabletop_web.sockets import attend, is_from_our_page


def table_routes(tables: Tables, visitors: Visitors, limits: Limits) -> list[BaseRoute]:
    index = tables.index

    async def page(request: Request) -> Response:
        is_waiting = link_of(index, request).record.is_waiting
        return page_files.page("seating.html" if is_waiting else "index.html")

    async def close(request: Request) -> Response:
        await tables.close(hosts_record(index, request))
        return as_json({})

    async def picture(request: Request) -> Response:
        link, code = link_of(index, request), request.path_params["code"]
        if found := tables.picture(link.record, link.player, code):
            return page_files.picture(found)
        raise Refusal(NO_TABLE, 404)

    async def connect(socket: WebSocket) -> None:
        link = index.find(socket.path_params["secret"])
        if (
            not link
            or link.seat == INVITED
            or link.record.is_waiting
            or not is_from_our_page(socket)
        ):
            await socket.close()
            return
        try:
            with visitors.connected(socket) as visitor:
                party = tables.party(link.record)
                if link.seat == WATCHING and party.guests.watchers >= limits.watchers:
                    raise Refusal("This table has as many watchers as it can hold.")
                join = partial(tables.join, party)
                most = limits.watchers if link.seat == WATCHING else MOST_WINDOWS
                await attend(socket, party, link.player, join, visitor.messages.spend, most)
        except Refusal as refusal:  # A page cannot read a refused handshake.
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):
                await socket.accept()
                await socket.send_json({"type": "trouble", "text": str(refusal)})
                await socket.close(LATER)

    return [
        route("GET", "/seat/{secret}", page, visitors),
        route("DELETE", "/seat/{secret}", close, visitors),
        route("GET", "/seat/{secret}/picture/{code}", picture, visitors),
        WebSocketRoute("/seat/{secret}/socket", connect),
    ]
