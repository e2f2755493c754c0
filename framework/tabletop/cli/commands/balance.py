"""`tabletop balance`"""

import argparse
import json
import secrets
import shutil
from pathlib import Path

from tabletop.balance import terminal
from tabletop.balance.findings import findings
from tabletop.balance.study import study
from tabletop.cli.arguments import add_game_arguments, cores, load_game, positive
from tabletop.cli.exits import UsageError
from tabletop.cli.output_files import check_ending, check_writable, replacing
from tabletop.cli.progress import ProgressBar
from tabletop.diagnostics import printable
from tabletop.simulation import pages
from tabletop.simulation.batch import MOST_JOBS

_LEAST_EFFORT, _MOST_EFFORT = 0.01, 100
_WIDEST_LINE = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    add = parser.add_argument
    add(
        "--effort",
        type=_effort,
        default=1,
        metavar="X",
        help="how much to train and play, where 0.1 is a quick look (default: 1)",
    )
    add("--jobs", type=positive, metavar="J", help="how many cores to use (default: all)")
    add("--cluster", metavar="ADDRESS", help="play on the Dask scheduler at this address")
    add("--json", action="store_true", help="print the findings as JSON")
    add("--report", type=Path, metavar="FILE.html", help="also write a page with charts")


def run(arguments: argparse.Namespace) -> None:
    check_ending(arguments.report, "a report", ".html", ".htm")
    if (arguments.jobs or 1) > MOST_JOBS:
        raise UsageError(f"--jobs is at most {MOST_JOBS:,}")
    game, bar = load_game(arguments), ProgressBar()
    if arguments.report:
        pages.require_charts("design")
        check_writable(arguments.report, game)
    try:
        studied = study(
            game,
            game.program(arguments.players).players,
            secrets.randbits(32) if arguments.seed is None else arguments.seed,
            effort=arguments.effort,
            jobs=arguments.jobs or cores(),
            cluster=arguments.cluster,
            progress=bar.show,
        )
    finally:
        bar.clear()
    found = findings(studied)
    if arguments.json:
        print(json.dumps(found, indent=2))
    else:
        width = min(_WIDEST_LINE, shutil.get_terminal_size((_WIDEST_LINE, 24)).columns)
        print("\n".join(map(printable, terminal.lines(game.title, found, width))))
    if arguments.report:
        from tabletop.balance import report

        with replacing(arguments.report) as draft:
            draft.write_text(report.page(studied, found), encoding="utf-8")


def _effort(text: str) -> float:
    try:
        if _LEAST_EFFORT <= float(text) <= _MOST_EFFORT:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"it is a number from {_LEAST_EFFORT} to {_MOST_EFFORT}")
