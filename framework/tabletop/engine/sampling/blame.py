"""Says how near a failed replay came, and which cards may be to blame."""

from __future__ import annotations

import re
from collections.abc import Iterator
from operator import eq

from tabletop.card_sets import members, set_of, union_of
from tabletop.cards import Card
from tabletop.engine.events import Event, Mention
from tabletop.engine.knowledge import notes
from tabletop.engine.knowledge.observer import SeenMotion, Sight
from tabletop.engine.moves.move import Move
from tabletop.engine.rulebook import Rulebook
from tabletop.engine.sampling.guesses import Attempt
from tabletop.engine.sampling.replay import Astray, Mismatch

_NUMBER = re.compile(r"-?[0-9]{1,10}")


def progress(attempt: Attempt) -> tuple[int, int, float]:
    """The greater, the nearer to fitting."""
    turns, mismatch = len(attempt.machines), attempt.mismatch
    if not mismatch:
        return turns, 0, 0
    return turns, mismatch.moment, _likeness(mismatch.expected, mismatch.found)


def _likeness(one: object, other: object) -> float:
    """It grows with how many of their parts are the same or near, such as the dice of a roll."""
    if isinstance(one, Astray):
        return -one.cards.bit_count()
    if isinstance(one, SeenMotion | notes.Showing) and isinstance(other, type(one)):
        same = sum(map(eq, one.cards, other.cards)) - abs(len(one.cards) - len(other.cards))
        return same + _likeness(one[1:], other[1:])
    if isinstance(one, Event) and isinstance(other, Event):
        one, other = (one.scores, one._wording), (other.scores, other._wording)
    if isinstance(one, str) and isinstance(other, str) and one != other:
        numbers = (tuple(map(int, _NUMBER.findall(text))) for text in (one, other))
        return min(0.9, _likeness(*numbers) / (1 + len(one)))
    if isinstance(one, tuple) and isinstance(other, tuple) and type(one) is type(other):
        return sum(map(_likeness, one, other)) - abs(len(one) - len(other))
    if isinstance(one, int) and isinstance(other, int):
        return 1 / (1 + abs(one - other))
    return one == other


def blame(rules: Rulebook, mismatch: Mismatch) -> list[tuple[int, int]]:
    """Pairs of sets. It may help to exchange a card of the first with one of the second."""
    expected, found, machine = mismatch.expected, mismatch.found, mismatch.machine
    everything = rules.program.in_play
    if isinstance(expected, Sight) and isinstance(found, Sight) and expected.piles != found.piles:
        piles = zip(expected.piles, found.piles, strict=True)
        pairs = (pair for both in piles for pair in zip(*both, strict=False))
        return [(rules.copies[one], rules.copies[other]) for one, other in pairs if one != other]
    if isinstance(expected, Astray) and machine:
        return [
            pair for card in members(expected.cards) for pair in _ways_back(rules, card, mismatch)
        ]
    wanted, got = (_copies(rules, _faces_in(rules, one)) for one in (expected, found))
    if wanted & ~got:
        kin = union_of(rules.same_rank, wanted & ~got)
        return [(wanted & ~got, others) for others in (got & ~wanted or everything, kin)]
    if machine is None:
        return []
    # The rules may have looked for a card like one that had just moved, and found one or not.
    moved = _copies(rules, mismatch.moved)
    zones = [one.source for one in (expected, found) if isinstance(one, SeenMotion)]
    held = sum(map(machine.held, {*zones}))
    families = {rules.zones.entries[zone].family for zone in zones}
    nearby = sum(machine.held(z.base + n) for z in families for n in range(z.size)) or everything
    kin = union_of(rules.same_rank, moved)
    soon = _copies(rules, _faces_in(rules, list(mismatch.to_come)))
    suspects = (
        (moved, soon & ~moved),
        (moved, nearby),
        (kin & nearby & ~moved, held or nearby),
        (held, nearby),
    )
    return [pair for pair in suspects if all(pair)]


def _ways_back(rules: Rulebook, card: int, mismatch: Mismatch) -> list[tuple[int, int]]:
    """A stray card may take the part of a well-placed one, and so may any that it left with."""
    astray, machine = mismatch.expected, mismatch.machine
    assert isinstance(astray, Astray) and machine
    well_placed = rules.program.in_play
    for zone, barred in astray.barred:
        well_placed &= ~machine.held(zone) if barred >> card & 1 else -1
    partners = _copies(rules, mismatch.moved) & ~(1 << card) if card in mismatch.moved else 0
    pairs = [(1 << card, well_placed)] * 2 + [(partners, well_placed)]
    return [pair for pair in pairs if all(pair)]


def _faces_in(rules: Rulebook, shown: object) -> Iterator[int]:
    parts: tuple[object, ...] | list[object] = ()
    match shown:
        case SeenMotion() | notes.Showing():
            yield from (face for face in shown.cards if face is not None)
        case notes.Told("card", int() as face) if face >= 0:
            yield face
        case notes.Told("cards", tuple() as faces):
            yield from faces
        case Card():
            yield rules.program.cards.index(shown)
        case Event():
            parts = (*shown.args, *shown._wording)
        case Move():
            parts = shown.args
        case notes.Cue():
            parts = shown.wording
        case Mention():
            parts = shown.cards
        case Sight():
            parts = shown.legal
        case list():
            parts = shown
    for part in dict.fromkeys(parts):
        yield from _faces_in(rules, part)


def _copies(rules: Rulebook, faces: Iterator[int] | tuple[int, ...]) -> int:
    return union_of(rules.copies, set_of(faces))
