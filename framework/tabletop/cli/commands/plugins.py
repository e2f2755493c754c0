"""`tabletop plugins`"""

import argparse
import json
from typing import Any

from tabletop import registry


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    plugins = [_plain_data(plugin) for plugin in registry.current().plugins]
    if arguments.json:
        print(json.dumps(plugins, indent=2))
    else:
        print("\n".join(map(listing, plugins)))


def _plain_data(plugin: registry.Plugin) -> dict[str, Any]:
    return {
        "name": plugin.name,
        "distribution": plugin.distribution,
        "version": plugin.version,
        "bundled": plugin.is_bundled,
        **{kind: list(added) for kind, added in plugin.adds.items()},
        "error": plugin.failure,
    }


def listing(plugin: dict[str, Any]) -> str:
    origin = "bundled" if plugin["bundled"] else f"from {plugin['distribution']}"
    lines = [f"{plugin['name']} {plugin['version']} ({origin})"]
    for kind, word in registry.KINDS.items():
        if names := plugin[kind]:
            lines.append(f"  {word}{'s' * (len(names) > 1)}: {', '.join(names)}")
    if plugin["error"]:
        lines.append(f"  skipped: {plugin['error']}")
    return "\n".join(lines)
