"""A set of cards is a whole number, with one bit for each card's number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

_FEW = 6  # More cards are found sooner by a byte at a time.


@cache
def _members_of_bytes(place: int) -> list[list[int]]:
    return [[8 * place + bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


def members(cards: int) -> tuple[int, ...]:
    found: list[int] = []
    if cards.bit_count() > _FEW:
        for place, byte in enumerate(cards.to_bytes((cards.bit_length() + 7) // 8, "little")):
            found += _members_of_bytes(place)[byte]
        return tuple(found)
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return tuple(found)


def set_of(cards: Iterable[int]) -> int:
    found = 0
    for card in cards:
        found |= 1 << card
    return found


def union_of(sets: Sequence[int], cards: int) -> int:
    """Given a set for each card, such as its copies, joins those of these cards."""
    found = 0
    for card in members(cards):
        found |= sets[card]
    return found


def copy_masks(cards: Sequence[object]) -> tuple[int, int, list[tuple[int, int]]]:
    """The first and the last copies of the cards, and those with a copy 1, 2, 4... places on."""
    places = range(len(cards))

    def alike(step: int) -> int:
        return sum(1 << n for n in places[:-step] if cards[n] == cards[n + step])

    every = (1 << len(cards)) - 1
    steps = [(1 << power, alike(1 << power)) for power in range(len(cards).bit_length())]
    return every & ~(alike(1) << 1), every & ~alike(1), [step for step in steps if step[1]]
