"""Runs `tabletop` in another process. The fixture `cli` runs it in this one."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "tabletop"]


def run(*words, typed="", **more):
    """The command line in a process of its own, which must not show a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)],
        input=typed,
        capture_output=True,
        text=True,
        timeout=60,
        **more,
    )
    assert "Traceback" not in done.stderr and "itself failed" not in done.stderr, done.stderr
    return done
