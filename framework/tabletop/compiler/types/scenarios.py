"""Types the steps of a `test` block."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop.compiler.ir.types import CARDS, NUMBER, PLAYER, TRUTH
from tabletop.compiler.resolve.tree import Code
from tabletop.compiler.syntax import tree
from tabletop.compiler.types import builtins
from tabletop.compiler.types import tree as typed
from tabletop.compiler.types.checker import Checker
from tabletop.compiler.types.conversions import as_zone
from tabletop.compiler.types.shapes import Value

_FACTS = {"to_move": PLAYER, "game_over": TRUTH, "legal_moves": NUMBER}


def scenario(cx: Checker, code: Code) -> typed.Test:
    cx.problems.add(*code.mistakes)
    facts = tuple(builtins.bind(cx, name, Value(_FACTS[name.text])) for name in code.parameters)
    return typed.Test(facts, tuple(step for node in code.body for step in _steps(cx, node)))


def _steps(
    cx: Checker, node: tree.TestStep | tree.Statement
) -> Iterator[typed.TestStep | typed.Statement]:
    """Each move of a `do` is a step of its own, as is each side of an `and` after `expect`."""
    if not isinstance(node, tree.TestStep):
        yield cx.statement(node)
        return
    word, values = node.word, node.values
    if word in ("do", "expect"):
        for part in (part for value in values for part in _conjuncts(value)):
            checked = cx.of_type(part, TRUTH) if word == "expect" else cx.expression(part)
            yield typed.TestStep(part.place, word, (checked,))
        return
    given = [cx.expression(value) for value in values]
    if word == "given":
        given[0] = cx.converted(given[0], as_zone)
    if word in ("stack", "given") or (word == "autoplay" and given):
        given[-1] = cx.as_type(given[-1], TRUTH if word == "autoplay" else CARDS)
    yield typed.TestStep(values[0].place if values else node.place, word, tuple(given))


def _conjuncts(node: tree.Expr) -> list[tree.Expr]:
    if isinstance(node, tree.Binary) and node.operator == "and":
        return _conjuncts(node.left) + _conjuncts(node.right)
    return [node]
