"""Lone rulesets in the user's games folder, each with its decks, pictures and libraries."""

import contextlib
import posixpath
import re
import shutil
import tempfile
from pathlib import Path

from tabletop import catalogue, folders
from tabletop.compiler.syntax.file_lookup import home_of, installed_key
from tabletop.diagnostics import TabletopError, printable
from tabletop.engine.game import Game
from tabletop.pictures import NoPicture, read_picture


def install(path: Path) -> Game:
    """Checks a game and copies it in, in place of any earlier copy."""
    name = path.stem
    if not re.fullmatch(r"\w[\w -]*", name):
        raise TabletopError(
            f"`{printable(name)}` cannot be a game's name\n"
            "help: rename the file, using letters, digits and _"
        )
    game = catalogue.load(path)
    if name in catalogue.games() and name not in folders.installed_games():
        raise TabletopError(f"there is already a game called `{name}`\nhelp: rename the file")
    if installed_key(name) in game.ruleset.texts:
        raise TabletopError(f"this would replace `{name}`, which it extends\nhelp: rename the file")

    folders.games_folder().mkdir(parents=True, exist_ok=True)
    target = folders.games_folder() / name
    # The new copy is whole before the old one is touched.
    with tempfile.TemporaryDirectory(dir=folders.games_folder(), prefix=".") as scratch:
        fresh = Path(scratch, "new")
        for key, text in game.ruleset.texts.items():
            if not home_of(key):
                (fresh / key).parent.mkdir(parents=True, exist_ok=True)
                if key.endswith(".xlsx"):  # its text is only that of one sheet
                    shutil.copyfile(path.parent / key, fresh / key)
                else:
                    (fresh / key).write_text(text, encoding="utf-8")
        for key, picture in pictures_of(game).items():
            if not home_of(key):  # A deck that is another game's keeps its pictures there.
                (fresh / key).parent.mkdir(parents=True, exist_ok=True)
                (fresh / key).write_bytes(picture)
        if target.exists():
            target.rename(Path(scratch, "old"))
        fresh.rename(target)
    return game


def pictures_of(game: Game) -> dict[str, bytes]:
    """Those that can be drawn, each under a key like those of the game's texts."""
    found = {}
    if deck := game.deck:
        folder, home = Path(deck.place.source.name).parent, home_of(deck_key(game))
        for image in sorted({card.image for card in deck.cards if card.image}):
            with contextlib.suppress(NoPicture):
                key = home + posixpath.normpath(f"decks/{image}")
                found[key] = read_picture(folder, image).data
    return found


def deck_key(game: Game) -> str:
    keys = game.ruleset.texts
    return next(key for key in keys if key.removeprefix(home_of(key)).startswith("decks/"))


def uninstall(name: str) -> None:
    folder = folders.installed_games()[name].parent
    if folder.is_symlink():
        folder.unlink()
    else:
        shutil.rmtree(folder)
