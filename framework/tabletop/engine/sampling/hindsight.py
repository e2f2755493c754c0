"""What later clues say of earlier turns, so that a replay can drop a bad guess at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tabletop.engine.knowledge import clues
from tabletop.engine.knowledge.observer import Turn, observer_of
from tabletop.engine.rulebook import Rulebook


class Hindsight(NamedTuple):
    """Of one turn. Each part looks no further than the next gather."""

    barred: tuple[tuple[int, int], ...]  # unseen zones, with the cards that they cannot end it with
    seen: int  # the cards that are seen in it, or later
    orders: dict[int, tuple[int, ...]]  # by moment, the faces that a shuffle was seen to give
    next_gather: int  # the turn


def hindsight_of(rules: Rulebook, turns: Sequence[Turn]) -> list[Hindsight]:
    found: list[Hindsight] = []
    in_play, zones = rules.program.in_play, range(len(rules.zones.entries))
    barred, seen, next_gather = [0 for _ in zones], 0, len(turns)
    for number, turn in reversed(list(enumerate(turns))):
        observer = observer_of(rules, turn.seat)
        at_end = tuple((z, barred[z]) for z in zones if barred[z] and not observer.sees[z])
        untouched = dict(zip(observer.piles, turn.sight.piles, strict=True))
        orders, seen_here, gather = {}, seen, next_gather
        for clue in reversed(turn.clues):
            match clue:
                case clues.Moved(cards, source, target):
                    untouched.pop(source, None)
                    untouched.pop(target, None)
                    if cards[0] is None:
                        barred[source] &= barred[target] | ~clue.among
                    else:
                        seen |= _fix(barred, rules, cards, source)
                case clues.Revealed(cards, zone):
                    seen |= _fix(barred, rules, cards, zone)
                case clues.Holds(zone, cards, most=0, position=None):
                    barred[zone] |= cards & in_play
                case clues.Shuffled(zone, moment) if zone in untouched:
                    order = untouched.pop(zone)
                    if not rules.tells_copies_apart or len(set(order)) == len(order):
                        orders[moment] = order
                case clues.Gathered():
                    barred, seen, next_gather, untouched = [0 for _ in zones], 0, number, {}
            seen_here |= seen if next_gather == gather else 0
        found.append(Hindsight(at_end, seen_here, orders, gather))
    return found[::-1]


def _fix(barred: list[int], rules: Rulebook, faces: Sequence[int | None], zone: int) -> int:
    """These were in the zone just before. Gives the set of all their copies."""
    everything = 0
    for face in faces:
        assert face is not None
        copies = rules.copies[face]
        everything |= copies
        if not copies & (copies - 1):
            barred[:] = [cards | copies for cards in barred]
        barred[zone] &= ~copies
    return everything
