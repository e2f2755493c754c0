"""What the tests of the authors' tools share."""

import io
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from tabletop.authoring.compilations import Compilations
from tabletop.authoring.ruleset_check import RulesetCheck
from tabletop.authoring.scenario_runner import run_tests
from tabletop.cli import main
from tabletop.compiler.syntax import read_ruleset

ROOT = Path(__file__).parents[2]

# Two hands of three cards each, played to a pile. Two packs from four players.
SAMPLER = """\
game "Sampler"
players 2 to 4
option bonus = 0 in 0 to 9 "Added to each card"
deck "french":
    packs 2 if players == 4
zone hand per player, seen by owner
pile table, seen by all
define worth(card) = card.pips + bonus
define turn(p):
    ask p to play card from p.hand to table:
        forbid card is QS "The queen stays."
    p.score += worth(card)
    announce "{p} plays {card}."
rules:
    play hands until hand_number == 2:
        gather
        shuffle stock
        for p in players:
            deal 3 to p.hand
        for p in players:
            turn(p)
highest score wins
"""


def written(folder, *parts, name="game"):
    path = folder / f"{name}.rules"
    path.write_text("".join(textwrap.dedent(part).lstrip("\n") for part in parts), encoding="utf-8")
    return path


@dataclass
class Ran:
    status: int
    out: str
    err: str


def command(capsys, *words, typed=""):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.stdin", io.StringIO(typed))
        status = main([str(word) for word in words])
    return Ran(status, *capsys.readouterr())


def complaints(path):
    """All that `check`, with little random play, and `test` hold against a game."""
    compilations = Compilations(read_ruleset(path))
    findings = RulesetCheck(compilations, path.name, moves=500).findings()
    failures = [f"{v.name}: {v.failure}" for v in run_tests(compilations) if v.failure]
    return "\n\n".join([*(str(one) for one in findings if one.severity != "note"), *failures])
