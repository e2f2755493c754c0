"""Every mention of a name in a game's files, with the thing that it stands for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tabletop.compiler.resolve.tree import Code, Reference, Resolved, Symbol
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.deck_entries import DeckNotes
from tabletop.compiler.syntax.expressions import descendants
from tabletop.compiler.types.expressions import OF_A_PLAYER
from tabletop.diagnostics import Place

Spot = tuple[str, int, int]  # a file's name, a line and a column


def spot_of(place: Place) -> Spot:
    return place.source.name, place.line, place.column


class Thing(NamedTuple):
    """All the versions and cases of a function are one thing."""

    kind: str  # a symbol's, or `attribute`, `built-in attribute` or `file`
    name: str
    home: Spot | None = None  # of a local


class Mention(NamedTuple):
    place: Place
    thing: Thing


class Names:
    def __init__(self, ruleset: tree.Ruleset, resolved: Resolved, deck: DeckNotes | None) -> None:
        self.resolved = resolved
        self.declared = defaultdict[Thing, list[Place]](list)
        self._ruleset = ruleset
        self._mentions: dict[Spot, Mention] = {}
        self._attributes = {name for of in resolved.vocabulary.attributes.values() for name in of}
        self._add_code()
        for module in ruleset.modules:
            for node in module.declarations:
                self._add_declaration(node)
        if deck:
            self._declare_deck_words(deck)

    @cached_property
    def mentions(self) -> list[Mention]:
        return [self._mentions[spot] for spot in sorted(self._mentions)]

    def at(self, file: str, line: int, column: int) -> Mention | None:
        """The cursor may be just after the name."""
        starts = ((file, line, start) for start in range(column, 0, -1))
        found = next((self._mentions[spot] for spot in starts if spot in self._mentions), None)
        return found if found and column <= found.place.column + found.place.length else None

    def places_of(self, thing: Thing) -> list[Place]:
        return [place for place, other in self.mentions if other == thing]

    def thing_of(self, symbol: Symbol) -> Thing:
        if symbol.kind == "local":
            return Thing("local", symbol.name, spot_of(symbol.place) if symbol.place else None)
        return Thing(symbol.kind, symbol.name.partition(" for ")[0])

    def attribute(self, name: str) -> Thing | None:
        symbol = self.resolved.globals.get(name)
        holder = self.resolved.holders.get(symbol) if symbol else None
        if name in OF_A_PLAYER or name in ("score", "wins", "top", "bottom", "suit", "rank"):
            return Thing("built-in attribute", name)
        if holder and holder.per:
            return Thing("holder", name)
        return Thing("attribute", name) if name in self._attributes else None

    def _add(self, place: Place, thing: Thing | None) -> None:
        """The compiler makes up names, such as `card` for `3 cards from`, which are no mentions."""
        if thing and place.length == len(thing.name.removesuffix(" (hook)")):
            self._mentions.setdefault(spot_of(place), Mention(place, thing))

    def _add_code(self) -> None:
        resolved = self.resolved
        functions = [(one.place, self.thing_of(one)) for one in resolved.functions if one.place]
        for place, thing in sorted(functions, key=lambda pair: spot_of(pair[0])):
            self._declare(place, thing)
        codes: list[Code] = [resolved.rules, *resolved.functions.values(), *resolved.tests.values()]
        codes += (show.code for show in resolved.shows)
        roots: list[tree.Node | None] = [resolved.teams, resolved.deck, resolved.goal]
        roots += *resolved.holders.values(), *(show.size for show in resolved.shows)
        roots += (node for code in codes for node in (*code.parameters, *code.body))
        for root in filter(None, roots):
            for node, _ in descendants(root):
                if isinstance(node, Reference) and node.symbol:
                    self._add_reference(node, node.symbol)
                elif isinstance(node, tree.Attribute):
                    self._add(node.name.place, self.attribute(node.name.text))
                elif isinstance(node, tree.Nothing):
                    self._add_global(node.kind)
                elif isinstance(node, tree.Call):
                    self._add_labels(node)

    def _add_reference(self, node: Reference, symbol: Symbol) -> None:
        thing = self.thing_of(symbol)
        if symbol.kind == "local" and symbol.place is node.place:
            self._declare(node.place, thing)
        self._add(node.place, thing)

    def _add_labels(self, call: tree.Call) -> None:
        function = call.function.symbol if isinstance(call.function, Reference) else None
        code = self.resolved.functions.get(function) if function else None
        for label in (argument.label for argument in call.arguments if argument.label):
            for one in code.parameters if code else ():
                if one.symbol and one.text == label.text:
                    self._add(label.place, self.thing_of(one.symbol))

    def _add_declaration(self, node: tree.Declaration) -> None:
        if isinstance(node, tree.Option | tree.Enum | tree.Holder):
            if symbol := self.resolved.globals.get(node.name):
                self._declare(node.place, self.thing_of(symbol))
        elif isinstance(node, tree.Use | tree.DeckChoice):
            self._add_file(node)
        for root in _outside_code(node):
            for part, _ in descendants(root):
                if isinstance(part, tree.Attribute):
                    self._add(part.name.place, self.attribute(part.name.text))
                elif isinstance(part, tree.Call):
                    self._add(part.function.place, Thing("function", part.function.text))
                elif isinstance(part, tree.Name):
                    self._add_global(part, is_declared=isinstance(node, tree.Option | tree.Enum))

    def _add_global(self, name: tree.Name, is_declared: bool = False) -> None:
        if symbol := self.resolved.globals.get(name.text):
            is_new = is_declared and symbol.kind == "word"
            (self._declare if is_new else self._add)(name.place, self.thing_of(symbol))
        elif name.text in self.resolved.vocabulary.words:
            self._add(name.place, Thing("deck word", name.text))

    def _add_file(self, node: tree.Use | tree.DeckChoice) -> None:
        thing = Thing("file", node.place.text, spot_of(node.place))
        self._add(node.place, thing)
        if isinstance(node, tree.Use):
            self.declared[thing] += (
                Place(module.source)
                for module in self._ruleset.modules
                if _stem(module.source.name) == node.name
                and module.is_library != node.extends
                and module.source is not node.place.source
            )
        elif (deck := self._ruleset.deck) and deck.name == node.name:
            self.declared[thing].append(deck.place)

    def _declare(self, place: Place, thing: Thing) -> None:
        if all(spot_of(place) != spot_of(other) for other in self.declared[thing]):
            self.declared[thing].append(place)
        self._add(place, thing)

    def _declare_deck_words(self, deck: DeckNotes) -> None:
        words = {value.text: value.place for uses in deck.uses.values() for _, value in uses[::-1]}
        for word, place in (words | deck.words).items():
            self.declared[Thing("deck word", word)].append(place)
        for (key, _), *_ in deck.uses.values():
            self.declared[Thing("attribute", key.text)].append(key.place)


def _outside_code(node: tree.Declaration) -> Iterator[tree.Node]:
    """Parts that the resolver passes over, as it does a declaration that a later file replaces."""
    match node:
        case tree.Holder():
            yield from filter(None, (*node.sizes, node.type, node.initial))
        case tree.Option() | tree.Enum() | tree.Teams() | tree.DeckChoice() | tree.Goal():
            yield node
        case tree.Test(steps=steps):
            yield from (s for s in steps if isinstance(s, tree.TestStep) and s.word == "option")
        case tree.Show(subject=subject, size=size):
            yield from filter(None, [size])
            if isinstance(subject, tree.HoldersSubject):
                yield from (holder.name for holder in subject.holders)


def _stem(name: str) -> str:
    return name.replace("\\", "/").rpartition("/")[2].removesuffix(".rules")
