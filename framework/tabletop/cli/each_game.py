"""Takes a command through several games, so that a fault in one does not hide the next."""

import argparse
import sys
from collections.abc import Callable

from tabletop import catalogue
from tabletop.authoring.compilations import Compilations
from tabletop.authoring.libraries_and_decks import about_library_or_deck
from tabletop.catalogue import find
from tabletop.cli.arguments import GAME_HELP
from tabletop.cli.exits import FAULT, message_for
from tabletop.diagnostics import TabletopError
from tabletop.shell import expanded
from tabletop.wording import printable_lines


def add_games(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", nargs="+", metavar="GAME", help=GAME_HELP)


def games_named(arguments: argparse.Namespace) -> list[str]:
    return [name for word in arguments.games for name in expanded(word)]


def for_each_game(
    arguments: argparse.Namespace, passes: Callable[[str, Compilations], bool]
) -> int:
    status = 0
    for name in games_named(arguments):
        try:
            path = find(name)
            if verdict := about_library_or_deck(path):
                print(printable_lines(verdict))
            elif not passes(name, Compilations(catalogue.read(path))):
                status = FAULT
        except TabletopError as fault:
            complain(message_for(fault))
            status = FAULT
    return status


def complain(text: str) -> None:
    sys.stdout.flush()  # keeps the two streams in order when both go to one pipe
    print(printable_lines(text), file=sys.stderr)
