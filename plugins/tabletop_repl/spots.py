"""The cards of one spot, with their groups, their marks and the key to those."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tabletop.presentation import Spot, TableCard
from tabletop_repl import blocks, choices, dominoes, spans, tiles
from tabletop_repl.hand_order import held_spots
from tabletop_repl.moment import Moment
from tabletop_repl.spans import ACCENT, DIM, STRONG, Block, Spans, styled
from tabletop_repl.style import Style
from tabletop_repl.tiles import Tile

_NEW, _NOTED = "+", "!"
_MOST_BACKS = 4  # in a line of boxes. More become one box with a count.
_LONGEST_UNBROKEN_HAND = 6
_MOST_FIGURES = 3
_MOST_COPIES = 2  # side by side in a line of text, of a card with figures

Run = tuple[Spans, list[Tile]]  # a label, and the cards that it is for


class Spots:
    """Draws any spot of one frame."""

    def __init__(self, moment: Moment, style: Style) -> None:
        self._style, frame = style, moment.frame
        self._legal = choices.legal_cards(frame.choice)
        self._noted = choices.noted_cards(frame.choice)
        self._held = [one for spot in held_spots(frame, moment.viewer) for one in spot.cards]
        self._marks_new = frame.pause is None

    def tile(self, one: TableCard) -> Tile:
        if one.card is None:
            return Tile(backs=1)
        return Tile(
            self._style.card(one.card),
            signs="".join(self._signs(one)),
            is_legal=one.card in self._legal and not self._is_spare_copy(one),
            is_named=one.is_named,
            figures=" ".join(self._style.initials(name) + n for name, n in self._figures(one)),
            ends=self._style.face(one.card).ends[:: -1 if one.is_turned else 1],
        )

    def _figures(self, one: TableCard) -> list[tuple[str, str]]:
        """The first few numbers that are printed on it, with their names."""
        printed = self._style.face(one.card).printed if one.card else ()
        return [pair for pair in printed if pair[1].lstrip("-").isdecimal()][:_MOST_FIGURES]

    def _signs(self, one: TableCard) -> dict[str, str]:
        """With what each means."""
        signs = {self._style.sign(one.tag): one.tag} if one.tag else {}
        if one.is_new and self._marks_new:
            signs[_NEW] = "new"
        if one.card in self._noted and not self._is_spare_copy(one):
            signs[_NOTED] = "see below"
        return signs

    def _is_spare_copy(self, one: TableCard) -> bool:
        """With several packs, a card to be played from the hand may also lie on the table."""
        copies = [held for held in self._held if held.card == one.card]
        return bool(copies) and not any(held is one for held in copies)

    def tiles(self, cards: Sequence[TableCard], most_backs: int = 1) -> list[Tile]:
        found: list[Tile] = []
        for is_down, same in groupby(cards, lambda one: one.card is None):
            run = [self.tile(one) for one in same]
            found += [Tile(backs=len(run))] if is_down and len(run) > most_backs else run
        return found

    def key(self, spots: Sequence[Spot]) -> list[Spans]:
        """What the signs on these spots' cards mean."""
        cards = [one for spot in spots for one in spot.cards]
        signs = (pair for one in cards for pair in self._signs(one).items())
        names = dict.fromkeys(name for one in cards for name, _ in self._figures(one))
        letters = styled(", ".join(f"{self._style.initials(name)} {name}" for name in names), DIM)
        key = [styled(f"{sign} {meaning}", ACCENT) for sign, meaning in dict.fromkeys(signs)]
        return key + [letters] * bool(names)

    def name(self, spot: Spot) -> Spans:
        """Nothing for a pile whose label only repeats the name of its top card."""
        label, top = self._style.label(spot.label), spot.cards[-1].card if spot.cards else None
        is_repeat = top is not None and top.name.lower() == str(spot.label).lower()
        return label + styled(":", DIM) if label and not is_repeat else []

    def note(self, spot: Spot) -> Spans:
        return self._style.words(spot.note, STRONG)

    def count(self, spot: Spot) -> Spans:
        """Of a stack that holds more than it shows."""
        return styled(f"({spot.size})", DIM) if spot.size > len(spot.cards) else []

    def flat(self, spot: Spot, cells: int) -> Block:
        """Groups are kept whole where a line can hold them."""
        parts = self._flat_runs(spot)
        if len(parts) == 1:
            return spans.wrapped(parts[0], cells)
        return spans.flowed(parts, cells, self._style.drawn(" │ "))

    def line(self, spot: Spot) -> Spans:
        """All of it on one line, with its note."""
        cards = spans.joined(self._flat_runs(spot), self._style.drawn(" │ "))
        return spans.joined([cards, self.note(spot)], "  ")

    def _flat_runs(self, spot: Spot) -> list[Spans]:
        if not spot.cards:
            return [tiles.flat(Tile(), self._style)]
        if is_face_down(spot) and not spot.is_numbered:
            return [tiles.flat(Tile(backs=spot.size), self._style)]
        parts = [
            spans.joined([label, *self._flat_tiles(run)]) for label, run in self._runs(spot, 1)
        ]
        return [*parts[:-1], spans.joined([parts[-1], self.count(spot)])]

    def _flat_tiles(self, run: list[Tile]) -> Iterator[Spans]:
        for tile, same in groupby(run):
            line, copies = tiles.flat(tile, self._style), len(list(same))
            is_heap = tile.figures and copies > _MOST_COPIES
            yield from [line + styled(f"x{copies}", DIM)] if is_heap else [line] * copies

    def boxed(self, spot: Spot, cells: int, role: str, is_held: bool = False) -> Block:
        """In a hand that is held, the cards that may not be played lose their boxes."""
        runs = self._runs(spot, _MOST_BACKS) or [([], [Tile()])]
        every = [tile for _, run in runs for tile in run]
        inner, gap = tiles.inner_width(every), " " if spot.groups else ""
        if is_held and not (spot.groups or spot.is_ordered):
            runs = self._by_suit(spot, every) or runs
        if role in ("row", "line") and not spot.groups:
            runs = [([], [tile]) for tile in every]
        is_choosing = is_held and any(tile.is_legal for tile in every)
        most = max((cells - 1) // (inner + 1), 1)
        pieces = []
        for label, run in runs:
            run = [replace(tile, is_barred=is_choosing and not tile.is_legal) for tile in run]
            if all(tile.ends for tile in run):
                halves = (dominoes.boxed(tile, self._style) for tile in run)
                pieces.append(blocks.captioned(blocks.packed(halves, cells, ""), label, cells))
                continue
            for at in range(0, len(run), most):
                boxes = tiles.boxed(run[at : at + most], self._style, inner, points=not is_held)
                pieces.append(blocks.captioned(boxes, label, cells))
        return blocks.packed(pieces, cells, gap)

    def _runs(self, spot: Spot, most_backs: int) -> list[Run]:
        if spot.is_numbered:
            places = enumerate(map(self.tile, spot.cards), 1)
            return [([], [replace(tile, number=styled(str(n), ACCENT)) for n, tile in places])]
        return [
            (
                [] if group is None else self._style.words(spot.groups[group], ACCENT),
                self.tiles(list(same), most_backs),
            )
            for group, same in groupby(spot.cards, lambda one: one.group)
        ]

    def _by_suit(self, spot: Spot, every: list[Tile]) -> list[Run]:
        """A long hand has a break after each suit, if its suits lie together."""
        suits = [one.card and one.card.suit for one in spot.cards]
        if len(suits) != len(every) or len(suits) <= _LONGEST_UNBROKEN_HAND:
            return []
        same = groupby(zip(suits, every, strict=True), lambda pair: pair[0])
        runs: list[Run] = [([], [tile for _, tile in pairs]) for _, pairs in same]
        return runs if len(runs) == len(set(suits)) else []


def is_face_down(spot: Spot) -> bool:
    return not any(one.card for one in spot.cards)
