"""What an expression can stand for while it is being checked.

Only a `Value` exists when the game runs. The others are used up by inlining.
"""

from __future__ import annotations

from dataclasses import dataclass

from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import Family, Type


@dataclass(frozen=True)
class Value:
    expr: ir.Expr
    type: Type
    source: ir.At | None = None  # the zone that these cards were plainly taken from
    is_zone: bool = False  # the zone itself, as against the cards that it holds now
    literal: bool = False  # a number as written, which may name a rank


@dataclass(frozen=True)
class Untyped:
    """`none`"""


@dataclass(frozen=True)
class Words:
    sentence: ir.Sentence


@dataclass(frozen=True)
class Row:
    """Numbered zones or variables that still need their `[index]`."""

    family: Family
    owner: ir.Expr


@dataclass(frozen=True)
class Span:
    """The values of a type from `low` to `high`."""

    type: Type
    low: ir.Expr
    high: ir.Expr
    descending: bool = False
    start: ir.Expr | None = None  # it begins here, and wraps round
    places_of: ir.At | None = None


@dataclass(frozen=True)
class Items:
    values: tuple[Value, ...]  # of one type


@dataclass(frozen=True)
class Subsets:
    cards: Value
    size: ir.Expr | None


@dataclass(frozen=True)
class Broken:
    """A name whose mistake was already reported."""


Meaning = Value | Untyped | Words | Row | Span | Items | Subsets
Domain = Value | Span | Items | Subsets


@dataclass(frozen=True)
class Chunk:
    """An expression with the code that must run just before it."""

    code: ir.Body
    expr: ir.Expr


def describe_type(type: Type) -> str:
    special = {"truth": "true or false", "cards": "a set of cards"}
    return special.get(type.kind) or f"{'an' if type.name[0] in 'aeiou' else 'a'} {type.name}"


def describe(meaning: Meaning) -> str:
    match meaning:
        case Value():
            return "a zone" if meaning.is_zone else describe_type(meaning.type)
        case Untyped():
            return "`none`"
        case Words():
            return "a text"
        case Row():
            return f"all of `{meaning.family.name}[...]`"
        case Span():
            return "a range" if meaning.type.kind == "number" else f"every {meaning.type.name}"
        case Items():
            return "a list"
        case Subsets():
            return "many sets of cards"
