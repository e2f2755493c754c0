"""The random generator, SplitMix64. Saved games depend on every bit of this.

A game keeps two 64-bit words. Both start as `first_key(seed)`. Draws advance `stream`. When a hand
ends, both become `next_hand(hand_key)`, so no deal depends on how an earlier hand was played.
"""

from __future__ import annotations

from typing import TypeVar

MASK = 2**64 - 1
STEP = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB

Item = TypeVar("Item")


def mix(word: int) -> int:
    word = ((word ^ (word >> 30)) * FIRST_MULTIPLIER) & MASK
    word = ((word ^ (word >> 27)) * SECOND_MULTIPLIER) & MASK
    return word ^ (word >> 31)


def first_key(seed: int) -> int:
    return mix((seed + STEP) & MASK)


def next_hand(hand_key: int) -> int:
    return mix(hand_key ^ MASK)


def below(stream: int, bound: int) -> tuple[int, int]:
    """The advanced stream, and a number from 0 to `bound - 1`. The bound is under 2**32."""
    stream = (stream + STEP) & MASK
    return stream, ((mix(stream) >> 32) * bound) >> 32


def shuffle(stream: int, items: list[Item]) -> int:
    """Shuffles in place from the top down, and returns the advanced stream."""
    for last in range(len(items) - 1, 0, -1):
        stream, other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]
    return stream
