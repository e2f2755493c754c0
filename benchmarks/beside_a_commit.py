"""Speed beside an earlier commit's: the tables `games` and `first-screen` of speed.py."""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import product
from statistics import median
from typing import Protocol

import pexpect  # type: ignore[import-untyped, unused-ignore]
from checkouts import Checkout
from results_page import head, row
from rounds import games_in, medians

BACKENDS = {"wasm": "WebAssembly", "python": "Python"}

# `results.seconds` leaves out compiling. With the clock replaced, it is processor time. A full
# collection of all the games loaded so far would outlast a turn, so it comes between turns.
PLAY_ON_REQUEST = """
import functools, gc, sys, time
gc.disable()
time.perf_counter = time.process_time
import tabletop

@functools.lru_cache(maxsize=1)
def load(name):
    game = tabletop.load(name)
    return tabletop.load(name, {"hands": 1}) if "hands" in game.options else game

for request in sys.stdin:
    name, backend, games = request.split()
    gc.collect()
    print(tabletop.simulate(load(name), int(games), seed=1, backend=backend).seconds, flush=True)
"""
TRAIN = """
import sys, tabletop
playouts = tabletop.Playouts(tabletop.load(sys.argv[1]))
while playouts.train():
    pass
"""
FIRST_GAME, FIRST_PROMPT = "black_maria", "Ann>"


class Simulator(Protocol):
    def __call__(self, name: str, backend: str, games: int) -> float:
        """The seconds that so many random games took."""


@contextmanager
def simulator(checkout: Checkout) -> Iterator[Simulator]:
    """One process serves every game, so that the run's time goes on playing, not on imports."""
    with subprocess.Popen(
        [sys.executable, "-c", PLAY_ON_REQUEST],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=checkout.environment,
        cwd=checkout.scratch,
    ) as process:

        def timer(name: str, backend: str, games: int) -> float:
            assert process.stdin and process.stdout
            print(name, backend, games, file=process.stdin, flush=True)
            return float(process.stdout.readline() or sys.exit(f"{checkout.name} failed at {name}"))

        yield timer


def games_table(
    current: Checkout, earlier: Checkout, names: Sequence[str], seconds: float, rounds: int
) -> Iterator[str]:
    cases = list(product(names, BACKENDS))
    with simulator(current) as timer:
        sizes = {case: games_in(seconds, partial(timer, *case)) for case in cases}
    times: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", file=sys.stderr)
        order = (earlier, current) if number % 2 else (current, earlier)
        with ExitStack() as stack:  # new processes, since each has a luck of its own
            timers = {side: stack.enter_context(simulator(side)) for side in order}
            for case, games in sizes.items():
                each = {side: 1e6 * timers[side](*case, games) / games for side in order}
                times[case].append((each[current], each[earlier]))
    columns = [(f"{title}, µs", f"At {earlier.name}", "Ratio") for title in BACKENDS.values()]
    yield head("Game", *(cell for group in columns for cell in group))
    for name in names:
        yield row(name, *(cell for backend in BACKENDS for cell in _compared(times[name, backend])))


def _compared(times: Sequence[tuple[float, float]]) -> list[str]:
    ratios = [earlier / current for current, earlier in times]
    ratio = median(ratios)
    spread = median(abs(other - ratio) for other in ratios)
    each = [f"{taken:,.{2 if taken < 100 else 0}f}" for taken in medians(times)]
    return [*each, f"{ratio:.2f} ± {spread:.2f}"]


def first_screen(checkout: Checkout, is_cold: bool) -> float:
    """The seconds until a person is asked to move. No bot's move is held on the screen first."""
    words = ["-m", "tabletop", "play", FIRST_GAME, "--seats", "human:Ann", "--seed", "1"]
    environment = {**checkout.environment, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    if is_cold:
        environment["TABLETOP_CACHE_DIR"] = tempfile.mkdtemp(dir=checkout.scratch)
    start = time.perf_counter()
    with closing(pexpect.spawn(sys.executable, words, env=environment)) as terminal:
        terminal.expect_exact(FIRST_PROMPT)
        return time.perf_counter() - start


def first_screen_table(checkouts: Sequence[Checkout], rounds: int) -> Iterator[str]:
    for checkout in checkouts:
        checkout.python("-c", TRAIN, FIRST_GAME)
        first_screen(checkout, is_cold=False)  # writes the bytecode
    yield head("Cache", *(checkout.name for checkout in checkouts))
    for cache, is_cold in (("Warm", False), ("Cold", True)):
        times = [[first_screen(each, is_cold) for each in checkouts] for _ in range(rounds)]
        yield row(cache, *(f"{seconds:.2f} s" for seconds in medians(times)))
