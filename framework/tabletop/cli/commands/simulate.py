"""`tabletop simulate`"""

import argparse
import json
import os
import shlex
import shutil
import sys
import time
from pathlib import Path

from tabletop import limits
from tabletop.cli.arguments import (
    add_game_arguments,
    load_game,
    players_wanted,
    positive,
    seat_list,
    whole,
)
from tabletop.cli.exits import INTERRUPTED, UsageError, warn
from tabletop.diagnostics import TabletopError, printable
from tabletop.simulation import report, wording
from tabletop.simulation.batch import MOST_GAMES, MOST_JOBS, Batch
from tabletop.simulation.job import BACKENDS, RANDOM, Job
from tabletop.table.seats import is_person

_PATIENCE_SECONDS = 3  # of play in which no game ends, before a word is said


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    add = parser.add_argument
    add("--games", type=positive, metavar="N", help="how many games to play")
    add(
        "--seats",
        type=seat_list,
        metavar="LIST",
        help="a bot or BOT.py for each seat, by commas; the last fills the table, and more bots"
        " than seats play a round robin (default: random)",
    )
    add("--rotate", action="store_true", help="play each deal with the bots in every seat")
    add("--only", type=whole, metavar="I", help="play just game I (from 0), and show its moves")
    add("--jobs", type=positive, default=1, metavar="J", help="how many cores to use (default: 1)")
    add("--cluster", metavar="ADDRESS", help="play on the Dask scheduler at this address")
    add("--backend", choices=BACKENDS, default=BACKENDS[0], help="(default: wasm)")
    add("--json", action="store_true", help="print the results as JSON")
    add("--report", type=Path, metavar="FILE.html", help="also write a page with charts")


def run(arguments: argparse.Namespace) -> int:
    _check_usage(arguments)
    game = load_game(arguments)
    players = arguments.players
    if len(set(arguments.seats or ())) <= (players or max(game.player_counts)):
        players = players_wanted(game, players, arguments.seats)
    job = Job.of(
        game, players, arguments.seed, arguments.seats, arguments.rotate, arguments.backend
    )
    batch = Batch(game, job, arguments.games or 1, arguments.only)
    if arguments.report:
        report.require_charts()
        _check_writable(arguments.report)
    status = _play(batch, arguments)
    batch.raise_failure(lambda number: f"run: {_command(arguments, job, number)}")
    if arguments.json:
        print(json.dumps(batch.results().to_json(), indent=2))
    else:
        print("\n".join(map(printable, _lines(batch))))
    if batch.was_given_up:
        sys.stdout.flush()  # keeps the two streams in order when both go to one pipe
        warn(batch.why_given_up())
    if arguments.report:
        try:
            arguments.report.write_text(report.page(batch), encoding="utf-8")
        except OSError as failure:
            raise TabletopError(f"cannot write {arguments.report}: {failure.strerror}") from failure
    return status


def _check_usage(arguments: argparse.Namespace) -> None:
    if arguments.games is None and arguments.only is None:
        raise UsageError("say how many games to play, with --games N")
    if arguments.only is not None and arguments.seed is None:
        raise UsageError("--only needs the --seed of the batch")
    if not 0 <= (arguments.only or 0) <= MOST_GAMES or (arguments.games or 1) > MOST_GAMES:
        raise UsageError(f"games are numbered from 0 to {MOST_GAMES:,}")
    if arguments.jobs > MOST_JOBS:
        raise UsageError(f"--jobs is at most {MOST_JOBS:,}")
    if any(map(is_person, arguments.seats or ())):
        raise UsageError("a simulation seats only bots; `tabletop play` seats a human")
    if arguments.report and arguments.report.suffix.lower() not in (".html", ".htm"):
        raise UsageError("the name of a report ends in .html")  # so that no other file is lost


def _check_writable(path: Path) -> None:
    """Before a long run, not after it."""
    if not path.parent.is_dir():
        raise TabletopError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise TabletopError(f"cannot write {path}: it is a folder, or is read-only")


def _play(batch: Batch, arguments: argparse.Namespace) -> int:
    bar, total = _Bar(), len(batch.numbers)
    shows_moves = arguments.only is not None and not arguments.json
    if shows_moves:
        print(f"Game {arguments.only} is dealt from seed {batch.job.deal_seed(arguments.only)}.")

    has_warned = False

    def on_chunk() -> None:
        nonlocal has_warned
        done = batch.tally.games
        is_stuck = 1 < done < total and not batch.tally.finished and not batch.was_given_up
        if is_stuck and batch.seconds > _PATIENCE_SECONDS and not has_warned:
            has_warned = True
            bar.clear()
            warn(f"no game has ended yet: the first {done} ran to {limits.MOVES_A_GAME:,} moves")
        left = round(batch.seconds * (total - done) / max(done, 1))
        bar.show(done / total, f"{done:,} of {total:,} games, {left // 60}:{left % 60:02} left")

    try:
        batch.play(
            arguments.jobs,
            arguments.cluster,
            on_chunk=on_chunk,
            on_preparing=lambda fraction: bar.show(fraction, "a bot is preparing"),
            on_move=(lambda seat, move: print(f"{seat}: {printable(move)}"))
            if shows_moves
            else None,
        )
    except KeyboardInterrupt:
        bar.clear()
        warn(f"stopped after {batch.tally.games:,} of {total:,} games")
        return INTERRUPTED
    finally:
        bar.clear()
    return 0


class _Bar:
    """One line on standard error, if that is a terminal."""

    def __init__(self) -> None:
        self._is_wanted = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._shown_at: float | None = None

    def show(self, fraction: float, words: str) -> None:
        now = time.monotonic()
        if self._is_wanted and (self._shown_at is None or now - self._shown_at > 0.1):
            self._shown_at, fraction = now, min(1.0, max(0.0, fraction))
            line = f"[{'#' * int(fraction * 24):.<24}] {fraction:4.0%}  {words}"
            self._write(line[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        if self._shown_at is not None:
            self._shown_at = None
            self._write("")

    def _write(self, line: str) -> None:
        print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)


def _lines(batch: Batch) -> list[str]:
    results = batch.results()
    facts = wording.facts(results)
    if results.options:
        facts.insert(0, ("Options", wording.options(results)))
    if results.games:
        rate = results.games / results.seconds
        speed = f"{rate:,.{0 if rate >= 100 else 2}f} games a second"
        facts.append(("Time", f"{results.seconds:,.2f} s, {speed} ({results.backend})"))
    return [
        f"{batch.game.title}: {wording.setting(results, batch.game.lowest_wins)}",
        *(line for grid in wording.grids(results).values() for line in ("", *_aligned(grid))),
        "",
        *(f"{name:<16}{fact}" for name, fact in facts),
    ]


def _aligned(grid: wording.Grid) -> list[str]:
    rows = [grid.head, *grid.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if column < grid.labels else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]


def _command(arguments: argparse.Namespace, job: Job, number: int) -> str:
    words = ["tabletop", "simulate", arguments.game, "--players", str(job.players)]
    for name, value in arguments.option:
        words += ["--option", f"{name}={value}"]
    if set(job.seats) != {RANDOM}:
        words += ["--seats", ",".join(job.seats)]
    if job.rotate:
        words.append("--rotate")
    return shlex.join([*words, "--seed", str(job.seed), "--only", str(number)])
