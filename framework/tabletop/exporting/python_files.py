"""The files that Python finds in the browser: Tabletop and its libraries, and each game.

Their names are paths from `ROOT`, where `page/site/python.js` of the web plugin puts them.
"""

import posixpath
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from tabletop import registry
from tabletop.compiler.syntax.file_lookup import INSTALLED_PREFIX, SHIPPED_PREFIX
from tabletop.engine.game import Game
from tabletop.environment.owner import DISTRIBUTION
from tabletop.exporting.packs import Files
from tabletop.installing.rulesets import deck_key, pictures_of
from tabletop.presentation.deck_pictures import record_name

ROOT = "/site"
LIBRARIES = {"lark": "lark", "platformdirs": "platformdirs", "pluggy": "pluggy", "yaml": "PyYAML"}

_PACKAGES = ("tabletop", "tabletop_bots", "tabletop_web", *LIBRARIES)
_UNUSED = {"authoring", "balance", "cli", "editor", "exporting", "installing", "printing"}
_UNUSED |= {"simulation", "card_room", "tools"}
_SHIPPED = "python/tabletop/rulesets/"


def program() -> Files:
    """As they are installed here. Of the plugins, only the bots need to be found there."""
    files = {}
    for package in _PACKAGES:
        folder = folder_of(package)
        for path in sorted(folder.rglob("*")):
            inner = path.relative_to(folder)
            if path.suffix in (".py", ".lark") and inner.parts[0] not in _UNUSED:
                files[f"python/{package}/{inner.as_posix()}"] = path.read_bytes()
    name, version = DISTRIBUTION, metadata.version(DISTRIBUTION)
    about = f"python/{name.replace('-', '_')}-{version}.dist-info"
    return files | {
        f"{_SHIPPED}.keep": b"",
        f"{about}/METADATA": f"Name: {name}\nVersion: {version}\n".encode(),
        f"{about}/entry_points.txt": f"[{registry.GROUP}]\ntabletop_bots=tabletop_bots\n".encode(),
    }


def folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def rules_path(game: Game) -> str:
    return f"{ROOT}/{_place(next(iter(game.ruleset.texts)))}"


def rules(game: Game) -> Files:
    """Its texts and pictures, each where the game will look for it."""
    files = {_place(key): text.encode() for key, text in game.ruleset.texts.items()}
    pictures = pictures_of(game)
    if game.deck and pictures:  # so that a saved game finds them too
        files[f"cache/{record_name(game.deck)}"] = f"{ROOT}/{_place(deck_key(game))}".encode()
    return files | {_place(key): content for key, content in pictures.items()}


def _place(key: str) -> str:
    stem, suffix = posixpath.splitext(key)
    key = f"{stem}.csv" if suffix == ".xlsx" else key  # which is what a workbook's text is
    if key.startswith(SHIPPED_PREFIX):
        return _SHIPPED + key.removeprefix(SHIPPED_PREFIX)
    if key.startswith(INSTALLED_PREFIX):
        return f"data/games/{key.removeprefix(INSTALLED_PREFIX)}"
    return f"game/{key}"
