"""Reads a game's options, and the values given for them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tabletop import limits
from tabletop.compiler.immutable import immutable
from tabletop.compiler.syntax import tree
from tabletop.diagnostics import Place, did_you_mean, error

OptionValue = bool | int | str

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
_ANY_NUMBER = range(limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER + 1)


@immutable
class Option:
    name: str
    default: OptionValue
    allowed: Sequence[OptionValue]
    help: str
    place: Place

    def accept(self, given: object) -> OptionValue:
        """The value that `given`, or its text, stands for."""
        text = str(given).strip()
        value: OptionValue | None = text
        if isinstance(self.default, bool):
            value = _TRUTHS.get(text.lower())
        elif isinstance(self.default, int):
            value = int(text) if re.fullmatch(r"[-+]?[0-9]{1,12}", text) else None
        if value is None or value not in self.allowed:
            message = f"the option `{self.name}` cannot be `{text[:40]}`"
            raise error(message, self.place, f"it must be {self._choices()}")
        return value

    def _choices(self) -> str:
        if not isinstance(self.allowed, range):
            words = [str(v).lower() if isinstance(v, bool) else str(v) for v in self.allowed]
            return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
        if self.allowed == _ANY_NUMBER:
            return "a whole number"
        if self.allowed.stop == _ANY_NUMBER.stop:
            return f"a whole number from {self.allowed.start} up"
        return f"a whole number from {self.allowed.start} to {self.allowed.stop - 1}"


def hands_option(place: Place) -> Option:
    help = "Stop after so many hands; 0 plays the whole game"
    return Option("hands", 0, range(_ANY_NUMBER.stop), help, place)


def read_option(node: tree.Option) -> Option:
    default = _literal(node.default)
    allowed: Sequence[OptionValue]
    match node.domain:
        case tree.Range(first=first, last=last, descending=False) if type(default) is int:
            allowed = range(_whole(first), _whole(last) + 1)
        case tree.List(items=items):
            allowed = tuple(map(_literal, items))
            for item, value in zip(items, allowed, strict=True):
                if type(value) is not type(default):
                    raise error("this is not the same kind of value as the default", item.place)
        case None if isinstance(default, str):
            help = did_you_mean(default, ["true", "false"]) or f"add `in [{default}, ...]`"
            raise error(
                "an option that is a word needs its list of words", node.default.place, help
            )
        case None:
            allowed = (True, False) if isinstance(default, bool) else _ANY_NUMBER
        case other:
            raise error("an option's values are a range of numbers or a list", other.place)
    option = Option(node.name, default, allowed, node.help or "", node.place)
    option.accept(default)
    return option


def _whole(node: tree.Expr) -> int:
    value = _literal(node)
    if type(value) is not int:
        raise error("a whole number is needed here", node.place)
    return value


def _literal(node: tree.Expr) -> OptionValue:
    match node:
        case tree.Number(value=value) if value in _ANY_NUMBER:
            return value
        case tree.Unary(operator="-", operand=tree.Number(value=value)) if -value in _ANY_NUMBER:
            return -value
        case tree.Name(text="true" | "false" as word):
            return word == "true"
        case tree.Name(text=word):
            return word
    raise error("an option's value is a 32-bit number, `true`, `false` or a word", node.place)
