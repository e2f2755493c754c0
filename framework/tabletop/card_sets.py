"""A set of cards is a whole number, with one bit for each card's number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def members(cards: int) -> tuple[int, ...]:
    found = []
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
