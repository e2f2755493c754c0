"""The seeds of a batch of games. Each depends only on the batch's seed and the game's number."""

from __future__ import annotations

from tabletop import chance


def keys(seed: int) -> tuple[int, int]:
    """The keys that deals and random seats are derived from."""
    deals = chance.first_key(seed)
    return deals, chance.next_hand(deals)


def derive(key: int, number: int) -> int:
    """A deal's seed from its number, or the random seats' stream from the game's."""
    return chance.mix((key + (number + 1) * chance.STEP) & chance.MASK)
