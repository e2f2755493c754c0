"""Random games of every shipped ruleset, as a Markdown table: `python benchmarks/soak.py`.

The games of a ruleset are shared among its table sizes. The exit status is 1 if any met a fault
or did not finish.
"""

import os
import sys
from collections.abc import Iterator

from checkouts import shipped_games
from results_page import argument_parser, head, publish, row

import tabletop


def soak(name: str, count: int, seed: int, jobs: int, whole: bool) -> tuple[str, bool]:
    """The ruleset's row, and whether it passed."""
    game = tabletop.load(name)
    if "hands" in game.options and not whole:
        game = tabletop.load(name, {"hands": 1})
    sizes = game.player_counts
    runs, faults = [], []
    for players in sizes:
        try:
            each = -(-count // len(sizes))
            runs.append(tabletop.simulate(game, each, players=players, seed=seed, jobs=jobs))
        except tabletop.TabletopError as fault:
            faults.append(players)
            print(f"{name} with {players} players:\n{fault}", file=sys.stderr)
    played = sum(run.games for run in runs)
    unfinished = played - sum(run.finished for run in runs)
    cells = (
        name,
        f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0],
        f"{played:,}",
        f"{sum(run.moves for run in runs):,}",
        f"{max((run.length['longest'] or 0 for run in runs), default=0):,}",
        f"{unfinished:,}",
        f"with {', '.join(map(str, faults))} players" if faults else "none",
    )
    return row(*cells), not faults and not unfinished


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--games", type=int, default=1_000_000, help="of each ruleset")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--whole", action="store_true", help="play whole games, not `hands=1`")
    arguments = parser.parse_args()
    settings = (arguments.games, arguments.seed, arguments.jobs, arguments.whole)
    passed = []

    def table() -> Iterator[str]:
        yield head("Ruleset", "Players", "Games", "Moves", "Longest", "Did not finish", "Faults")
        for name in arguments.names or shipped_games():
            line, is_sound = soak(name, *settings)
            passed.append(is_sound)
            yield line

    publish("soak", table(), arguments.write)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
