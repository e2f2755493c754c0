"""Keeps a worker from outliving the process that started it."""

from __future__ import annotations

import multiprocessing
import os
import threading
from multiprocessing.connection import Connection, wait


def exit_with_parent(*stops: Connection) -> None:
    """This process will also exit as soon as there is something to read from one of `stops`."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        wait([*stops, parent.sentinel])
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
