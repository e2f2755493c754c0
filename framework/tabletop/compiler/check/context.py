"""All that is known at one point of the check: the table, the names in scope and their types."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tabletop import limits
from tabletop.compiler.check import advice
from tabletop.compiler.check.builder import Builder
from tabletop.compiler.check.declarations import Declarations, Function
from tabletop.compiler.check.pack import Pack
from tabletop.compiler.check.problems import AlreadyReported, Problems
from tabletop.compiler.check.secrets import Taint, cell
from tabletop.compiler.check.values import (
    Broken,
    Chunk,
    Items,
    Meaning,
    Row,
    Span,
    Untyped,
    Value,
    describe,
    describe_type,
)
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import (
    CARD,
    CARDS,
    NONE,
    NUMBER,
    TRUTH,
    Family,
    Type,
    Variable,
    Zone,
)
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Place, RulesError, did_you_mean, error


@dataclass(frozen=True)
class LoopExits:
    leave: ir.Body
    next: int


@dataclass
class Frame:
    """One inlined call, or the `rules` block."""

    function: Function | None = None
    caller: Frame | None = None
    names: dict[str, Meaning | Broken] = field(default_factory=dict)
    assignable: dict[ir.Expr, Place] = field(default_factory=dict)
    locals: dict[str, ir.Local] = field(default_factory=dict)  # the assignable, by name
    origins: dict[ir.Expr, ir.At] = field(default_factory=dict)  # where a local's cards were
    reads: list[tuple[tree.Name, Meaning]] = field(default_factory=list)
    loops: list[LoopExits] = field(default_factory=list)
    label: int = 0
    result: int = 0  # the number of the local that `return` sets
    returned: list[tuple[Value | Untyped, Place, Taint]] = field(default_factory=list)


@dataclass
class Nesting:
    """What surrounds the code being written."""

    loops: int = 0
    passes: int = 1  # how often it may run for each step that the loop guard counts
    open_loop: Place | None = None  # the nearest `while`
    together: bool = False
    in_secret_choice: bool = False
    hidden_test: tuple[Place, Taint] | None = None


class Context(ABC):
    def __init__(self, declared: Declarations, problems: Problems, players: int) -> None:
        self.declared = declared
        self.problems = problems
        self.players = players
        self.teams = tuple(range(players))
        self.pack = Pack(None, 1)
        self.globals: dict[str, Meaning | Family | Broken] = {}
        self.types: dict[str, Type] = {}
        self.slot_types: dict[Family, Type] = {}
        self.unbounded: set[Variable] = set()  # numbers declared with no range
        self.used: set[str | Function] = set()
        self.declared_locals: dict[Place, str] = {}
        self.read: set[Place] = set()  # where each local that is read was declared
        self.out = Builder()
        self.frame = Frame()
        self.nesting = Nesting()
        self.game_label = self.out.label()
        self.held_at_choices: list[dict[ir.Local, Taint]] = []

    @abstractmethod
    def meaning(self, node: tree.Expr) -> Meaning: ...

    @abstractmethod
    def body(self, statements: tree.Body) -> None: ...

    # Names

    def look_up(self, name: tree.Name) -> Meaning | Family:
        found = self.frame.names.get(name.text)
        if isinstance(found, Broken):
            raise AlreadyReported
        if found:
            self.frame.reads.append((name, found))
        return found or self._found(name, self.global_named(name) or self.pack.words.get(name.text))

    def global_named(self, name: tree.Name) -> Meaning | Family | Broken | None:
        """A library does not see its game's names, so its own locals never clash with them."""
        declared = self.declared.first_places.get(name.text)
        if declared and self.declared.comes_later(declared, name.place):
            return None
        return self.globals.get(name.text)

    def look_up_global(self, name: tree.Name) -> Meaning | Family:
        return self._found(name, self.globals.get(name.text))

    def _found(self, name: tree.Name, found: Meaning | Family | Broken | None) -> Meaning | Family:
        if isinstance(found, Broken):
            raise AlreadyReported
        if found is None:
            raise self._unknown(name)
        self.used.add(name.text)
        return found

    def _unknown(self, name: tree.Name) -> RulesError:
        word, deck = name.text, self.pack.deck
        if word in self.declared.functions:
            return error(f"`{word}` is a function", name.place, f"call it: `{word}(...)`")
        if word in self.globals:
            help = "declare it in this file too, or in a library that this file uses"
            note = f"it is declared at {self.declared.first_places[word]}"
            return error(f"`{word}` belongs to a later file", name.place, help, [note])
        if word in ("stock", "deck", "suits", "ranks"):
            help = 'add a line such as `deck "french"`'
            return error(f"there is no `{word}` in a game with no deck", name.place, help)
        if word in advice.NAMES:
            return error(f"nothing here is called `{word}`", name.place, advice.NAMES[word])
        help = did_you_mean(word, [*self.frame.names, *self.globals, *self.pack.words])
        near = self.pack.words.get(help.split("`")[1]) if help else None
        if deck and (near or word.isupper()):
            kind = near.type.name if near else "card"
            note = f"its cards are listed at {deck.place}"
            return error(f"this deck has no {kind} called `{word}`", name.place, help, [note])
        return error(f"nothing here is called `{word}`", name.place, help)

    def bind(self, name: tree.Name, meaning: Meaning | Broken) -> None:
        self.frame.names[name.text] = meaning
        if self.global_named(name):
            message = f"`{name.text}` already means something in this game"
            self.frame.names[name.text] = Broken()
            raise error(message, name.place, "choose another name")
        if isinstance(meaning, Value) and isinstance(meaning.expr, ir.Local):
            self.out.names.setdefault(meaning.expr, (name.text, name.place))

    @contextmanager
    def scope(self, *names: str) -> Iterator[None]:
        """Afterwards these names mean what they did before."""
        known = self.frame.names
        before = {name: known.get(name) for name in names}
        try:
            yield
        finally:
            for name, meaning in before.items():
                known.pop(name, None)
                if meaning:
                    known[name] = meaning

    @contextmanager
    def nested(self, **changes: object) -> Iterator[None]:
        outer = self.nesting
        self.nesting = Nesting(**{**vars(outer), **changes})
        try:
            yield
        finally:
            self.nesting = outer

    def member(self, family: Family, owner: ir.Expr, slot: ir.Expr | None = None) -> Meaning:
        if family.slots and slot is None:
            return Row(family, owner)
        index = cell(family, owner, slot or fold.ZERO)
        if isinstance(family, Zone):
            at = ir.At(family, index)
            return Value(ir.Contents(at), CARDS, at, is_zone=True)
        assert isinstance(family, Variable)
        return Value(ir.Load(family, index), family.type)

    # Types

    def size_of(self, type: Type) -> int:
        """How many values a type has, other than `none`."""
        sizes = {"card": len(self.pack.cards), "player": self.players, "truth": 2}
        return (
            len(set(self.teams)) if type.kind == "team" else sizes.get(type.kind, len(type.labels))
        )

    def range_of(self, type: Type) -> tuple[int, int]:
        if type.kind in ("number", "cards"):
            return limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER
        return 0 if type is TRUTH else NONE, self.size_of(type) - 1

    def every(self, type: Type) -> Span:
        return Span(type, fold.ZERO, ir.Const(self.size_of(type) - 1))

    def present(self, expr: ir.Expr, type: Type, place: Place) -> ir.Expr:
        """Faults if the value is `none`."""
        message = f"this is `none` where {describe_type(type)} is needed"
        return self.out.within(expr, 0, limits.CARDS * 2, message, place)

    def as_value(self, meaning: Meaning, place: Place) -> Value:
        match meaning:
            case Value():
                return meaning
            case Span(type, ir.Const(0), ir.Const(high), False, None) if type.kind != "number":
                return Value(ir.Const(high + 1), NUMBER)
            case Items(values) if all(value.type is CARD for value in values):
                cards: ir.Expr = fold.EMPTY
                for value in values:
                    cards = fold.binary("union", cards, self.as_type(value, CARDS, place))
                return Value(cards, CARDS)
            case Untyped():
                help = "name its type, as in `no card` or `no player`"
                raise error("it is not clear what kind of `none` this is", place, help)
            case Row(family):
                help = f"choose one, as in `{family.name}[{family.slots[0]}]`"
                raise error(f"there are several `{family.name}`", place, help)
        message = f"one value is needed here, but this is {describe(meaning)}"
        raise error(message, place, advice.for_value(meaning))

    def as_type(self, meaning: Meaning, type: Type, place: Place) -> ir.Expr:
        if isinstance(meaning, Untyped) and type.kind not in ("number", "truth", "cards"):
            return fold.NOTHING
        if isinstance(meaning, Value | Items | Row) or (
            type is NUMBER and isinstance(meaning, Span)
        ):
            value = self.as_value(meaning, place)
            if value.type == type:
                return value.expr
            if value.type is CARDS and type is TRUTH:
                return fold.unary("any", value.expr)
            if value.type is CARD and type is CARDS:
                if isinstance(value.expr, ir.Const):
                    return self.pack.twins(value.expr)
                return fold.unary("only", value.expr)
            if value.literal and isinstance(value.expr, ir.Const) and type.kind == "rank":
                if str(value.expr.value) not in type.labels:
                    raise error(f"this deck has no rank `{value.expr.value}`", place)
                return ir.Const(type.labels.index(str(value.expr.value)))
        message = f"{describe_type(type)} is needed here, but this is {describe(meaning)}"
        raise error(message, place, advice.for_type(type, meaning))

    def value(self, node: tree.Expr) -> Value:
        return self.as_value(self.meaning(node), node.place)

    def typed(self, node: tree.Expr, type: Type) -> ir.Expr:
        return self.as_type(self.meaning(node), type, node.place)

    def test(self, node: tree.Expr) -> Chunk:
        return self.out.chunk(lambda: self.typed(node, TRUTH))

    def constant(self, node: tree.Expr, type: Type) -> int:
        chunk = self.out.chunk(lambda: self.typed(node, type))
        if chunk.code or not isinstance(chunk.expr, ir.Const):
            help = "it may depend only on the table size and the options"
            raise error("this must be known before the game starts", node.place, help)
        return chunk.expr.value

    def zone(self, node: tree.Expr) -> ir.At:
        meaning = self.meaning(node)
        if isinstance(meaning, Row):
            self.as_value(meaning, node.place)
        if not isinstance(meaning, Value) or not meaning.is_zone or not meaning.source:
            message = f"a zone is needed here, but this is {describe(meaning)}"
            raise error(message, node.place, advice.for_zone(meaning))
        return meaning.source

    def as_pile(self, meaning: Meaning, place: Place) -> ir.At:
        if not isinstance(meaning, Value) or not meaning.is_zone or not meaning.source:
            message = f"a pile is needed here, but this is {describe(meaning)}"
            raise error(message, place, advice.for_zone(meaning))
        zone = meaning.source.zone
        if not zone.ordered:
            help = f"declare it as `pile {zone.name}`"
            note = f"it is declared as a zone at {zone.place}"
            raise error(f"the cards of `{zone.name}` have no order", place, help, [note])
        return meaning.source
