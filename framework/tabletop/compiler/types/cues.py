"""Types `prompt`, `pause` and `explain` where they stand in the rules."""

from __future__ import annotations

from tabletop.compiler.ir.types import CARDS
from tabletop.compiler.problems import AlreadyReported
from tabletop.compiler.resolve.tree import symbol_of
from tabletop.compiler.syntax import tree
from tabletop.compiler.types import calls
from tabletop.compiler.types import tree as typed
from tabletop.compiler.types.checker import Checker
from tabletop.diagnostics import error


def cue(cx: Checker, node: tree.Cue) -> typed.Statement:
    match node.word, node.value:
        case "explain", tree.Call() as call:
            return _explain(cx, node, call)
        case "prompt", tree.Text() as text:
            return typed.Cue(node.place, "prompt", (cx.expression(text),))
    return typed.Cue(node.place, "pause", (cx.of_type(node.value, CARDS),) if node.value else ())


def _explain(cx: Checker, node: tree.Cue, call: tree.Call) -> typed.Statement:
    """The function itself is typed apart from the game, once someone watches."""
    symbol = symbol_of(call.function)
    if symbol is None:
        raise AlreadyReported
    if symbol.kind != "function":
        help = "`define` one that announces the explanation"
        raise error(f"`{symbol.name}` is built in, and explains nothing", call.function.place, help)
    code = cx.globals.resolved.functions[symbol]
    values = [cx.converted(cx.expression(one.value), calls.copied) for one in call.arguments]
    given = dict(zip(calls.parameter_names(symbol, code, call), values, strict=True))
    return typed.Cue(node.place, "explain", tuple(given[p] for p in code.parameters), symbol.name)


def misplaced_line(cx: Checker, node: tree.ShowLine) -> typed.Statement:
    if node.may_be_call:
        raise error(f"there is no function called `{node.word}`", node.place)
    help = "it belongs in the block of a `show` or a `readout` itself, and not in a function"
    raise error(f"`{node.word}` cannot stand here", node.place, help)
