"""The slow work that is done before a snapshot of Python's memory is kept.

It must make no object of JavaScript's, which a snapshot cannot hold.
"""

import json
import tempfile
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path

import tabletop

_SMALLEST_GAME = """\
game "Nothing"
players 1
rules:
    announce "Ready."
highest score wins
"""


def warm_up() -> None:
    """What every game needs."""
    import_module("tabletop_web.static_site.browser_table")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nothing.rules").write_text(_SMALLEST_GAME)
        tabletop.Table(tabletop.load(Path(folder, "nothing.rules")), ["random"]).view(0)
    _ = tabletop.Playouts  # which is imported at first use


def warm_up_for(set_up: str) -> bool:
    """Takes the arguments of `compiled` as JSON, and says whether it has done anything new."""
    before = _compiled.cache_info().misses
    with suppress(tabletop.TabletopError):  # It comes again as the table opens, and is told then.
        compiled(*json.loads(set_up))
        return _compiled.cache_info().misses > before
    return False


def compiled(rules: str, options: dict[str, object], players: int) -> tabletop.Game:
    return _compiled(rules, players, **dict(sorted(options.items())))


@lru_cache(maxsize=2)
def _compiled(rules: str, players: int, /, **options: object) -> tabletop.Game:
    """`rules` has the texts of a save. A game that comes from one is shared by all saves of it."""
    seats = [{"name": f"Seat {n}", "spec": "human"} for n in range(players)]
    header = json.loads(Path(rules).read_bytes()) | {"options": options, "seats": seats, "seed": 0}
    with tempfile.TemporaryDirectory() as folder:
        (save := Path(folder, "unplayed.jsonl")).write_text(json.dumps(header))
        with tabletop.Table.resume(save) as table:
            table.view(0)
            return table.game
