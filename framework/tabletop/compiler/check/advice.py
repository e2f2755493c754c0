"""The way out of a mistake that comes from a habit of another language, or of plain English."""

from __future__ import annotations

from tabletop.compiler.check.values import Items, Meaning, Span, Value, Words
from tabletop.compiler.ir.types import TRUTH, Type

FUNCTIONS = {
    "len": "use `count`",
    "range": "a range reads `1 to n`",
    "print": 'write `announce "..."`',
    "int": "use `number`",
}
NAMES = {
    "empty": "a zone with no cards counts as false, as in `if not stock`",
    "null": "write `none`",
    "number": "a range reads `1 to 13`",
    "truth": "list the values, as in `[true, false]`",
}
# By the kind of the owner, and the attribute that it lacks.
ATTRIBUTES = {
    **{("cards", word): "use `count(...)`" for word in ("size", "length", "count")},
    ("player", "next"): "use `.left`",
    ("player", "previous"): "use `.right`",
}
_CONVERSIONS = {
    ("number", "cards"): "`count(...)` gives the number of cards",
    ("number", "truth"): "`number(...)` gives 1 or 0",
    ("number", "player"): "`.seat` gives a player's number, and `.score` their score",
    ("number", "rank"): "use an attribute from the deck, or `number(...)` for its position",
    ("number", "card"): "use an attribute from the deck, or `number(card.rank)`",
    ("player", "number"): "`seat(n)` gives the player in a seat",
    ("team", "player"): "add `.team`",
    ("suit", "card"): "add `.suit`",
    ("rank", "card"): "add `.rank`",
    ("truth", "number"): "compare it: `... > 0`",
}


def for_type(type: Type, meaning: Meaning) -> str:
    if isinstance(meaning, Span) and type.kind == "cards" and meaning.type.kind != "number":
        return f"`{meaning.type.name}s` alone is how many there are" * (not meaning.type.labels)
    if isinstance(meaning, Span) and type == meaning.type:
        return "go through them with `for`"
    if not isinstance(meaning, Value):
        return for_value(meaning)
    if help := _CONVERSIONS.get((type.kind, meaning.type.kind)):
        return help
    if type is TRUTH:
        return "compare it, as in `x is not none`; for `x is a or b`, write `x in [a, b]`"
    return ""


def for_value(meaning: Meaning) -> str:
    if isinstance(meaning, Words):
        return "a text is only for telling players: write a suit, rank or word without quotes"
    if isinstance(meaning, Items):
        return "only a list of cards can be kept: use numbered variables, as in `var totals[3] = 0`"
    return ""


def for_zone(meaning: Meaning) -> str:
    if isinstance(meaning, Span) and meaning.type.kind == "player":
        return "`for p in players:` goes through the players, and `seat(0)` is the first"
    if isinstance(meaning, Value) and meaning.type.kind in ("player", "team"):
        return "name one of their zones, as in `p.hand`"
    if isinstance(meaning, Value) and meaning.type.kind == "cards":
        return "a set only names cards; they lie in a zone, such as `stock`"
    return ""
