"""Makes a bot from text such as `name:depth=2:careful=true`, from a file, or from a class."""

from __future__ import annotations

import inspect
import os
import re
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from tabletop import bot_files, registry
from tabletop.diagnostics import TabletopError, did_you_mean
from tabletop.registry import FAILURES
from tabletop.timekeeper import Overdue, Timekeeper, bot_seconds
from tabletop.wording import describe, one_line

if TYPE_CHECKING:
    from tabletop.engine.game import Game

Setting = bool | int | float | str

_WHOLE = re.compile(r"[+-]?[0-9]{1,100}")
_FRACTION = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")


def bot(spec: str, seed: int = 0) -> Any:
    """A new bot. The settings after its name's colons reach it as keyword arguments."""
    return maker(spec)(seed)


def maker(entry: object) -> Callable[[int], Any]:
    """Gives a bot for a seed. The entry is text, a path, a class or other factory, or a bot."""
    if isinstance(entry, str | os.PathLike):
        return _maker_named(os.fspath(entry))
    if is_ready_made(entry):
        return lambda _: entry
    if not callable(entry):
        raise TabletopError(
            f"a seat takes text, a bot or a bot's class, not {one_line(repr(entry), 60)}\n"
            "help: a bot is an object with a method `choose(view)`"
        )
    return _seeding(name_of(entry), entry, {}, "seed" in _parameters(entry))


def _maker_named(spec: str) -> Callable[[int], Any]:
    name, settings = parse_spec(spec)
    factory = bot_files.factory(name) if is_file(name) else registry.current().find("bots", name)
    parameters = _parameters(factory)
    _check_settings(name, settings, parameters)
    return _seeding(spec, factory, settings, "seed" in parameters or not is_file(name))


def _seeding(
    name: str, factory: Callable[..., object], settings: dict[str, Setting], takes_seed: bool
) -> Callable[[int], Any]:
    if takes_seed:
        return lambda seed: _made(name, partial(call_factory, factory, seed, settings))
    return lambda _: _made(name, partial(factory, **settings))


def is_text(entry: object) -> bool:
    return isinstance(entry, str | os.PathLike)


def is_bot(entry: object) -> bool:
    """Whether it could take a seat."""
    return is_text(entry) or callable(entry) or is_ready_made(entry)


def is_file(spec: str) -> bool:
    return bot_files.NAME.match(spec) is not None


def is_ready_made(entry: object) -> bool:
    return not isinstance(entry, type) and callable(getattr(entry, "choose", None))


def name_of(entry: object) -> str:
    """What to call a bot that was not named in text."""
    if isinstance(entry, partial):
        return name_of(entry.func)
    named = entry if isinstance(entry, type) or inspect.isroutine(entry) else type(entry)
    return one_line(named.__name__, 60)


def is_bundled(entry: object) -> bool:
    """Tabletop's own bots bound their own work, and so need no time limit."""
    plugins = registry.current()
    if isinstance(entry, str):
        entry = plugins.everything("bots").get(parse_spec(entry)[0])
    home = getattr(entry, "__module__", None)
    return any(
        factory.__module__ == home
        for plugin in plugins.plugins
        if plugin.is_bundled
        for factory in plugin.adds["bots"].values()
    )


def _made(spec: str, make: Callable[[], object]) -> Any:
    try:
        made = make()
    except TabletopError:
        raise
    except FAILURES as failure:
        message = f"the bot `{one_line(spec)}` could not start: {describe(failure)}"
        raise TabletopError(message) from failure
    if not callable(getattr(made, "choose", None)):
        raise TabletopError(f"the bot `{one_line(spec)}` has no method `choose`")
    return made


def call_factory(factory: Callable[..., object], seed: int, settings: dict[str, Setting]) -> Any:
    """The seed goes by keyword if it can, and otherwise first."""
    parameter = _parameters(factory).get("seed")
    if parameter and parameter.kind is not parameter.POSITIONAL_ONLY:
        return factory(seed=seed, **settings)
    return factory(seed, **settings)


def parse_spec(spec: str) -> tuple[str, dict[str, Setting]]:
    file = bot_files.NAME.match(spec)
    name = file[0] if file else spec.partition(":")[0]
    parts = [part.strip() for part in spec[len(name) :].split(":")[1:]]
    settings: dict[str, Setting] = {}
    for part in parts:
        key, _, value = (piece.strip() for piece in part.partition("="))
        if not key.isidentifier() or not value:
            raise TabletopError(f"in `{one_line(spec)}`, write each setting as `:NAME=VALUE`")
        if key in settings:
            raise TabletopError(f"`{one_line(spec)}` gives `{key}` twice")
        settings[key] = _converted(value)
    return name.strip(), settings


def best_first(game: Game) -> list[str]:
    """The bots that say they can play this game. Of equals, the first registered leads."""
    ratings = _ratings(game)
    return sorted(ratings, key=lambda name: -ratings[name])


def best(game: Game) -> list[str]:
    """The bots that share the highest rating for this game."""
    ratings = _ratings(game)
    return [name for name in ratings if ratings[name] == max(ratings.values())]


def _ratings(game: Game) -> dict[str, float]:
    factories = registry.current().everything("bots")
    ratings = {name: _rating(name, factory, game) for name, factory in factories.items()}
    return {name: rating for name, rating in ratings.items() if rating > 0}


def _rating(name: str, factory: Any, game: Game) -> float:
    with closing(Timekeeper(0 if is_bundled(factory) else bot_seconds())) as keeper:
        try:
            rate = partial(factory.suits, game)
            return float(keeper.run(partial(keeper.timed, f"the bot `{name}`", "suits", rate)))
        except Overdue as overdue:
            print(f"warning: {overdue}, and is passed over", file=sys.stderr)
        except FAILURES:
            pass
    return 0


def _converted(text: str) -> Setting:
    if _WHOLE.fullmatch(text):
        return int(text)
    if _FRACTION.fullmatch(text):
        return float(text)
    return {"true": True, "false": False}.get(text.lower(), text)


_NAMED = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


def _parameters(factory: Callable[..., object]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(factory).parameters)
    except (TypeError, ValueError):
        return {}


def _check_settings(
    name: str, settings: dict[str, Setting], parameters: dict[str, inspect.Parameter]
) -> None:
    if "seed" in settings:
        raise TabletopError(f"`seed` is not a setting: the bot `{name}` is given one by its table")
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return
    known = [key for key, it in parameters.items() if it.kind in _NAMED and key != "seed"]
    for key in settings:
        if key not in known:
            listing = f"its settings are: {', '.join(known)}" if known else "it takes no settings"
            advice = did_you_mean(key, known) or listing
            raise TabletopError(f"the bot `{name}` has no setting `{key}`\nhelp: {advice}")
