"""The cards in the middle of the table, and the viewer's own."""

from __future__ import annotations

from collections.abc import Collection
from itertools import zip_longest

from tabletop import Card
from tabletop_repl import faces, text
from tabletop_repl.faces import Face
from tabletop_repl.frame import Frame
from tabletop_repl.move_summary import legal_cards
from tabletop_repl.scene import Spot, with_rows
from tabletop_repl.seats import contents
from tabletop_repl.style import Style, heading, spoken
from tabletop_repl.text import ACCENT, DIM, STRONG, Line, styled

_MARGIN = 11  # for the label beside a row of cards


class Zones:
    """`listed` names the zones whose cards the list of players shows already."""

    def __init__(self, frame: Frame, style: Style, cells: int, listed: Collection[str]) -> None:
        self._frame, self._view, self._style, self._cells = frame, frame.view, style, cells
        self._listed = listed
        self._legal = legal_cards(frame.view) if frame.is_asking else set()
        places = frame.view.places if frame.is_asking else None
        address = places and (places.name, places.seats)
        self._fan = next((spot for spot in frame.spots if (spot.name, spot.seats) == address), None)
        self._spots = with_rows([spot for spot in frame.spots if spot is not self._fan])

    def middle(self, tall: bool, upright: bool) -> list[Line]:
        """Every zone that is neither the viewer's nor already shown beside its owner."""
        spots = [spot for spot in self._spots if not self._is_own(spot)]
        shared = [spot for spot in spots if not spot.seats]
        tricks = [spot for spot in shared if spot.is_trick]
        spread = self._spread(shared)
        drawn_apart = {spot.name for spot in tricks} | {s.name for c in spread for s in c}
        rest = [s for s in spots if s.name not in drawn_apart and self._is_worth_a_label(s)]
        in_play = tricks or self._frame.last_trick
        heaps = self._heaps([s for s in rest if not s.seats]) if tall and not in_play else []
        labelled = [self._labelled(spot) for spot in rest if spot.seats or not heaps]
        lines = text.flowed(labelled, self._cells, "   ") + heaps + self._columns(spread, upright)
        for spot in tricks:
            lines += self._trick(spot, tall)
        if not tricks and self._frame.last_trick:
            lines += self._trick(self._frame.last_trick.spot, tall)
        if self._fan and not self._is_own(self._fan):
            lines += self._row(self._fan, tall)
        return lines

    def own(self, tall: bool) -> list[Line]:
        mine = [s for s in (*self._spots, self._fan) if s and self._is_own(s) and s.cards]
        held = [s for s in mine if s.face_up and not s.stacked and not s.places]
        hand = next((s for s in held if s.name == "hand"), None)
        hand = hand or next((s for s in held if self._legal.intersection(s.cards)), None)
        others = [
            self._labelled(spot)
            for spot in mine
            if spot is not hand and spot is not self._fan and not spot.places
            if (spot.face_up and spot.name not in self._listed)
            or spot.index
            or self._view.players == 1
        ]
        rows = [spot for spot in mine if spot is hand or spot is self._fan or spot.places]
        lines = text.flowed(others, self._cells, "   ")
        return lines + [line for spot in rows for line in self._row(spot, tall)]

    def _is_own(self, spot: Spot) -> bool:
        return self._view.seat in spot.seats

    def _is_worth_a_label(self, spot: Spot) -> bool:
        if not spot.seats:
            return bool(spot.cards) or (bool(spot.index) and not spot.index.isdecimal())
        if spot.index or spot.places:
            return bool(spot.cards)
        in_the_list = spot.name in self._listed and self._view.players > 1
        return spot.face_up and not in_the_list

    def _name(self, spot: Spot) -> str:
        if not spot.seats:
            return heading(spot.name)
        owner = "Your" if self._is_own(spot) else f"{self._style.owners(spot.seats)}'s"
        return f"{owner} {spoken(spot.name)}"

    def _labelled(self, spot: Spot) -> Line:
        name = self._style.owners(spot.seats) if spot.places and spot.name == "cards" else None
        return styled(f"{name or self._name(spot)} ", DIM) + contents(spot, self._style)

    def _heaps(self, spots: list[Spot]) -> list[Line]:
        """Shared zones side by side, each named beneath. Nothing, unless that fits and helps."""
        style, blocks = self._style, []
        for spot in spots:
            whole = spot.face_up and not spot.stacked
            cards = spot.cards if spot.ordered else style.sorted(spot.cards)
            shown = cards if whole else [cards[-1] if spot.face_up else None]
            row = [Face(card, emphasis=self._mark(card), empty=not cards) for card in shown]
            name = heading(spot.name if spot.index.isdecimal() else spot.index or spot.name)
            size = f" {len(cards)}" if len(cards) > len(shown) and not spot.index else ""
            block = [*faces.drawn(row, style, self._cells, tall=True), styled(name + size, DIM)]
            blocks.append([text.padded(line, max(map(text.width, block)), "^") for line in block])
        if not any(s.face_up or not s.cards for s in spots) or any(
            len(block) > 4 for block in blocks
        ):
            return []
        lines = [text.joined(row, "  ") for row in zip(*blocks, strict=True)]
        spare = self._cells - text.width(lines[0])
        return [[("", " " * min(spare, _MARGIN)), *line] for line in lines] if spare >= 0 else []

    def _mark(self, card: Card | None) -> str:
        """The emphasis of a card on the table."""
        return f"{STRONG} underline" if card in self._legal else ""

    def _beside(self, label: Line, lines: list[Line], tall: bool) -> list[Line]:
        """A label to the left of cards if there is room, and otherwise above them."""
        margin = max(_MARGIN, text.width(label) + 1)
        if margin + max(map(text.width, lines), default=0) > self._cells:
            return [label, *lines]
        return [
            text.padded(label if n == tall else [], margin) + line for n, line in enumerate(lines)
        ]

    def _row(self, spot: Spot, tall: bool) -> list[Line]:
        style = self._style
        places = spot.places or [str(n + 1) for n in range(len(spot.cards)) if spot is self._fan]
        cards = spot.cards if spot.ordered else style.sorted(spot.cards)
        choosing = bool(self._legal.intersection(cards))
        by_suit = not (spot.ordered or style.by_rank)
        suits = [card and card.suit for card in cards]
        row = []
        for n, card in enumerate(cards):
            barred = choosing and card not in self._legal
            emphasis = "" if barred else STRONG
            if card in self._frame.received and self._is_own(spot):
                emphasis += " underline"
            label = styled(places[n], ACCENT) if places else None
            new_suit = by_suit and suits[n] != suits[n - 1]
            row.append(Face(card, not barred, emphasis, label, apart=new_suit))
        lines = faces.drawn(row, style, self._cells, tall, "class:legal" if choosing else DIM)
        return self._beside(styled(self._name(spot), DIM), lines, tall)

    def _trick(self, spot: Spot, tall: bool) -> list[Line]:
        style, last = self._style, self._frame.last_trick
        over = last is not None and spot is last.spot
        takers = last.takers if last and (over or self._frame.paused) else ()
        row: list[Face] = []
        for card, seat in zip(spot.cards, spot.played_by, strict=True):
            name = style.short_name(seat) if seat is not None else ""
            label = styled(f"*{name}", ACCENT) if seat in takers else styled(name, DIM * over)
            if row and spot.played_by[len(row) - 1] == seat:
                label = []  # One name does for cards played together.
            row.append(Face(card, emphasis=DIM if over else STRONG, label=label))
        label = styled(f"Last {spoken(spot.name)}" if over else heading(spot.name), DIM)
        room = self._cells - max(_MARGIN, text.width(label) + 1)
        slot = min(max(room // max(self._view.players, len(row)), 5), 9)
        boxes = faces.named(row, style, room, slot) if tall else None
        if boxes:
            return self._beside(label, boxes, True)
        plays = [
            text.joined([f.label or [], text.restyled(style.card(f.card), f.emphasis)]) for f in row
        ]
        return self._beside(label, text.flowed(plays, room, "  "), False)

    def _spread(self, shared: list[Spot]) -> list[list[Spot]]:
        """Numbered piles that lie spread out, each on top of the face-down pile of its number."""
        families: dict[str, list[Spot]] = {}
        for spot in shared:
            if spot.index.isdecimal() and spot.ordered:
                families.setdefault(spot.family, []).append(spot)
        face_up = [f for f in families.values() if any(s.face_up and not s.stacked for s in f)]
        if not face_up:
            return []
        tops = face_up[0]
        under = [
            f for f in families.values() if len(f) == len(tops) and not any(s.face_up for s in f)
        ]
        under = [family for family in under if any(spot.cards for spot in family)]
        return [list(column) for column in zip(*under[:1], tops, strict=True)]

    def _columns(self, spread: list[list[Spot]], tall: bool) -> list[Line]:
        style = self._style
        columns = []
        for *under, top in spread:
            hidden = sum(len(spot.cards) for spot in under)
            backs = [style.card(None) + styled(str(hidden), DIM)] if hidden else []
            cards = [text.restyled(style.card(card), self._mark(card)) for card in top.cards]
            columns.append((top, backs + cards))
        if not columns:
            return []
        if tall:
            numbered = [[styled(top.index, ACCENT), *cards] for top, cards in columns]
            grid = [[cell or [] for cell in row] for row in zip_longest(*numbered)]
            grid = [[text.padded(cell, 4, ">") for cell in row] for row in grid]
            lines = text.tabulated(grid, ">" * len(columns), "   ")
            if text.width(lines[0]) + _MARGIN <= self._cells:
                return self._beside(styled(heading(columns[0][0].family), DIM), lines, False)
        rows = [
            text.joined([styled(f"{heading(top.name)} ", DIM), *cards]) for top, cards in columns
        ]
        return [line for row in rows for line in text.wrapped(row, self._cells, _MARGIN)]
