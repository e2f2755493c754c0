"""YAML as plain texts, lists and maps with their places.

Nothing is converted, so `No` and `010` stay as they were written, and a repeated key is seen.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from tabletop import limits
from tabletop.compiler.syntax.sources import is_safe, place_at, quoted
from tabletop.diagnostics import Place, RulesError, Source, error

MOST_VALUES = 30_000

# Only events are read, never nodes, so the C parser does not recurse.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_INDENT = re.compile(r"^[ \t]++(?=[^#\n])", re.MULTILINE)
_CURLY_QUOTES = "“”„‘’"


@dataclass(frozen=True, slots=True)
class Scalar:
    place: Place
    text: str


@dataclass(frozen=True, slots=True)
class YamlList:
    place: Place
    items: list[Value]


@dataclass(frozen=True, slots=True)
class YamlMap:
    place: Place
    entries: list[tuple[Scalar, Value]]


Value = Scalar | YamlList | YamlMap


def read_yaml(source: Source) -> Value:
    source = _without_tabs(source)
    try:
        return _Composer(source).document()
    except yaml.MarkedYAMLError as fault:
        raise _explain(fault, source) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise error("this file is not valid YAML", Place(source)) from None


def _without_tabs(source: Source) -> Source:
    """YAML forbids tabs as indents. A tab becomes two spaces, which is the width of `- `."""
    if "\t" not in source.text:
        return source
    first = None
    for indent in _INDENT.finditer(source.text):
        first = first or indent[0][0]
        if indent[0][0] != first or " \t" in indent[0]:
            place = place_at(source, indent.start())
            raise error("tabs and spaces are mixed in the indents here", place, "use only spaces")
    text = _INDENT.sub(lambda indent: indent[0].replace("\t", "  "), source.text)
    return Source(source.name, text.replace("\t", " "))


class _Composer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.events: Iterator[yaml.Event] = yaml.parse(source.text, _LOADER)
        self.count = 0

    def document(self) -> Value:
        values = [
            self._value(next(self.events), 0)
            for event in self._until(yaml.StreamEndEvent)
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        values = [value for value in values if not isinstance(value, Scalar) or value.text]
        if not values:
            raise error("this file is empty", Place(self.source), "a deck lists its `ranks`")
        if len(values) > 1:
            raise error("a second deck starts here", values[1].place, "delete the `---` above")
        return values[0]

    def _until(self, end: type[yaml.Event]) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), end):
            yield event

    def _value(self, event: yaml.Event, depth: int) -> Value:
        place = self._place(event)
        self.count += 1
        if self.count > MOST_VALUES:
            raise error(f"this deck has more than the limit of {MOST_VALUES:,} values", place)
        if depth > limits.NESTING:
            raise error(f"this is nested deeper than the limit of {limits.NESTING}", place)
        if isinstance(event, yaml.AliasEvent):
            hint = "write the value out, or put a `*` in quotes"
            raise error("a deck may not use YAML aliases", place, hint)
        if getattr(event, "tag", None) or getattr(event, "anchor", None):
            hint = "write each value out, and put one that starts with `&` or `!` in quotes"
            raise error("a deck may not use YAML anchors, aliases or tags", place, hint)
        if isinstance(event, yaml.ScalarEvent):
            return _scalar(event.value, place)
        if isinstance(event, yaml.SequenceStartEvent):
            items = self._until(yaml.SequenceEndEvent)
            return YamlList(place, [self._value(item, depth + 1) for item in items])
        entries: dict[str, tuple[Scalar, Value]] = {}
        for key_event in self._until(yaml.MappingEndEvent):
            key = self._value(key_event, depth + 1)
            if not isinstance(key, Scalar):
                raise error("a key must be a word", key.place)
            if earlier := entries.get(key.text.casefold()):
                note = f"it is also at {earlier[0].place}"
                raise error(f"{quoted(key.text)} is given twice", key.place, "keep one", [note])
            entries[key.text.casefold()] = key, self._value(next(self.events), depth + 1)
        return YamlMap(place, list(entries.values()))

    def _place(self, event: yaml.Event) -> Place:
        start, end = event.start_mark, event.end_mark
        if start is None or end is None:
            return Place(self.source)
        length = end.column - start.column if end.line == start.line else 1
        return Place(self.source, start.line + 1, start.column + 1, max(1, length))


def _scalar(text: str, place: Place) -> Scalar:
    if not is_safe(text):
        raise error("this value holds a control character or a line break", place)
    if text and text[0] in _CURLY_QUOTES:
        raise error("these are curly quotes", place, 'use straight ones, `"`, or none')
    return Scalar(place, text)


def _explain(fault: yaml.MarkedYAMLError, source: Source) -> RulesError:
    context, problem = fault.context or "", fault.problem or ""
    mark, hint = fault.problem_mark, ""
    if "escape" in problem:
        message = "this `\\` starts no valid escape"
    elif "quoted scalar" in context:
        mark, message = fault.context_mark, "this quote is never closed"
    elif "flow" in context and "node" not in context:
        mark, message = fault.context_mark, "this bracket is never closed, or a comma is missing"
    elif "simple key" in context:
        mark, message = fault.context_mark, "this line needs a `:` and a space after its key"
    elif mark and Place(source, mark.line + 1).line_text.lstrip().startswith("```"):
        message, hint = "this is a Markdown fence, not part of a deck", "delete the ``` lines"
    elif "mapping values" in problem:
        message = "this `:` was not expected"
        hint = "line this key up with the others, and check that the line above has its `: `"
    elif "block" in context and "node" not in context:
        message = "this does not line up with the entries above it"
        hint = "check its indent, and that each entry of a list starts with `- `"
    else:
        message, hint = "a value was expected here", "put a value that starts with a sign in quotes"
    place = Place(source, mark.line + 1, mark.column + 1) if mark else Place(source)
    return error(message, place, hint)
