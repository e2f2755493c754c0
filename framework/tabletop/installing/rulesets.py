"""Lone rulesets in the user's games folder, each with its decks, pictures and libraries."""

import contextlib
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
        _copy_pictures(game, fresh)
        if target.exists():
            target.rename(Path(scratch, "old"))
        fresh.rename(target)
    return game


def _copy_pictures(game: Game, target: Path) -> None:
    """Only those that could be drawn. A deck that is another game's keeps its pictures there."""
    deck = game.deck
    if deck and any(key.startswith("decks/") for key in game.ruleset.texts):
        for image in {card.image for card in deck.cards if card.image}:
            with contextlib.suppress(NoPicture):
                picture = read_picture(Path(deck.place.source.name).parent, image)
                (target / "decks" / image).parent.mkdir(parents=True, exist_ok=True)
                (target / "decks" / image).write_bytes(picture.data)


def uninstall(name: str) -> None:
    folder = folders.installed_games()[name].parent
    if folder.is_symlink():
        folder.unlink()
    else:
        shutil.rmtree(folder)
