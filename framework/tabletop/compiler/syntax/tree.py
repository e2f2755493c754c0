"""The syntax tree: what a file says, before any name is looked up.

An expression's place covers all of it that lies on its first line. A statement's place is its
first word, and a declaration's is the name that it declares.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tabletop.cards import Deck
from tabletop.diagnostics import Diagnostic, Place, Source


@dataclass(frozen=True)
class Node:
    place: Place


@dataclass(frozen=True)
class Faulty(Node):
    """A statement, step or declaration that did not parse, with any block under it.

    It may have been meant to declare any of its words, so later stages do not call them unknown.
    """

    words: frozenset[str]


# Expressions


@dataclass(frozen=True)
class Number(Node):
    value: int


@dataclass(frozen=True)
class Name(Node):
    """A word, such as `dealer`, `true`, `none` or `players`, or a code such as `QS` or `10H`."""

    text: str


@dataclass(frozen=True)
class Nothing(Node):
    """`no card`"""

    kind: Name


@dataclass(frozen=True)
class Field(Node):
    """`{value}` in a text. `{n:trick}` and `{n:penny/pence}` give a unit, singular and plural."""

    value: Expr
    unit: tuple[str, str] | None


@dataclass(frozen=True)
class Text(Node):
    parts: tuple[str | Field, ...]


@dataclass(frozen=True)
class Attribute(Node):
    owner: Expr
    name: Name


@dataclass(frozen=True)
class Index(Node):
    owner: Expr
    index: Expr


@dataclass(frozen=True)
class Unary(Node):
    operator: str  # "not" or "-"
    operand: Expr


@dataclass(frozen=True)
class Binary(Node):
    """`is` is stored as `==`, `is not` as `!=`, and `a < b < c` as two tests joined by `and`."""

    operator: str  # or and == != < <= > >= in, "not in", + - * / %
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Conditional(Node):
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True)
class Range(Node):
    """`1 to 13` or `13 down to 1`: after `in` in a loop, choice or option, or as an argument."""

    first: Expr
    last: Expr
    descending: bool


@dataclass(frozen=True)
class Rotation(Node):
    """`players from leader`, allowed wherever a range is."""

    members: Expr
    first: Expr


@dataclass(frozen=True)
class Clause(Node):
    """`for name in domain if condition`"""

    name: Name
    domain: Expr
    condition: Expr | None


@dataclass(frozen=True)
class Comprehension(Node):
    """`element for ... by key`: the only argument of a call, or the only item of a list."""

    element: Expr
    clauses: tuple[Clause, ...]
    key: Expr | None


@dataclass(frozen=True)
class List(Node):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Argument(Node):
    label: Name | None  # `first: dealer.left`
    value: Expr


@dataclass(frozen=True)
class Call(Node):
    """An expression, and also a statement."""

    function: Name
    arguments: tuple[Argument, ...]


Expr = (
    Number | Name | Nothing | Text | Attribute | Index | Unary | Binary | Conditional
    | Range | Rotation | Comprehension | List | Call
)  # fmt: skip


# Statements


@dataclass(frozen=True)
class Assign(Node):
    target: Expr
    operator: str  # "" for `=`, or the + - * of `+=`, `-=`, `*=`
    value: Expr


@dataclass(frozen=True)
class If(Node):
    """Also stands for `elif`, and for a one-line statement that ends in `if test`."""

    test: Expr
    then: Body
    otherwise: Body


@dataclass(frozen=True)
class While(Node):
    """`until test` is stored as `while not test`."""

    test: Expr
    body: Body


@dataclass(frozen=True)
class For(Node):
    clause: Clause
    body: Body
    together: bool


@dataclass(frozen=True)
class Repeat(Node):
    count: Expr
    body: Body


@dataclass(frozen=True)
class PlayHands(Node):
    until: Expr
    body: Body


@dataclass(frozen=True)
class Jump(Node):
    word: str  # "break", "continue" or "end game"


@dataclass(frozen=True)
class Return(Node):
    value: Expr | None


@dataclass(frozen=True)
class Move(Node):
    cards: Expr
    source: Expr | None
    target: Expr
    at: Expr | None


@dataclass(frozen=True)
class Deal(Node):
    count: Expr
    source: Expr | None
    target: Expr


@dataclass(frozen=True)
class Shuffle(Node):
    pile: Expr


@dataclass(frozen=True)
class Gather(Node):
    pass


@dataclass(frozen=True)
class Reveal(Node):
    cards: Expr
    source: Expr | None
    to: Expr | None


@dataclass(frozen=True)
class Announce(Node):
    text: Text


@dataclass(frozen=True)
class Fail(Node):
    text: Text


@dataclass(frozen=True)
class Restriction(Node):
    word: str  # "require", "forbid" or "if able"
    test: Expr
    sentence: Text


@dataclass(frozen=True)
class Parameter(Node):
    """`name in domain`, `name from domain to target`, or `count cards from domain to target`.

    The last form has the name `card`.
    """

    name: Name
    domain: Expr
    target: Expr | None
    count: Expr | None


@dataclass(frozen=True)
class Alternative(Node):
    """`to verb parameters`, with its restrictions and statements, if any."""

    verb: Name
    parameters: tuple[Parameter, ...]
    body: Body


@dataclass(frozen=True)
class Ask(Node):
    player: Expr
    secretly: bool
    alternatives: tuple[Alternative, ...]


Statement = (
    Assign | If | While | For | Repeat | PlayHands | Jump | Return | Move | Deal | Shuffle
    | Gather | Reveal | Announce | Fail | Restriction | Ask | Call | Faulty
)  # fmt: skip
Body = tuple[Statement, ...]


# Declarations


@dataclass(frozen=True)
class Title(Node):
    text: str


@dataclass(frozen=True)
class Players(Node):
    spans: tuple[tuple[int, int], ...]  # `players 2, 4 to 6` is ((2, 2), (4, 6))
    usually: int | None


@dataclass(frozen=True)
class Teams(Node):
    count: Expr
    condition: Expr | None


@dataclass(frozen=True)
class Use(Node):
    name: str
    extends: bool  # `extend game`, as against `use library`


@dataclass(frozen=True)
class Option(Node):
    name: str
    default: Expr
    domain: Expr | None
    help: str | None


@dataclass(frozen=True)
class DeckChange(Node):
    word: str  # "packs" or "without"
    values: tuple[Expr, ...]
    condition: Expr | None


@dataclass(frozen=True)
class DeckChoice(Node):
    name: str
    changes: tuple[DeckChange, ...]


@dataclass(frozen=True)
class Enum(Node):
    name: str
    members: tuple[Name, ...]


@dataclass(frozen=True)
class Holder(Node):
    """`zone|pile|var name[size] per owner: type = initial, seen by who, flag`"""

    word: str
    name: str
    size: Expr | None
    per: Name | None
    type: Expr | None  # a name or a range
    initial: Expr | None
    seen_by: Name | None
    flags: tuple[Name, ...]


@dataclass(frozen=True)
class Define(Node):
    """`define name(a) = value` is stored with a body that returns the value."""

    name: str
    parameters: tuple[Name, ...]
    body: Body
    replaces: bool  # `redefine`


@dataclass(frozen=True)
class Rules(Node):
    body: Body


@dataclass(frozen=True)
class Goal(Node):
    """`lowest score wins` or `highest score wins`, with an optional `if`."""

    lowest: bool
    condition: Expr | None


@dataclass(frozen=True)
class TestStep(Node):
    """A line that only a test may hold.

    `players N`, `seed N`, `stack LIST` and `expect TEST` have one value. `option NAME = VALUE` and
    `given ZONE = LIST` have two. `do "move", "move"` has a text a move. `refuse "move"` has a
    second text if `because "words"` follows. `autoplay` has a test if `until TEST` follows.
    """

    word: str
    values: tuple[Expr, ...]


@dataclass(frozen=True)
class Test(Node):
    name: str
    steps: tuple[TestStep | Statement, ...]


Declaration = (
    Title | Players | Teams | Use | Option | DeckChoice | Enum | Holder | Define | Rules | Goal
    | Test | Faulty
)  # fmt: skip


@dataclass(frozen=True)
class Module:
    source: Source
    help: str  # its `##` lines, without the marks
    declarations: tuple[Declaration, ...]
    is_library: bool


@dataclass(frozen=True)
class Ruleset:
    """A game's file with all that it uses."""

    name: str  # the file's stem
    modules: tuple[Module, ...]  # each after those that it uses or extends; the game's is last
    deck: Deck | None  # the one that the last `deck` line names
    texts: Mapping[str, str]  # enough to read it again with no file, the game's own text first
    faults: tuple[Diagnostic, ...] = ()  # all that is wrong in its syntax, its files and its deck
    lacks_a_module: bool = False  # a `use` or `extend` named a file that could not be read
    faulty_deck_words: frozenset[str] | None = None  # of a deck that is named but is not sound
