"""How many mid-game samples could have happened: `python benchmarks/true_samples.py`.

A sample counts only if a game is found that ends in it, and that shows the seat its own history.
"""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median

from checkouts import shipped_games
from results_page import ROOT, argument_parser, head, publish, row

import tabletop

sys.path.append(str(ROOT / "tests/secrecy"))

from secrecy_rig.positions import in_mid_game
from secrecy_rig.witness import could_have_happened

FIRST_SEED = 7_100_000
SAMPLES = 2  # of each position, from each sampler
LONGEST_GAME = 5_000


def finishes(state: tabletop.State, random: Random) -> bool:
    for _ in range(LONGEST_GAME):
        if not state.is_over:
            state.apply(random.choice(state.legal_moves()))
    return state.is_over


def measured(positions: int, name: str) -> str:
    game = tabletop.load(name)
    game = tabletop.load(name, {"hands": 1}) if "hands" in game.options else game
    playouts = tabletop.Playouts(game, training=0)
    replayed = in_python = finished = in_wasm = 0
    firsts, laters = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + positions):
        state = in_mid_game(game, seed)
        view = state.view(state.to_move)
        sampler = view._sampler
        guesses = not sampler.only_deals
        for number in range(SAMPLES):
            began = time.process_time()
            sample = view.sample(number)
            (laters if number else firsts).append(1000 * (time.process_time() - began))
            hints = [next(sampler.finder.fair(Random(number)))] if guesses else []
            in_python += could_have_happened(view, sample._snapshot(), hints)
            finished += finishes(sample, Random(seed))
        hints = [sampler.finder.first] if guesses else []
        for world in playouts._facing(view).worlds(SAMPLES, seed):
            in_wasm += could_have_happened(view, world, hints)
        replayed += guesses
    drawn = positions * SAMPLES
    shares = (replayed / positions, in_python / drawn, in_wasm / drawn, finished / drawn)
    times = (median(firsts), max(firsts), median(laters))
    return row(game.title, *(f"{one:.1%}" for one in shares), *(f"{ms:,.1f} ms" for ms in times))


def table(names: list[str], positions: int, jobs: int) -> Iterator[str]:
    yield head(
        *("Game", "Views that replay", "Proved, Python", "Proved, WebAssembly", "Finish"),
        *("First sample", "Slowest first", "Next sample"),
    )
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(partial(measured, positions), names)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--positions", type=int, default=100, help="of each game")
    parser.add_argument("--game", action="append", help="default: all")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    lines = table(given.game or shipped_games(), given.positions, given.jobs)
    publish("true-samples", lines, given.write)


if __name__ == "__main__":
    main()
