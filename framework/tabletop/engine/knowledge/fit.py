"""Judges how much of a clue `Knowledge` can keep. Where it keeps all, a sample needs no replay."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.card_sets import members
from tabletop.engine.knowledge import clues
from tabletop.engine.knowledge.clues import Fit
from tabletop.engine.knowledge.deduction import MOST_DEMANDS, Knowledge


def fit_after(known: Knowledge, clue: clues.Clue, sees: Sequence[bool]) -> Fit:
    """The best that the fit can be, once this clue is learned."""
    match clue:
        case clues.Moved():
            return _moved(known, clue, sees)
        case clues.Holds():
            return Fit.EXACT if _can_say(known, clue) else Fit.LOOSE
        case clues.Revealed(faces, zone):
            return _identified(known, faces, zone, by_place=len(faces) == known.sizes[zone] == 1)
        case clues.Peeked(zones, cards, in_order):
            unsure = known.loose if in_order else known.unsure
            is_harmless = all(sees[zone] or not unsure(zone) & cards for zone in zones)
            return Fit.EXACT if is_harmless else Fit.LOOSE
        case clues.Doubt(fit):
            return fit
        case clues.Shuffled() | clues.Gathered():
            return Fit.EXACT
        case clues.Unordered() | clues.Forgotten():
            return Fit.LOOSE


def _can_say(known: Knowledge, holds: clues.Holds) -> bool:
    zone, cards, least, most, position = holds
    if position is not None and known.sizes[zone] > 1:
        possible = known.loose(zone) & (cards if least else ~cards)
        is_one_card = possible.bit_count() == 1
        return (
            known.pins[zone][position] is not None or possible == known.loose(zone) or is_one_card
        )
    least, most, fewest, room = known.still_open(holds)
    possible = (known.unsure(zone) & cards).bit_count()
    if most == 0 or least in (room, possible):
        return True
    has_room = len(known.demands) < MOST_DEMANDS
    return most >= min(room, possible) and (least <= fewest or (least == 1 and has_room))


def _identified(known: Knowledge, faces: Sequence[int | None], zone: int, by_place: bool) -> Fit:
    """A seen card must be given the number of one copy, which may not be the one that it was."""
    fit = Fit.EXACT
    for face in faces:
        assert face is not None
        copies = known.copies[face] & known.maybe[zone]
        if copies & (copies - 1) and copies & known.unsure(zone):
            homes = {known.zones_of(card) for card in members(copies)}
            if len(homes - {(zone,)}) > 1:
                return Fit.LOOSE
            fit = min(fit, Fit.EXACT if by_place and len(homes) == 1 else Fit.UNEVEN)
    return fit


def _moved(known: Knowledge, moved: clues.Moved, sees: Sequence[bool]) -> Fit:
    faces, source, target = moved.cards, moved.source, moved.target
    origins = moved.origins or known.origins_of(moved)
    if not origins and not sees[source] and known.pinned(source):
        return Fit.LOOSE
    if target in known.pins and not sees[target]:
        comes_sorted = len(faces) > 1 and source not in known.pins and faces[0] is None
        has_order = moved.in_order or faces[0] is None or (origins and not known.loose(source))
        if moved.position is None or comes_sorted or not has_order:
            return Fit.LOOSE
    if any(target in demand.zones and source not in demand.zones for demand in known.demands):
        return Fit.LOOSE
    if faces[0] is not None:
        return Fit.EXACT if sees[source] else _identified(known, faces, source, bool(origins))
    count = sum(known.pins[source][n] is None for n in origins) if origins else len(faces)
    is_whole = count == known.sizes[source] - known.pinned(source).bit_count()
    if not (origins or moved.chosen or is_whole):
        return Fit.LOOSE
    return _mixed(known, moved, is_whole) if count else Fit.EXACT


def _mixed(known: Knowledge, moved: clues.Moved, is_whole: bool) -> Fit:
    """Unseen cards join those of the target. Knowledge then takes them all to be alike."""
    source, target = moved.source, moved.target
    is_pile = target in known.pins
    staying = known.loose(target) if is_pile else known.unsure(target)
    arriving = known.unsure(source) if is_whole and not is_pile else known.loose(source)
    best = Fit.UNEVEN if arriving & ~moved.among else Fit.EXACT
    if source == target:
        return Fit.EXACT if best is Fit.EXACT else Fit.LOOSE
    if not staying or not arriving:
        return best
    if any(source in demand.zones and target not in demand.zones for demand in known.demands):
        return Fit.LOOSE
    if staying == arriving & moved.among:
        return best
    if is_whole and not is_pile and best is Fit.EXACT:
        # All is still possible if the cards that only one of the two could hold would fit in it.
        for zone, own, other in ((source, arriving, staying), (target, staying, arriving)):
            if not other & ~own and (own & ~other).bit_count() <= known.room(zone):
                return Fit.UNEVEN
    return Fit.LOOSE
