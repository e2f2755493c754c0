"""`tabletop watch GAME`"""

import argparse
import secrets
import sys

from tabletop.authoring.watch import Watch
from tabletop.cli.arguments import add_game_arguments, load_game, whole
from tabletop.cli.exits import UsageError
from tabletop.diagnostics import printable
from tabletop.wording import counted

_SEEDS = 1_000_000  # a fresh one is short enough to type again


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--skip", type=whole, metavar="N", help="first make N random moves, unseen")


def run(arguments: argparse.Namespace) -> None:
    if (arguments.skip or 0) < 0:
        raise UsageError("--skip must be 0 or more")
    game = load_game(arguments)
    players = arguments.players or game.default_players
    seed = secrets.randbelow(_SEEDS) if arguments.seed is None else arguments.seed
    watch = Watch(game, players, seed, _ask)
    print(printable(f"{game.title}, {counted(players, 'player')}, seed {seed}."))
    print("Enter runs a line, `:m` a move; `:help` lists the rest.")
    watch.run(arguments.skip)


def _ask() -> str | None:
    try:
        text = input("> ").strip()
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():
        print(printable(text))
    return text
