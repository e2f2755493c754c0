"""Speed and memory, beside OpenSpiel and an earlier commit: `python benchmarks/speed.py`.

docs/benchmarks.md gives the method of each table.
"""

import sys
from collections.abc import Iterator

import beside_a_commit
import beside_openspiel
from beside_openspiel import HEARTS
from checkouts import Checkout, shipped_games
from results_page import argument_parser, head, publish, row
from rounds import Timer, median_rates, medians

import tabletop

TABLES = ("openspiel", "stepping", "bots", "jobs", "costs", "games", "first-screen")

START_UP = """
import time
start = time.process_time()
import tabletop
tabletop.simulate("pig", 1)
warm = time.process_time()
tabletop.simulate("black_maria", 1)
print(warm - start, time.process_time() - warm)
"""
# The child reports it, since a new process on Linux inherits its parent's recorded peak.
PEAK_MEMORY = f"""
import sys, tabletop
tabletop.simulate(tabletop.load({HEARTS.ours!r}, {HEARTS.options!r}), int(sys.argv[1]))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def jobs_table(seconds: float, rounds: int) -> Iterator[str]:
    game = tabletop.load(HEARTS.ours, HEARTS.options)

    def on_jobs(jobs: int) -> Timer:
        return lambda hands: tabletop.simulate(game, hands, jobs=jobs).seconds

    two, one = median_rates([on_jobs(2), on_jobs(1)], seconds, rounds)
    yield head("Game", "Hands a second on two jobs", "On one job", "Ratio")
    yield row(game.title, f"{two:,.0f}", f"{one:,.0f}", f"{two / one:.2f}x")


def costs_table(checkout: Checkout, hands: int, rounds: int) -> Iterator[str]:
    imports, compiling = medians([checkout.figures(START_UP) for _ in range(rounds)])
    yield head("Cost", "Measured")
    yield row("The imports, and a first small game (Pig)", f"{imports:.3f} s")
    yield row("Loading and compiling Black Maria after that", f"{compiling:.3f} s")
    if sys.platform == "linux":
        for count in (-(-hands // 100), hands * 10):
            [kilobytes] = checkout.figures(PEAK_MEMORY, count)
            yield row(f"Peak memory for {count:,} hands of Hearts", f"{kilobytes / 1024:.0f} MB")


def main() -> None:
    parser = argument_parser(__doc__)
    add = parser.add_argument
    add("--table", choices=TABLES, action="append", help="default: all")
    add("--game", choices=shipped_games(), action="append", metavar="GAME", help="default: all")
    add("--against", metavar="COMMIT", help="the earlier commit, which `games` needs")
    add("--hands", type=int, default=1_000_000, help="of each `tabletop simulate`")
    add("--seconds", type=float, default=0.15, help="of a turn in `games`; others are longer")
    add("--rounds", type=int, default=7)
    given = parser.parse_args()
    if min(given.hands, given.seconds, given.rounds) <= 0:
        parser.error("--hands, --seconds and --rounds must be above 0")
    if "games" in (given.table or ()) and not given.against:
        parser.error("the table `games` needs --against COMMIT")
    names, seconds, rounds = given.game or shipped_games(), given.seconds, given.rounds
    current = Checkout()
    earlier = [Checkout(given.against)] if given.against else []

    # These are generators, so only those that are published run.
    tables = {
        "openspiel": beside_openspiel.simulate_table(
            current, names, given.hands, 2 * seconds, rounds, given.write
        ),
        "stepping": beside_openspiel.stepping_table(2 * seconds, rounds),
        "bots": beside_openspiel.bots_table(4 * seconds, rounds),
        "jobs": jobs_table(4 * seconds, rounds),
        "costs": costs_table(current, given.hands, rounds),
        "first-screen": beside_a_commit.first_screen_table([current, *earlier], rounds),
    }
    if earlier:
        tables["games"] = beside_a_commit.games_table(current, earlier[0], names, seconds, rounds)
    for name in given.table or tables:
        peers = ["open-spiel"] if name in ("openspiel", "stepping", "bots") else []
        publish(f"speed-{name}", tables[name], given.write, peers)


if __name__ == "__main__":
    main()
