"""What a game declares and never uses."""

from __future__ import annotations

from tabletop.compiler.problems import Problems
from tabletop.compiler.resolve.shows import used_in_showing
from tabletop.compiler.resolve.tree import Resolved, Symbol
from tabletop.compiler.syntax.file_lookup import SHIPPED_PREFIX
from tabletop.compiler.syntax.tree import Ruleset
from tabletop.compiler.types.tree import Typed
from tabletop.diagnostics import Source, did_you_mean


def uncalled(ruleset: Ruleset, resolved: Resolved, game: Typed) -> list[Symbol]:
    """Without those of shipped files, which are checked by themselves."""
    shipped = {text for key, text in ruleset.texts.items() if key.startswith(SHIPPED_PREFIX)}
    shipped.discard(ruleset.modules[-1].source.text)
    unused = (symbol for symbol in resolved.functions if symbol not in game.symbols)
    return [symbol for symbol in unused if symbol.place and symbol.place.source.text not in shipped]


def warn_of_unused(resolved: Resolved, game: Typed, own: Source, problems: Problems) -> None:
    used = game.symbols.keys() | resolved.reached_from(*resolved.tests.values())
    used |= used_in_showing(resolved)
    for symbol in (*resolved.functions, *resolved.globals.values(), *game.unread):
        name, place = symbol.name, symbol.place
        if place is None or place.source is not own:
            continue
        if symbol.kind == "function" and symbol not in used:
            problems.warn(f"the function `{name}` is never called", place)
        elif symbol.kind in ("option", "holder") and symbol not in used:
            problems.warn(f"`{name}` is never used", place)
        elif symbol.kind == "local" and not name.startswith("_"):
            help = did_you_mean(name, resolved.globals)
            problems.warn(f"`{name}` is given a value that is never used", place, help)
