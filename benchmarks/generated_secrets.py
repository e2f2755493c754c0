"""Tests the secrecy of many generated rulesets: `python benchmarks/generated_secrets.py`.

It lists every game of each ruleset, and checks views and samples against that list, with the rig
in tests/secrecy. It prints each seed that fails, and the exit status is 1 if any does.
"""

import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from results_page import ROOT, argument_parser, head, publish, row

sys.path.append(str(ROOT / "tests/secrecy"))

from secrecy_rig.trial import QUICK, THOROUGH, Effort, Trial, try_seed

COLUMNS = {
    "tried": "Rulesets tried",
    "loaded": "Loaded",
    "games": "Games enumerated",
    "groups": "Groups compared",
    "samples": "Samples checked",
    "leak": "Leaks",
    "impossible": "Impossible samples",
    "unfair": "Unfair groups",
    "error": "Errors",
}


def try_in_a_folder(effort: Effort, seed: int) -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        # Policies for games that nobody will play again do not belong in the user's cache.
        os.environ["TABLETOP_CACHE_DIR"] = folder
        return try_seed(seed, Path(folder), effort)


def trials(seeds: range, jobs: int, effort: Effort) -> Iterator[Trial]:
    try_one = partial(try_in_a_folder, effort)
    if jobs <= 1:
        yield from map(try_one, seeds)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(try_one, seeds, chunksize=20)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20_000, help="of rulesets")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--verbose", action="store_true", help="print each ruleset and finding")
    parser.add_argument("--thorough", action="store_true", help="check as much as the tests do")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.count)
    effort = THOROUGH if arguments.thorough else QUICK
    counts, failed = Counter[str](), 0
    for trial in trials(seeds, min(arguments.jobs, len(seeds)), effort):
        counts.update(trial.counts)
        failed += bool(trial.findings)
        if arguments.verbose:
            print(trial.report(most=None), flush=True)
        elif trial.findings:
            kinds = ", ".join(sorted({finding.kind for finding in trial.findings}))
            print(f"seed {trial.seed}: {kinds}", flush=True)
    skipped = ", ".join(f"{counts[why]:,} {why}" for why in ("refused", "faulting", "too large"))
    print(f"{failed:,} rulesets failed. Skipped: {skipped}.\n")
    table = head(*COLUMNS.values()), row(*(f"{counts[key]:,}" for key in COLUMNS))
    publish("generated-secrets", table, arguments.write)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
