"""The pages of a site, for `tabletop export`."""

from __future__ import annotations

import html
from collections.abc import Sequence
from pathlib import Path

from tabletop.presentation import Listing
from tabletop_web.listing import cover_pictures
from tabletop_web.listing import described as described

_PAGE = Path(__file__).parents[1] / "page"
_SERVICE_WORKER = "offline.js"  # It governs only the folder that it is in.
# A host may send no header, so the page itself says that it loads nothing from elsewhere.
_POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'"
_UNSTARTED = (
    '<div id="front"><p id="unstarted">Loading… This page needs JavaScript and a recent browser,'
    " and must be opened from a web address, not as a file.</p></div>"
)


def parts(listings: Sequence[Listing]) -> dict[str, bytes]:
    files = {
        f"page/{path.relative_to(_PAGE).as_posix()}": path.read_bytes()
        for path in sorted(_PAGE.rglob("*"))
        if path.suffix in (".js", ".css", ".svg") and path.name != _SERVICE_WORKER
    }
    for listing in listings:
        for key, (_, data) in cover_pictures(listing).items():
            files[f"covers/{key.encode().hex()}"] = data  # A game's name may have any letters.
    return files


def front(title: str, parts_folder: str) -> dict[str, bytes]:
    """The table's own page, with another script."""
    page = (_PAGE / "index.html").read_text(encoding="utf-8")
    sheets = "".join(
        f'<link rel="stylesheet" href="../page/{name}">\n  '
        for name in ("lobby.css", "site/site.css")
    )
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    changes = {
        "<script ": f"{sheets}<script ",
        "../page/main.js": "../page/site/front.js",
        "../page/": f"{parts_folder}/page/",
        "<body>": f'<body class="lobby" data-shape="wide">\n  {_UNSTARTED}',
        "<title>Tabletop": f"{policy}\n  <title>{html.escape(title)}",
    }
    for old, new in changes.items():
        page = page.replace(old, new)
    worker = (_PAGE / "site" / _SERVICE_WORKER).read_bytes()
    return {_SERVICE_WORKER: worker, "index.html": page.encode()}
