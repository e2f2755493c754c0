"""What the compiler makes of one file. Each part is worked out when it is first asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from tabletop import catalogue
from tabletop.authoring.libraries_and_decks import STAND_IN
from tabletop.compiler.pipeline import Compilation, compile_game
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.rulesets import read_library, read_ruleset
from tabletop.compiler.types import tree as typed
from tabletop.compiler.types.shapes import Shape, Unknown
from tabletop.diagnostics import Place
from tabletop.editor.files import Files, is_library, real
from tabletop.editor.names import Names, Spot, spot_of


class Analysis:
    """A library is read as part of a game that uses it. Raises `RulesError` if it is unreadable."""

    def __init__(self, path: Path, files: Files) -> None:
        self.path, self.files = path, files
        self.source = files.source(path)
        self.ruleset = self._read()

    def _read(self) -> tree.Ruleset:
        if not is_library(self.path):
            return read_ruleset(self.path, catalogue.games, self.files)
        for game in self.files.games_that_read(self.path):
            ruleset = read_ruleset(game, catalogue.games, self.files)
            if any(module.source.name == self.source.name for module in ruleset.modules):
                return ruleset
        return read_library(self.path, STAND_IN, self.files)

    @cached_property
    def compiled(self) -> Compilation:
        """As far as its types."""
        return compile_game(self.ruleset, {}, thorough=True, last_stage="types")

    @cached_property
    def names(self) -> Names:
        made = vars(self).get("compiled") or compile_game(self.ruleset, {}, last_stage="names")
        notes = self.files.notes_on(self.ruleset.deck) if self.ruleset.deck else None
        return Names(self.ruleset, made.globals.resolved, notes)

    def is_own(self, place: Place) -> bool:
        return place.source.name == self.source.name or real(place.source.name) == real(self.path)

    def shapes_at(self, *places: Place) -> list[Shape]:
        """A name in a function has one for each kind of call."""
        return list(dict.fromkeys(s for place in places for s in self._shapes[spot_of(place)]))

    @cached_property
    def _shapes(self) -> defaultdict[Spot, list[Shape]]:
        found = defaultdict[Spot, list[Shape]](list)
        game = self.compiled.typed
        uses: list[typed.Use | typed.Binding] = [*_bindings(game.rules if game else ())]
        uses += (use for own in (game.symbols.values() if game else ()) for use in own)
        for use in uses:
            if use.shape and not isinstance(use.shape, Unknown):
                found[spot_of(use.place)].append(use.shape)
        return found


def _bindings(body: typed.Body) -> Iterator[typed.Binding]:
    """A local has a type even where nothing reads it yet."""
    waiting: list[object] = [body]
    seen: set[typed.Function] = set()
    while waiting:
        match waiting.pop():
            case typed.Binding() as binding:
                yield binding
            case tuple() as parts:
                waiting += parts
            case typed.Function() as function if function not in seen:
                seen.add(function)
                waiting += function.parameters, function.body
            case typed.Function() | typed.Read() | typed.Constant():
                pass
            case typed.Node() as node:
                waiting += vars(node).values()
