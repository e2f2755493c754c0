"""Small turns of phrase that the messages of several packages share."""

from __future__ import annotations

import os
import re
import traceback
from collections.abc import Iterable

from tabletop.diagnostics import printable


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def plural(noun: str) -> str:
    """By the regular rules of English spelling."""
    if re.search(r"[b-df-hj-np-tv-z]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def runs_of(numbers: Iterable[int]) -> list[list[int]]:
    """The numbers in order, cut wherever there is a gap."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if not runs or runs[-1][-1] != number - 1:
            runs.append([])
        runs[-1].append(number)
    return runs


def plain_word(value: object) -> str:
    """A value as the rules write it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def where_raised(failure: BaseException) -> str:
    frame = traceback.extract_tb(failure.__traceback__)[-1]
    return f"{os.path.basename(frame.filename)}:{frame.lineno}"


def describe(failure: BaseException) -> str:
    try:
        detail = str(failure)
    except Exception:
        detail = ""
    return one_line(f"{type(failure).__name__}: {detail}" if detail else type(failure).__name__)


def one_line(text: str, longest: int = 300) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= longest else line[: longest - 3] + "..."


def initials(word: str) -> str:
    """`NT` for `no_trumps`."""
    return "".join(part[:1] for part in word.split("_")).upper()
