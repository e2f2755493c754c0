"""Erases from a snapshot all that one seat may not know."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tabletop.card_sets import members, set_of
from tabletop.compiler.ir.program import Snapshot
from tabletop.compiler.ir.types import NONE, Type
from tabletop.engine.rulebook import Rulebook


def redacted(
    rules: Rulebook, true: Snapshot, seat: int | None, secrets: frozenset[int]
) -> Snapshot:
    """Each unseen card becomes NONE, and each unseen secret goes back to its first value."""
    sees_zone, sees_variable = rules.zones.seen_by(seat), rules.variables.seen_by(seat)
    zones = [
        cards if is_seen else (NONE,) * len(cards)
        for cards, is_seen in zip(true.zones, sees_zone, strict=True)
    ]
    variables = list(true.variables)
    for cell in secrets:
        if not sees_variable[cell]:
            variables[cell] = rules.variables.entries[cell].family.initial
    seen = Snapshot(
        true.site,
        true.to_move,
        true.moves,
        0,
        0,
        tuple(variables),
        tuple(zones),
        true.locals,
        true.calls,
    )
    return _renumbered(rules, seen) if rules.notation.has_copies else seen


def by_face(rules: Rulebook, snapshot: Snapshot) -> tuple[object, ...]:
    """A snapshot in a form that is equal whichever copies of its cards it names."""
    faces = (*rules.notation.faces, NONE)
    values = [
        [faces[card] for card in _cards(code, type)] if type.kind in ("card", "cards") else code
        for code, type in _values(rules, snapshot)
    ]
    zones = [[faces[card] for card in cards] for cards in snapshot.zones]
    return snapshot.site, snapshot.calls, snapshot.to_move, snapshot.moves, values, zones


def _renumbered(rules: Rulebook, seen: Snapshot) -> Snapshot:
    """Numbers the copies of each face by where they are seen, which hides which is which."""
    unseen = (len(seen.zones), 0)
    seen_at = {
        card: (zone, position if rules.zones.entries[zone].family.ordered else 0)
        for zone, cards in enumerate(seen.zones)
        for position, card in enumerate(cards)
    }
    held = [set_of(_cards(code, type)) for code, type in _values(rules, seen)]
    held = [cards for cards in held if cards]
    new = [*range(len(rules.copies)), NONE]
    for face in set(rules.copies):
        copies = members(face)
        in_order = sorted(
            copies, key=lambda card: (seen_at.get(card, unseen), [~s >> card & 1 for s in held])
        )
        for card, number in zip(in_order, copies, strict=True):
            new[card] = number

    def value(code: int, type: Type) -> int:
        if type.kind == "cards":
            return set_of(new[card] for card in members(code))
        return new[code] if type.kind == "card" else code

    def zone(cell: int, cards: Sequence[int]) -> tuple[int, ...]:
        arrange: Callable[[list[int]], list[int]]
        arrange = list if rules.zones.entries[cell].family.ordered else sorted
        return tuple(arrange([new[card] for card in cards]))

    values = tuple(value(code, type) for code, type in _values(rules, seen))
    count = len(seen.variables)
    zones = tuple(zone(cell, cards) for cell, cards in enumerate(seen.zones))
    return replace(seen, variables=values[:count], locals=values[count:], zones=zones)


def _values(rules: Rulebook, snapshot: Snapshot) -> Iterator[tuple[int, Type]]:
    """Each variable and then each local, with its type."""
    types = [entry.family.type for entry in rules.variables.entries]
    types += [local.type for local in rules.program.live(snapshot.site, snapshot.calls)]
    return zip(snapshot.variables + snapshot.locals, types, strict=True)


def _cards(code: int, type: Type) -> tuple[int, ...]:
    if type.kind == "cards":
        return members(code)
    return (code,) if type.kind == "card" and code != NONE else ()
