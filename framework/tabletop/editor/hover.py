"""What to say of a name: its type, who sees it, and how it is declared."""

from __future__ import annotations

import re
from itertools import takewhile

from tabletop.cards import Card
from tabletop.compiler.types.shapes import Holder, Zone, describe, describe_type
from tabletop.diagnostics import Place
from tabletop.editor.analysis import Analysis
from tabletop.editor.names import Mention, Thing
from tabletop.presentation.english import capitalised
from tabletop.wording import counted, plain_word

_SEEN_BY = {
    "all": "Seen by all.",
    "owner": "Seen by its owner, and hidden from the others.",
    "team": "Seen by its owner's team, and hidden from the others.",
    "others": "Seen by the others, and hidden from its owner.",
    "nobody": "Hidden: seen by nobody.",
}
BUILT_IN = {
    "abs": "A number without its sign.",
    "all": "Whether a test holds for every member: `all(q.hand for q in players)`.",
    "announced": "In a test, whether an announcement has held this text.",
    "any": "Whether a test holds for some member: `any(c.pips > 9 for c in p.hand)`.",
    "bottom": "A card: the one at the bottom of a pile, or `none`.",
    "card_of": "The card of a rank and a suit, or `none`.",
    "code": "The code of a suit or a rank, or the initials of a word, for a text.",
    "count": "How many cards a set holds, or how many values there are.",
    "distinct": "One copy of each card of a set.",
    "first": "The first value: `first(q for q in players if q.hand)`.",
    "highest": "The first value with the greatest key: `highest(q for q in players by q.score)`.",
    "is_face_up": "Whether a zone has been turned face up.",
    "left": "A player: the next to the left.",
    "lowest": "The first value with the least key: `lowest(q for q in players by q.score)`.",
    "max": "The greatest value.",
    "min": "The least value.",
    "number": "1 or 0 for a truth, or else the value's position, from 0.",
    "partner": "A player: the partner.",
    "places": "The places of a pile or of a numbered row, from 1.",
    "plural": "A word in the plural, for a text.",
    "position": "A card's place in a pile, from 1 at the bottom, or 0.",
    "public": "The value, which the table is told.",
    "random": "One member of a domain, by chance. It is a secret until it is shown.",
    "rank": "A card's rank.",
    "right": "A player: the next to the right.",
    "seat": "`seat(0)` is a player, and `p.seat` is a player's number.",
    "subsets": "Every set that can be made from some cards, or those of one size.",
    "suit": "A card's suit, or `none`.",
    "sum": "The total: `sum(c.pips for c in p.hand)`.",
    "team": "A player's team.",
    "top": "A card: the one on top of a pile, or `none`.",
}
_MOST_DECLARATIONS = 3


def hover(analysis: Analysis, mention: Mention) -> str:
    """In Markdown."""
    thing = mention.thing
    has_own_line = thing.kind in ("holder", "option", "enum", "word", "function")
    declared = analysis.names.declared[thing] if has_own_line else []
    lines = [line for place in declared[:_MOST_DECLARATIONS] for line in _with_comment(place)]
    code = "\n".join(dict.fromkeys(lines or [thing.name])).replace("```", "'''")
    return f"```tabletop\n{code}\n```\n\n{summary(analysis, thing, mention.place)}".strip()


def summary(analysis: Analysis, thing: Thing, place: Place | None = None) -> str:
    name, known = thing.name, analysis.compiled.globals
    holder = known.holders.get(name)
    if holder and thing.kind in ("holder", "built-in", "built-in attribute"):
        return _of_holder(holder, has_teams=bool(known.resolved.teams))
    match thing.kind:
        case "local":
            return f"A local{_types(analysis, thing, place, ', which is ')}. No player is shown it."
        case "function":
            return f"A function{_types(analysis, thing, place, ', which gives ')}."
        case "built-in function" | "built-in attribute":
            return BUILT_IN.get(name, "")
        case "option" if name in known.options:
            return f"An option, `{plain_word(known.options[name])}` unless chosen. Seen by all."
        case "attribute":
            found = next(
                of[name] for of in known.resolved.vocabulary.attributes.values() if name in of
            )
            return f"An attribute in the deck: {describe_type(found.type)}. Seen with its card."
        case "deck word":
            return _of_deck_word(analysis, name)
    symbol = known.resolved.globals.get(name)
    return _sentence(describe(known.constants[symbol][0])) if symbol in known.constants else ""


def _of_holder(holder: Holder, has_teams: bool) -> str:
    kind = {"zone": "a zone: a set of cards", "pile": "a pile: cards in order"}.get(holder.word)
    parts = [kind or f"a variable: {describe_type(holder.type)}"]
    parts += [f"one for each {holder.per if has_teams else 'player'}"] * bool(holder.per)
    parts += [f"by {' and '.join(one.name for one in holder.indexes)}"] * bool(holder.indexes)
    turning = " It can be turned face up." * holder.is_turnable
    return f"{_sentence(', '.join(parts))} {_SEEN_BY[holder.seen_by]}{turning}"


def _types(analysis: Analysis, thing: Thing, place: Place | None, lead: str) -> str:
    here = analysis.shapes_at(place) if place else []
    words = []
    for shape in here or analysis.shapes_at(*analysis.names.places_of(thing)):
        if isinstance(shape, Zone):
            words += [f"the zone `{one.name}`, seen by {one.seen_by}" for one in shape.holders]
        else:
            words.append(describe(shape))
    return lead + " or ".join(dict.fromkeys(words)) if words else ""


def _of_deck_word(analysis: Analysis, word: str) -> str:
    vocabulary = analysis.compiled.globals.resolved.vocabulary
    (type, code), deck = vocabulary.words[word], vocabulary.deck
    assert deck
    cards = [deck.cards[code]] if type.kind == "card" else []
    cards += [card for card in deck.cards if type.kind == "rank" and card.rank == deck.ranks[code]]
    kind = _sentence(f"{describe_type(type)} in the deck")
    return f"{kind} {_of_card(cards[0], deck.copies[cards[0].order])}" if len(cards) == 1 else kind


def _of_card(card: Card, copies: int) -> str:
    facts = [counted(copies, "copy"), *(f"{k} {plain_word(v)}" for k, v in card.attributes.items())]
    text = f"{card.name}: {', '.join(facts)}. {' '.join((card.text or '').split())}"
    return re.sub(r"[\\`*_\[\]<>]", r"\\\g<0>", text.strip())  # a deck's text is not Markdown


def _sentence(words: str) -> str:
    return f"{capitalised(words)}."


def _with_comment(place: Place) -> list[str]:
    lines = place.source.text.split("\n")[: place.line]
    above = takewhile(lambda line: re.match(r"#(?!#)", line), reversed(lines[:-1]))
    return [*reversed(list(above)), lines[-1].rstrip()]
