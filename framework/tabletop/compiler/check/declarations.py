"""Merges the declarations of a game, its libraries and the games that it extends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from tabletop.compiler.check.problems import Problems
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Place, did_you_mean, error

Single = TypeVar("Single")
Named = tree.Option | tree.Enum | tree.Holder

_SINGLES: dict[type, str] = {
    tree.Title: "`game` line",
    tree.Players: "`players` line",
    tree.Teams: "`teams` line",
    tree.DeckChoice: "`deck` line",
    tree.Rules: "`rules:` block",
    tree.Goal: "line that says who wins",
}


@dataclass(frozen=True, eq=False)
class Function:
    node: tree.Define
    replaced: Function | None


class Declarations:
    """What a later file declares replaces what an earlier one did."""

    def __init__(self, ruleset: tree.Ruleset, problems: Problems) -> None:
        self.start = Place(ruleset.modules[-1].source)
        self.named: dict[str, Named] = {}
        self.functions: dict[str, Function] = {}
        self._singles: dict[type, tree.Node] = {}
        self._order = {module.source.name: n for n, module in enumerate(ruleset.modules)}
        self._moved: dict[int, set[str]] = {}
        self.first_places: dict[str, Place] = {}
        for module in ruleset.modules:
            for declaration in module.declarations:
                with problems.noted():
                    self._add(declaration, module)

    def single(self, kind: type[Single]) -> Single | None:
        found = self._singles.get(kind)
        return found if isinstance(found, kind) else None

    def comes_later(self, declaration: Place, use: Place) -> bool:
        """Whether a declaration is in a file that builds on the file of this use."""
        last = len(self._order)
        return self._order.get(declaration.source.name, 0) > self._order.get(use.source.name, last)

    def moved_without_from(self, owner: tree.Define | tree.Rules) -> set[str]:
        """The names that a body sets only once, and moves or reveals without saying from where."""
        if id(owner) not in self._moved:
            times_set: Counter[str] = Counter()
            moved = set()
            for statement in statements(owner.body):
                match statement:
                    case tree.Assign(target=tree.Name(text=word)):
                        times_set[word] += 1
                    case tree.Ask(alternatives=verbs):
                        times_set.update({p.name.text for verb in verbs for p in verb.parameters})
                    case tree.Move(_, tree.Name(text=word), None) | tree.Reveal(
                        _, tree.Name(text=word), None
                    ):
                        moved.add(word)
            self._moved[id(owner)] = {word for word in moved if times_set[word] == 1}
        return self._moved[id(owner)]

    def hands_loop(self) -> tree.PlayHands | None:
        rules = self.single(tree.Rules)
        bodies = [rules.body] if rules else []
        for latest in self.functions.values():
            function: Function | None = latest
            while function:
                bodies.append(function.node.body)
                function = function.replaced
        found = (s for body in bodies for s in statements(body))
        return next((s for s in found if isinstance(s, tree.PlayHands)), None)

    def _add(self, node: tree.Declaration, module: tree.Module) -> None:
        if type(node) in _SINGLES:
            what = _SINGLES[type(node)]
            if module.is_library:
                raise error(f"a library cannot have a {what}", node.place, "move it to the game")
            _refuse_repeat(f"this file already has a {what}", node, self._singles.get(type(node)))
            self._singles[type(node)] = node
        elif isinstance(node, tree.Define):
            self._add_function(node)
        elif isinstance(node, Named):
            earlier = self.named.get(node.name)
            message = f"`{node.name}` is already declared"
            _refuse_repeat(message, node, earlier)
            if earlier and type(earlier) is not type(node):
                raise error(message, node.place, notes=[f"it is declared at {earlier.place}"])
            if isinstance(node, tree.Option) and isinstance(earlier, tree.Option):
                domain, help = node.domain or earlier.domain, node.help or earlier.help
                node = replace(node, domain=domain, help=help)
            self.named[node.name] = node
            self.first_places.setdefault(node.name, node.place)

    def _add_function(self, node: tree.Define) -> None:
        earlier = self.functions.get(node.name)
        self.functions[node.name] = Function(node, earlier)
        if node.replaces and not earlier:
            help = did_you_mean(node.name, set(self.functions) - {node.name})
            message = f"there is no earlier function `{node.name}` to redefine"
            raise error(message, node.place, help or "use `define` for a new function")
        if earlier and not node.replaces:
            raise error(
                f"there is already a function called `{node.name}`",
                node.place,
                "write `redefine` to replace it, or choose another name",
                [f"it is defined at {earlier.node.place}"],
            )
        if earlier and len(earlier.node.parameters) != len(node.parameters):
            names = ", ".join(parameter.text for parameter in earlier.node.parameters)
            message = f"this must take the same arguments as `{node.name}({names})`"
            raise error(message, node.place, notes=[f"that is defined at {earlier.node.place}"])
        seen: set[str] = set()
        for parameter in node.parameters:
            if parameter.text in seen:
                raise error(f"`{parameter.text}` is listed twice", parameter.place)
            seen.add(parameter.text)


def _refuse_repeat(message: str, node: tree.Node, earlier: tree.Node | None) -> None:
    if earlier and earlier.place.source is node.place.source:
        raise error(message, node.place, notes=[f"the first is at {earlier.place}"])


def statements(body: tree.Body) -> Iterator[tree.Statement]:
    """Every statement at any depth."""
    for statement in body:
        yield statement
        match statement:
            case tree.If():
                yield from statements(statement.then + statement.otherwise)
            case tree.While() | tree.For() | tree.Repeat() | tree.PlayHands():
                yield from statements(statement.body)
            case tree.Ask():
                for alternative in statement.alternatives:
                    yield from statements(alternative.body)
