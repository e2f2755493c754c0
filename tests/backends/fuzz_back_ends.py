"""Compares the back ends on many more random programs than the tests do.

Usage: python tests/backends/fuzz_back_ends.py FIRST_SEED LAST_SEED
"""

import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from random_rules import ruleset_text
from test_back_ends_agree import lockstep, whole_games, written

import tabletop

if __name__ == "__main__":
    seen = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
            try:
                game = written(Path(folder), ruleset_text(seed))
                outcomes = whole_games(game, game.default_players, 6)
                seen["moves in lockstep"] += lockstep(game, game.default_players, [1, 2])
                seen["faulting" if any(each.fault for each in outcomes) else "sound"] += 1
            except tabletop.RulesError as refusal:
                seen["refused"] += 1
                print(f"seed {seed}:\n{refusal.diagnostics[0]}")
            except Exception:
                seen["failed"] += 1
                print(f"seed {seed}:\n{traceback.format_exc(limit=-2)}")
    print(dict(seen))
    sys.exit(bool(seen["failed"]))
