"""`tabletop resume`"""

import argparse
from pathlib import Path

from tabletop import folders
from tabletop.cli.arguments import seat_list, warn_of_leaks
from tabletop.cli.exits import UsageError, warn
from tabletop.cli.session import SEATS_HELP, add_frontend_arguments, choose_frontend, run_session
from tabletop.saves import files
from tabletop.saves.format import SaveError, game_of, play_through
from tabletop.table.seats import filled, is_person
from tabletop.table.table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="a saved game (default: the latest unfinished one)",
    )
    parser.add_argument(
        "--seats", type=seat_list, metavar="LIST", help=f"{SEATS_HELP} (default: as saved)"
    )
    add_frontend_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    frontend = choose_frontend(arguments)
    path = arguments.file or _latest_unfinished()
    table = Table.resume(path, arguments.seats and _all_seats(path, arguments.seats))
    warn_of_leaks(table.game)
    run_session(table, frontend, arguments)


def _all_seats(path: Path, listed: list[str]) -> list[str]:
    saved = files.read(path)
    specs = [seat.spec for seat in saved.header.seats]
    if len(listed) >= len(specs):
        return listed
    # Otherwise `--seats search`, meant for the opponents, would play out a person's game.
    if sum(map(is_person, listed)) < sum(map(is_person, specs)):
        raise UsageError(
            f"--seats leaves out a person: this game's seats are {','.join(specs)}\n"
            f"help: to hand a person's seat to a bot, list all {len(specs)} seats"
        )
    return filled(game_of(saved), listed, len(specs))


def _latest_unfinished() -> Path:
    for path in files.newest_first():
        try:
            if not _is_finished(path):
                return path
        except SaveError as fault:
            warn(f"passed over {str(fault).splitlines()[0]}")
    raise SaveError(
        f"there is no unfinished game in {folders.saves_folder()}\n"
        "help: name the file of a game that was saved elsewhere, or start one with `tabletop play`"
    )


def _is_finished(path: Path) -> bool:
    saved = files.read(path)
    if moves := saved.moves:
        return moves[-1].over
    return play_through(saved, game_of(saved)).is_over  # a deal alone can end a game
