"""`tabletop export`"""

import argparse
from pathlib import Path

from tabletop import catalogue
from tabletop.cli.arguments import cores, warn_of_leaks
from tabletop.cli.each_game import add_games, games_named
from tabletop.cli.exits import UsageError, warn
from tabletop.cli.progress import ProgressBar
from tabletop.diagnostics import printable
from tabletop.engine.game import Game
from tabletop.exporting import out_folder, policies, pyodide
from tabletop.exporting.packs import Files
from tabletop.exporting.site import site_files
from tabletop.shell import command_line, python
from tabletop.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="where to write the site")
    add("--force", action="store_true", help="write even into a folder that is not empty")
    add("--pyodide", type=Path, metavar="FOLDER", help="take Pyodide from here, and fetch nothing")


def run(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.out.expanduser()
    games = _games(games_named(arguments))
    out_folder.check(folder, arguments.force)
    runtime = _pyodide(arguments.pyodide)
    print("Training the bots. This takes a minute or two for each game, once.", flush=True)
    bar = ProgressBar()
    try:
        trained = policies.train(games, cores(), lambda fraction: bar.show(fraction, "training"))
    finally:
        bar.clear()
    files = site_files(games, trained, runtime)
    out_folder.check(folder, arguments.force)
    out_folder.write(folder, files)
    what = games[0].title if len(games) == 1 else counted(len(games), "game")
    size = sum(map(len, files.values())) / 1e6
    print(printable(f"Wrote {folder / 'index.html'}: {what}, in {size:.1f} MB."))
    print("Put the folder on any web host. To try it here, at http://127.0.0.1:8000/, run:")
    server = [python(), "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(folder)]
    print(printable(f"  {command_line(server)}"))


def _games(names: list[str]) -> list[Game]:
    games: dict[str, Game] = {}
    for name in names:
        game = Game(catalogue.read(catalogue.find(name)))
        if games.setdefault(game.name, game) != game:
            raise UsageError(f"two of these games are called `{game.name}`\nhelp: rename one file")
        warn_of_leaks(game)
    return list(games.values())


def _pyodide(folder: Path | None) -> Files:
    if folder is None:
        return pyodide.pinned(lambda words: print(words, flush=True))
    files = pyodide.from_folder(folder.expanduser())
    if pyodide.unlike_pinned(files):
        warn(f"{folder} is not the package of Pyodide {pyodide.VERSION}, so try the site first")
    return files
