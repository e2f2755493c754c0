"""Reads a request's JSON, and turns any refusal or fault into a sentence."""

from __future__ import annotations

import asyncio
import json
import re
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from tabletop_web import page_files
from tabletop_web.card_room.kept_table import log
from tabletop_web.card_room.visitors import Visitors
from tabletop_web.refusal import Refusal

NO_TABLE = "There is no table at this link. Its host may have closed it, or the link is cut short."

_LONGEST_BODY = 16_384  # bytes
_BODY_SECONDS = 10

Handler = Callable[[Request], Awaitable[Response]]


def route(method: str, path: str, handler: Handler, visitors: Visitors) -> Route:
    async def guarded(request: Request) -> Response:
        try:
            visitors.check_request(request)
            return await handler(request)
        except Refusal as refusal:
            return page_files.plain(str(refusal), refusal.status)
        except Exception:
            log.exception("%s %s failed", method, path)  # the pattern, which has no secret in it
            return page_files.plain("The card room could not do that. Its log says why.", 500)

    return Route(path, guarded, methods=[method])


def as_json(content: object) -> Response:
    return Response(json.dumps(content), headers=page_files.HEADERS, media_type="application/json")


async def body_of(request: Request) -> dict[str, Any]:
    """Another site's page cannot send this media type, so it cannot act for a visitor."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Refusal("The card room takes only JSON.", 415)
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > _LONGEST_BODY:
                    raise Refusal(f"That request is over {_LONGEST_BODY:,} bytes.", 413)
        content = json.loads(body)
    except (TimeoutError, ClientDisconnect):
        raise Refusal("That request did not arrive whole.", 408) from None
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict):
        raise Refusal("The card room does not understand that request.")
    return content


def secret_in(body: dict[str, Any]) -> str:
    """The page draws a seat's secret itself, so an answer that is lost does not lose the seat."""
    secret = body.get("secret", secrets.token_urlsafe(16))
    if not (isinstance(secret, str) and re.fullmatch(r"[A-Za-z0-9_-]{22,64}", secret)):
        raise Refusal("A seat's secret has 22 to 64 letters and digits.")
    return secret
