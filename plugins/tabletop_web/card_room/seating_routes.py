"""The addresses by which people come to a table: its invitation, and its seats before the deal."""

from __future__ import annotations

import io
from dataclasses import asdict

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tabletop_web import page_files
from tabletop_web.card_room import seating
from tabletop_web.card_room.addresses import is_loopback, site_for_friends
from tabletop_web.card_room.exchanges import NO_TABLE, as_json, body_of, route, secret_in
from tabletop_web.card_room.index import INVITED, WATCHING, Index, Link
from tabletop_web.card_room.record import Record
from tabletop_web.card_room.tables import Tables
from tabletop_web.card_room.visitors import Visitors
from tabletop_web.refusal import Refusal


def link_of(index: Index, request: Request) -> Link:
    """An invitation works only under /join, and any other secret only under /seat."""
    is_invitation = "invitation" in request.path_params
    link = index.find(request.path_params["invitation" if is_invitation else "secret"])
    if link is None or is_invitation != (link.seat == INVITED):
        raise Refusal(NO_TABLE, 404)
    return link


def hosts_record(index: Index, request: Request) -> Record:
    if (link := link_of(index, request)).seat != 0:
        raise Refusal("Only the host can do that.", 403)
    return link.record


def seating_routes(tables: Tables, visitors: Visitors, own_site: str) -> list[Route]:
    index = tables.index

    def invitation_to(record: Record, request: Request) -> str:
        return f"{site_for_friends(request, own_site)}/join/{record.invitation}"

    async def page(request: Request) -> Response:
        link_of(index, request)
        return page_files.page("seating.html")

    async def code(request: Request) -> Response:
        drawn, address = io.BytesIO(), invitation_to(link_of(index, request).record, request)
        segno.make_qr(address, error="m").save(drawn, kind="svg", omitsize=True, light="white")
        return Response(drawn.getvalue(), headers=page_files.HEADERS, media_type="image/svg+xml")

    async def show(request: Request) -> Response:
        link = link_of(index, request)
        record = link.record
        shown = {
            "title": record.title,
            "settings": record.settings,
            "chairs": [asdict(chair) for chair in record.chairs],
            "is_waiting": record.is_waiting,
            "seat": link.player,
            "watching": record.watching_link,
        }
        if link.seat != WATCHING:  # or a link for watching would do for taking a seat
            address = invitation_to(record, request)
            shown |= {"invitation": address, "is_local": is_loopback(address)}
        return as_json(shown)

    async def sit(request: Request) -> Response:
        body = await body_of(request)
        record, secret = link_of(index, request).record, secret_in(body)
        if not index.find(secret):  # Otherwise the same request has come twice.
            index.reseat(record, seating.sit(record, body.get("seat"), body.get("name")), secret)
        return as_json({"link": f"/seat/{secret}"})

    async def reassign(request: Request) -> Response:
        body = await body_of(request)
        record = hosts_record(index, request)
        index.reseat(record, seating.reassign(record, body.get("seat"), body.get("holder")), None)
        return await show(request)

    return [
        route("GET", "/join/{invitation}", page, visitors),
        route("GET", "/join/{invitation}/code.svg", code, visitors),
        route("GET", "/join/{invitation}/seating", show, visitors),
        route("POST", "/join/{invitation}/seating", sit, visitors),
        route("GET", "/seat/{secret}/seating", show, visitors),
        route("POST", "/seat/{secret}/seating", reassign, visitors),
    ]
