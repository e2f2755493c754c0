"""Follows a store to a variable."""

from __future__ import annotations

from tabletop.compiler.ir import fold, marks
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.visibility import is_hidden
from tabletop.compiler.secrecy import notes
from tabletop.compiler.secrecy.flow import Flow
from tabletop.compiler.secrecy.secrets import CHANCE, CLEAN


def check(flow: Flow, mark: marks.Stores, store: ir.Store) -> None:
    taints, leaks, around = flow.taints, flow.analysis.leaks, flow.control.around
    if is_hidden(store.variable):
        taint = taints.of(store.value, store.index) | around.hidden
        taint |= CHANCE if around.in_secret_choice else CLEAN
        leaks.secret_store(mark, store.variable, taint)
    else:
        leaks.open_store(mark, store.variable, taints.hidden(store.value), around)


def follow(flow: Flow, store: ir.Store) -> ir.Body:
    written = _hidden(flow, store) if is_hidden(store.variable) else _seen_by_all(flow, store)
    flow.effects.stored.add(store.variable)
    flow.taints.rename((store.variable,), is_plain=True)
    return written


def _hidden(flow: Flow, store: ir.Store) -> ir.Body:
    before, taints = notes.before_reading(flow, store.index, store.value), flow.taints
    if flow.control.is_secret:
        return (*before, store)
    if taints.of(store.index):
        return (*before, store, ir.Hide(store.variable, None))
    is_secret = bool(taints.of(store.value))
    return (*before, store, ir.Hide(store.variable, fold.unchecked(store.index), is_secret))


def _seen_by_all(flow: Flow, store: ir.Store) -> ir.Body:
    taints, variable = flow.taints, store.variable
    value = store.value
    while isinstance(value, ir.Checked):
        value = value.value
    # Adding to a variable does not show what it held.
    change = value.right if isinstance(value, ir.Binary) and _is_update(store, value) else None
    before = notes.before_reading(flow, store.index, change or value)
    cells = notes.cells_of(variable, store.index)
    is_open = not flow.control.is_secret and not taints.of(store.index)
    after: ir.Body = ()
    if is_open and isinstance(value, ir.Local) and taints.of(value):
        after = notes.safely(ir.Glimpse(variable, store.index))
        flow.show(value)
    if not is_open or taints.of(value):
        taints.untold[variable] = taints.untold.get(variable, 0) | cells
    elif not change:
        notes.now_known(flow, variable, cells)
    return (*before, store, *after)


def _is_update(store: ir.Store, value: ir.Binary) -> bool:
    return value.left == ir.Load(store.variable, store.index)
