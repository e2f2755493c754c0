"""Finds the installed plugins and collects what they add. One that fails adds nothing."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

import pluggy

from tabletop import folders, hookspecs
from tabletop.diagnostics import TabletopError, did_you_mean, printable
from tabletop.environment.owner import DISTRIBUTION, normal_name
from tabletop.wording import describe, one_line

GROUP = "tabletop"
NO_PLUGINS = "TABLETOP_NO_PLUGINS"

# What each hook adds, and the word for one of them.
KINDS = {"bots": "bot", "games": "game", "frontends": "front end", "commands": "command"}
_HOOKS = [f"register_{kind}" for kind in KINDS]
# A plugin that is older than one of these bundled things may have its name, and keeps it.
_YIELDED = {("bots", "policy"), ("commands", "serve")}
_NAME = re.compile(r"\w[\w-]*")

# What a stranger's code can raise, short of the user's own Ctrl-C.
FAILURES = (Exception, SystemExit)


@dataclass
class Plugin:
    name: str
    distribution: str
    version: str
    adds: dict[str, dict[str, Any]] = field(default_factory=lambda: {kind: {} for kind in KINDS})
    failure: str | None = None

    @property
    def is_bundled(self) -> bool:
        return self.distribution == DISTRIBUTION

    def fail(self, reason: str) -> None:
        self.failure = one_line(reason)
        for added in self.adds.values():
            added.clear()


class Registry:
    def __init__(self) -> None:
        self.plugins: list[Plugin] = []

    def everything(self, kind: str) -> dict[str, Any]:
        return {name: it for plugin in self.plugins for name, it in plugin.adds[kind].items()}

    def find(self, kind: str, name: str) -> Any:
        known = self.everything(kind)
        if name in known:
            return known[name]
        advice = did_you_mean(name, known) or f"the choices are: {', '.join(known) or 'none'}"
        lines = [f"no {KINDS[kind]} called `{one_line(name)}` is installed", *self.notes()]
        raise TabletopError("\n".join([*lines, f"help: {advice}"]))

    def notes(self) -> list[str]:
        """Why something that the user expects may be missing."""
        return [f"note: the plugin {p.name} failed to load" for p in self.plugins if p.failure]

    def add(self, plugin: Plugin, load: Callable[[], object]) -> None:
        """Imports a plugin and calls its hooks. It is listed whether or not that works."""
        try:
            if twin := next((p for p in self.plugins if p.name == plugin.name), None):
                raise _Refusal(f"a plugin of {twin.distribution} already has that name")
            manager = _manager_for(load())
            for kind in KINDS:
                hook = getattr(manager.hook, f"register_{kind}")
                hook(register=partial(self._register, plugin, kind))
        except _Refusal as refusal:
            plugin.fail(str(refusal))
        except FAILURES as failure:
            plugin.fail(f"it raised {describe(failure)}")
        self.plugins.append(plugin)

    def reserve(self, kind: str, names: Iterable[str]) -> None:
        """Skips each plugin that has taken one of these names."""
        for name in names:
            for plugin in self.plugins:
                if name in plugin.adds[kind]:
                    plugin.fail(f"the {KINDS[kind]} name `{name}` is taken")

    def _register(self, plugin: Plugin, kind: str, name: object, thing: Any) -> None:
        what = KINDS[kind]
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise _Refusal(f"the {what} name {name!r} is not just letters, digits, _ and -")
        rivals = [p for p in self.plugins if not (p.is_bundled and (kind, name) in _YIELDED)]
        if any(name in p.adds[kind] for p in (plugin, *rivals)) or _is_kept(kind, name):
            raise _Refusal(f"the {what} name `{name}` is taken")
        if kind == "games":
            thing = Path(thing).absolute()
            if not thing.is_file():
                raise _Refusal(f"the file of its game `{name}` is missing: {thing}")
        elif not callable(thing):
            raise _Refusal(f"its {what} `{name}` is neither a class nor a function")
        plugin.adds[kind][name] = thing


class _Refusal(Exception):
    """Why a plugin is skipped, in plain words."""


def _is_kept(kind: str, name: str) -> bool:
    if kind == "games":
        return name in folders.shipped_games() or name in folders.installed_games()
    return kind == "bots" and name == "human"


def _manager_for(module: object) -> pluggy.PluginManager:
    """A manager of its own, so that no fault of this plugin's can touch another."""
    manager = pluggy.PluginManager(GROUP)
    manager.add_hookspecs(hookspecs)
    try:
        manager.register(module)
    except pluggy.PluginValidationError:
        raise _Refusal("a hook must take one argument, called `register`") from None
    marked = [caller.name for caller in manager.get_hookcallers(module) or ()]
    for name in marked:
        optional = all(impl.optionalhook for impl in getattr(manager.hook, name).get_hookimpls())
        if name not in _HOOKS and not optional:
            advice = did_you_mean(name, _HOOKS) or f"the hooks are {', '.join(_HOOKS)}"
            raise _Refusal(f"there is no hook called `{name}`; {advice}")
    for name in _HOOKS:
        if name not in marked and callable(getattr(module, name, None)):
            raise _Refusal(f"`{name}` needs the decorator @tabletop.hookimpl")
    if not marked:
        raise _Refusal("it has no function marked @tabletop.hookimpl")
    return manager


_lock = threading.RLock()
_loaded: dict[bool, Registry] = {}


def current() -> Registry:
    """This process's plugins, loaded at first need."""
    bundled_only = os.environ.get(NO_PLUGINS, "") not in ("", "0")
    with _lock:
        if bundled_only not in _loaded:
            # Kept before it is filled, because a plugin may ask for a game or bot as it loads.
            registry = _loaded[bundled_only] = Registry()
            try:
                _fill(registry, bundled_only)
            except BaseException:
                del _loaded[bundled_only]
                raise
        return _loaded[bundled_only]


def _fill(registry: Registry, bundled_only: bool) -> None:
    found = [(_plugin_at(entry), entry) for entry in metadata.entry_points(group=GROUP)]
    # Bundled plugins come first, so that a clash of names never costs the user one of them.
    found.sort(key=lambda pair: (not pair[0].is_bundled, pair[0].name, pair[0].distribution))
    for plugin, entry in found:
        if plugin.is_bundled or not bundled_only:
            registry.add(plugin, entry.load)


def _plugin_at(entry: metadata.EntryPoint) -> Plugin:
    name, version = (entry.dist.name, entry.dist.version) if entry.dist else ("", "")
    return Plugin(printable(entry.name), normal_name(name or ""), printable(version or ""))
