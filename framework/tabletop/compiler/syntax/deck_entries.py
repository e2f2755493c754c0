"""The entries of a deck's file: a suit, a rank or a card, with its attributes."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from tabletop import limits
from tabletop.compiler.syntax.faults import noted
from tabletop.compiler.syntax.sources import quoted
from tabletop.compiler.syntax.tokens import RESERVED, is_word
from tabletop.compiler.syntax.yaml_nodes import (
    QUOTE_THE_TEXT,
    Scalar,
    Unreadable,
    Value,
    YamlList,
    YamlMap,
    is_empty,
)
from tabletop.diagnostics import Diagnostic, Place, RulesError, error

MOST_PRINTED = 6

_NUMBER_NAMES = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen",
)  # fmt: skip
_SETTINGS = ("name", "code", "symbol", "copies")
_TAKEN = RESERVED | {"true", "false", "none"}
_NUMBER = re.compile(r"[-+]?[0-9]+")
_LONGEST_WORD = 40
_LONGEST_PATH = 200
_MOST_ATTRIBUTES = 50
_TRUTHS = {"true": True, "false": False}

# The keys of an entry that are not attributes, each with what raises if its value is wrong.
Checks = Mapping[str, Callable[[Scalar], object]]
# Each key and value, by the key in lower case.
Uses = dict[str, list[tuple[Scalar, Scalar]]]


@dataclass(slots=True)
class Entry:
    place: Place
    settings: dict[str, Scalar] = field(default_factory=dict)
    attributes: dict[str, int | str] = field(default_factory=dict)
    face: dict[str, str] = field(default_factory=dict)  # its `text` and `image`
    # The settings that a faulty key may have been meant for. These get no default.
    lost: set[str] = field(default_factory=set)


class DeckNotes:
    """What is wrong in a deck's file, and where each of its words and pictures is written."""

    def __init__(self) -> None:
        self.faults: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.uses: Uses = {}  # of attributes, whose spelling and kind must agree throughout
        self.pictures: list[Scalar] = []
        self.words: dict[str, Place] = {}  # names and codes
        self._claimed: dict[tuple[str, str], Place] = {}

    def claim(self, kind: str, word: str, place: Place) -> str:
        """Letter case does not tell two words apart, as a player may type either."""
        if earlier := self._claimed.get((kind, word.casefold())):
            hint = "give each its own `code`" if "code" in kind else ""
            note = f"it is also at {earlier}"
            raise error(f"the {kind} `{word}` is used twice", place, hint, [note])
        self._claimed[kind, word.casefold()] = self.words[word] = place
        return word

    def attribute(self, key: Scalar, value: Scalar) -> int | str:
        meant = _value_of(value)
        name(key)
        self.uses.setdefault(key.text.casefold(), []).append((key, value))
        return meant

    def check_attributes(self) -> None:
        """Blames the uses that differ from most, so that an odd first one is one mistake."""
        for count, uses in enumerate(self.uses.values()):
            if count == _MOST_ATTRIBUTES:
                message = f"this deck has more than the limit of {_MOST_ATTRIBUTES} attributes"
                self.faults.append(Diagnostic(message, uses[0][0].place))
            [(spelling, _)] = Counter(key.text for key, _ in uses).most_common(1)
            [(kind, _)] = Counter(_kind(value) for _, value in uses).most_common(1)
            spelt_at = next(value.place for key, value in uses if key.text == spelling)
            kind_at = next(value.place for _, value in uses if _kind(value) == kind)
            for key, value in uses:
                if key.text != spelling:
                    message = f"`{key.text}` is spelt `{spelling}` at {spelt_at}"
                    self.faults.append(Diagnostic(message, key.place))
                if _kind(value) != kind:
                    message = f"`{key.text}` is a {_kind(value)} here, but a {kind} at {kind_at}"
                    self.faults.append(Diagnostic(message, value.place))


class EntryReader:
    """Reads the entries of a YAML deck."""

    def __init__(self, notes: DeckNotes, root: Value) -> None:
        self._notes, self._faults = notes, notes.faults
        # Rules may read a `text` or an `image` that could be an attribute all through the deck.
        self._readable = {word for word in _OF_A_FACE if _could_be_attribute(word, root)}

    def read(self, mapping: Value, what: str, settings: Checks) -> Entry:
        entry = Entry(mapping.place)
        if not isinstance(mapping, YamlMap):
            if not isinstance(mapping, Unreadable):
                message = f"{what} must have keys and values"
                hint = "write it as `{key: value, key: value}`"
                self._faults.append(Diagnostic(message, mapping.place, hint))
            entry.lost.update(settings)
            return entry
        bare_line = 0
        for key, value in mapping.entries:
            word = key.text.lower()
            near = nearest_setting(word, settings)
            entry.lost.update(near if word.isidentifier() else settings)
            # A stray comma leaves a key with no value, and the other half of the pair after it.
            is_other_half = key.place.line == bare_line
            is_bare = is_empty(value) and word not in _OF_A_FACE
            bare_line = key.place.line if is_bare else 0
            if is_other_half or bare_line:
                entry.lost.update(settings)
            if is_other_half or isinstance(value, Unreadable):
                continue
            with noted(self._faults):
                if re.search(r":\S", key.text):
                    raise error("a space must follow the `:`", key.place)
                if word in settings:
                    given = scalar(key, value)
                    settings[word](given)
                    entry.settings[word] = given
                elif word in _OF_A_FACE:
                    self._face(entry, key, value, what, is_of_a_card="copies" in settings)
                elif is_bare and entry.face.get("text"):
                    raise error(f"{quoted(key.text)} has no value", key.place, QUOTE_THE_TEXT)
                elif word in (*_SETTINGS, "rank", "suit"):
                    raise error(f"{what} has no `{word}`", key.place)
                elif near:
                    raise too_like(key, near[0])
                else:
                    _refuse_other_word_for_face(key, value)
                    entry.attributes[key.text] = self._notes.attribute(key, scalar(key, value))
        entry.lost -= entry.settings.keys()
        return entry

    def _face(self, entry: Entry, key: Scalar, value: Value, what: str, is_of_a_card: bool) -> None:
        word = key.text.lower()
        if not isinstance(value, Scalar):
            hint = "put it in quotes, or write `text: |` with its lines indented below"
            raise error(f"`{word}` takes plain text", value.place, hint if word == "text" else "")
        if not value.text and key.place.line_text[value.place.column - 1 :].lstrip()[:1] == "#":
            raise error(f"`{word}` has no value", key.place, "a `#` starts a comment")
        if word in self._readable:
            entry.attributes[key.text] = self._notes.attribute(key, value)
        elif not is_of_a_card:
            raise error(f"{what} has no `{word}`", key.place, "give it to a rank or a card")
        if is_of_a_card:
            entry.face[word] = _OF_A_FACE[word](value)
            if word == "image" and value.text:
                self._notes.pictures.append(Scalar(value.place, entry.face[word]))


def nearest_setting(word: str, settings: Iterable[str]) -> list[str]:
    """The one that a key may be a slip for, if there is one."""
    cutoff = 0.6 if word.startswith("copy") else 0.8
    return difflib.get_close_matches(word[:_LONGEST_WORD], settings, 1, cutoff)


def too_like(key: Scalar, setting: str) -> RulesError:
    message = f"{quoted(key.text)} is too like `{setting}` to be an attribute"
    return error(message, key.place, f"did you mean `{setting}`?")


def _kind(value: Scalar) -> str:
    if value.text.lower() in _TRUTHS:
        return "truth"
    return "word" if value.text[0].isalpha() else "number"


def _value_of(value: Scalar) -> int | str:
    if value.text.lower() in _TRUTHS:
        return _TRUTHS[value.text.lower()]
    return number(value) if _kind(value) == "number" else name(value)


def _could_be_attribute(word: str, root: Value) -> bool:
    forms = set()
    for key, value in _pairs(root):
        if key.text.lower() == word:
            try:
                given = scalar(key, value)
                forms.add((key.text, type(_value_of(given))))
            except RulesError:
                return False
    return len(forms) == 1


def _pairs(root: Value) -> Iterator[tuple[Scalar, Value]]:
    """The keys and values of every entry."""
    for _, part in root.entries if isinstance(root, YamlMap) else ():
        entries = part.items if isinstance(part, YamlList) else []
        entries = [value for _, value in part.entries] if isinstance(part, YamlMap) else entries
        for entry in entries:
            yield from entry.entries if isinstance(entry, YamlMap) else ()


def _refuse_other_word_for_face(key: Scalar, value: Value) -> None:
    """A sentence or a picture's name is no attribute, whatever its key."""
    text = value.text if isinstance(value, Scalar) else ""
    refuse_picture(key, text)
    if len(text.split()) > 2:
        hint = "call it `text` to print it on the card"
        raise error(f"{quoted(key.text)} takes one number or word", key.place, hint)


def refuse_picture(key: Scalar, text: str) -> None:
    if re.search(r"\.(png|jpe?g|gif|webp)$", text, re.IGNORECASE):
        raise error(f"{quoted(key.text)} cannot hold a picture", key.place, "call it `image`")


def card_text(value: Scalar) -> str:
    if len(value.text) > limits.CARD_TEXT:
        message = f"this text is longer than the limit of {limits.CARD_TEXT:,} characters"
        raise error(message, value.place)
    return value.text


def picture_path(value: Scalar) -> str:
    path = value.text.replace("\\", "/")
    if len(path) > _LONGEST_PATH:
        raise error(f"this is longer than the limit of {_LONGEST_PATH} characters", value.place)
    if path.startswith("/") or ":" in path or ".." in path.split("/"):
        hint = "copy the picture there, and give its path from there, such as `art/smith.png`"
        raise error(f"{quoted(value.text)} is not in the deck's folder", value.place, hint)
    return path


_OF_A_FACE = {"text": card_text, "image": picture_path}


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
        raise error(
            f"`{text}` has a meaning of its own in rules", value.place, "choose another word"
        )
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


def name_of_number(value: int) -> str:
    return _NUMBER_NAMES[value] if value < len(_NUMBER_NAMES) else f"rank_{value}"


def count_of_copies(value: Scalar) -> int:
    count = number(value)
    if count < 0:
        raise error("`copies` cannot be less than 0", value.place)
    check_size(count, value.place)
    return count


def check_size(cards: int, place: Place) -> None:
    if cards > limits.CARDS:
        raise error(f"this deck has more than the limit of {limits.CARDS} cards", place)
