"""The pages, scripts and pictures that the server gives out, with the headers that guard them."""

from __future__ import annotations

import hashlib
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

# Not `mimetypes`, which on some systems calls JavaScript plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}
_KEPT = {"Cache-Control": "private, max-age=86400"}  # as a card is drawn afresh at every move

# Read once, so that an upgrade under a running server cannot mix two versions.
_FILES = {
    path.name: path.read_bytes()
    for path in sorted(Path(__file__).with_name("page").iterdir())
    if path.suffix in _TYPES
}
VERSION = hashlib.sha256(b"".join(_FILES.values())).hexdigest()[:16]


def page(name: str) -> Response:
    return Response(_FILES[name], headers=HEADERS, media_type="text/html")


def picture(found: tuple[str, bytes]) -> Response:
    media_type, data = found
    return Response(data, headers=HEADERS | _KEPT, media_type=media_type)


def plain(words: str, status: int) -> Response:
    return PlainTextResponse(f"{words}\n", status, HEADERS)


def parts(missing: str) -> Route:
    """The route of all that the pages load. `missing` is said of any other file."""

    async def part(request: Request) -> Response:
        if (name := request.path_params["name"]) not in _FILES:
            return plain(missing, 404)
        headers = HEADERS | {"Cache-Control": "no-cache", "ETag": f'"{VERSION}"'}
        if VERSION in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(_FILES[name], headers=headers, media_type=_TYPES[Path(name).suffix])

    return Route("/page/{name}", part)
