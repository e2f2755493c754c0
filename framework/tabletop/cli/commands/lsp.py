"""`tabletop lsp`"""

import argparse
import gc
import os
import sys
from importlib.util import find_spec

from tabletop.diagnostics import TabletopError
from tabletop.environment.extras import needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # editors add it


def run(arguments: argparse.Namespace) -> None:
    if not find_spec("pygls"):
        raise TabletopError(f"the language server needs pygls\nhelp: {needs_extra('editor')}")
    from tabletop.editor.requests import new_server

    if sys.stdin.isatty():
        print("This waits for an editor on standard input. Ctrl-D ends it.", file=sys.stderr)
    # Nothing but the protocol may reach the editor, whatever a plugin or a child process prints.
    to_editor = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    server = new_server()
    gc.freeze()  # or every full collection would go through all of the protocol's classes
    try:
        server.start_io(sys.stdin.buffer, to_editor)
    finally:
        server.background.close()
