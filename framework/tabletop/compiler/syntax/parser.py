"""Feeding one logical line to Lark, and deciding on the way which words are keywords.

A symbol is what the grammar calls a token: a keyword's or sign's own text, `NAME`, `NUMBER`, `TEXT`
or `END`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import lark

from tabletop.compiler.syntax.grammar import END, lark_parser, terminals
from tabletop.compiler.syntax.tokens import RESERVED, Token
from tabletop.diagnostics import Place, Source

SYMBOLS = {"word": "NAME", "number": "NUMBER", "text": "TEXT"}  # by a token's kind
# Before one of these `no` is a name, as in `answer is no and ...`; before other words, a keyword.
_JOINERS = RESERVED | {"by", "at", "down", "secretly", "out", "face"}


@dataclass
class ParseFailure(Exception):
    """A line began well with these symbols, but its next token, or its end, does not fit."""

    start: str
    symbols: list[str]

    @property
    def index(self) -> int:
        return len(self.symbols)

    def expected(self, index: int) -> set[str]:
        """The symbols that could have stood at this place, or an earlier one."""
        names = terminals()
        parser = lark_parser().parse_interactive(start=self.start)
        for symbol in self.symbols[:index]:
            parser.feed_token(lark.Token(names.get(symbol, symbol), symbol))
        accepted = parser.accepts()  # type: ignore[no-untyped-call]
        return {s for s in (*names, *SYMBOLS.values(), END) if names.get(s, s) in accepted}


def parse_line(tokens: Sequence[Token], start: str) -> lark.ParseTree:
    """Lark's tree, in which the `value` of each leaf is a token's index. Raises `ParseFailure`."""
    names = terminals()
    return _parse(
        tuple([t.text if t.text in names else SYMBOLS.get(t.kind, "") for t in tokens]), start
    )


@lru_cache(maxsize=1024)
def _parse(line: tuple[str, ...], start: str) -> lark.ParseTree:
    """Lines that differ only in their names, numbers and texts share a tree.

    A word that could be either is tried as a keyword and then as a name, so that both `deal 3 to
    hand` and `deal = 3` are read.
    """
    ambiguous: list[int] = []
    try:
        return _attempt(line, start, -1, ambiguous)
    except ParseFailure as failure:
        furthest = failure
    for index in ambiguous[:2]:
        try:
            return _attempt(line, start, index, [])
        except ParseFailure as failure:
            if failure.index > max(index + 1, furthest.index):
                furthest = failure
    raise furthest


def progress(tokens: Sequence[Token], start: str) -> int:
    """How many tokens fit the grammar. The line's end counts as one more."""
    try:
        parse_line(tokens, start)
    except ParseFailure as failure:
        return failure.index
    return len(tokens) + 1


def may_follow(tokens: Sequence[Token], start: str) -> set[str] | None:
    """The symbols that could come after these tokens, or None if no line begins with them."""
    stray = Token("stray", "", Place(Source("", "")))
    try:
        parse_line([*tokens, stray], start)
    except ParseFailure as failure:
        if failure.index == len(tokens):
            return failure.expected(failure.index)
    return None


def _attempt(
    line: tuple[str, ...], start: str, as_name: int, ambiguous: list[int]
) -> lark.ParseTree:
    """Reads the word at `as_name` as a name, and notes the keywords that could have been names."""
    names = terminals()
    parser = lark_parser().parse_interactive(start=start)
    symbols: list[str] = []
    try:
        for index, symbol in enumerate(line):
            if symbol.islower() and symbol not in RESERVED:
                # The slow `accepts` is exact. `choices` may list too much after a value, but
                # there a name would not fit either.
                choices = parser.choices()  # type: ignore[no-untyped-call]
                if index == as_name or names[symbol] not in choices:
                    symbol = "NAME"
                elif symbol == "no":
                    words = [w for w in line[index + 1 : index + 2] if w == "NAME" or w.islower()]
                    if _JOINERS.issuperset(words):
                        symbol = "NAME"
                elif "NAME" in choices:
                    ambiguous.append(index)
            parser.feed_token(lark.Token(names.get(symbol, symbol), index))
            symbols.append(symbol)
        parsed: lark.ParseTree = parser.feed_token(lark.Token(END, ""))
    except lark.UnexpectedToken:
        raise ParseFailure(start, symbols) from None
    return parsed
