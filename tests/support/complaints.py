"""Holds a ruleset to the authors' tools."""

from tabletop.authoring.compilations import Compilations
from tabletop.authoring.ruleset_check import RulesetCheck
from tabletop.authoring.scenario_runner import run_tests
from tabletop.compiler.syntax import read_ruleset


def complaints(path):
    """All that `check`, with little random play, and `test` hold against a game."""
    compilations = Compilations(read_ruleset(path))
    findings = RulesetCheck(compilations, path.name, moves=500).findings()
    failures = [f"{v.name}: {v.failure}" for v in run_tests(compilations) if v.failure]
    return "\n\n".join([*(str(one) for one in findings if one.severity != "note"), *failures])
