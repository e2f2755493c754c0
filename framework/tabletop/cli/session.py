"""What `play` and `resume` share: picking a front end, and running it at a table."""

import argparse
import inspect
import os
import sys
from collections.abc import Callable

from tabletop import bots, registry
from tabletop.cli.arguments import whole
from tabletop.cli.exits import UsageError, plugin_code, warn
from tabletop.diagnostics import TabletopError
from tabletop.saves.files import newest_first
from tabletop.shell import command_line
from tabletop.table.table import Table

Frontend = Callable[[Table], None]

SEATS_HELP = "an entry a seat, by commas: human, human:NAME, a bot such as random, or BOT.py"


def add_frontend_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ui",
        metavar="NAME",
        help="repl, plain, web or a plugin's (default: repl at a terminal, otherwise plain)",
    )
    parser.add_argument("--host", help="with --ui web, the address to listen on")
    parser.add_argument("--port", type=_port, help="with --ui web, the port to listen on")


def choose_frontend(arguments: argparse.Namespace) -> Frontend:
    """Called before a table is made, so that a slip leaves no save behind."""
    name = arguments.ui or ("repl" if at_a_terminal() else "plain")
    try:
        run = registry.current().find("frontends", name)
    except TabletopError as fault:
        raise UsageError(str(fault)) from None
    given = {"host": arguments.host, "port": arguments.port}
    settings = {key: value for key, value in given.items() if value is not None}
    for key in settings:
        try:
            inspect.signature(run).bind_partial(None, **{key: settings[key]})
        except TypeError:
            raise UsageError(f"the front end `{name}` takes no --{key}; try --ui web") from None

    def frontend(table: Table) -> None:
        with plugin_code(f"the front end `{name}`"):
            run(table, **settings)

    return frontend


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def run_session(table: Table, frontend: Frontend, arguments: argparse.Namespace) -> None:
    first_save = table.save_path
    with table:
        try:
            frontend(table)
        except KeyboardInterrupt:
            if not any(seat.is_human for seat in table.seats):
                raise
            print()  # for a person, this is one more way to quit
        finally:
            for notice in table.take_notices():
                warn(notice)
        save = table.save_path or first_save  # A later game at this table has a save of its own.
    if save and not table.is_over:
        which = [] if newest_first()[:1] == [save] else [str(save)]
        if any(bots.is_file(seat.spec) for seat in table.seats):  # which no save may run
            seats = (f"human:{seat.name}" if seat.is_human else seat.spec for seat in table.seats)
            which += ["--seats", ",".join(seats)]
        for flag in ("ui", "host", "port"):
            if (value := getattr(arguments, flag)) is not None:
                which += [f"--{flag}", str(value)]
        print("To go on with this game:", command_line(["tabletop", "resume", *which]))


def _port(text: str) -> int:
    if not 0 <= whole(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is from 0 to 65535")
    return whole(text)
