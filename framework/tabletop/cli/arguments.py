"""The arguments that several commands share."""

import argparse
import os
import sys
from collections.abc import Iterable
from dataclasses import replace

from tabletop.catalogue import find, read
from tabletop.cli.exits import UsageError, warn
from tabletop.engine.game import Game
from tabletop.table.seats import table_size

GAME_HELP = "a .rules file, or a name from `tabletop games`"


def add_game_arguments(parser: argparse.ArgumentParser, *, has_seed: bool = True) -> None:
    """GAME, --players, --seed and --option."""
    parser.add_argument("game", metavar="GAME", help=GAME_HELP)
    parser.add_argument("--players", type=positive, metavar="N", help="the table size")
    if has_seed:
        parser.add_argument(
            "--seed", type=whole, metavar="S", help="the same seed gives the same deals"
        )
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set one of the game's options; repeat it to set others",
    )


def load_game(arguments: argparse.Namespace) -> Game:
    return load_games(arguments, [{}])[0]


def load_games(arguments: argparse.Namespace, further: Iterable[dict[str, str]]) -> list[Game]:
    """One for each set of further options."""
    options, ruleset = _each_once(arguments.option), read(find(arguments.game))
    games = [Game(ruleset, options | more) for more in further]
    warn_of_leaks(games[0])
    return games


def _each_once(given: Iterable[tuple[str, str]]) -> dict[str, str]:
    options: dict[str, str] = {}
    for name, value in given:
        if name in options:
            warn(f"--option gives `{name}` twice, so `{value}` replaces `{options[name]}`")
        options[name] = value
    return options


def warn_of_leaks(game: Game) -> None:
    """These fail `check`, but the game is played all the same, so that its saves open."""
    for leak in game._leaks:
        print(f"{replace(leak, severity='warning')}\n", file=sys.stderr)


def players_wanted(game: Game, players: int | None, seats: list[str] | None) -> int:
    """`seats` may list fewer than the table has."""
    listed = len(seats or ())
    if players and listed > players:
        raise UsageError(f"--seats lists {listed} seats, but --players is {players}")
    return players or table_size(game, listed)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def seat_list(text: str) -> list[str]:
    entries = [entry.strip() for entry in text.split(",")]
    if not all(entries):
        raise argparse.ArgumentTypeError("give one entry a seat, with commas between them")
    return entries


def whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number") from None


def positive(text: str) -> int:
    if whole(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return whole(text)


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise argparse.ArgumentTypeError(f"write {text!r} as NAME=VALUE")
    return name.strip(), value.strip()
