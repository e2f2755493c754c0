"""How strong the `search` bot is, as Markdown tables: `python benchmarks/strength.py`.

Every deal is played from each side, and a standard error is taken over whole deals.
"""

import os
from collections.abc import Callable, Iterator
from tempfile import TemporaryDirectory

import levels
import openspiel_rivals
import poker
import self_play
from matches import between_bots, ratio_cells, trained
from results_page import argument_parser, publish

import tabletop

PUBLISHING_SEED, TUNING_SEED = 9_600_000, 1_000


def ducker_table(bot: str, seeds: range) -> Iterator[str]:
    game = tabletop.load("black_maria", {"hands": 1})
    trained(game, bot)
    deals = [between_bots(game, bot, "ducker", seed) for seed in seeds]
    yield "| Black Maria | Deals | Its points | `ducker`'s | Ratio |\n|---|---|---|---|---|"
    yield f"| `{bot}` | {ratio_cells(deals)} |"


# Each table, with how many deals it plays.
TABLES = {
    "openspiel": (openspiel_rivals.hearts_table, 800),
    "gin": (openspiel_rivals.gin_table, 1000),
    "ducker": (ducker_table, 150),
    "exploitability": (poker.exploitability_table, 4),
    "holdem": (poker.holdem_table, 1000),
    "self-play": (self_play.table, 200),
    "levels": (levels.table, 360),
}


USUAL, HARD = "search:ms=10", "search:level=hard:ms=10"
BOTS = {"openspiel": [USUAL, HARD], "gin": [USUAL, HARD], "levels": [HARD]}


def table_of_each(
    table: Callable[[str, range], Iterator[str]], bots: list[str], seeds: range
) -> Iterator[str]:
    """Later bots add their rows under the first one's head."""
    seen: set[str] = set()
    for bot in bots:
        for line in table(bot, seeds):
            if line not in seen:
                seen.add(line)
                yield line


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--table", choices=TABLES, action="append", help="default: all")
    parser.add_argument("--bot", action="append", help=f"default: {USUAL}, and for some {HARD}")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--tuning", action="store_true", help="use other seeds")
    given = parser.parse_args()
    if given.tuning and given.write:
        parser.error("figures from the --tuning seeds are not for publishing")
    first = TUNING_SEED if given.tuning else PUBLISHING_SEED
    for name in given.table or TABLES:
        table, deals = TABLES[name]
        seeds = range(first, first + max(2, given.deals or deals))
        lines = table_of_each(table, given.bot or BOTS.get(name, [USUAL]), seeds)
        peers = ["open-spiel"] if name in ("openspiel", "gin", "exploitability") else []
        publish(f"strength-{name}", lines, given.write, peers)


if __name__ == "__main__":
    with TemporaryDirectory() as empty:  # so that training is timed, and not a cache
        os.environ["TABLETOP_CACHE_DIR"] = empty
        main()
