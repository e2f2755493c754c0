"""The generator of `tabletop.chance`, bit for bit."""

from __future__ import annotations

from tabletop import chance
from tabletop.backends.wasm.wat import Function, Operand, Value


def mix(code: Function, word: Value) -> Value:
    word = _multiplied(code, word)
    return word ^ (word >> 31)


def below(code: Function, stream: Value, bound: Operand) -> Value:
    """Advances the local `stream`, and gives a number from 0 to `bound - 1`."""
    code.set(stream, stream + chance.STEP)
    return code.keep(((mix(code, stream) >> 32) * bound) >> 32)


def _multiplied(code: Function, word: Value) -> Value:
    word = word if word.name else code.keep(word)
    word = code.keep((word ^ (word >> 30)) * chance.FIRST_MULTIPLIER)
    return code.keep((word ^ (word >> 27)) * chance.SECOND_MULTIPLIER)
