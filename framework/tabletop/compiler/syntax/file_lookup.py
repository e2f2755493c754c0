"""Where the files that a ruleset names are looked for: in folders, or among a save's texts.

A file is known by its key: its path from the game's folder, such as `lib/tricks.rules`, or from the
shipped games' folder after `shipped/`, or from an installed game's after `installed/NAME/`.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath
from typing import Protocol

from tabletop.compiler.syntax.decks import DECK_SUFFIXES
from tabletop.compiler.syntax.file_reader import FileReader
from tabletop.compiler.syntax.sources import clean_source
from tabletop.diagnostics import Place, Source, error

SHIPPED_PREFIX = "shipped/"
INSTALLED_PREFIX = "installed/"

Installed = Callable[[], Mapping[str, Path]]  # called only at need, as it may import plugins


def home_of(key: str) -> str:
    """The start of a key, which says whose folder it is in. Empty for the game's own."""
    if key.startswith(INSTALLED_PREFIX):
        return "/".join(key.split("/")[:2]) + "/"
    return SHIPPED_PREFIX if key.startswith(SHIPPED_PREFIX) else ""


class FileLookup(Protocol):
    def fetch(self, key: str, named_at: Place) -> Source | None:
        """The file, or `None` if there is none."""

    def has(self, key: str) -> bool: ...

    def neighbours(self, key: str) -> list[str]:
        """The stems of the files of the same kind in the same folder."""


class FolderLookup:
    def __init__(self, own: Path, shipped: Path, installed: Installed, files: FileReader) -> None:
        self._files = files
        self._installed = installed
        self._own = own
        self._shipped = shipped

    def fetch(self, key: str, named_at: Place) -> Source | None:
        if name := _installed_game(key):
            game = self._installed().get(name)
            return self._files.source(game) if game else None
        folder, path = self._locate(key)
        if not os.path.lexists(path):
            _refuse_lookalike(path, named_at)
            return None
        # Some installers make every shipped file a link into a store of their own.
        target = path if key.startswith(SHIPPED_PREFIX) else Path(os.path.realpath(path))
        if target is not path and not target.is_relative_to(os.path.realpath(folder)):
            hint = "a ruleset reads only from its own folder; copy the file there"
            raise error(f"`{path}` is a link that leads outside the game's folder", named_at, hint)
        if target.suffix != path.suffix:
            raise error(f"`{path}` is a link to another kind of file", named_at)
        return self._files.source(path)

    def has(self, key: str) -> bool:
        return os.path.lexists(self._locate(key)[1])

    def neighbours(self, key: str) -> list[str]:
        if _installed_game(key):
            return list(self._installed())
        path = self._locate(key)[1]
        kinds = DECK_SUFFIXES if path.suffix in DECK_SUFFIXES else (path.suffix,)
        return [other.stem for other in _beside(path) if other.suffix in kinds]

    def _locate(self, key: str) -> tuple[Path, Path]:
        home = home_of(key)
        if home.startswith(INSTALLED_PREFIX):
            folder = self._installed()[home.split("/")[1]].parent
        else:
            folder = self._shipped if home else self._own
        return folder, folder / key.removeprefix(home)


def installed_key(name: str) -> str:
    """An installed game's own file, whatever a plugin calls that on disk."""
    return f"{INSTALLED_PREFIX}{name}/{name}.rules"


def _installed_game(key: str) -> str | None:
    name = PurePosixPath(key).stem
    return name if key == installed_key(name) else None


def _beside(path: Path) -> list[Path]:
    try:
        return sorted(path.parent.iterdir())
    except OSError:
        return []


def _refuse_lookalike(path: Path, named_at: Place) -> None:
    """Otherwise a shipped file would silently be read in place of the author's own."""
    name = path.name.lower()
    for other in _beside(path):
        if other.name.lower() in (name, f"{name}.txt", name.replace(".yaml", ".yml")):
            message = f"there is no `{path}`, but there is a `{other.name}`"
            raise error(message, named_at, "make the two names agree, in letter case too")


class TextLookup:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts

    def fetch(self, key: str, named_at: Place) -> Source | None:
        return clean_source(key, self._texts[key]) if key in self._texts else None

    def has(self, key: str) -> bool:
        return key in self._texts

    def neighbours(self, key: str) -> list[str]:
        folder = PurePosixPath(key).parent
        return [path.stem for path in map(PurePosixPath, self._texts) if path.parent == folder]
