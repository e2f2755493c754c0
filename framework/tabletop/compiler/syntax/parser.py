"""Parsing one logical line with the grammar's table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tabletop import limits
from tabletop.compiler.syntax import table
from tabletop.compiler.syntax.table import END
from tabletop.compiler.syntax.tokens import RESERVED, Token, too_deep

_SYMBOLS = {"word": "NAME", "number": "NUMBER", "text": "TEXT"}
# Before one of these `no` is a name, as in `answer is no and ...`; before other words, a keyword.
_JOINERS = RESERVED | {"by", "at", "down", "secretly"}
_DEEPEST_STACK = 20 * limits.NESTING  # no rule is as long as 20 symbols


@dataclass
class Stuck(Exception):
    """A line began well with these symbols, but its next token, or its end, does not fit."""

    start: str
    symbols: list[str]

    @property
    def index(self) -> int:
        return len(self.symbols)

    def expected(self, index: int) -> set[str]:
        """The symbols that could have stood at this place, or an earlier one."""
        before = _Stack(self.start)
        for symbol in self.symbols[:index]:
            before.feed(symbol)
        terminals = {*table.load().spellings, *_SYMBOLS.values(), END}
        return {symbol for symbol in terminals if before.takes(symbol)}


def parse_line(tokens: Sequence[Token], start: str, builder: object) -> Any:
    """The line's node, with any block still empty. Raises `Stuck`.

    A word that could be either is tried as a keyword and then as a name, so that both `deal 3 to
    hand` and `deal = 3` are read.
    """
    doubtful: list[int] = []
    try:
        return _run(tokens, start, builder, -1, doubtful)
    except Stuck as stuck:
        furthest = stuck
    for index in doubtful[:2]:
        try:
            return _run(tokens, start, builder, index, [])
        except Stuck as stuck:
            if stuck.index > max(index + 1, furthest.index):
                furthest = stuck
    raise furthest


def progress(tokens: Sequence[Token], start: str) -> int:
    """How many tokens fit the grammar. The line's end counts as one more."""
    try:
        parse_line(tokens, start, None)
    except Stuck as stuck:
        return stuck.index
    return len(tokens) + 1


def _run(
    tokens: Sequence[Token], start: str, builder: object, as_name: int, doubtful: list[int]
) -> Any:
    stack = _Stack(start, builder)
    spellings = table.load().spellings
    symbols: list[str] = []
    for index, token in enumerate(tokens):
        symbol = token.text if token.text in spellings else _SYMBOLS.get(token.kind, "")
        if token.kind == "word" and symbol != "NAME" and symbol not in RESERVED:
            if index == as_name or not stack.takes(symbol):
                symbol = "NAME"
            elif symbol == "no":
                following = tokens[index + 1 : index + 2]
                if all(word.kind != "word" or word.text in _JOINERS for word in following):
                    symbol = "NAME"
            elif stack.takes("NAME"):
                doubtful.append(index)
        if not stack.feed(symbol, token):
            raise Stuck(start, symbols)
        if len(stack.states) > _DEEPEST_STACK:
            raise too_deep(token.place)
        symbols.append(symbol)
    if not stack.feed(END):
        raise Stuck(start, symbols)
    return stack.values[-1]


class _Stack:
    """An LR parser. With no builder it only recognises."""

    def __init__(self, start: str, builder: object = None) -> None:
        self.table = table.load()
        self.start = start
        self.builder = builder
        self.states = [self.table.starts[start]]
        self.values: list[Any] = [None]

    def choices(self) -> dict[str, int]:
        return self.table.actions[self.states[-1]]

    def takes(self, symbol: str) -> bool:
        action = self.choices().get(symbol)
        if action is None or action >= 0:
            return action is not None
        # LALR tables merge states, so a reduction does not promise that the symbol will fit.
        trial = _Stack(self.start)
        trial.states, trial.values = self.states.copy(), self.values.copy()
        return trial.feed(symbol)

    def feed(self, symbol: str, token: Token | None = None) -> bool:
        actions, rules = self.table.actions, self.table.rules
        states, values = self.states, self.values
        while (action := actions[states[-1]].get(symbol)) is not None:
            if action >= 0:
                states.append(action)
                values.append(token)
                return True
            made, length, method = rules[~action]
            if method:
                first = len(states) - length
                node = getattr(self.builder, method)(values[first:]) if self.builder else None
                states[first:] = [actions[states[first - 1]][made]]
                values[first:] = [node]
            else:
                states[-1] = actions[states[-2]][made]
            if symbol == END and made[1:-1] == self.start:
                return True
        return False
