"""`tabletop games`"""

import argparse
import json
import shutil
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tabletop import catalogue
from tabletop.compiler.resolve.outline import read_outline
from tabletop.diagnostics import TabletopError, printable
from tabletop.shell import command_line
from tabletop.wording import runs_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with each game's options")


def run(arguments: argparse.Namespace) -> None:
    games = [_describe(name, path) for name, path in sorted(catalogue.games().items())]
    if arguments.json:
        print(json.dumps(games, indent=2))
        return
    families: dict[str, list[tuple[str, str, str]]] = {}
    for game in games:
        family = printable(game.get("family") or catalogue.NO_FAMILY)
        families.setdefault(family, []).append(_row(game))
    heading = ("Game", "Players", "")
    rows = [heading, *(row for own in families.values() for row in own)]
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
    _print_row(heading, widths)
    for family in catalogue.family_order([name for name, own in families.items() for _ in own]):
        print(f"\n{family}")
        for row in families[family]:
            _print_row(row, widths)


def _print_row(row: tuple[str, str, str], widths: Sequence[int]) -> None:
    name, sizes, summary = row
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    start = f"{name:<{widths[0]}}  {sizes:<{widths[1]}}  "
    lines = textwrap.wrap(summary, max(20, width - len(start) - 1))
    print((start + ("\n" + " " * len(start)).join(lines)).rstrip())


def _describe(name: str, path: Path) -> dict[str, Any]:
    try:
        game = read_outline(catalogue.read(path), {})
    except TabletopError as fault:
        return {"name": name, "path": str(path), "error": str(fault)}
    return {
        "name": name,
        "path": str(path),
        "title": game.title,
        "family": game.family,
        "summary": game.summary,
        "player_counts": list(game.player_counts),
        "default_players": game.default_players,
        "options": dict(game.options),
    }


def _row(game: dict[str, Any]) -> tuple[str, str, str]:
    name = printable(game["name"])
    if "error" in game:
        return name, "?", f"It does not load; `tabletop check {command_line([name])}` says why."
    return name, _spans(game["player_counts"]), printable(game["summary"] or game["title"])


def _spans(counts: Sequence[int]) -> str:
    """`2, 4-6`"""
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs_of(counts))
