"""`tabletop test GAME...`"""

import argparse

from tabletop.authoring.compilations import Compilations
from tabletop.authoring.scenario_runner import run_tests
from tabletop.cli.each_game import add_games, complain, for_each_game
from tabletop.diagnostics import printable
from tabletop.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games(parser)


def run(arguments: argparse.Namespace) -> int:
    return for_each_game(arguments, _test)


def _test(name: str, compilations: Compilations) -> bool:
    passed = failed = 0
    for verdict in run_tests(compilations):
        print(printable(f"{'FAIL' if verdict.failure else 'ok  '} {verdict.name}"))
        if verdict.failure:
            complain(f"\n{verdict.failure}\n")
        passed, failed = passed + (not verdict.failure), failed + bool(verdict.failure)
    tally = f"{counted(passed, 'test')} passed{f', {failed} failed' if failed else ''}"
    print(printable(f"{name}: {tally if passed + failed else 'it has no `test` blocks'}"))
    return not failed
