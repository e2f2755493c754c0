"""The `tabletop` command.

A command is a module in `commands` with `add_arguments(parser)` and `run(arguments)`, and one line
below. `run` returns an exit status, or `None` for 0. It reports a fault by raising `TabletopError`
(status 1) or `UsageError` (status 2). A module is imported only when its command is run.
"""

from collections.abc import Sequence

INTERRUPTED = 130

COMMANDS = {
    "play": "Play a game",
    "resume": "Take up a saved game",
    "replay": "Step through a saved game",
    "simulate": "Play many games between bots, and compare the seats",
    "balance": "Find a game's edges, and its strongest and weakest cards",
    "games": "List the installed games",
    "check": "Look for mistakes in a ruleset, by reading it and playing it",
    "test": "Run a ruleset's test blocks",
    "watch": "Step through the rules with all cards face up",
    "print": "Write a PDF of a game's cards and rules",
    "export": "Write a static web site, where anyone can play with nothing to install",
    "lsp": "Serve an editor, as a language server",
    "new": "Start a new game or plugin",
    "plugins": "List the plugins and what they add",
    "install": "Install a plugin or a .rules file",
    "uninstall": "Remove a plugin or an installed game",
}


def main(words: Sequence[str] | None = None) -> int:
    try:
        # These are slow enough to import that Ctrl-C often comes first.
        from tabletop.cli.dispatch import dispatch
        from tabletop.cli.exits import guarded

        return guarded(lambda: dispatch(COMMANDS, words))
    except KeyboardInterrupt:
        return INTERRUPTED
