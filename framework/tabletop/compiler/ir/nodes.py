"""The typed IR: one game at one table size, with every option folded.

Expressions have no effects, though `Checked` can fault. They are evaluated left to right. No number
needs more than 64 bits. A `wide` expression is a set of cards, which may need more.
"""

from __future__ import annotations

from dataclasses import field
from typing import Literal

from tabletop.compiler.immutable import immutable
from tabletop.compiler.ir.types import Type, Variable, Zone
from tabletop.diagnostics import Place


@immutable(slots=True)
class Const:
    value: int
    wide: bool = False


@immutable(slots=True)
class Local:
    """Always assigned before it is read. It lies between `low` and `high` unless it is wide."""

    number: int
    type: Type = field(compare=False, repr=False)
    low: int = field(compare=False, repr=False)
    high: int = field(compare=False, repr=False)

    def __hash__(self) -> int:
        return self.number


@immutable(slots=True)
class Load:
    variable: Variable
    index: Expr  # within the family, and always in range


@immutable(slots=True)
class At:
    """One zone of a family."""

    zone: Zone
    index: Expr  # always in range


@immutable(slots=True)
class Contents:
    at: At


@immutable(slots=True)
class Size:
    at: At


@immutable(slots=True)
class CardAt:
    """The card of a pile at a position from 0 at the bottom, or NONE outside it."""

    at: At
    position: Expr


@immutable(slots=True)
class Position:
    """Where a card lies in a pile, from 0 at the bottom, or NONE."""

    at: At
    card: Expr


@immutable(slots=True)
class Lookup:
    """`table[index]`, always in range. An index of NONE reads the last entry."""

    table: tuple[int, ...]
    index: Expr
    wide: bool = False


# not: of a truth.  only: the set of one card, empty for NONE.  The rest take a set.
# any: whether it has a card.  count: how many.  lowest: its first card, or NONE.
# distinct: the set with only the first of each group of identical cards that it holds.
# copies: the set with every card that is identical to one of its own.
UnaryOperator = Literal["not", "only", "any", "count", "lowest", "distinct", "copies"]

# div and mod round down; the divisor is positive.  and, or: of truths, and lazy.
# union, intersect, minus, same: of two sets.  nth: the card of a set at a valid index from 0.
# next_subset: `(left - right) & right`, which steps through the subsets of right and back to empty.
BinaryOperator = Literal[
    "add", "sub", "mul", "div", "mod", "min", "max", "eq", "ne", "lt", "le", "and", "or",
    "union", "intersect", "minus", "same", "nth", "next_subset",
]  # fmt: skip


@immutable(slots=True)
class Unary:
    operator: UnaryOperator
    operand: Expr


@immutable(slots=True)
class Binary:
    operator: BinaryOperator
    left: Expr
    right: Expr


@immutable(slots=True)
class Select:
    """Lazy: the side not taken cannot fault."""

    test: Expr
    then: Expr
    otherwise: Expr


@immutable(slots=True)
class Checked:
    """The value, or a fault if it lies outside `low` to `high`."""

    value: Expr
    low: int
    high: int
    fault: int = field(compare=False)  # an index into `Program.faults`
    # Those of `value`, if known. A long sum has a check at each term, which would each find them.
    bounds: tuple[int, int] | None = field(default=None, compare=False, repr=False)


Expr = (
    Const | Local | Load | Contents | Size | CardAt | Position | Lookup | Unary | Binary | Select
    | Checked
)  # fmt: skip


# Control


@immutable(slots=True)
class Assign:
    local: Local
    value: Expr
    place: Place | None = field(default=None, compare=False, repr=False)  # if the author wrote it


@immutable(slots=True)
class Store:
    variable: Variable
    index: Expr
    value: Expr


@immutable(slots=True)
class Draw:
    """Sets a local to `chance.below(bound)` from the deal's stream. The bound is at least 1."""

    local: Local
    bound: Expr
    of_player: bool = False
    # The notes take it that all will know the result, from who moves next. The engine must check.
    picks_starter: bool = False


@immutable(slots=True)
class If:
    test: Expr
    then: Body
    otherwise: Body = ()


@immutable(slots=True)
class Block:
    label: int
    body: Body


@immutable(slots=True)
class Loop:
    label: int
    body: Body


@immutable(slots=True)
class Repeat:
    """Counts from 0 while below `count`. The body assigns to neither."""

    label: int
    counter: Local
    count: Const | Local
    body: Body


@immutable(slots=True)
class Exit:
    """Leaves the nearest block or loop around it that has this label.

    Only `END_GAME` may lie outside the function: leaving it also leaves every call in progress.
    """

    label: int


END_GAME = 0  # the label of the block round the `rules`


@immutable(slots=True)
class Tick:
    """Counts `steps` steps, and faults on passing `limits.STEPS_BETWEEN_CHOICES`.

    The count starts again when a move is made.
    """

    fault: int
    steps: int = 1


@immutable(slots=True)
class Fail:
    fault: int


@immutable(slots=True)
class EndHand:
    """Ends a hand: a playout may stop here, and the deal's stream moves to `chance.next_hand`."""


# Cards. The code before each of these has made sure that the cards are there, and no expression in
# them can fault. Every operand is read before anything moves. Source and target may be one zone.


@immutable(slots=True)
class MoveCard:
    """Takes a card out, then puts it on top, or at `position` (from 0, and valid by then)."""

    card: Expr
    source: At
    target: At
    position: Expr | None = None
    origin: Expr | None = None  # its position in a source pile, given only if all may know it
    position_is_secret: bool = False
    chosen: bool = False  # the move just made says this already
    is_open: bool = False  # all can work out which card it is


@immutable(slots=True)
class MoveCards:
    """Moves some cards, or with None all of them, on top of the target in the source's order."""

    cards: Expr | None
    source: At
    target: At
    is_open: bool = False  # all can work out which cards they are


@immutable(slots=True)
class Deal:
    """Takes `count` cards off the top of a pile, one by one, and adds them in that order."""

    count: Expr
    source: At
    target: At


@immutable(slots=True)
class Shuffle:
    at: At


@immutable(slots=True)
class Gather:
    """Empties every zone, and puts `Program.in_play` in the stock by card number."""


# Notes are for the history alone. They change no state, and no expression in them can fault.


@immutable(slots=True)
class Shown:
    """A value in a sentence. A number may have a unit, singular and plural."""

    value: Expr
    type: Type
    unit: tuple[str, str] | None = None


Sentence = tuple[str | Shown, ...]


@immutable(slots=True)
class Announce:
    """With a `cue`, it is for the presentation, and makes no event.

    A prompt has its text. A pause has its cards, if any. An explanation has the name of a function,
    and then its arguments.
    """

    sentence: Sentence
    cue: Literal["prompt", "pause", "explain"] | None = None


@immutable(slots=True)
class Reveal:
    """Shows cards that are in a zone, but not their positions, to one player or to all."""

    cards: Expr
    at: At
    to: Expr | None = None


@immutable(slots=True)
class Told:
    """Everyone learns a value, though no event says so."""

    value: Expr
    type: Type


@immutable(slots=True)
class Glimpse:
    """The rules act on a variable that all see, so all learn it, even if it soon changes."""

    variable: Variable
    index: Expr


# The next four help to guess at what is hidden. Unless it says otherwise, each stands only where
# all know that it runs, and all can work out its operands, so it gives nothing away.


@immutable(slots=True)
class Fact:
    """A zone, or one position of a pile, holds from `least` to `most` of these cards."""

    at: At
    cards: Expr
    least: Expr
    most: Expr
    position: Expr | None = None


@immutable(slots=True)
class Peek:
    """The rules act on which of these cards a hidden zone holds, in a way that no `Fact` says."""

    zone: Zone
    index: Expr | None  # None for the whole family
    cards: Expr
    position: Expr | None = None  # they read only the card here, if there is one
    in_order: bool = False  # they read where the cards lie, too
    is_open: bool = True  # if not, its operands or its running may be a secret


@immutable(slots=True)
class Hide:
    """Says whether a hidden variable now holds a secret, or else what all can work out."""

    variable: Variable
    index: Expr | None  # None for the whole family
    is_secret: bool = True


# How long the table cannot tell which statement causes what it sees:
# now: no time at all, though the cards may be read in secret.  told: until a `Told` or a choice.
# choice: until a choice.  move: until a move is made at a choice that is not `is_hidden`.
Until = Literal["now", "told", "choice", "move", "end"]


@immutable(slots=True)
class Unclear:
    """What the rules do next depends on a secret."""

    until: Until


@immutable(slots=True)
class Trace:
    """The statement at this place is about to run. Only a traced program has these."""

    place: Place


# Choices


@immutable(slots=True)
class Offer:
    """Offers the move whose arguments are now in the parameters' locals."""


@immutable(slots=True)
class OfferCards:
    """Offers a move for each of these cards, in order, as the last argument."""

    cards: Expr


@immutable(slots=True)
class OfferRange:
    """Offers a move for each number from `low` to `high`, if any, as the last argument."""

    low: Expr
    high: Expr


@immutable(slots=True)
class Refuse:
    sentence: Sentence


@immutable(slots=True)
class Parameter:
    """A card argument may be given as any copy of its face."""

    name: str
    local: Local
    # Only the chooser and those who see one of these zones learn the argument. None: everyone does.
    seen_with: tuple[At, ...] | None = None
    places_of: At | None = None  # the number is a place in this pile, from 1
    among: int = -1  # the set of cards that all know an unseen card argument to be from
    # It is the first pick of a selection. `explain` is then given the whole selection in its place:
    # cards as a set, or the faces of dice as the digits of a number in base `local.high + 1`.
    selects: bool = False
    dice: Variable | None = None  # the row whose faces are picked
    source: Zone | None = None  # the family that a card is chosen from, if the rules name one


@immutable(slots=True)
class Alternative:
    """`offers` and `explain` only read the state, and assign only to locals that are not live."""

    verb: str  # no other alternative of the choice has it
    parameters: tuple[Parameter, ...]
    offers: Body  # offers each legal move once, in a stable order
    explain: Body  # given an illegal move in the parameters' locals, reaches a `Refuse`
    body: Body  # runs with the chosen move in the parameters' locals

    @property
    def selects(self) -> bool:
        return bool(self.parameters) and self.parameters[-1].selects


# selecting: the player goes on with a selection, by `and` and one more pick, or by `done`.
AskKind = Literal["usual", "selecting", "out of turn"]


@immutable(slots=True)
class Ask:
    """Stops for a choice among the moves that its alternatives offer, in their order."""

    site: int  # its index in `Program.choices`
    player: Expr  # a seat; cannot fault
    alternatives: tuple[Alternative, ...]
    secret: bool  # others learn no argument, nor the verb if there are several
    remaining: Expr  # in a choice of several cards, how many are still to come; otherwise 1
    place: Place
    no_move: int  # the fault if nothing is offered
    too_many: int  # the fault if more than `limits.LEGAL_MOVES` are
    too_long: int  # the fault if this is reached after `limits.MOVES_A_GAME` moves
    live: tuple[Local, ...] = ()  # of its own function, those still needed
    is_hidden: bool = False  # whether the game comes here may depend on a secret
    moves_vary: bool = False  # how many moves are legal may depend on a secret
    leaks: bool = False  # the legal moves or a refusal may depend on what the chooser does not see
    kind: AskKind = "usual"
    together: bool = False  # whether it is in a `together for` loop

    @property
    def hides_verb(self) -> bool:
        return self.secret and len(self.alternatives) > 1 and self.kind != "selecting"


# Calls


@immutable(eq=False)
class Function:
    """No other body names its locals, and it is never running twice at once.

    So each local has one fixed home, and nothing is kept there from one call to the next.
    """

    name: str
    parameters: tuple[Local, ...]  # the body never assigns to them
    body: Body = field(repr=False)
    results: tuple[Local, ...]  # assigned by the time that the body ends


@immutable(slots=True)
class Call:
    """Sets the function's parameters, runs it, and copies its results to the caller's locals."""

    function: Function
    arguments: tuple[Expr, ...]  # none can fault
    results: tuple[Local, ...]
    place: Place
    # Only if the function may come to a choice:
    site: int = -1  # its index in `Program.calls`
    live: tuple[Local, ...] = ()  # of the caller's locals, those needed once it returns

    def to(self, function: Function) -> Call:
        """The same call of another function. A large game has many, and `replace` is slow."""
        return Call(function, self.arguments, self.results, self.place, self.site, self.live)


Statement = (
    Assign | Store | Draw | If | Block | Loop | Repeat | Exit | Call | Tick | Fail | EndHand
    | MoveCard | MoveCards | Deal | Shuffle | Gather
    | Announce | Reveal | Told | Glimpse | Fact | Peek | Hide | Unclear | Trace
    | Offer | OfferCards | OfferRange | Refuse | Ask
)  # fmt: skip
Body = tuple[Statement, ...]
