"""The lobby's addresses: the games, one's own tables, and opening a new one."""

from __future__ import annotations

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tabletop_web import page_files
from tabletop_web.card_room import seating
from tabletop_web.card_room.exchanges import as_json, body_of, route, secret_in
from tabletop_web.card_room.index import INVITED, Link
from tabletop_web.card_room.tables import Tables
from tabletop_web.card_room.visitors import Visitors
from tabletop_web.refusal import Refusal

_MOST_LISTED = 100


def lobby_routes(tables: Tables, visitors: Visitors) -> list[Route]:
    games, index = tables.games, tables.index

    async def lobby(request: Request) -> Response:
        return page_files.page("lobby.html")

    async def list_games(request: Request) -> Response:
        return as_json({"games": games.for_the_page, "has_password": visitors.has_password})

    async def picture(request: Request) -> Response:
        if found := games.pictures.get(request.path_params["key"]):
            return page_files.picture(found)
        raise Refusal("There is no such picture.", 404)

    async def open_table(request: Request) -> Response:
        body = await body_of(request)
        visitors.check_password(request, body.get("password"))
        secret, listing = secret_in(body), games.listing(body.get("game"))
        if not index.find(secret):
            options = games.checked_options(listing.name, body.get("options", {}))
            chairs = seating.first_chairs(listing, body.get("name"), body.get("others"))
            visitors.check_opening(request)
            await tables.open(listing.name, options, chairs, secret)
        return as_json({"link": f"/seat/{secret}"})

    async def own_tables(request: Request) -> Response:
        """A browser knows its own secrets. The server keeps no list of a person's tables."""
        given = (await body_of(request)).get("secrets")
        if not isinstance(given, list) or len(given) > _MOST_LISTED:
            raise Refusal(f"Give a list of up to {_MOST_LISTED} secrets.")
        links = {secret: index.find(secret) for secret in given if isinstance(secret, str)}
        own = {key: link for key, link in links.items() if link and link.seat != INVITED}
        return as_json([_summary(secret, link) for secret, link in own.items()])

    return [
        route("GET", "/", lobby, visitors),
        route("GET", "/games", list_games, visitors),
        route("GET", "/picture/{key}", picture, visitors),
        route("POST", "/tables", open_table, visitors),
        route("POST", "/tables/own", own_tables, visitors),
    ]


def _summary(secret: str, link: Link) -> dict[str, object]:
    record = link.record
    return {
        "secret": secret,
        "title": record.title,
        "names": [chair.name for chair in record.chairs],
        "seat": link.player,
        "asked": record.asked,
        "is_waiting": record.is_waiting,
        "is_over": record.is_over,
        "used": link.used,
        "watching": record.watching_link,
    }
