"""The levels of the bot `search`, as a table's seats name them."""

from __future__ import annotations

from collections.abc import Iterable

from tabletop import bots
from tabletop.diagnostics import TabletopError
from tabletop.wording import one_line

BOT = "search"
LEVELS = ("easy", "normal", "hard")


def has_levels(spec: str) -> bool:
    return spec.partition(":")[0].strip() == BOT


def at_level(spec: str, level: str) -> str:
    """Any other bot, or a person, is left as it is."""
    if level not in LEVELS:
        raise TabletopError(f"the level is easy, normal or hard, not `{one_line(str(level), 40)}`")
    return f"{BOT}:level={level}" if has_levels(spec) else spec


def shared_level(specs: Iterable[str]) -> str | None:
    found = {bots.parse_spec(spec)[1].get("level") for spec in specs if has_levels(spec)}
    return next((level for level in LEVELS if found == {level}), None)
