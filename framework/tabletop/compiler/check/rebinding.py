"""Keeps a name right when a choice gives it a value and it already had one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.compiler.check.context import Context
from tabletop.compiler.check.values import Value
from tabletop.compiler.ir import nodes as ir
from tabletop.diagnostics import Diagnostic


def keep(cx: Context, name: str, chosen: ir.Local) -> None:
    """A choice also sets the local of the same name and type."""
    local = cx.frame.locals.get(name)
    if local and local.type == chosen.type:
        cx.out.assign(local, chosen)


@contextmanager
def optional(cx: Context) -> Iterator[None]:
    """After code that may not run, a name that a choice took means its local again."""
    names = cx.frame.names
    before = dict(names)
    cx.out.spend(len(names) // 32)
    yield
    for name, local in cx.frame.locals.items():
        old, new = before.get(name), names.get(name)
        if old is not new and all(
            isinstance(v, Value) and v.type == local.type for v in (old, new)
        ):
            names[name] = Value(local, local.type)


@contextmanager
def shadowed(cx: Context, name: str) -> Iterator[None]:
    """A loop's name hides the local of that name from the choices inside it too."""
    local = cx.frame.locals.pop(name, None)
    with cx.scope(name):
        yield
    if local:
        cx.frame.locals[name] = local


@contextmanager
def repeated(cx: Context) -> Iterator[None]:
    """Refuses a loop whose later passes would still read what a choice in it has replaced."""
    frame = cx.frame
    before, first_read = dict(frame.names), len(frame.reads)
    with optional(cx):
        yield
    for name, meaning in frame.reads[first_read:]:
        now = frame.names.get(name.text)
        if meaning is before.get(name.text) and isinstance(now, Value) and now != meaning:
            word = name.text
            message = f"this would not follow the `{word}` that is chosen later in the loop"
            help = f"set a local before the loop, as in `last = {word}`, and after each choice"
            cx.problems.add(Diagnostic(message, name.place, help))
