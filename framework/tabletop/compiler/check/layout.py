"""Settles the teams, the deck, the options, the zones and the variables for one table size."""

from __future__ import annotations

from typing import cast, get_args

from tabletop import limits
from tabletop.compiler.check.context import Context
from tabletop.compiler.check.outline import Outline
from tabletop.compiler.check.pack import Pack
from tabletop.compiler.check.values import Broken, Meaning, Span, Untyped, Value
from tabletop.compiler.ir import fold
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.types import (
    CARD,
    CARDS,
    NUMBER,
    PLAYER,
    TEAM,
    TRUTH,
    Family,
    Owner,
    SeenBy,
    Type,
    Variable,
    Zone,
)
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Place, did_you_mean, error

OF_A_PLAYER = ("left", "right", "partner", "team", "seat")


class Layout:
    def __init__(self, cx: Context, ruleset: tree.Ruleset, outline: Outline) -> None:
        self.cx = cx
        self.zones: list[Zone] = []
        self.variables: list[Variable] = []
        cx.types = {type.name: type for type in (NUMBER, TRUTH, CARD, CARDS, PLAYER, TEAM)}
        cx.globals = {
            "true": Value(fold.TRUE, TRUTH),
            "false": Value(fold.FALSE, TRUTH),
            "none": Untyped(),
            "players": cx.every(PLAYER),
        }
        self._declare_options_and_enums(outline)
        with cx.problems.noted():
            self._form_teams()
        cx.globals["teams"] = cx.every(TEAM)
        if (choice := cx.declared.single(tree.DeckChoice)) and ruleset.deck:
            cx.pack = Pack(ruleset.deck, 1)
            self._make_pack(choice)
        self.score = self._built_in("score", "team", NUMBER, unlisted=True)
        self.wins = self._built_in("wins", "player", TRUTH, unlisted=True)
        self._built_in("hand_number", None, NUMBER, unlisted="hands" not in outline.options)
        for node in cx.declared.named.values():
            if isinstance(node, tree.Holder):
                with cx.problems.noted():
                    self._declare(node.name, node.place, Broken())
                    cx.globals[node.name] = self._holder(node)

    def _declare(self, name: str, place: Place, meaning: Meaning | Family | Broken) -> None:
        if name in self.cx.globals:
            help = "the deck already makes it" if name == "stock" else "choose another name"
            raise error(f"`{name}` already means something in this game", place, help)
        self.cx.globals[name] = meaning
        if name != "hands":
            self.cx.declared.first_places.setdefault(name, place)

    def _declare_words(self, name: str, words: list[tuple[str, Place]]) -> Type:
        type = Type("word", name, tuple(word for word, _ in words))
        self.cx.types.setdefault(name, type)
        for number, (word, place) in enumerate(words):
            with self.cx.problems.noted():
                self._declare(word, place, Value(ir.Const(number), type))
        return type

    def _declare_options_and_enums(self, outline: Outline) -> None:
        for name, option in outline.declared_options.items():
            value = outline.options[name]
            if isinstance(value, str):
                type = self._declare_words(name, [(str(w), option.place) for w in option.allowed])
                value = type.labels.index(value)
            else:
                type = TRUTH if isinstance(value, bool) else NUMBER
            with self.cx.problems.noted():
                self._declare(name, option.place, Value(ir.Const(int(value)), type))
        for node in self.cx.declared.named.values():
            if isinstance(node, tree.Enum):
                with self.cx.problems.noted():
                    type = self._declare_words(node.name, [(m.text, m.place) for m in node.members])
                    if len(type.labels) > limits.CARDS:
                        raise error(f"an enum has a limit of {limits.CARDS} words", node.place)
                    self._declare(node.name, node.place, self.cx.every(type))

    def _applies(self, condition: tree.Expr | None) -> bool:
        return condition is None or bool(self.cx.constant(condition, TRUTH))

    def _form_teams(self) -> None:
        node, players = self.cx.declared.single(tree.Teams), self.cx.players
        if node and self._applies(node.condition):
            count = self.cx.constant(node.count, NUMBER)
            if count < 1 or players % count:
                message = f"{players} players cannot form {count} equal teams"
                raise error(message, node.count.place, "end the line with `if players == ...`")
            self.cx.teams = tuple(seat % count for seat in range(players))

    def _make_pack(self, choice: tree.DeckChoice) -> None:
        cx = self.cx
        for change in choice.changes:
            with cx.problems.noted():
                if change.word == "packs":
                    self._set_packs(change)
        cx.types |= cx.pack.types
        cx.globals |= {"suits": cx.every(cx.pack.suit), "ranks": cx.every(cx.pack.rank)}
        cx.globals["deck"] = Value(ir.Const(cx.pack.in_play, wide=True), CARDS)
        for change in choice.changes:
            for node in change.values if change.word == "without" else ():
                with cx.problems.noted():
                    self._take_out(node, self._applies(change.condition))
        cx.globals["deck"] = Value(ir.Const(cx.pack.in_play, wide=True), CARDS)
        stock = Zone("stock", 0, None, 1, (), "nobody", choice.place, ordered=True, stacked=True)
        self.zones.append(stock)
        cx.globals["stock"] = stock

    def _set_packs(self, change: tree.DeckChange) -> None:
        deck, node = self.cx.pack.deck, change.values[0]
        assert deck
        packs = self.cx.constant(node, NUMBER)
        if self._applies(change.condition):
            if not 1 <= packs * sum(deck.copies) <= limits.CARDS:
                message = (
                    f"{packs} packs is not between one pack and the limit of {limits.CARDS} cards"
                )
                raise error(message, node.place)
            self.cx.pack = Pack(deck, packs)

    def _take_out(self, node: tree.Expr, applies: bool) -> None:
        pack = self.cx.pack
        cards = self.cx.constant(node, CARDS) & pack.in_play
        with self.cx.out.capture():
            is_one = self.cx.value(node).type is CARD
        if applies and is_one and not cards:
            raise error("the deck has no more copies of this card to take out", node.place)
        if applies:
            pack.in_play &= ~(1 << cards.bit_length() - 1 if is_one else cards)

    def _owners(self, per: Owner) -> int:
        return self.cx.size_of(self.cx.types[per]) if per else 1

    def _built_in(self, name: str, per: Owner, type: Type, unlisted: bool) -> Variable:
        place, base = self.cx.declared.start, sum(v.size for v in self.variables)
        low, high = self.cx.range_of(type)
        variable = Variable(
            name, base, per, self._owners(per), (), "all", place, type, 0, low, high, unlisted
        )
        self.variables.append(variable)
        taken = self.cx.declared.named.get(name)
        if name in self.cx.globals:
            with self.cx.problems.noted():
                self._declare(name, taken.place if taken else place, variable)
        self.cx.globals[name] = variable
        return variable

    def _holder(self, node: tree.Holder) -> Family:
        per = cast(Owner, _one_of(node.per, ("player", "team"), "per"))
        if per and node.name in OF_A_PLAYER:
            raise error(
                f"every player already has a `.{node.name}`", node.place, "choose another name"
            )
        seen_by = cast(SeenBy, _one_of(node.seen_by, get_args(SeenBy), "seen by") or "nobody")
        if node.seen_by and not per and seen_by not in ("all", "nobody"):
            raise error(f"`{node.name}` has no owner", node.seen_by.place, "add `per player`")
        for flag in node.flags:
            _one_of(flag, ("unlisted",) if node.word == "var" else ("stacked",), "")
        slot_type, slots = self._slots(node.size)
        earlier = self.variables if node.word == "var" else self.zones
        base = earlier[-1].base + earlier[-1].size if earlier else 0
        common = (node.name, base, per, self._owners(per), slots, seen_by, node.place)
        family: Family
        if node.word == "var":
            family = Variable(*common, *self._contents(node), unlisted=bool(node.flags))
            self.variables.append(family)
            if family.type is NUMBER and not isinstance(node.type, tree.Range):
                self.cx.unbounded.add(family)
        else:
            if extra := node.type or node.initial:
                raise error("a zone holds cards, and starts empty", extra.place)
            if not self.cx.pack.deck:
                raise error("a zone needs a deck", node.place, 'add a line such as `deck "french"`')
            family = Zone(*common, ordered=node.word == "pile", stacked=bool(node.flags))
            self.zones.append(family)
        what, most = (
            ("cells", limits.STATE_CELLS) if node.word == "var" else ("zones", limits.ZONES)
        )
        if base + family.size > most:
            raise error(f"this takes the state past the limit of {most:,} {what}", node.place)
        self.cx.slot_types[family] = slot_type
        return family

    def _slots(self, size: tree.Expr | None) -> tuple[Type, tuple[str, ...]]:
        if size is None:
            return NUMBER, ()
        with self.cx.out.capture():
            meaning = self.cx.meaning(size)
        if isinstance(meaning, Span) and meaning.type.labels:
            return meaning.type, meaning.type.labels
        count = self.cx.constant(size, NUMBER)
        if not 1 <= count <= limits.STATE_CELLS:
            raise error(f"a size must be from 1 to the limit of {limits.STATE_CELLS:,}", size.place)
        return NUMBER, tuple(str(n) for n in range(1, count + 1))

    def _contents(self, node: tree.Holder) -> tuple[Type, int, int, int]:
        """A variable's type, first value, and least and greatest values."""
        cx = self.cx
        if isinstance(node.type, tree.Range):
            type = NUMBER
            low, high = sorted(
                cx.constant(end, NUMBER) for end in (node.type.first, node.type.last)
            )
            initial = low
        else:
            type = self._type(node)
            low, high = cx.range_of(type)
            initial = 0 if type.kind in ("number", "cards") else low
        if node.initial:
            initial = cx.constant(node.initial, type)
            if type is not CARDS and not low <= initial <= high:
                raise error(f"this is outside {low} to {high}", node.initial.place)
        return type, initial, low, high

    def _type(self, node: tree.Holder) -> Type:
        if isinstance(node.type, tree.Name):
            return type_named(self.cx, node.type)
        if node.type or not node.initial:
            help = f"write `var {node.name} = 0`, or a type, as in `var {node.name}: player`"
            raise error(
                f"it is not clear what `{node.name}` holds", (node.type or node).place, help
            )
        with self.cx.out.capture():
            return self.cx.value(node.initial).type


def type_named(cx: Context, name: tree.Name) -> Type:
    if name.text not in cx.types:
        note = f"the types are {', '.join(cx.types)}"
        help = did_you_mean(name.text, cx.types)
        raise error(f"there is no type called `{name.text}`", name.place, help, [note])
    cx.used.add(name.text)
    return cx.types[name.text]


def _one_of(name: tree.Name | None, words: tuple[str, ...], after: str) -> str | None:
    if name and name.text not in words:
        listed = " or ".join(f"`{after} {word}`".replace("` ", "`") for word in words)
        help = did_you_mean(name.text, words) or f"write {listed}"
        raise error(f"`{name.text}` does not fit here", name.place, help)
    return name.text if name else None
