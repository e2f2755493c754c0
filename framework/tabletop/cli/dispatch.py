"""Picks the command that was asked for, built in or from a plugin, and runs it."""

import argparse
import contextlib
import inspect
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module, metadata
from typing import Any

from tabletop import registry
from tabletop.cli.exits import UsageError, plugin_code, warn
from tabletop.diagnostics import did_you_mean
from tabletop.environment.owner import DISTRIBUTION
from tabletop.wording import one_line

_USAGE = "usage: tabletop [--no-plugins] COMMAND ..."
# A plugin that is older than one of these commands may have its name, and keeps it.
_YIELDED = {"balance", "print", "lsp", "export"}
_SWITCHES = {
    "--no-plugins": "Load only the bundled plugins",
    "--version": "Show the version",
    "--help": "Show this, or after a command, that command's help",
}


class _Parser(argparse.ArgumentParser):
    """Says so when a later flag overrides an earlier one."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.register("action", None, _Store)


class _Store(argparse.Action):
    _was_given = False

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        if self._was_given:
            warn(f"{option_string} is given more than once, and the last one counts")
        self._was_given = True
        setattr(namespace, self.dest, values)


def dispatch(commands: Mapping[str, str], given: Sequence[str] | None) -> int | None:
    words = list(sys.argv[1:] if given is None else given)
    if "--no-plugins" in words:
        words = [word for word in words if word != "--no-plugins"]
        os.environ[registry.NO_PLUGINS] = "1"  # so that worker processes follow suit
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    name, *rest = words or ["--help"]
    if name == "--version":
        print(f"tabletop {metadata.version(DISTRIBUTION)}")
        return None

    added = _load_plugins(commands, name, keep_output_clean="--json" in rest or name == "lsp")
    if name in commands and name not in added:
        return _run_built_in(name, commands[name], rest)
    if name in added:
        with plugin_code(f"the command `{name}`"):
            status = added[name](rest)
        return status if isinstance(status, int) else None
    if name in ("-h", "--help"):
        print(_overview({**commands, **{key: _summary(run) for key, run in added.items()}}))
        return None
    advice = did_you_mean(name, [*commands, *added]) or "`tabletop --help` lists the commands"
    raise UsageError(f"there is no command `{name}`\nhelp: {advice}")


def _load_plugins(
    commands: Mapping[str, str], command: str, keep_output_clean: bool
) -> dict[str, Callable[[list[str]], object]]:
    with contextlib.redirect_stdout(sys.stderr if keep_output_clean else sys.stdout):
        plugins = registry.current()
    plugins.reserve("commands", sorted({*commands, "help"} - _YIELDED))
    for plugin in plugins.plugins:
        if plugin.failure and command not in ("plugins", "uninstall"):
            warn(f"skipped the plugin {plugin.name}: {plugin.failure}")
    return plugins.everything("commands")


def _run_built_in(name: str, summary: str, words: list[str]) -> int | None:
    module = import_module(f"tabletop.cli.commands.{name}")
    # With abbreviations allowed, each new option could break somebody's script.
    parser = _Parser(f"tabletop {name}", description=summary, allow_abbrev=False)
    module.add_arguments(parser)
    status: int | None = module.run(parser.parse_args(words))
    return status


def _summary(run: object) -> str:
    return one_line((inspect.getdoc(run) or "").partition("\n")[0].rstrip("."), 60)


def _overview(commands: Mapping[str, str]) -> str:
    width = max(map(len, [*commands, *_SWITCHES]))
    sections = [
        "\n".join([title, *(f"  {name:<{width}}  {line}" for name, line in lines.items())])
        for title, lines in (("commands:", commands), ("options:", _SWITCHES))
    ]
    return "\n\n".join([_USAGE, *sections])
