import textwrap

import pytest

import tabletop
from tabletop.compiler.pipeline import compile_game
from tabletop.compiler.syntax import read_ruleset
from tabletop.folders import SHIPPED

HEAD = """game "Trial"
players 2 to 4
zone hand per player, seen by owner
pile table, seen by all
highest score wins
"""


@pytest.fixture
def write(tmp_path):
    """Writes a small game whose own text starts at line 7."""

    def write(text, deck='deck "french"'):
        path = tmp_path / "trial.rules"
        path.write_text(f"{HEAD}\n{textwrap.dedent(text).strip()}\n{deck}\n")
        return path

    return write


@pytest.fixture
def start(write):
    return lambda text, players=3, seed=0, **deck: tabletop.load(write(text, **deck)).start(
        players, seed
    )


@pytest.fixture
def compiled(write):
    return lambda text: compile_game(read_ruleset(write(text)), {}, 3, thorough=True)


@pytest.fixture
def findings(compiled):
    """The errors of a game, or if it has none, its warnings."""

    def findings(text):
        problems = compiled(text).problems
        return list(problems.errors + problems.tolerated or problems.warnings)

    return findings


@pytest.fixture
def report(findings, tmp_path):
    """The findings as the author reads them."""

    def report(text):
        written = "\n\n".join(map(str, findings(text)))
        return written.replace(f"{tmp_path}/", "").replace(f"{SHIPPED}/", "")

    return report
