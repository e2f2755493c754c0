"""`tabletop print`"""

import argparse
from importlib.util import find_spec
from pathlib import Path

from tabletop.cli.arguments import add_game_arguments, load_game
from tabletop.cli.exits import warn
from tabletop.cli.output_files import check_ending, check_writable, replacing
from tabletop.diagnostics import TabletopError, printable
from tabletop.environment.extras import needs_extra
from tabletop.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser, has_seed=False)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FILE.pdf", help="the file to write")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="(default: a4)")
    add("--font", type=Path, metavar="FILE.ttf", help="a font with letters that the usual lacks")


def run(arguments: argparse.Namespace) -> None:
    check_ending(arguments.out, "a PDF", ".pdf")
    if not (find_spec("reportlab") and find_spec("matplotlib")):
        raise TabletopError(
            f"printing needs reportlab and matplotlib\nhelp: {needs_extra('design')}"
        )
    from tabletop.printing.document import write_pdf

    game = load_game(arguments)
    check_writable(arguments.out, game)
    sizes = [arguments.players] if arguments.players else game.player_counts
    with replacing(arguments.out) as draft:
        printed = write_pdf(
            draft, game, sizes if game.deck else (), arguments.paper, arguments.font
        )
    for warning in printed.warnings:
        warn(warning)
    rules = counted(printed.pages - 2 * printed.sheets, "page")
    if not printed.cards:
        print(printable(f"Wrote {arguments.out}: {rules} of rules. This game has no cards."))
        return
    cards = f"{counted(printed.cards, 'card')} on {counted(printed.sheets, 'sheet')}"
    print(printable(f"Wrote {arguments.out}: {cards} with their backs, and {rules} of rules."))
    print("Print it at actual size, on both sides, turned on the long edge.")
