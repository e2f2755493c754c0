"""Puts the parts of a site together."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Protocol

from tabletop import registry
from tabletop.engine.game import Game
from tabletop.exporting import python_files
from tabletop.exporting.licences import licences
from tabletop.exporting.packs import Files, pack
from tabletop.presentation.listing import Listing, listings_of


class Pages(Protocol):
    """What the front end `web` has as its `site`, since the framework imports no plugin."""

    def described(self, listing: Listing) -> dict[str, object]:
        """What the page's list of games needs to know."""

    def parts(self, listings: Sequence[Listing]) -> Files:
        """The scripts, styles and pictures."""

    def front(self, title: str, parts_folder: str) -> Files:
        """The files at the top of the site."""


def site_files(games: Sequence[Game], policies: Sequence[Files], pyodide: Files) -> Files:
    """A folder's name has the hash of its files, so a browser never mixes two exports."""
    pages: Pages = registry.current().find("frontends", "web").site()
    listings = listings_of({game.name: game.ruleset for game in games})
    packed = {"pyodide.bin": pack(pyodide)}
    runtime = _folder("pyodide", packed)

    parts = pages.parts(listings) | {"program.bin": pack(python_files.program())}
    own: dict[str, dict[str, str]] = {}
    for number, (game, trained) in enumerate(zip(games, policies, strict=True)):
        cached = {f"cache/{name}": content for name, content in trained.items()}
        own[game.name] = {"pack": f"game-{number}.bin", "rules": python_files.rules_path(game)}
        parts[own[game.name]["pack"]] = pack(python_files.rules(game) | cached)

    downloads = parts | _within(f"../{runtime}", packed)
    parts["site.json"] = json.dumps(
        {
            "games": [pages.described(listing) | own[listing.name] for listing in listings],
            "python": [f"../{runtime}/pyodide.bin", "program.bin"],
            "sizes": {name: len(content) for name, content in downloads.items()},
        }
    ).encode()
    folder = _folder("tabletop", parts)
    return {
        **_within(runtime, packed),
        **_within(folder, parts),
        "LICENSES.txt": licences().encode(),
        **pages.front(games[0].title if len(games) == 1 else "Card games", folder),
    }


def _folder(kind: str, files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(f"{name} {len(content)}\n".encode() + content)
    return f"{kind}-{digest.hexdigest()[:12]}"


def _within(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}
