"""A move is the text that a person would type, with its parts attached."""

from __future__ import annotations

from typing import Any, Self

from tabletop.compiler.ir.nodes import Alternative


class Move(str):
    """Such as `play QS`. It equals its text."""

    __slots__ = ("_args", "_codes", "_kinds", "_verb")
    _verb: str
    _args: tuple[Any, ...]
    _kinds: tuple[str, ...]
    _codes: tuple[int, ...]  # the arguments as the rules hold them

    @classmethod
    def _of(
        cls,
        text: str,
        verb: str,
        args: tuple[Any, ...],
        kinds: tuple[str, ...],
        codes: tuple[int, ...],
    ) -> Self:
        move = cls(text)
        move._verb, move._args, move._kinds, move._codes = verb, args, kinds, codes
        return move

    @property
    def verb(self) -> str:
        return self._verb

    @property
    def args(self) -> tuple[Any, ...]:
        return self._args

    @property
    def kinds(self) -> tuple[str, ...]:
        return self._kinds


def kinds_of(alternative: Alternative) -> tuple[str, ...]:
    return tuple(
        "place" if parameter.places_of else parameter.local.type.kind
        for parameter in alternative.parameters
    )
