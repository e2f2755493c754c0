"""The files that a command writes. An older one is replaced only once the new one is whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tabletop.cli.exits import UsageError
from tabletop.diagnostics import TabletopError
from tabletop.engine.game import Game


def check_ending(path: Path | None, what: str, *endings: str) -> None:
    """So that a slip of the keys loses no other file."""
    if path and path.suffix.lower() not in endings:
        raise UsageError(f"the name of {what} ends in {endings[0]}")


def check_writable(path: Path, game: Game) -> None:
    """Before a long run, not after it."""
    if not path.parent.is_dir():
        raise TabletopError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise TabletopError(f"cannot write {path}: it is a folder, or is read-only")
    deck = game.deck.place.source.name if game.deck else ""
    if path.exists() and os.path.exists(deck) and path.samefile(deck):
        raise TabletopError(f"cannot write {path}: it is the deck of this game")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place unless something is raised."""
    target = Path(os.path.realpath(path))
    try:
        if path.exists() and not (path.is_file() and os.access(target.parent, os.W_OK)):
            yield path  # a device or a pipe, or a file that can be changed but not replaced
            return
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
            draft = Path(scratch, target.name)
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise TabletopError(f"cannot write {path}: {failure.strerror}") from failure
