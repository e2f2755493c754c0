"""`tabletop uninstall`"""

import argparse
from importlib import metadata

from tabletop import folders, registry
from tabletop.diagnostics import TabletopError, did_you_mean
from tabletop.environment.owner import DISTRIBUTION, normal_name
from tabletop.installing import installers, rulesets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a plugin, its package, or an installed game")
    parser.add_argument("-y", "--yes", action="store_true", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> None:
    name = arguments.name
    if (game := name.removesuffix(".rules")) in folders.installed_games():
        rulesets.uninstall(game)
        print(f"Removed the game {game}.")
        return
    package = _package_of(name)
    installers.for_this_environment().remove([package])
    print(f"Removed {package}.")


def _package_of(name: str) -> str:
    # Entry points rather than the registry, so that this works under --no-plugins.
    plugins = [
        (entry.name, normal_name(entry.dist.name))
        for entry in metadata.entry_points(group=registry.GROUP)
        if entry.dist
    ]
    wanted = normal_name(name)
    packages = {package for _, package in plugins if package == wanted}
    packages = packages or {package for plugin, package in plugins if normal_name(plugin) == wanted}
    outside = sorted(packages - {DISTRIBUTION})
    if len(outside) == 1:
        return outside[0]
    if outside:
        raise TabletopError(f"name one of these packages: {', '.join(outside)}")
    if packages or name in folders.shipped_games():
        raise TabletopError(f"`{name}` is part of Tabletop itself")

    known = [word for pair in plugins if pair[1] != DISTRIBUTION for word in pair]
    advice = did_you_mean(name, [*known, *folders.installed_games()])
    for plugin in registry.current().plugins:
        if not plugin.is_bundled and any(name in added for added in plugin.adds.values()):
            advice = f"`{name}` comes with a plugin: tabletop uninstall {plugin.name}"
    raise TabletopError(
        f"no plugin or game called `{name}` is installed\n"
        f"help: {advice or '`tabletop plugins` and `tabletop games` list what is'}"
    )
