"""`tabletop check GAME...`"""

import argparse
from collections import Counter

from tabletop.authoring.compilations import Compilations
from tabletop.authoring.ruleset_check import RulesetCheck
from tabletop.authoring.wording import table_sizes
from tabletop.cli.each_game import add_games, complain, for_each_game
from tabletop.diagnostics import printable
from tabletop.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games(parser)


def run(arguments: argparse.Namespace) -> int:
    return for_each_game(arguments, _check)


def _check(name: str, compilations: Compilations) -> bool:
    check = RulesetCheck(compilations, name)
    findings = check.findings()
    for finding in findings:
        complain(f"{finding}\n")
    found = Counter(finding.severity for finding in findings)
    tally = [counted(found[kind], kind) for kind in ("error", "warning") if found[kind]]
    done = f"checked for {table_sizes(check.sizes)}"
    if check.games:
        done += f", and played {counted(check.games, 'random game')}"
    print(printable(f"{name}: {', '.join(tally) or 'no faults found'} ({done})"))
    return not found["error"]
