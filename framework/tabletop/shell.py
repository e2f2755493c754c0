"""Commands as the user's shell takes them. Windows has other quotes, and expands no wildcard."""

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable

# What means nothing to either cmd.exe or PowerShell. In the second, a comma makes a list.
_PLAIN_ON_WINDOWS = re.compile(r"[\w+:./\\-][\w+=:./\\~-]*")


def is_windows() -> bool:
    return sys.platform == "win32"


def command_line(words: Iterable[str]) -> str:
    """For the user to paste."""
    return " ".join(map(_for_windows if is_windows() else shlex.quote, words))


def _for_windows(word: str) -> str:
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # Backslashes are doubled before a quote. Written `""`, a quote leaves cmd.exe still quoting.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'


def python() -> str:
    return "py" if is_windows() else "python3"


def expanded(word: str) -> list[str]:
    """The files that a wildcard stands for, or else the word itself."""
    if not is_windows() or os.path.lexists(word) or not re.search(r"[*?]", word):
        return [word]
    return sorted(glob.glob(os.path.expanduser(word).replace("[", "[[]"))) or [word]
