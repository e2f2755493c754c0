"""From a file, however it was saved, to plain text that is safe to show."""

from __future__ import annotations

import codecs
import re
import stat
import unicodedata
from pathlib import Path

from tabletop import limits
from tabletop.diagnostics import Place, RulesError, Source, error

# UTF-32's marks come first, because one of them starts with one of UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WINDOWS_1252 = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}
_LINE_BREAK = re.compile(r"\r+\n?|[\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[\f\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
# Accents are composed in short runs, as one long run takes quadratic time.
_ACCENTED = re.compile(r"[a-zA-Z]?[^\0-\x7f]{1,32}")
# Controls, the marks that reverse the direction of text, and what is no character at all.
_UNSAFE = re.compile(
    r"[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def read_source(path: Path, name: str) -> Source:
    """Reads a file, which messages will call `name`."""
    place = Place(Source(name, ""))
    return clean_source(name, _decode(read_bytes(path, place, limits.FILE_BYTES), place))


def read_bytes(path: Path, place: Place, most: int) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise error("this is not an ordinary file", place)
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as fault:
        reason = getattr(fault, "strerror", None) or "its name is not valid"
        raise error(f"this file cannot be read: {reason.lower()}", place) from None
    if len(data) > most:
        raise _too_large(place.source.name, most)
    return data


def clean_source(name: str, text: str) -> Source:
    """Gives a text plain newlines and spaces, and refuses one that could drive a terminal."""
    if len(text) > limits.FILE_BYTES:
        raise _too_large(name, limits.FILE_BYTES)
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS editors end a file with Ctrl-Z
    text = _ODD_SPACE.sub(" ", _LINE_BREAK.sub(_newlines, text))
    source = Source(name, _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text))
    if unsafe := _UNSAFE.search(source.text):
        raise error(
            f"this file holds a control character, {code_point(unsafe[0])}",
            place_at(source, unsafe.start()),
            "delete it; rules and decks are plain text",
        )
    return source


def is_safe(text: str) -> bool:
    """Whether a text is one line with nothing in it that a terminal would obey."""
    return not (_UNSAFE.search(text) or _LINE_BREAK.search(text) or "\t" in text or "\n" in text)


def place_at(source: Source, offset: int) -> Place:
    line = source.text.count("\n", 0, offset) + 1
    return Place(source, line, offset - source.text.rfind("\n", 0, offset))


def code_point(char: str) -> str:
    return f"U+{ord(char):04X} {unicodedata.name(char, '').lower()}".strip()


def quoted(text: str) -> str:
    """A stranger's word, cut to a length that suits a message."""
    return f"`{text}`" if len(text) <= 40 else f"`{text[:37]}...`"


def _newlines(found: re.Match[str]) -> str:
    # CR CR LF, which comes of converting a file twice, is one line break.
    return "\n" if found[0].endswith("\n") else "\n" * len(found[0])


def _decode(data: bytes, place: Place) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and len(data) >= 4:
        start = data[:200]
        if start[1::2].count(0) > len(start) // 4:
            encoding = "utf-16-le"
        elif start[0::2].count(0) > len(start) // 4:
            encoding = "utf-16-be"
    if encoding is None:
        # Byte by byte, since a line may have been pasted into a file that is otherwise UTF-8.
        return data.decode("utf-8", "surrogateescape").translate(_WINDOWS_1252)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise error("this file is not text, or is damaged", place, "save it as UTF-8") from None


def _too_large(name: str, most: int) -> RulesError:
    message = f"this file is larger than the limit of {most:,} bytes"
    return error(message, Place(Source(name, "")))
