"""Lays out the zones of a scene, and the variables that are drawn like them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import cast

from tabletop.cards import Card
from tabletop.compiler.ir.types import Family, Variable, Zone
from tabletop.presentation import english
from tabletop.presentation.context import Context
from tabletop.presentation.model import Area, Role, Spot, TableCard
from tabletop.presentation.roles import LAID_OUT, Plan
from tabletop.presentation.text import NO_TEXT, Text, text

_KEPT_EMPTY = ("hand", "trick", "grid", "columns")


def areas(cx: Context, named: Collection[Card], numbered: int | None) -> tuple[Area, ...]:
    """`numbered` is the pile whose places are being counted."""
    numbered = None if numbered is None else cx.roles.drawn_at[numbered]
    zones = (
        _zone_area(cx, zone, plan, owner, named, numbered)
        for zone, plan in cx.roles.zones.items()
        for owner in range(zone.owners)
    )
    return (*filter(None, zones), *_variable_areas(cx))


def _zone_area(
    cx: Context, zone: Zone, plan: Plan, owner: int, named: Collection[Card], numbered: int | None
) -> Area | None:
    indices = range(owner * zone.width, (owner + 1) * zone.width)
    is_counted = numbered is not None and numbered - zone.base in indices
    is_revealed = any(cx.scene.revealed.get(zone.base + index) for index in indices)
    role = plan.role
    is_revealed |= role == "stack" and any(zone.base + n in cx.scene.face_up for n in indices)
    if role in ("stack", "nothing") and (is_counted or is_revealed):
        role = "fan"
    holds = [n for n in indices if any(cx.scene.zones[z.base + n] for z in (*plan.beneath, zone))]
    if role == "nothing" or not (holds or _is_kept_empty(cx, zone, plan)):
        return None
    spots = [
        _spot(cx, zone, plan, index, named, zone.base + index == numbered)
        for index in (holds if role == "melds" else indices)
        if is_counted or cx.is_drawn(zone, index)
    ]
    if plan.role == "stack" and not is_counted:
        spots = [_top_of(spot, plan.size, zone.ordered, is_revealed) for spot in spots]
    if not spots:
        return None
    columns = plan.size if role == "grid" else 0
    label, seats = title_of(cx, zone, indices[0]), cx.owners(zone.per, owner)
    return Area(zone.name, label, cast(Role, role), seats, tuple(spots), columns)


def _is_kept_empty(cx: Context, zone: Zone, plan: Plan) -> bool:
    if plan.role in _KEPT_EMPTY or zone.per:
        return plan.role in _KEPT_EMPTY
    if zone.base == 0 and cx.roles.keeps_stock:
        return True
    is_open_stack = zone.stacked and zone.ordered and zone.seen_by == "all"
    return plan.is_declared or bool(zone.slots) or is_open_stack


def _top_of(spot: Spot, depth: int, is_pile: bool, is_revealed: bool) -> Spot:
    if is_revealed:
        return replace(spot, cards=tuple(card for card in spot.cards if card.card))
    top = spot.cards[-depth:] if is_pile else (TableCard(None),)[: spot.size]
    return replace(spot, cards=tuple(replace(card, group=None) for card in top), groups=())


def _spot(
    cx: Context, zone: Zone, plan: Plan, index: int, named: Collection[Card], is_numbered: bool
) -> Spot:
    """A move leaves most spots as they were. `basis` must hold all that `_new_spot` reads."""
    scene, style = cx.scene, cx.styles.get(zone.name)
    cells = [layer.base + index for layer in (zone, *plan.beneath)]
    words = style.words if style else frozenset()
    words = words - {"if", "title"} if scene.sees(cells[0]) else words & {"label", "note"}
    basis = (
        [(scene.zones[cell], scene.sees(cell), *scene.revealed.get(cell, ())) for cell in cells],
        {word: cx.said_of(zone, word, index) for word in words},
        (cells[0] in scene.face_up, is_numbered, named, *scene.received),
    )
    if (drawn := cx.drawn.get(cells[0])) is None or drawn[0] != basis:
        drawn = cx.drawn[cells[0]] = basis, _new_spot(cx, zone, plan, index, named, is_numbered)
    return drawn[1]


def _new_spot(
    cx: Context, zone: Zone, plan: Plan, index: int, named: Collection[Card], is_numbered: bool
) -> Spot:
    cell = zone.base + index
    cards = _cards(cx, zone, index, named, plan.role == "hand", is_numbered)
    groups: tuple[Text, ...] = ()
    if cards and cx.scene.sees(cell):
        cards = _tagged(cx, zone, index, cards)
        if plan.role == "line" and zone.ordered:
            cards = _end_to_end(cx, cards)
        elif not is_numbered:
            cards, groups = _grouped(cx, zone, index, _sorted(cx, zone, index, cards))
    for layer in reversed(plan.beneath):
        cards = _cards(cx, layer, index, named, False, False) + cards
    return Spot(
        key=cx.zone_key(cell),
        label=_label(cx, zone, index),
        size=len(cards),
        cards=tuple(cards),
        groups=groups,
        note=cx.first_text(cx.said_of(zone, "note", index)) or NO_TEXT,
        is_ordered=zone.ordered,
        is_numbered=is_numbered,
        is_face_up=cell in cx.scene.face_up,
    )


def _cards(
    cx: Context, zone: Zone, index: int, named: Collection[Card], is_hand: bool, is_numbered: bool
) -> list[TableCard]:
    scene, cell = cx.scene, zone.base + index
    lying = scene.zones[cell]
    if not scene.sees(cell):
        # Where in the pile a revealed card lies is not known, so it cannot have a number.
        revealed = [] if is_numbered and len(lying) > 1 else scene.revealed.get(cell, [])
        shown = [cx.program.cards[face] for face in revealed]
        backs = [TableCard(None, None, card.played_by) for card in lying[len(shown) :]]
        return backs + _in_usual_order(cx, [TableCard(c, is_named=c in named) for c in shown])
    is_own = is_hand and cx.seat in cx.rules.zones.entries[cell].address.seats
    new, cards = Counter(scene.received if is_own else ()), []
    for face, player in lying:
        card, is_new = cx.card(face), face is not None and new[face] > 0
        new.subtract([face] if face is not None else [])
        cards.append(TableCard(card, None, None if zone.per else player, "", card in named, is_new))
    # A shared zone keeps the order of arrival, so that no card moves aside for another.
    is_sorted = (zone.per or zone.face_up) and not zone.ordered
    return _in_usual_order(cx, cards) if is_sorted else cards


def _in_usual_order(cx: Context, cards: list[TableCard]) -> list[TableCard]:
    def place(one: TableCard) -> int:
        assert one.card
        face = cx.faces.of(one.card)
        return face.by_rank if cx.roles.sorts_by_rank else face.by_suit

    return sorted(cards, key=place)


def _sorted(cx: Context, zone: Zone, index: int, cards: list[TableCard]) -> list[TableCard]:
    keys: dict[Card | None, int] = {}
    for said in cx.said_of(zone, "sort", index):
        keys |= dict.fromkeys(cx.cards(said.cards), said.number or 0)
    if not keys:
        return cards
    return sorted(_in_usual_order(cx, cards), key=lambda one: keys.get(one.card, 0))


def _end_to_end(cx: Context, cards: list[TableCard]) -> list[TableCard]:
    """Turns each tile to meet the one before it. The first lies as lets most of them meet."""
    tiles = [cx.faces.of(one.card).ends if one.card else () for one in cards]

    def laid(start: int | None) -> tuple[int, list[TableCard]]:
        end, gaps, line = start, 0, []
        for one, ends in zip(cards, tiles, strict=True):
            is_turned = end in ends and end != ends[0]
            gaps += end not in ends
            end = ends[not is_turned] if ends else None
            line.append(replace(one, is_turned=is_turned))
        return gaps, line

    return min(map(laid, tiles[0] or (None,)), key=lambda way: way[0])[1]


def _tagged(cx: Context, zone: Zone, index: int, cards: list[TableCard]) -> list[TableCard]:
    tags: dict[Card | None, str] = {}
    for said in reversed(cx.said_of(zone, "mark", index)):
        tags |= dict.fromkeys(cx.cards(said.cards), str(cx.text(said.text)))
    return [replace(one, tag=tags[one.card]) if one.card in tags else one for one in cards]


def _grouped(
    cx: Context, zone: Zone, index: int, cards: list[TableCard]
) -> tuple[list[TableCard], tuple[Text, ...]]:
    """A card goes in the first group that names it. Those in none come last."""
    grouped: list[TableCard] = []
    labels: list[Text] = []
    for said in cx.said_of(zone, "group", index):
        wanted, left, before = cx.cards(said.cards), [], len(grouped)
        for one in cards:
            if one.card and one.card in wanted:
                wanted.remove(one.card)
                grouped.append(replace(one, group=len(labels)))
            else:
                left.append(one)
        cards = left
        labels += [cx.text(said.text)] * (len(grouped) > before)
    return grouped + cards, tuple(labels)


def title_of(cx: Context, family: Family, index: int) -> Text:
    declared = cx.first_text(cx.said_of(family, "title", index))
    return text(english.heading(family.name)) if declared is None else declared


def _label(cx: Context, family: Family, index: int) -> Text:
    declared = cx.first_text(cx.said_of(family, "label", index))
    return slot_label(cx, family, index) if declared is None else declared


def slot_label(cx: Context, family: Family, index: int) -> Text:
    if not family.slots:
        return NO_TEXT
    slot = family.slots[index % family.width]
    symbols = {suit.name: face.symbol for suit, face in cx.faces.suits.items()}
    labels = (symbols.get(label) or english.heading(label) for label in slot.split(", "))
    return text(",".join(labels))


def _variable_areas(cx: Context) -> Iterator[Area]:
    sees = cx.rules.variables.seen_by(cx.seat)
    for variable, plan in cx.roles.variables.items():
        for owner in range(variable.owners if plan.role in LAID_OUT else 0):
            indices = range(owner * variable.width, (owner + 1) * variable.width)
            first = variable.base + indices[0]
            spots = tuple(
                _value_spot(cx, variable, index, plan.role)
                for index in indices
                if sees[variable.base + index] and cx.is_drawn(variable, index)
            )
            is_covered = plan.role == "dice" and variable.seen_by != "nobody" and not sees[first]
            if is_covered and any(cx.is_drawn(variable, index) for index in indices):
                spots = (Spot(cx.spot_key(variable, first), value=text("?"), is_covered=True),)
            if spots:
                label, seats = title_of(cx, variable, indices[0]), cx.owners(variable.per, owner)
                columns = plan.size if plan.role == "grid" else 0
                yield Area(variable.name, label, cast(Role, plan.role), seats, spots, columns)


def _value_spot(cx: Context, variable: Variable, index: int, role: str) -> Spot:
    cell = variable.base + index
    value = cx.value(variable, cell)
    pips = value if role == "dice" and variable.type.kind == "number" and value > 0 else None
    words = cx.first_text(cx.said_of(variable, "label", index))
    if words is None:
        is_unthrown = role == "dice" and not value
        words = NO_TEXT if is_unthrown else cx.value_text(variable.type.kind, value)
    return Spot(
        key=cx.spot_key(variable, cell),
        label=slot_label(cx, variable, index),
        note=cx.first_text(cx.said_of(variable, "note", index)) or NO_TEXT,
        value=words,
        pips=pips,
        is_thrown=pips is not None and cell in cx.scene.thrown,
    )
