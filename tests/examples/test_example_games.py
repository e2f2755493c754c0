import subprocess
import sys

import pytest
from paths import ROOT

EXAMPLES = ROOT / "examples"
GAMES = [
    EXAMPLES / "golf.rules",
    EXAMPLES / "thief.rules",
    *EXAMPLES.glob("variants/*.rules"),
    *EXAMPLES.glob("custom_deck/*.rules"),
]


@pytest.mark.parametrize("command", ["check", "test"])
@pytest.mark.slow
def test_the_example_games(command, tmp_path):
    assert len(GAMES) >= 3
    done = subprocess.run(
        [sys.executable, "-m", "tabletop", command, *GAMES],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "warning:" not in done.stdout + done.stderr
