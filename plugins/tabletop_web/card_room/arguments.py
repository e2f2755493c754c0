"""The command line of `tabletop serve`."""

from __future__ import annotations

import argparse
import os
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

import platformdirs

from tabletop_web.card_room.limits import Limits

USUAL_PORT = 8750
PASSWORD = "TABLETOP_PASSWORD"

_LIMITS = [field.name for field in fields(Limits)]


class Arguments(NamedTuple):
    host: str
    port: int
    data: Path
    limits: Limits
    password: str  # empty if anyone may open a table


def parse(words: list[str]) -> Arguments:
    parser = argparse.ArgumentParser(
        "tabletop serve",
        description="Host a card room, with a lobby and links that last",
        epilog=f"Set {PASSWORD} to ask for a password before a table is opened.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets other devices in (default: 127.0.0.1)",
    )
    parser.add_argument(
        "--port", type=_port, default=USUAL_PORT, help=f"0 takes a free one (default: {USUAL_PORT})"
    )
    parser.add_argument(
        "--data",
        type=Path,
        metavar="FOLDER",
        help="where the tables are kept (default: card-room, in your data folder)",
    )
    parser.add_argument(
        "--limit",
        type=_limit,
        action="append",
        default=[],
        metavar="NAME=NUMBER",
        help=f"change one of {', '.join(_LIMITS)}",
    )
    given = parser.parse_args(words)
    usual = os.environ.get("TABLETOP_DATA_DIR") or platformdirs.user_data_dir("tabletop")
    data = given.data.expanduser() if given.data else Path(usual, "card-room")
    limits = Limits(**dict(given.limit))
    return Arguments(given.host, given.port, data, limits, os.environ.get(PASSWORD, ""))


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is from 0 to 65535")
    return int(text)


def _limit(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    if name not in _LIMITS:
        raise argparse.ArgumentTypeError(f"the limits are {', '.join(_LIMITS)}")
    if not (number.isdecimal() and 1 <= int(number) <= 10**9):
        raise argparse.ArgumentTypeError(f"`{name}` takes a whole number from 1, as in {name}=50")
    return name, int(number)
