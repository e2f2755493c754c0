"""The slow work that every game needs, done before a snapshot of Python's memory is kept."""

import tempfile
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
    """It must make no object of JavaScript's, which a snapshot cannot hold."""
    import_module("tabletop_web.static_site.browser_table")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nothing.rules").write_text(_SMALLEST_GAME)
        tabletop.Table(tabletop.load(Path(folder, "nothing.rules")), ["random"]).view(0)
    _ = tabletop.Playouts  # which is imported at first use
