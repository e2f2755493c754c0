"""Warns of what a game's own file declares and never uses."""

from __future__ import annotations

from tabletop.compiler.check.context import Context
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import did_you_mean


def warn_of_unused(cx: Context, ruleset: tree.Ruleset) -> None:
    own = ruleset.modules[-1]
    called = {id(function.node) for function in cx.used if not isinstance(function, str)}
    for node in own.declarations:
        if isinstance(node, tree.Define) and id(node) not in called:
            cx.problems.warn(f"the function `{node.name}` is never called", node.place)
        elif isinstance(node, tree.Option | tree.Holder) and node.name not in cx.used:
            cx.problems.warn(f"`{node.name}` is never used", node.place)
    for place, name in cx.declared_locals.items():
        if place.source is own.source and place not in cx.read and not name.startswith("_"):
            help = did_you_mean(name, cx.globals)
            cx.problems.warn(f"`{name}` is given a value that is never used", place, help)
