"""`tabletop install`"""

import argparse
import importlib
import json
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

from tabletop import registry
from tabletop.cli.commands.plugins import listing
from tabletop.diagnostics import TabletopError, printable
from tabletop.environment.owner import normal_name
from tabletop.installing import installers, packages, rulesets
from tabletop.shell import command_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "spec", metavar="SPEC", help="a package name, git URL, wheel or folder, or a .rules file"
    )
    parser.add_argument("-y", "--yes", action="store_true", help="install a plugin without asking")


def run(arguments: argparse.Namespace) -> None:
    if arguments.spec.lower().endswith(".rules") and "://" not in arguments.spec:
        game = rulesets.install(Path(os.path.expanduser(arguments.spec)))
        play = command_line(["tabletop", "play", game.name])
        print(printable(f"Installed {game.title}. To play: {play}"))
        return
    package = packages.identify(arguments.spec)
    installer = installers.for_this_environment()
    print("A plugin is a program: it runs code with all your rights, so trust its author first.")
    if not arguments.yes and not _agrees(f"Install {printable(package.requirement)}? [y/N] "):
        raise TabletopError("nothing was installed\nhelp: answer `y`, or pass --yes")
    print("Installing...", flush=True)
    _install(package, installer)


def _agrees(question: str) -> bool:
    print(question, end="", flush=True)
    answer = sys.stdin.readline()
    if not (sys.stdin.isatty() and answer):
        print()
    return answer.strip().lower() in ("y", "yes")


def _install(package: packages.Package, installer: installers.Installer) -> None:
    before = _distributions()
    installer.add(package)
    after = _distributions()
    touched = {name for name in after if after[name] != before.get(name)} | {package.name}
    added = [
        plugin
        for plugin in _plugins_now()
        if plugin["distribution"] in touched and not plugin["bundled"]
    ]
    if not added:
        if strays := after.keys() - before.keys():
            installer.remove(strays)
            raise TabletopError("that package holds no Tabletop plugin, so it was removed again")
        if package.name:
            raise TabletopError("that package holds no Tabletop plugin")
        print("It was already installed. `tabletop plugins` lists what each plugin adds.")
    for plugin in added:
        print(f"Installed {listing(plugin)}")
    for plugin in added:
        if plugin["error"]:
            name = plugin["distribution"]
            raise TabletopError(
                f"the plugin {plugin['name']} does not load: {plugin['error']}\n"
                f"help: `tabletop uninstall {name}` removes it"
            )


def _distributions() -> dict[str, str | None]:
    """Each one's list of files and hashes, which tells whether an install has changed it."""
    importlib.invalidate_caches()
    return {
        normal_name(found.name): found.read_text("RECORD")
        for found in metadata.distributions()
        if found.name
    }


def _plugins_now() -> list[dict[str, Any]]:
    """Asks a new process, since this one may hold an older version of the plugin."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", "tabletop", "plugins", "--json"],
        env={**os.environ, registry.NO_PLUGINS: "0"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    try:
        plugins: list[dict[str, Any]] = json.loads(done.stdout)
    except ValueError:
        raise TabletopError(
            "the package is installed, but Tabletop no longer starts with it\n"
            "help: remove it with `tabletop --no-plugins uninstall NAME`"
        ) from None
    return plugins
