"""A game's help and its options, in words for a newcomer."""

from __future__ import annotations

import re

from tabletop.engine.game import Game
from tabletop.presentation import english
from tabletop.presentation.model import Section
from tabletop.wording import counted


def sections(game: Game) -> tuple[Section, ...]:
    paragraphs = _paragraphs(game.help) or ["This game has no help text."]
    winning = "The lowest score wins." if game.lowest_wins else "The highest score wins."
    options = [_option(game, name, value) for name, value in game.options.items()]
    settings = (*filter(None, options), *[winning] * game.outline.always_has_winner)
    found = Section("How to play", tuple(paragraphs)), Section("At this table", settings)
    return tuple(section for section in found if section.paragraphs)


def _paragraphs(help: str) -> list[str]:
    """Each item of a list is a paragraph too."""
    parts = re.split(r"\n\s*\n|\n(?=\s*[-*] )", help.strip())
    return [" ".join(part.split()) for part in parts if part.strip()]


def _option(game: Game, name: str, value: object) -> str:
    if name == "hands" and game.outline.hands_loop and isinstance(value, int):
        return f"The game stops after {counted(value, 'hand')}." if value else ""
    help = game.option_help.get(name, "").rstrip(".") or english.heading(name)
    if isinstance(value, bool):
        return f"{help}: {'yes' if value else 'no'}."
    words = english.spoken(str(value))
    first, _, rest = help.partition(";")
    sentence = re.sub(r"\bthis( many| much|$)", lambda _: words, first, count=1)
    if sentence != first:
        return f"{sentence};{rest}." if rest else f"{sentence}."
    return f"{first}: {words} ({rest.strip()})." if rest else f"{first}: {words}."
