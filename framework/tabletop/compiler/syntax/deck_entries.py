"""The entries of a deck's file: a suit, a rank or a card, with its attributes."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from tabletop import limits
from tabletop.compiler.syntax.sources import quoted
from tabletop.compiler.syntax.tokens import RESERVED, is_word
from tabletop.compiler.syntax.yaml_nodes import Scalar, Value, YamlMap
from tabletop.diagnostics import Place, error

_SETTINGS = ("name", "code", "symbol", "copies")
_TAKEN = RESERVED | {"true", "false", "none"}
_NUMBER = re.compile(r"[-+]?[0-9]+")
_LONGEST_WORD = 40
_MOST_ATTRIBUTES = 50


@dataclass(slots=True)
class Entry:
    place: Place
    settings: dict[str, Scalar] = field(default_factory=dict)
    attributes: dict[str, int | str] = field(default_factory=dict)


class EntryReader:
    """Remembers each attribute's kind, which must be the same throughout a deck."""

    def __init__(self) -> None:
        self._kinds: dict[str, tuple[str, bool, Place]] = {}

    def read(self, mapping: Value, what: str, settings: Collection[str]) -> Entry:
        if not isinstance(mapping, YamlMap):
            hint = "write it as `{key: value, key: value}`"
            raise error(f"{what} must have keys and values", mapping.place, hint)
        entry = Entry(mapping.place)
        for key, value in mapping.entries:
            if re.search(r":\S", key.text):
                raise error("a space must follow the `:`", key.place)
            word = key.text.lower()
            cutoff = 0.6 if word.startswith("copy") else 0.8
            if word in settings:
                entry.settings[word] = scalar(key, value)
            elif word in (*_SETTINGS, "rank", "suit"):
                raise error(f"{what} has no `{word}`", key.place)
            elif near := difflib.get_close_matches(word[:_LONGEST_WORD], settings, 1, cutoff):
                message = f"{quoted(key.text)} is too like `{near[0]}` to be an attribute"
                raise error(message, key.place, f"did you mean `{near[0]}`?")
            else:
                entry.attributes[name(key)] = self._attribute(key, scalar(key, value))
        return entry

    def _attribute(self, key: Scalar, value: Scalar) -> int | str:
        is_number = not value.text[0].isalpha()
        first = (key.text, is_number, value.place)
        spelling, was_number, place = self._kinds.setdefault(key.text.casefold(), first)
        if len(self._kinds) > _MOST_ATTRIBUTES:
            message = f"this deck has more than the limit of {_MOST_ATTRIBUTES} attributes"
            raise error(message, key.place)
        if spelling != key.text:
            raise error(f"`{key.text}` is spelt `{spelling}` at {place}", key.place)
        read = number(value) if is_number else name(value)
        if is_number != was_number:
            now, before = ("number", "word") if is_number else ("word", "number")
            raise error(f"`{key.text}` is a {now} here, but a {before} at {place}", value.place)
        return read


def scalar(key: Scalar, value: Value) -> Scalar:
    if not isinstance(value, Scalar):
        hint = "write attributes beside the name, as in `{name: ace, points: 11}`"
        raise error(f"{quoted(key.text)} takes one number or word", value.place, hint)
    if not value.text.strip():
        hint = "a `#` starts a comment" if "#" in key.place.line_text else f"write `{key.text}: 1`"
        raise error(f"{quoted(key.text)} has no value", key.place, hint)
    if len(value.text) > _LONGEST_WORD:
        raise error(f"this is longer than the limit of {_LONGEST_WORD} characters", value.place)
    return value


def number(value: Scalar) -> int:
    if not _NUMBER.fullmatch(value.text):
        raise error(f"{quoted(value.text)} is not a whole number", value.place)
    if re.match(r"[-+]?0.", value.text):
        message = f"`{value.text}` starts with a zero, which YAML may take for base eight"
        raise error(message, value.place, f"write `{int(value.text)}`")
    if not limits.SMALLEST_NUMBER <= int(value.text) <= limits.LARGEST_NUMBER:
        raise error(f"this is beyond the limit of {limits.LARGEST_NUMBER:,}", value.place)
    return int(value.text)


def name(value: Scalar) -> str:
    """A word that rules can use."""
    text = value.text
    if text.lower() in _TAKEN:
        hint = "write 1 or 0" if text.lower() in ("true", "false") else "choose another word"
        raise error(f"`{text}` has a meaning of its own in rules", value.place, hint)
    if not (is_word(text) and text[0].isalpha()) or len(text) > _LONGEST_WORD:
        hint = "a name is a letter and then letters, digits or `_`"
        if " " in text:
            hint = "join the words with `_`, or part the entries of a list with commas"
        raise error(f"{quoted(text)} cannot be a name in rules", value.place, hint)
    return text


def code(value: Scalar) -> str:
    text = value.text
    if text.isascii() and text.isdigit():
        return str(number(value))
    if not (is_word(text) and text[0].isalnum()) or text in _TAKEN:
        hint = "a code is letters and digits, such as `Q` or `10`"
        raise error(f"{quoted(text)} cannot be a code", value.place, hint)
    return text
