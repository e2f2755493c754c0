"""The installed games as a lobby lists them. None is compiled, so this is quick."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from tabletop import catalogue
from tabletop.cards import Card, Deck
from tabletop.compiler.resolve.options import Option, OptionValue
from tabletop.compiler.resolve.outline import Outline, read_outline
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import TabletopError
from tabletop.pictures import Picture
from tabletop.presentation import english
from tabletop.presentation.faces import Faces
from tabletop.presentation.model import Face
from tabletop.wording import plural

_COVER = 3  # cards or dice


@dataclass(frozen=True, slots=True)
class Setting:
    """One of a game's options."""

    name: str
    label: str
    default: OptionValue
    values: Sequence[OptionValue]  # a `range` for a run of numbers


@dataclass(frozen=True, slots=True)
class Listing:
    name: str  # for `tabletop.load`
    title: str
    family: str
    summary: str
    player_counts: tuple[int, ...]
    default_players: int
    settings: tuple[Setting, ...]
    # For its picture: a few of its cards, each with any image, or else some dice.
    cards: tuple[tuple[Face, Picture | None], ...]
    dice: tuple[int, ...]


def listings() -> list[Listing]:
    """Family by family, the largest first. A game with a mistake in its outline is left out."""
    rulesets = {}
    for name, path in sorted(catalogue.games().items()):
        with suppress(TabletopError):
            rulesets[name] = catalogue.read(path)
    return listings_of(rulesets)


def listings_of(rulesets: Mapping[str, tree.Ruleset]) -> list[Listing]:
    found = []
    for name, ruleset in rulesets.items():
        with suppress(TabletopError):
            found.append(_listing(name, ruleset))
    order = catalogue.family_order([one.family for one in found])
    return sorted(found, key=lambda one: order.index(one.family))


def _listing(name: str, ruleset: tree.Ruleset) -> Listing:
    outline, faces, chance = read_outline(ruleset, {}), Faces(ruleset.deck), Random(name)
    cards = _cover(ruleset.deck, outline, chance) if ruleset.deck else []
    has_dice = not cards and any(
        isinstance(node, tree.Show) and node.role and node.role.text == "dice"
        for module in ruleset.modules
        for node in module.declarations
    )
    return Listing(
        name,
        outline.title,
        outline.family or catalogue.NO_FAMILY,
        outline.summary,
        outline.player_counts,
        outline.default_players,
        tuple(map(_setting, outline.declared_options.values())),
        tuple((faces.of(card), faces.pictures.of(card)) for card in cards),
        tuple(chance.choices(range(1, 7), k=_COVER * has_dice)),
    )


def _setting(option: Option) -> Setting:
    label = option.help.rstrip(".") or english.heading(option.name)
    return Setting(option.name, label, option.default, option.allowed)


def _cover(deck: Deck, outline: Outline, chance: Random) -> list[Card]:
    """The cards that the game's own words make most of, so that games of one deck look unlike."""
    said: Counter[str] = Counter()
    for words, weight in ((outline.title, 20), (outline.summary, 10), (outline.help, 1)):
        for word in re.findall(r"\w+ of \w+", words.lower()) + re.findall(r"\w+", words.lower()):
            said[word] += weight

    def fame(card: Card) -> float:
        rank = card.rank.name.lower()
        # "Two" and "three" are more often counts than cards, so a rank scores in the plural.
        names = {card.name.lower(), plural(rank), card.suit.name.lower() if card.suit else rank}
        return 100 * bool(card.image) + sum(said[name] for name in names) + 4 * chance.random()

    return sorted(deck.cards, key=fame)[-_COVER:]
