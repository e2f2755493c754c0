"""What has been said aloud in this hand, which the rules themselves may not keep.

Each call that everyone hears, such as a bid, is a token. The trail is a word for the whole story,
and a word for each seat with its latest tokens. It lies in the state, so it is copied with it.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from tabletop.backends.wasm.layout import MemoryLayout
from tabletop.backends.wasm.wat import Function, Value, load, select, value
from tabletop.compiler.ir import nodes as ir
from tabletop.compiler.ir.program import Program
from tabletop.compiler.ir.types import NONE, Type
from tabletop.search.choices import is_secret
from tabletop.search.policy.decision import Part

KEPT = 3  # of each seat's tokens, a byte each. A repeat of the latest is not kept.

_MOST_TOKENS = 255
_LARGEST = 15  # of an argument's digit
_STORIES = 509
_LONGEST_STORY = 8  # calls. Longer ones are too many to be learnt one by one.
_STORY_STEP, _LENGTH_SHIFT = 263, 32


class _Digit(NamedTuple):
    """An argument's share of a token. A wide range of numbers goes by their length in bits."""

    type: Type
    low: int
    high: int

    @property
    def is_exact(self) -> bool:
        return self.high - self.low <= _LARGEST

    @property
    def size(self) -> int:
        return min(self.high - self.low, _LARGEST) + 1


def trail_size(program: Program) -> int:
    return 8 * (1 + program.players)


class Trail:
    """`note` and `noted` do the same, in WebAssembly and in Python."""

    def __init__(self, layout: MemoryLayout) -> None:
        self._players, self._story = layout.program.players, layout.spare
        self._verbs: dict[str, tuple[int, list[_Digit]]] = {}
        tokens = 0
        for verb, digits in _heard_verbs(layout.program).items():
            self._verbs[verb] = tokens, digits
            tokens += prod(digit.size for digit in digits)
        self.tokens = min(tokens, _MOST_TOKENS)
        self.empty = (0,) * (1 + self._players)

    def has(self, verb: str | None) -> bool:
        return verb in self._verbs

    def story(self) -> Part:
        story = load(self._story)
        is_short = (story >> _LENGTH_SHIFT).compare("le_u", _LONGEST_STORY)
        return select(is_short, load(self._story, size=4), _STORIES), _STORIES + 1

    def token(self, seat: Value, age: int) -> Part:
        return load(self._story + 8 + age, seat * 8, size=1), self.tokens + 1

    def clear(self, code: Function) -> None:
        for word in range(len(self.empty) if self.tokens else 0):
            code.store(self._story, 8 * word, 0)

    def note(self, code: Function, seat: Value, verb: str, arguments: Sequence[Value]) -> None:
        (first, digits), number = self._verbs[verb], value(0)
        for digit, argument in zip(digits, arguments, strict=True):
            if digit.type.kind == "player":
                argument = (argument - seat + self._players).op("rem_u", self._players)
            part = argument - digit.low if digit.is_exact else value(64) - argument.op("clz")
            part = code.keep(part)
            number = number * digit.size + select(
                part.compare("lt_u", digit.size), part, digit.size - 1
            )
        token = code.keep((number + first).op("rem_u", _MOST_TOKENS) + 1)
        story = (load(self._story, size=4) * _STORY_STEP + token).op("rem_u", _STORIES)
        length = (load(self._story) >> _LENGTH_SHIFT) + 1
        code.store(self._story, 0, story + (length << _LENGTH_SHIFT))
        said = code.keep(load(self._story + 8, seat * 8))
        with code.when((said & 255).compare("ne", token)):
            code.store(self._story + 8, seat * 8, (said << 8 | token) & 256**KEPT - 1)

    def noted(
        self, words: tuple[int, ...], seat: int, verb: str, args: Sequence[Any]
    ) -> tuple[int, ...]:
        (first, digits), number = self._verbs[verb], 0
        for digit, arg in zip(digits, args, strict=True):
            argument = code_of(arg, digit.type)
            if digit.type.kind == "player":
                argument = (argument - seat) % self._players
            part = argument - digit.low if digit.is_exact else (argument % 2**64).bit_length()
            number = number * digit.size + (part if 0 <= part < digit.size else digit.size - 1)
        token = (number + first) % _MOST_TOKENS + 1
        length, story = divmod(words[0], 1 << _LENGTH_SHIFT)
        story, said = (story * _STORY_STEP + token) % _STORIES, list(words[1:])
        if said[seat] & 255 != token:
            said[seat] = (said[seat] << 8 | token) & 256**KEPT - 1
        return story + (length + 1 << _LENGTH_SHIFT), *said


def code_of(arg: Any, type: Type) -> int:
    """An argument that is not a card, as the rules hold it."""
    return NONE if arg is None else type.labels.index(arg) if isinstance(arg, str) else int(arg)


def _heard_verbs(program: Program) -> dict[str, list[_Digit]]:
    """Those that are heard in full, wherever they stand, and name no card or place."""
    uses: dict[str, list[tuple[ir.Ask, tuple[ir.Parameter, ...]]]] = {}
    for ask in program.choices:
        for alternative in ask.alternatives:
            uses.setdefault(alternative.verb, []).append((ask, alternative.parameters))
    heard = {}
    for verb, found in uses.items():
        shapes = {tuple(p.local.type for p in parameters) for _, parameters in found}
        if len(shapes) == 1 and all(_is_heard(*use) for use in found):
            columns = zip(*(parameters for _, parameters in found), strict=True)
            heard[verb] = [_digit(program, [p.local for p in column]) for column in columns]
    return heard


def _is_heard(ask: ir.Ask, parameters: tuple[ir.Parameter, ...]) -> bool:
    return not (is_secret(ask) or ask.is_hidden or ask.kind == "selecting") and not any(
        p.local.type.kind == "card" or p.places_of or p.seen_with is not None for p in parameters
    )


def _digit(program: Program, locals_: list[ir.Local]) -> _Digit:
    if locals_[0].type.kind == "player":
        return _Digit(locals_[0].type, 0, program.players - 1)
    return _Digit(locals_[0].type, min(n.low for n in locals_), max(n.high for n in locals_))
