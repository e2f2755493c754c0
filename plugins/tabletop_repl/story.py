"""What one seat has seen happen: which events are worth a sentence, and which share one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

import tabletop
from tabletop import Card
from tabletop_repl import wording
from tabletop_repl.scene import Address, Spot, ends_of, player_of, tidying
from tabletop_repl.style import Style
from tabletop_repl.text import Line, joined, styled


@dataclass(frozen=True)
class Sentence:
    kind: str  # of the event that it tells, or `turn` for a move with what it led to
    line: Line
    shows: frozenset[Card] = frozenset()  # if all that it does is to show these cards


@dataclass(frozen=True)
class Trick:
    """Cards that several players put in the middle, and that were then cleared together."""

    spot: Spot
    takers: tuple[int, ...]
    at: int  # where in the history it was cleared


@dataclass
class Story:
    style: Style
    sentences: list[Sentence] = field(default_factory=list)
    told: int = 0  # how many sentences a front end has printed for good
    fresh: int = 0  # the first sentence since this seat's own last move
    received: list[Card] = field(default_factory=list)  # since that move
    last_trick: Trick | None = None
    hand_began: int = 0  # where in the history
    totals: list[tuple[int, ...]] = field(default_factory=list)  # the scores after each hand
    _events_read: int = 0
    _move: tabletop.Event | None = None  # the latest
    _chosen: list[Card | None] = field(default_factory=list)  # in the sentence of that move
    _middle: dict[str, Spot] = field(default_factory=dict)

    def catch_up(self, view: tabletop.View) -> None:
        start, events = self._events_read, view.history[self._events_read :]
        self._events_read += len(events)
        untold = {start + n for n in tidying(events, view)}
        for is_cards, run in groupby(
            enumerate(events, start), lambda pair: pair[1].kind == "cards"
        ):
            if is_cards:
                self._tell_cards(list(run), untold, view)
            else:
                for at, event in run:
                    self._tell(at, event, view)

    @property
    def _open(self) -> Sentence | None:
        """The last sentence, while it can still be changed."""
        return self.sentences[-1] if len(self.sentences) > self.told else None

    def _tell(self, at: int, event: tabletop.Event, view: tabletop.View) -> None:
        if event.kind == "gather":
            self._middle.clear()
            self.hand_began = at
        elif event.kind == "hand":
            self.hand_began = at
            self.totals.append(event.scores)
            self.sentences.append(
                Sentence("hand", wording.end_of_hand(self.totals, view, self.style))
            )
        elif event.kind == "move":
            self._tell_move(event, view)
        elif event.kind != "shuffle":
            line, cards = wording.described(event, self.style)
            last = self._open
            if event.kind == "announce" and last and last.shows and last.shows <= cards:
                self.sentences.pop()  # The rules say it better.
            shows = cards if event.kind == "reveal" else frozenset()
            self.sentences.append(Sentence(event.kind, line, shows))

    def _tell_move(self, event: tabletop.Event, view: tabletop.View) -> None:
        assert event.seat is not None
        earlier, self._move = self._move, event
        is_card = event.kinds == ("card",)
        again = earlier and (earlier.seat, earlier.verb) == (event.seat, event.verb)
        if is_card and again and self._chosen and self._open and self._open.kind == "move":
            self.sentences.pop()  # Cards chosen one after another share a sentence.
            self._chosen += event.args
        else:
            self._chosen = list(event.args) if is_card else []
        if event.seat == view.seat:
            self.fresh = len(self.sentences)
            self.received = []
        if event.verb is None:
            return
        if is_card:
            what = wording.some(self._chosen, self.style)
        else:
            what = joined(
                self.style.value(kind, arg, view.teams) if arg is not None else styled("?")
                for kind, arg in zip(event.kinds, event.args, strict=True)
            )
        line = wording.move(self.style.names[event.seat], event.verb, what)
        self.sentences.append(Sentence("move", line))

    def _tell_cards(
        self, run: Sequence[tuple[int, tabletop.Event]], untold: set[int], view: tabletop.View
    ) -> None:
        """Cards that go the same way share a sentence, and so does a deal to several players."""
        ways: dict[tuple[Address, Address], list[Card | None]] = {}
        for at, event in run:
            cleared = self._follow_trick(at, event, view)
            source, target = ends_of(event)
            if view.seat in target[1] and view.seat not in source[1]:
                self.received += filter(None, event.cards)
            played_on = not source[1] and any(event.cards) and list(event.cards) == self._chosen
            if not (event.chosen or cleared or played_on or at in untold or source == target):
                ways.setdefault((source, target), []).extend(event.cards)
        dealt = [way for way in ways if not way[0][1] and (way[1][1] or "[" in way[1][0])]
        if len(dealt) > 1 and len({source for source, _ in dealt}) == 1:
            shares = {way[1]: ways.pop(way) for way in dealt}
            self.sentences.append(Sentence("cards", wording.deal(shares, self.style)))
            self.received = []
        for (source, target), cards in ways.items():
            # Of a general exchange, the part that this seat can see is enough.
            if cards and (len(ways) <= 3 or any(cards)):
                self._tell_journey(cards, source, target)

    def _tell_journey(self, cards: list[Card | None], source: Address, target: Address) -> None:
        line, last = wording.journey(cards, source, target, self.style), self._open
        mover = self._move.seat if self._move else None
        both = None
        if last and last.kind == "move" and mover is not None:
            both = wording.merged(self.style.names[mover], last.line, line)
        if both:
            self.sentences[-1] = Sentence("turn", both)
        else:
            shows = frozenset(() if source[1] or target[1] else filter(None, cards))
            self.sentences.append(Sentence("cards", line, shows))

    def _follow_trick(self, at: int, event: tabletop.Event, view: tabletop.View) -> bool:
        """Keeps up with the cards in the middle, and says whether this cleared a trick."""
        (source, givers), (target, takers) = ends_of(event)
        cleared = False
        if not givers and source in self._middle:
            spot = self._middle[source]
            whole = len(event.cards) == len(spot.cards)
            cleared = whole and spot.is_trick and len(set(spot.played_by)) > 1
            if cleared:
                self.last_trick = Trick(self._middle.pop(source), takers, at)
            else:
                for card in event.cards:
                    spot.remove(card)
        if not takers:
            if target not in self._middle:
                stacked = any(zone.stacked for zone in view.zones if zone.name == target)
                self._middle[target] = Spot(target, stacked=stacked)
            for card in event.cards:
                self._middle[target].add(card, player_of(event))
        return cleared
