"""`tabletop simulate`"""

import argparse
import json
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from tabletop import limits
from tabletop.cli.arguments import (
    add_game_arguments,
    load_games,
    players_wanted,
    positive,
    seat_list,
    whole,
)
from tabletop.cli.exits import INTERRUPTED, UsageError, warn
from tabletop.cli.output_files import check_ending, check_writable, replacing
from tabletop.cli.progress import ProgressBar
from tabletop.diagnostics import printable
from tabletop.shell import command_line
from tabletop.simulation import pages, wording
from tabletop.simulation.batch import MOST_GAMES, MOST_JOBS, Batch
from tabletop.simulation.game_rows import GameRows
from tabletop.simulation.job import BACKENDS, RANDOM, Job
from tabletop.simulation.tally import Tally
from tabletop.table.seats import is_person
from tabletop.wording import plain_word

_MOST_VALUES = 100  # of a sweep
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
    add("--sweep", type=_sweep, metavar="NAME=A,B,C", help="compare values of an option")
    add("--only", type=whole, metavar="I", help="play just game I (from 0), and show its moves")
    add("--jobs", type=positive, default=1, metavar="J", help="how many cores to use (default: 1)")
    add("--cluster", metavar="ADDRESS", help="play on the Dask scheduler at this address")
    add("--backend", choices=BACKENDS, default=BACKENDS[0], help="(default: wasm)")
    add("--json", action="store_true", help="print the results as JSON")
    add("--csv", type=Path, metavar="FILE.csv", help="also write a row for each game")
    add("--report", type=Path, metavar="FILE.html", help="also write a page with charts")


def run(arguments: argparse.Namespace) -> int:
    _check_usage(arguments)
    batches = _batches(arguments)
    if arguments.report:
        pages.require_charts("report")
    for path in filter(None, (arguments.report, arguments.csv)):
        check_writable(path, batches[0].game)
    status, played = 0, []
    with _game_rows(arguments.csv, batches[0]) as rows:
        for batch in batches:
            played.append(batch)
            status = _play(batch, arguments, rows)
            batch.raise_failure(partial(_how_to_repeat, arguments, batch.job))
            if status:
                break
    _show(played, arguments)
    if arguments.report:
        _write_report(played, arguments)
    return status


def _sweep(text: str) -> tuple[str, list[str]]:
    name, _, listed = text.partition("=")
    values = list(dict.fromkeys(value.strip() for value in listed.split(",")))
    if not (name.strip() and all(values)):
        raise argparse.ArgumentTypeError(f"write {text!r} as NAME=A,B,C")
    if len(values) > _MOST_VALUES:
        raise argparse.ArgumentTypeError(f"give at most {_MOST_VALUES} values")
    return name.strip(), values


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
    if arguments.sweep and arguments.sweep[0] in dict(arguments.option):
        raise UsageError(f"`{arguments.sweep[0]}` is given to both --option and --sweep")
    check_ending(arguments.report, "a report", ".html", ".htm")
    check_ending(arguments.csv, "a file of games", ".csv", ".txt", "")


def _batches(arguments: argparse.Namespace) -> list[Batch]:
    """Every value of a sweep is checked before any is played."""
    swept, values = arguments.sweep or ("", [])
    games = load_games(arguments, [{swept: value} for value in values] or [{}])
    players, seats = arguments.players, arguments.seats
    if len(set(seats or ())) <= (players or max(games[0].player_counts)):
        players = players_wanted(games[0], players, seats)
    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    batches = []
    for game in games:
        job = Job.of(game, players, seed, seats, arguments.rotate, arguments.backend)
        job = replace(job, lists_games=bool(arguments.csv))
        batches.append(Batch(game, job, arguments.games or 1, arguments.only))
    return batches


@contextmanager
def _game_rows(path: Path | None, batch: Batch) -> Iterator[GameRows | None]:
    if path is None:
        yield None
        return
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield GameRows(file, batch.job, batch.has_dealer)


def _play(batch: Batch, arguments: argparse.Namespace, rows: GameRows | None) -> int:
    bar, total = ProgressBar(), len(batch.numbers)
    label = "".join(f"{name}={value}: " for name, value in _swept(arguments, batch.job))
    shows_moves = arguments.only is not None and not arguments.json
    if shows_moves:
        seed = batch.job.deal_seed(arguments.only)
        print(f"{label}Game {arguments.only} is dealt from seed {seed}.")

    has_warned = False

    def on_chunk(chunk: Tally) -> None:
        nonlocal has_warned
        if rows:
            rows.add(batch.job, chunk.outcomes)
        done = batch.tally.games
        is_stuck = 1 < done < total and not batch.tally.finished and not batch.was_given_up
        if is_stuck and batch.seconds > _PATIENCE_SECONDS and not has_warned:
            has_warned = True
            bar.clear()
            warn(f"no game has ended yet: the first {done} ran to {limits.MOVES_A_GAME:,} moves")
        left = round(batch.seconds * (total - done) / max(done, 1))
        words = f"{label}{done:,} of {total:,} games, {left // 60}:{left % 60:02} left"
        bar.show(done / total, words)

    try:
        batch.play(
            arguments.jobs,
            arguments.cluster,
            on_chunk=on_chunk,
            on_preparing=lambda fraction: bar.show(fraction, f"{label}a bot is preparing"),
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


def _show(batches: list[Batch], arguments: argparse.Namespace) -> None:
    if arguments.json:
        every = [batch.results().to_json() for batch in batches]
        print(json.dumps(every if arguments.sweep else every[0], indent=2))
    else:
        lines = _sweep_lines(arguments.sweep[0], batches) if arguments.sweep else _lines(batches[0])
        print("\n".join(map(printable, lines)))
    sys.stdout.flush()  # keeps the two streams in order when both go to one pipe
    for batch in batches:
        if batch.was_given_up:
            warn(batch.why_given_up())


def _write_report(batches: list[Batch], arguments: argparse.Namespace) -> None:
    from tabletop.simulation import report

    sweep = arguments.sweep
    page = report.sweep_page(sweep[0], batches) if sweep else report.page(batches[0])
    with replacing(arguments.report) as draft:
        draft.write_text(page, encoding="utf-8")


def _lines(batch: Batch) -> list[str]:
    results = batch.results()
    facts = wording.facts(results)
    if results.options:
        facts.insert(0, ("Options", wording.options(results.options)))
    if results.games:
        rate = results.games / results.seconds
        speed = f"{rate:,.{0 if rate >= 100 else 2}f} games a second"
        facts.append(("Time", f"{results.seconds:,.2f} s, {speed} ({results.backend})"))
    return [
        f"{batch.game.title}: {wording.setting(results, batch.game.lowest_wins)}",
        *wording.edges(results, batch.has_dealer),
        *_grid_lines(wording.grids(results).values()),
        "",
        *(f"{name:<16}{fact}" for name, fact in facts),
    ]


def _sweep_lines(option: str, batches: list[Batch]) -> list[str]:
    game, every = batches[0].game, [batch.results() for batch in batches]
    return [
        f"{game.title}: {wording.sweep_setting(option, every, game.lowest_wins)}",
        *_grid_lines(wording.sweep_grids(option, every).values()),
    ]


def _grid_lines(grids: Iterable[wording.Grid]) -> list[str]:
    return [line for grid in grids for line in ("", *grid.lines())]


def _swept(arguments: argparse.Namespace, job: Job) -> list[tuple[str, str]]:
    """The option of a sweep with this job's value, if there is one."""
    swept = arguments.sweep and arguments.sweep[0]
    return [(name, plain_word(value)) for name, value in job.options if name == swept]


def _how_to_repeat(arguments: argparse.Namespace, job: Job, number: int) -> str:
    words = ["tabletop", "simulate", arguments.game, "--players", str(job.players)]
    for name, value in (*arguments.option, *_swept(arguments, job)):
        words += ["--option", f"{name}={value}"]
    if set(job.seats) != {RANDOM}:
        words += ["--seats", ",".join(job.seats)]
    if job.rotate:
        words.append("--rotate")
    return "run: " + command_line([*words, "--seed", str(job.seed), "--only", str(number)])
