"""The names that a whole game shares, and what to say of one that is not among them."""

from __future__ import annotations

from collections.abc import Iterable

from tabletop.compiler.problems import MOST_ERRORS
from tabletop.compiler.resolve.declarations import Declarations, hook_name
from tabletop.compiler.resolve.tree import Symbol
from tabletop.compiler.resolve.vocabulary import Vocabulary
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Diagnostic, Place, did_you_mean

OF_A_DECK = ("suits", "ranks", "deck", "stock")
REDUCERS = ("any", "all", "count", "sum", "min", "max", "first", "highest", "lowest")
_OTHER_FUNCTIONS = (
    "abs", "number", "seat", "position", "card_of", "plural", "places", "subsets", "random",
    "public", "announced", "distinct", "is_face_up", "code",
)  # fmt: skip
BUILT_IN_FUNCTIONS = {
    name: Symbol(name, "built-in function") for name in (*REDUCERS, *_OTHER_FUNCTIONS)
}

# The way out of a habit from another language, or from plain English.
_OTHER_NAMES = {
    "empty": "a zone with no cards counts as false, as in `if not stock`",
    "null": "write `none`",
    "number": "a range reads `1 to 13`",
    "truth": "list the values, as in `[true, false]`",
}
_OTHER_CALLS = {
    "len": "use `count`",
    "range": "a range reads `1 to n`",
    "print": 'write `announce "..."`',
    "int": "use `number`",
}


class GameScope:
    def __init__(self, declared: Declarations, vocabulary: Vocabulary) -> None:
        self.globals: dict[str, Symbol] = {}
        self.functions = {
            name: [Symbol(name, "function", node.place) for node in versions]
            for name, versions in declared.functions.items()
        }
        self._declared = declared
        self._vocabulary = vocabulary
        self._deck_words = {word: Symbol(word, "deck word") for word in vocabulary.words}
        self._first_places = dict(declared.first_places)
        self._guesses = 0

        ruleset = declared.ruleset
        self._lacks_deck = not ruleset.deck and (
            ruleset.faulty_deck_words is not None or declared.may_have_lost("deck")
        )
        self.has_deck = bool(ruleset.deck) or self._lacks_deck
        self.excused: set[str] | None = {*declared.faulty_words, *(ruleset.faulty_deck_words or ())}
        if ruleset.lacks_a_module or (self._lacks_deck and not ruleset.faulty_deck_words):
            self.excused = None

    def declare(self, symbol: Symbol) -> None:
        self.globals[symbol.name] = symbol
        if symbol.place and symbol.name != "hands":
            self._first_places.setdefault(symbol.name, symbol.place)

    def excuse(self, *words: str) -> None:
        if self.excused is not None:
            self.excused.update(words)

    def is_excused(self, word: str) -> bool:
        """Whether it may well have been declared by something whose mistake is reported."""
        is_card = self._lacks_deck and word.isupper()
        return self.excused is None or word in self.excused or is_card

    def global_named(self, name: tree.Name) -> Symbol | None:
        """A library does not see its game's names, so its own locals never clash with them."""
        declared = self._first_places.get(name.text)
        if declared and self._declared.comes_later(declared, name.place):
            return None
        return self.globals.get(name.text)

    def value_named(self, name: tree.Name) -> Symbol | None:
        return self.global_named(name) or self._deck_words.get(name.text)

    def function_named(self, name: tree.Name, inside: Symbol | None) -> Symbol | None:
        versions = self.functions.get(name.text, [])
        if hook := self.functions.get(hook_name(name.text)):
            taken_at = versions[0].place
            versions = (
                hook if taken_at and self._declared.comes_later(taken_at, name.place) else versions
            )
        if inside in versions[1:]:
            return versions[versions.index(inside) - 1]
        latest, built_in = versions[-1] if versions else None, BUILT_IN_FUNCTIONS.get(name.text)
        # A game may take a built-in's name for itself, but not from its libraries.
        if latest and latest.place and self._declared.comes_later(latest.place, name.place):
            return built_in or latest
        return latest or built_in

    def unknown_value(self, name: tree.Name, locals: Iterable[str]) -> Diagnostic:
        word, place, deck = name.text, name.place, self._vocabulary.deck
        if word in self.functions:
            return Diagnostic(f"`{word}` is a function", place, f"call it: `{word}(...)`")
        if word in self.globals:
            help = "declare it in this file too, or in a library that this file uses"
            note = f"it is declared at {self._first_places[word]}"
            return Diagnostic(f"`{word}` belongs to a later file", place, help, (note,))
        if word in OF_A_DECK and not self.has_deck:
            help = 'add a line such as `deck "french"`'
            return Diagnostic(f"there is no `{word}` in a game with no deck", place, help)
        if word in _OTHER_NAMES:
            return Diagnostic(f"nothing here is called `{word}`", place, _OTHER_NAMES[word])
        help = self._guess(word, [*locals, *self.globals, *self._deck_words])
        near = self._vocabulary.words.get(help.split("`")[1]) if help else None
        if deck and (near or word.isupper()):
            message = f"this deck has no {near[0].name if near else 'card'} called `{word}`"
            return Diagnostic(message, place, help, (f"its cards are listed at {deck.place}",))
        return Diagnostic(f"nothing here is called `{word}`", place, help)

    def unknown_function(self, name: tree.Name) -> Diagnostic:
        known = [word for word in (*self.functions, *BUILT_IN_FUNCTIONS) if " " not in word]
        help = _OTHER_CALLS.get(name.text) or self._guess(name.text, known)
        return Diagnostic(f"there is no function called `{name.text}`", name.place, help)

    def _guess(self, word: str, known: list[str]) -> str:
        """Guessing is slow, and few of a great many mistakes are shown."""
        self._guesses += 1
        return did_you_mean(word, known) if self._guesses <= 4 * MOST_ERRORS else ""


def already_taken(name: str, place: Place) -> Diagnostic:
    help = "the deck already makes it" if name == "stock" else "choose another name"
    return Diagnostic(f"`{name}` already means something in this game", place, help)
