"""Runs the scripts in tests/ that feed Tabletop bad input: `python benchmarks/bad_input.py`."""

import re
import subprocess
import sys
from collections.abc import Iterator

from results_page import ROOT, argument_parser, head, publish, row

SLIPS = ROOT / "tests/compiler/syntax/slips.py"
READERS = ("rules", "decks", "typed_moves", "saves")


def slips_table(count: int) -> Iterator[str]:
    yield subprocess.check_output([sys.executable, SLIPS, str(count)], text=True).strip()


def fuzzing_table(seconds: int) -> Iterator[str]:
    """A fuzzer stops at its first fault, and then so does this, with the fuzzer's report."""
    yield head("Reader", "Inputs", "Faults")
    for reader in READERS:
        script = ROOT / f"tests/fuzz/fuzz_{reader}.py"
        command = [sys.executable, str(script), f"-max_total_time={seconds}"]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace")
        done = re.search(r"^Done (\d+) runs", run.stderr, re.MULTILINE)
        if run.returncode or not done:
            sys.exit(f"{run.stderr}{run.stdout}{script.name} did not finish")
        yield row(reader.replace("_", " ").capitalize(), f"{int(done[1]):,}", 0)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("table", choices=["slips", "fuzzing"], help="fuzzing needs atheris")
    parser.add_argument("--slips", type=int, default=3000)
    parser.add_argument("--seconds", type=int, default=120, help="of each fuzzer")
    given = parser.parse_args()
    lines = slips_table(given.slips) if given.table == "slips" else fuzzing_table(given.seconds)
    publish(given.table, lines, given.write)


if __name__ == "__main__":
    main()
