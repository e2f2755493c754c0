"""`tabletop new KIND NAME`. Each kind is a command module called `new_KIND`."""

import argparse
from importlib import import_module

KINDS = {
    "game": "Write a small game that plays at once",
    "plugin": "Write a plugin package that installs and passes its tests",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", metavar="KIND", required=True)
    for kind, summary in KINDS.items():
        module = import_module(f"tabletop.cli.commands.new_{kind}")
        kind_parser = kinds.add_parser(kind, help=summary, description=summary, allow_abbrev=False)
        module.add_arguments(kind_parser)
        kind_parser.set_defaults(run_kind=module.run)


def run(arguments: argparse.Namespace) -> int | None:
    status: int | None = arguments.run_kind(arguments)
    return status
