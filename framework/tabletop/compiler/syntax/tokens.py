"""Cutting a line into words, numbers, texts and signs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tabletop import limits
from tabletop.diagnostics import Diagnostic, Place, RulesError, Source

# The only words that are never names.
RESERVED = frozenset({"and", "or", "not", "if", "elif", "else", "for", "in", "is", "to", "from"})
CLOSERS = {"(": ")", "[": "]"}
MOST_TOKENS = 100_000  # in a file, so that any refusal is quick

_TOKEN = re.compile(
    r"""[ \t]*+(?:
      (?P<number>[0-9]+(?!\w))
    | (?P<word>\w+)
    | (?P<text>"(?:[^"\\]++|\\.)*+")
    | (?P<comment>\#.*)
    | (?P<stray>//|\*\*|&&|\|\||\+\+|/=|%=|:=|=>|=<|<>|->|===|\.\.+|".*)
    | (?P<sign>[-+*=!<>]=|[-+*/%<>=()\[\],.:])
    | (?P<other>.)
    )""",
    re.VERBOSE,
)
_FIELD = re.compile(r"\{[^{}]*+")
_WORD_OR_SIGN = re.compile(r"\w+|\S")


@dataclass(slots=True)
class Token:
    kind: str  # "word", "number", "text", "sign", or "stray" for what the language lacks
    text: str
    place: Place

    def __str__(self) -> str:
        return self.text


def scan(source: Source, number: int, text: str, offset: int = 0) -> Iterator[Token]:
    """The tokens of `text`, which starts `offset` characters into line `number`."""
    position = 0
    while found := _TOKEN.match(text, position):
        kind = found.lastgroup or ""
        position = found.end()
        word = found[kind]
        if kind == "comment":
            return
        if kind == "other" or (kind == "word" and not word.isascii() and not is_word(word)):
            kind = "stray"
        place = Place(source, number, offset + position - len(word) + 1, len(word))
        yield Token(kind, word, place)


def weight(token: Token) -> int:
    """How many tokens this one stands for: a text counts those of its fields."""
    if token.kind != "text":
        return 1
    return 1 + sum(len(_WORD_OR_SIGN.findall(field)) for field in _FIELD.findall(token.text))


def words_in(token: Token) -> list[str]:
    """The words in a token, which for a text are those of its fields."""
    code = " ".join(_FIELD.findall(token.text)) if token.kind == "text" else token.text
    return [word for word in _WORD_OR_SIGN.findall(code) if is_word(word)]


def is_word(text: str) -> bool:
    """Whether rules could spell this as a name or a code: `queen`, `épée`, `10H`."""
    rest = text.lstrip("0123456789")
    return rest.isidentifier() and rest.replace("_", "a").isalnum()


def span(first: Place, last: Place) -> Place:
    """From one place to another, or to the end of the first one's line if the other is below it."""
    if first.line == last.line:
        return Place(
            first.source, first.line, first.column, last.column + last.length - first.column
        )
    return Place(first.source, first.line, first.column, _code_ends(first) - first.column)


def after(place: Place) -> Place:
    return Place(place.source, place.line, place.column + place.length)


def too_deep(place: Place) -> RulesError:
    fault = Diagnostic(
        f"this is nested deeper than the limit of {limits.NESTING}",
        place,
        "split it into functions or several lines",
        ("each block, `elif`, bracket and operator in a chain is one level",),
    )
    return RulesError(fault)


def _code_ends(place: Place) -> int:
    return _line_ends(place.source)[place.line - 1]


@lru_cache(maxsize=1)
def _line_ends(source: Source) -> list[int]:
    """The column after each line's last token."""
    code = re.compile(r'(?:[^"#]++|"(?:[^"\\]++|\\.)*+")*+')
    starts = (code.match(line) for line in source.text.split("\n"))
    return [len(found[0].rstrip()) + 1 if found else 1 for found in starts]
