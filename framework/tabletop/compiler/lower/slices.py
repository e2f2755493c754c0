"""Cuts a `show` block down to the lines of one word, and what those need."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from tabletop.compiler.types import tree as typed


def words_in(body: typed.Body) -> Iterator[str]:
    for node in body:
        match node:
            case typed.ShowLine():
                yield node.word
            case typed.If():
                yield from words_in(node.then + node.otherwise)
            case typed.For() | typed.While():
                yield from words_in(node.body)


def slice_of(body: typed.Body, word: str) -> typed.Body:
    """So that a line is not silenced by what only another word reads."""
    needed: set[typed.Binding] = set()
    while True:
        kept = _kept(body, word, needed, with_jumps=True)
        read = set(_bindings_read(kept))
        if read <= needed:
            return kept
        needed |= read


def _kept(body: typed.Body, word: str, needed: set[typed.Binding], with_jumps: bool) -> typed.Body:
    kept: list[typed.Statement] = []
    for node in body:
        match node:
            case typed.ShowLine() if node.word == word:
                kept.append(node)
            case typed.Declare(binding=local) | typed.Assign(target=typed.Read(binding=local)):
                kept += [node] if local in needed else []
            case typed.Jump() if with_jumps:
                kept.append(node)
            case typed.Fail():
                kept.append(node)
            case typed.If():
                then = _kept(node.then, word, needed, with_jumps)
                otherwise = _kept(node.otherwise, word, needed, with_jumps)
                kept += [replace(node, then=then, otherwise=otherwise)] if then or otherwise else []
            case typed.For() | typed.While() if _kept(node.body, word, needed, with_jumps=False):
                # A jump matters only in a loop that does something else.
                inside = _kept(node.body, word, needed, True) if with_jumps else node.body
                kept.append(replace(node, body=inside))
    return tuple(kept)


def _bindings_read(body: typed.Body) -> Iterator[typed.Binding]:
    waiting: list[object] = list(body)
    while waiting:
        part = waiting.pop()
        if isinstance(part, typed.Read):
            yield part.binding
        elif isinstance(part, tuple):
            waiting += part
        elif isinstance(part, typed.Node) and not isinstance(part, typed.Function):
            waiting += vars(part).values()
