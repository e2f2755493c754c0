"""How long a designer waits: `python benchmarks/workbench.py editor`, or `balance`."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from results_page import ROOT, argument_parser, head, publish, row

from tabletop.folders import shipped_games

sys.path.append(str(ROOT / "tests/support"))
from editor_client import Editor

REQUESTS = ("Mistakes", "Completion", "Hover", "Definition", "Fix", "Rename")
ROUNDS, SHOWN = 5, 5
# A function to add to any game. Its `{}` is different at each keystroke.
PROBE = "\ndefine probe_{}(somebody):\n    somebody.score += 1\n    somebody.{}\n"


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def command_seconds(*words: object) -> float:
    """With nothing in the cache."""
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-m", "tabletop", *map(str, words)]
        environment = {**os.environ, "TABLETOP_CACHE_DIR": cache}
        return seconds(
            partial(subprocess.run, command, env=environment, check=True, capture_output=True)
        )


def waits(editor: Editor, path: Path) -> list[float]:
    """Each from a change of the text, so that the whole file is read again."""
    text = path.read_text(encoding="utf-8")
    editor.write(path, text)
    assert editor.mistakes(path) == []
    requests: list[tuple[str, Callable[[], object]]] = [
        ("scor = 1", lambda: editor.mistakes(path)),
        ("", lambda: editor.complete(path, "1\n    somebody.|")),
        ("score = 1", lambda: editor.hover(path, "somebody.sc|ore")),
        ("score = 1", lambda: editor.definitions(path, "some|body.score")),
        ("scor = 1", lambda: editor.fixes(path, editor.mistakes(path)[0])),
        ("score = 1", lambda: editor.rename(path, "some|body.score", "anybody")),
    ]

    def ask(changed: str, request: Callable[[], object]) -> None:
        editor.write(path, changed)
        assert request()

    taken = []
    for number, (ending, request) in enumerate(requests):
        times = []
        for turn in range(ROUNDS):
            times.append(
                seconds(partial(ask, text + PROBE.format(f"{number}_{turn}", ending), request))
            )
            editor.mistakes(path)
        taken.append(median(times))
    editor.close_all()
    return taken


def editor_table() -> Iterator[str]:
    editor = Editor()
    with tempfile.TemporaryDirectory() as folder:
        copies = {
            name: Path(shutil.copy(path, Path(folder, f"my_{name}.rules")))
            for name, path in shipped_games().items()
        }
        taken = {name: waits(editor, path) for name, path in copies.items()}
    editor.stop()
    yield head("Game", "Lines", *REQUESTS, "Slowest, as a share of `check`")
    for name in sorted(taken, key=lambda name: -max(taken[name]))[:SHOWN]:
        lines = len(shipped_games()[name].read_text(encoding="utf-8").splitlines())
        share = max(taken[name]) / command_seconds("check", name)
        yield row(
            f"`{name}`", lines, *(f"{1000 * one:.0f} ms" for one in taken[name]), f"{share:.2f}"
        )


def balance_table() -> Iterator[str]:
    yield head("Game", "`balance`", "`simulate --seats policy --games 1`", "Ratio")
    for game in (ROOT / "examples/guild/guild.rules", "smallholding", "branch_line", "hearts"):
        ours = command_seconds("balance", game, "--seed", 1, "--jobs", 2)
        training = command_seconds("simulate", game, "--seats", "policy", "--games", 1)
        name = f"`{Path(game).stem}`"
        yield row(name, f"{ours:.0f} s", f"{training:.0f} s", f"{ours / training:.1f}")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("table", choices=("editor", "balance"))
    arguments = parser.parse_args()
    if arguments.table == "editor":
        publish("editor", editor_table(), arguments.write, ["pygls"])
    else:
        publish("balance", balance_table(), arguments.write)


if __name__ == "__main__":
    main()
