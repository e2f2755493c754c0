"""`tabletop play`"""

import argparse
from pathlib import Path

from tabletop.cli.arguments import add_game_arguments, load_game, players_wanted, seat_list
from tabletop.cli.exits import UsageError, warn
from tabletop.cli.session import SEATS_HELP, add_frontend_arguments, choose_frontend, run_session
from tabletop.engine.game import Game
from tabletop.folders import saves_folder
from tabletop.presentation.declared import Declared
from tabletop.saves.files import fresh_path
from tabletop.saves.format import SaveError
from tabletop.table import levels
from tabletop.table.seats import HUMAN, filled, is_person
from tabletop.table.table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--seats",
        type=seat_list,
        metavar="LIST",
        help=f"{SEATS_HELP}; the last bot fills the table (default: you and the best bots)",
    )
    parser.add_argument("--level", choices=levels.LEVELS, help="how well the bots play")
    add_frontend_arguments(parser)
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="save here, not in your data folder"
    )


def run(arguments: argparse.Namespace) -> None:
    frontend = choose_frontend(arguments)
    game = load_game(arguments)
    seats = fill_seats(game, arguments.players, arguments.seats, arguments.level)
    Declared(game._rulebook(len(seats)), None)  # so that a slip in a `show` leaves no save behind
    if arguments.save or not any(map(is_person, seats)):
        table = Table(game, seats, arguments.seed, arguments.save)
    else:
        try:
            table = Table(game, seats, arguments.seed, fresh_path(game.name, saves_folder()))
        except SaveError as fault:
            warn(f"this game will not be saved: {fault}")
            table = Table(game, seats, arguments.seed)
    run_session(table, frontend, arguments)


def fill_seats(
    game: Game, players: int | None, seats: list[str] | None, level: str | None = None
) -> list[str]:
    if seats and len(seats) == 1 and is_person(seats[0]) and 1 in game.player_counts:
        players = players or 1
    size = players_wanted(game, players, seats)
    game.program(size)  # refuses a size that the rules do not allow
    seats = seats or [HUMAN]
    if level is None:
        return filled(game, seats, size)
    if len(seats) < size and all(map(is_person, seats)):
        seats = [*seats, levels.BOT]
    if not any(map(levels.has_levels, seats)):
        raise UsageError(f"--level is for the bot `{levels.BOT}`, which has no seat at this table")
    for spec in filter(levels.has_levels, seats):
        if spec != levels.BOT:
            raise UsageError(f"--level would replace the settings of `{spec}`; give only one")
    return [levels.at_level(spec, level) for spec in filled(game, seats, size)]
