"""Parsing a whole file: each line by itself, so that one mistake hides no other."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tabletop import limits
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.builder import build_line
from tabletop.compiler.syntax.expressions import descendants
from tabletop.compiler.syntax.lines import Line, read_lines
from tabletop.compiler.syntax.parser import progress
from tabletop.compiler.syntax.tokens import LimitError, after, too_deep
from tabletop.diagnostics import Diagnostic, Place, RulesError, Source, error

MOST_FAULTS = 50

# What the lines of a block are, and the field that holds them, by the node that opens it.
_BLOCKS = {
    tree.If: ("statement", "then"),
    tree.Ask: ("alternative", "alternatives"),
    tree.DeckChoice: ("deck_change", "changes"),
    tree.Test: ("step", "steps"),
}
_FAILED = object()
_SCAFFOLD = (
    4  # levels that a line may add with no character of their own, such as a call's argument
)


def parse_module(source: Source, is_library: bool = False) -> tree.Module:
    """Raises one `RulesError` with every mistake in the file."""
    nested = read_lines(source)
    if not nested.lines:
        message = "this file holds only comments" if source.text.strip() else "this file is empty"
        raise error(message, Place(source), "`tabletop new game NAME` writes a game to start from")
    reader = _Reader(nested.faults)
    declarations = reader.block(nested.lines, "declaration", 0)
    if reader.faults:
        by_line = {fault.place.line: fault for fault in reversed(reader.faults)}
        faults = [by_line[line] for line in sorted(by_line)][:MOST_FAULTS]
        if len(reader.faults) >= MOST_FAULTS:
            faults[-1] = replace(faults[-1], notes=(f"reading stops at {MOST_FAULTS} mistakes",))
        raise RulesError(*faults)
    return tree.Module(source, nested.help, declarations, is_library)


class _Reader:
    def __init__(self, faults: list[Diagnostic]) -> None:
        self.faults = faults

    def block(self, lines: list[Line], start: str, depth: int) -> tuple[Any, ...]:
        nodes: list[Any] = []
        for chain in _chains(lines):
            if len(self.faults) >= MOST_FAULTS:
                break
            read = [self._line(line, start, depth + n) for n, line in enumerate(chain)]
            if any(node is _FAILED for node in read):
                continue
            if not self._is_whole(chain, read):
                continue
            node = read.pop()
            for branch in reversed(read):
                node = replace(branch, otherwise=node if isinstance(node, tuple) else (node,))
            nodes.append(node)
        return tuple(nodes)

    def _is_whole(self, chain: list[Line], read: list[Any]) -> bool:
        """Checks that each `elif` and `else` follows the block of an `if` or `elif`."""
        for line, before in zip(chain, [None, *chain], strict=False):
            follows = before and before.word in ("if", "elif") and before.opens_block
            if line.word in ("elif", "else") and not follows:
                message = f"this `{line.word}` has no `if` block just above it"
                self.faults.append(Diagnostic(message, line.place, "line it up with its `if`"))
                return False
        return True

    def _line(self, line: Line, start: str, depth: int) -> Any:
        """The line's node with its block; for `else`, the block alone."""
        if depth >= limits.NESTING:
            raise too_deep(line.place)
        if len(self.faults) >= MOST_FAULTS:
            return _FAILED
        node = self._parse(line, start, depth)
        if node is _FAILED:
            if not line.fault or line.opens_block:
                self.block(line.children, _guess_block(line, start), depth + 1)
            return node
        if not line.opens_block:
            if line.children:
                self._unexpected_block(line, node, start, depth)
            return node
        if not line.children:
            hint = "indent the lines that belong to it"
            if isinstance(node, tree.Ask | tree.Alternative | tree.DeckChoice):
                hint += ", or delete the `:`"
            message = "this `:` opens a block, but no indented line follows"
            self.faults.append(Diagnostic(message, line.tokens[-1].place, hint))
        if isinstance(node, tree.Ask) and node.alternatives:
            body = self.block(line.children, "statement", depth + 2)
            return replace(node, alternatives=(replace(node.alternatives[0], body=body),))
        inner, field = _BLOCKS.get(type(node), ("statement", "body"))
        body = self.block(line.children, inner, depth + 1)
        return body if node is None else replace(node, **{field: body})

    def _parse(self, line: Line, start: str, depth: int) -> Any:
        if line.fault and not any(token.kind == "stray" for token in line.tokens):
            self.faults.append(line.fault)
            return _FAILED
        try:
            node = build_line(line.tokens, start)
        except LimitError:
            raise
        except RulesError as fault:
            self.faults += fault.diagnostics
            return _FAILED
        # A short line cannot be deep, and most lines are short.
        if (
            node
            and depth + _SCAFFOLD + sum(len(token.text) for token in line.tokens) > limits.NESTING
        ):
            for inner, inner_depth in descendants(node):
                if depth + inner_depth > limits.NESTING:
                    raise too_deep(inner.place)
        return node

    def _unexpected_block(self, line: Line, node: Any, start: str, depth: int) -> None:
        first = line.children[0]
        if isinstance(node, tree.Ask | tree.Alternative | tree.DeckChoice):
            message = "this line needs a `:` at its end, as an indented block follows"
            self.faults.append(Diagnostic(message, after(line.tokens[-1].place), "add the `:`"))
        else:
            message = "this line is indented, but the line above does not open a block"
            self.faults.append(Diagnostic(message, first.place, "line it up with the line above"))
        self.block(line.children, _guess_block(line, start), depth + 1)


def _guess_block(line: Line, start: str) -> str:
    """What the lines under a faulty line most likely are."""
    word = line.children[0].word if line.children else ""
    if word == "to":
        return "alternative"
    if word in ("packs", "without"):
        return "deck_change"
    if start == "declaration" and line.children and progress(line.children[0].tokens, "step") < 2:
        return start
    return "step" if start in ("declaration", "step") else "statement"


def _chains(lines: list[Line]) -> Iterator[list[Line]]:
    """Groups each line with the `elif` and `else` lines after it."""
    chain: list[Line] = []
    for line in lines:
        if chain and line.word not in ("elif", "else"):
            yield chain
            chain = []
        chain.append(line)
    if chain:
        yield chain
