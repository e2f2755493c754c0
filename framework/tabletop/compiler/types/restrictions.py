"""Finds and types the restrictions at the head of a choice's block."""

from __future__ import annotations

from tabletop.compiler.ir.types import TRUTH
from tabletop.compiler.resolve.tree import Resolved, Symbol, symbol_of
from tabletop.compiler.syntax import tree
from tabletop.compiler.types import calls
from tabletop.compiler.types import tree as typed
from tabletop.compiler.types.checker import Checker
from tabletop.diagnostics import error


def split(resolved: Resolved, body: tree.Body) -> tuple[tree.Body, tree.Body]:
    """The restrictions, with the locals that are set among them, and the statements after them."""
    end = 0
    for number, statement in enumerate(body, 1):
        if restricts(resolved, (statement,)):
            end = number
        elif not _may_stand_among(statement):
            break
    return body[:end], body[end:]


def restricts(resolved: Resolved, body: tree.Body, seen: tuple[Symbol, ...] = ()) -> bool:
    """Whether it comes to a restriction before it does anything but set locals."""
    match next((node for node in body if not _may_stand_among(node)), None):
        case tree.If(then=then, otherwise=otherwise):
            return restricts(resolved, then + otherwise, seen)
        case tree.Call(function=name):
            symbol = symbol_of(name)
            if symbol not in resolved.functions or symbol in seen or symbol is None:
                return False
            return restricts(resolved, resolved.functions[symbol].statements, (*seen, symbol))
        case first:
            return isinstance(first, tree.Restriction)


def _may_stand_among(node: tree.Statement) -> bool:
    match node:
        case tree.Assign(target=target):
            symbol = symbol_of(target)
            return isinstance(target, tree.Name) and (symbol is None or symbol.kind == "local")
        case tree.If():
            return all(map(_may_stand_among, node.then + node.otherwise))
        case tree.Call():
            return symbol_of(node.function) is None  # it may have been meant for a restriction
        case _:
            return isinstance(node, tree.Faulty)


def check(cx: Checker, node: tree.Statement) -> typed.Statement:
    match node:
        case tree.Restriction(place, word, test, sentence):
            return typed.Restriction(place, word, cx.of_type(test, TRUTH), cx.expression(sentence))
        case tree.If(place, test):
            condition = cx.of_type(test, TRUTH)
            then = tuple([cx.restriction(one) for one in node.then])
            return typed.If(place, condition, then, tuple(map(cx.restriction, node.otherwise)))
        case tree.Call() if symbol_of(node.function) in cx.globals.resolved.functions:
            return calls.call(cx, node, restricts=True)
    if _may_stand_among(node):
        return cx.statement(node)
    help = "put it after all the restrictions of the choice"
    raise error("only restrictions and locals can stand among restrictions", node.place, help)


def misplaced(cx: Checker, node: tree.Restriction) -> typed.Statement:
    help = "restrictions come first in the block of an `ask`, before its other statements"
    raise error(f"`{node.word}` cannot stand here", node.place, help)
