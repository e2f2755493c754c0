"""The files that Python finds in the browser: Tabletop and its libraries, and each game.

Their names are paths from `ROOT`, where `page/site/python.js` of the web plugin puts them.
"""

import json
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from tabletop import registry
from tabletop.engine.game import Game
from tabletop.environment.owner import DISTRIBUTION
from tabletop.exporting.packs import Files
from tabletop.installing.rulesets import deck_key, pictures_of
from tabletop.presentation.deck_pictures import record_name
from tabletop.saves.format import FORMAT

ROOT = "/site"
LIBRARIES = {"lark": "lark", "platformdirs": "platformdirs", "pluggy": "pluggy", "yaml": "PyYAML"}

_PACKAGES = ("tabletop", "tabletop_bots", "tabletop_web", *LIBRARIES)
_UNUSED = {"authoring", "balance", "cli", "editor", "exporting", "installing", "printing"}
_UNUSED |= {"simulation", "card_room", "tools"}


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
        f"{about}/METADATA": f"Name: {name}\nVersion: {version}\n".encode(),
        f"{about}/entry_points.txt": f"[{registry.GROUP}]\ntabletop_bots=tabletop_bots\n".encode(),
    }


def folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def rules_path(game: Game) -> str:
    return f"{ROOT}/{_rules_name(game)}"


def rules(game: Game) -> Files:
    """Its texts, as a save's first line has them, and its pictures where a save finds them."""
    header = {"format": FORMAT, "game": game.name, "texts": game.ruleset.texts}
    files = {_rules_name(game): json.dumps(header).encode()}
    if game.deck and (pictures := pictures_of(game)):
        deck = f"pictures/{deck_key(game)}"
        files |= {f"pictures/{key}": content for key, content in pictures.items()}
        files |= {deck: b"", f"cache/{record_name(game.deck)}": f"{ROOT}/{deck}".encode()}
    return files


def _rules_name(game: Game) -> str:
    return f"rules/{game.name}.json"
