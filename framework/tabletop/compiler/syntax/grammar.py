"""Lark's parser for `grammar.lark`, kept in the user's cache folder.

Building it takes about fifteen times as long as loading it, and every run needs it. Any failure of
the cache only costs that time.
"""

from __future__ import annotations

import hashlib
import io
import os
import pickle
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import lark

from tabletop import folders

GRAMMAR = Path(__file__).with_name("grammar.lark")
END = "$END"

_OPTIONS: dict[str, Any] = {
    "parser": "lalr",
    "lexer": "basic",  # the cheapest to set up; it never runs, as `parser.py` feeds in the tokens
    "start": ["declaration", "statement", "alternative", "deck_change", "step", "field"],
    "keep_all_tokens": True,
}
_CHECKSUM = hashlib.sha256().digest_size


@cache
def lark_parser() -> lark.Lark:
    """It holds no state of a parse, so threads may share it."""
    grammar = GRAMMAR.read_text(encoding="utf-8")
    key = hashlib.sha256(repr((lark.__version__, sys.version, _OPTIONS, grammar)).encode())
    path = folders.cache_folder() / "parsers" / f"{key.hexdigest()[:32]}.parser"
    with suppress(Exception):  # there is no list of what a bad pickle may raise
        return _load(path)
    parser = lark.Lark(grammar, **_OPTIONS)
    with suppress(OSError):
        _store(parser, path)
    return parser


@cache
def terminals() -> dict[str, str]:
    """Lark's name for each keyword and sign, by its spelling."""
    return {terminal.pattern.value: terminal.name for terminal in lark_parser().terminals}


def _load(path: Path) -> lark.Lark:
    content = path.read_bytes()
    saved = content[_CHECKSUM:]
    if content[:_CHECKSUM] != _checksum(path, saved):
        raise pickle.UnpicklingError("the file is damaged")
    _DataOnly(io.BytesIO(saved)).load()
    return lark.Lark.load(io.BytesIO(saved))


def _store(parser: lark.Lark, path: Path) -> None:
    saved = io.BytesIO()
    parser.save(saved)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(_checksum(path, saved.getvalue()) + saved.getvalue())
        os.replace(draft, path)


def _checksum(path: Path, saved: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + saved).digest()


class _DataOnly(pickle.Unpickler):
    """Refuses a file that would run code when Lark unpickles it, as a cache may be shared."""

    def find_class(self, module: str, name: str) -> type[lark.Token]:
        if (module, name) != (lark.Token.__module__, lark.Token.__name__):
            raise pickle.UnpicklingError(f"the file names {module}.{name}")
        return lark.Token
