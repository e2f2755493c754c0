"""Gives each item one of its options, without overfilling any."""

from __future__ import annotations

from collections.abc import Sequence


def match(options: Sequence[Sequence[int]], room: Sequence[int]) -> list[int] | None:
    """The option given to each item, or None if there is no way. `room` is by option."""
    given = [-1] * len(options)
    holders: list[list[int]] = [[] for _ in room]
    for item in range(len(options)):
        if options[item] and len(holders[first := options[item][0]]) < room[first]:
            holders[first].append(item)  # as the search would find, but sooner
            given[item] = first
            continue
        # Search outward for an option with room, noting who would move into each on the way.
        entering = dict.fromkeys(options[item], item)
        reached = list(entering)
        for option in reached:  # grows meanwhile
            if len(holders[option]) < room[option]:
                break
            for holder in holders[option]:
                for other in options[holder]:
                    if other not in entering:
                        entering[other] = holder
                        reached.append(other)
        else:
            return None
        while option >= 0:
            mover = entering[option]
            holders[option].append(mover)
            given[mover], option = option, given[mover]
            if option >= 0:
                holders[option].remove(mover)
    return given
