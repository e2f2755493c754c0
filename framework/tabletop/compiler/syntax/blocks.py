"""Parsing a whole file: each line by itself, so that one mistake hides no other."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tabletop import limits
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.builder import build_line
from tabletop.compiler.syntax.expressions import descendants
from tabletop.compiler.syntax.faults import MOST_FAULTS, in_order
from tabletop.compiler.syntax.lines import Line, read_lines
from tabletop.compiler.syntax.mistakes import intended_keyword, proper_block
from tabletop.compiler.syntax.parser import progress
from tabletop.compiler.syntax.tokens import after, too_deep, words_in
from tabletop.diagnostics import Diagnostic, Place, RulesError, Source, error

# What the lines of a block are, and the field that holds them, by the node that opens it.
_BLOCKS = {
    tree.If: ("statement", "then"),
    tree.Ask: ("alternative", "alternatives"),
    tree.DeckChoice: ("deck_change", "changes"),
    tree.Test: ("step", "steps"),
}
_FAILED = object()
_SCAFFOLD = 4  # levels that a line may add with no character of their own, such as an argument


@dataclass(slots=True)
class ParsedFile:
    """A module with a `tree.Faulty` in place of each part that did not parse."""

    module: tree.Module
    faults: list[Diagnostic]
    lost_a_use: bool  # a faulty line looks like a `use` or `extend`
    lost_a_deck: bool  # or like a `deck` line


def parse_module(source: Source) -> tree.Module:
    """The tree of a sound file. Raises one `RulesError` with every mistake in any other."""
    parsed = parse_file(source)
    if parsed.faults:
        raise RulesError(*parsed.faults)
    return parsed.module


def parse_file(source: Source, is_library: bool = False) -> ParsedFile:
    """Raises `RulesError` only if the file is empty, beyond a limit or full of mistakes."""
    nested = read_lines(source)
    if not nested.lines:
        message = "this file holds only comments" if source.text.strip() else "this file is empty"
        raise error(message, Place(source), "`tabletop new game NAME` writes a game to start from")
    reader = _Reader(nested.faults)
    declarations = reader.block(nested.lines, "declaration", 0)
    by_line = {fault.place.line: fault for fault in reversed(reader.faults)}
    if len(reader.faults) >= MOST_FAULTS:
        raise RulesError(*in_order(by_line.values(), is_cut_short=True))
    return ParsedFile(
        tree.Module(source, nested.help, declarations, is_library),
        in_order(by_line.values()),
        bool(reader.lost & {"use", "extend"}),
        "deck" in reader.lost,
    )


@dataclass(slots=True)
class _Reader:
    faults: list[Diagnostic]
    lost: set[str] = field(default_factory=set)  # the likely keywords of faulty declarations

    def block(self, lines: list[Line], start: str, depth: int) -> tuple[Any, ...]:
        nodes: list[Any] = []
        failed = None  # the line above, if it is faulty
        for chain in _chains(lines):
            if len(self.faults) >= MOST_FAULTS:
                break
            read = [self._line(line, start, depth + n, failed) for n, line in enumerate(chain)]
            if any(node is _FAILED for node in read) or not self._is_whole(chain):
                failed = chain[-1]
                node = self._faulty(chain, start)
            else:
                failed = None
                node = read.pop()
                for branch in reversed(read):
                    node = replace(branch, otherwise=node if isinstance(node, tuple) else (node,))
            nodes.append(node)
        return tuple(nodes)

    def _faulty(self, chain: list[Line], start: str) -> tree.Faulty:
        lines = list(chain)
        for line in lines:
            lines += line.children
            if (start == "declaration" and line is chain[0]) or _is_declaration(line):
                self.lost.add(intended_keyword(line.tokens))
        words = (word for line in lines for token in line.tokens for word in words_in(token))
        return tree.Faulty(chain[0].place, frozenset(words))

    def _is_whole(self, chain: list[Line]) -> bool:
        """Checks that each `elif` and `else` follows the block of an `if` or `elif`."""
        for line, before in zip(chain, [None, *chain], strict=False):
            follows = before and before.word in ("if", "elif") and before.opens_block
            if line.word in ("elif", "else") and not follows:
                message = f"this `{line.word}` has no `if` block just above it"
                self.faults.append(Diagnostic(message, line.place, "line it up with its `if`"))
                return False
        return True

    def _line(self, line: Line, start: str, depth: int, failed: Line | None) -> Any:
        """The line's node with its block; for `else`, the block alone."""
        if depth >= limits.NESTING:
            raise too_deep(line.place)
        if len(self.faults) >= MOST_FAULTS:
            return _FAILED
        # A lost or misplaced header leaves a run of sound lines in the wrong block: one mistake.
        is_adrift = line.is_misaligned or (failed and proper_block(failed.tokens, start))
        is_excused = is_adrift and proper_block(line.tokens, start)
        node = _FAILED if is_excused else self._parse(line, start, depth)
        if node is not _FAILED and (fault := _block_fault(line, node)):
            self.faults.append(fault)
            node = _FAILED
        if node is _FAILED:
            if not line.fault or line.opens_block:
                self.block(line.children, _guess_block(line, start), depth + 1)
            return _FAILED
        if line.children:
            node = self._with_block(node, line.children, depth)
        return _FAILED if line.is_misaligned else node

    def _with_block(self, node: Any, lines: list[Line], depth: int) -> Any:
        if isinstance(node, tree.Ask) and node.alternatives:
            body = self.block(lines, "statement", depth + 2)
            return replace(node, alternatives=(replace(node.alternatives[0], body=body),))
        start, holder = _BLOCKS.get(type(node), ("statement", "body"))
        body = self.block(lines, start, depth + 1)
        if start in ("alternative", "deck_change"):
            sound = tuple(part for part in body if not isinstance(part, tree.Faulty))
            if start == "alternative" and len(sound) < len(body):
                return _FAILED
            body = sound
        return body if node is None else replace(node, **{holder: body})

    def _parse(self, line: Line, start: str, depth: int) -> Any:
        if line.fault and not any(token.kind == "stray" for token in line.tokens):
            self.faults.append(line.fault)
            return _FAILED
        try:
            node = build_line(line.tokens, start)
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
                    self.faults += too_deep(inner.place).diagnostics
                    return _FAILED
        return node


def _block_fault(line: Line, node: Any) -> Diagnostic | None:
    """A `:` with no block under it, or a block with no `:` above it."""
    if line.opens_block == bool(line.children):
        return None
    is_optional = isinstance(node, tree.Ask | tree.Alternative | tree.DeckChoice | tree.Show)
    if line.opens_block:
        hint = "indent the lines that belong to it" + ", or delete the `:`" * is_optional
        message = "this `:` opens a block, but no indented line follows"
        return Diagnostic(message, line.tokens[-1].place, hint)
    if is_optional:
        message = "this line needs a `:` at its end, as an indented block follows"
        return Diagnostic(message, after(line.tokens[-1].place), "add the `:`")
    message = "this line is indented, but the line above does not open a block"
    return Diagnostic(message, line.children[0].place, "line it up with the line above")


def _is_declaration(line: Line) -> bool:
    return progress(line.tokens, "declaration") > len(line.tokens)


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
