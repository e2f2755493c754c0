"""The game as one seat, or a spectator, has followed it."""

from __future__ import annotations

from dataclasses import replace

import tabletop
from tabletop.presentation import Frame, Line, Presenter
from tabletop_repl.hand_order import HandOrder
from tabletop_repl.moment import Heading, Moment

_LONGEST_LOG = 120  # lines, which no screen outgrows


class Viewpoint:
    def __init__(self, table: tabletop.Table, seat: int | None) -> None:
        self._table, self.seat = table, seat
        self.view = view = table.view(seat)
        self.presenter = presenter = Presenter(view, [one.name for one in table.seats])
        sides = tuple(
            tuple(n for n, own in enumerate(view.teams) if own == team)
            for team in sorted(set(view.teams))
        )
        game = table.game
        self.heading = Heading(
            game.title, sides, presenter.score_name, presenter.track, game.lowest_wins
        )
        self.order = HandOrder()
        self._news_from = self._last_own_move()

    @property
    def news(self) -> list[Line]:
        """All since this seat last moved."""
        return list(self.presenter.log[self._news_from :])

    def now(self) -> Moment:
        return self._moment(self.presenter.frame, len(self.presenter.log))

    def advance(self) -> list[Moment]:
        """Catches up with the table."""
        hands, self.view = len(self.presenter.totals), self._table.view(self.seat)
        frames = self.presenter.advance(self.view)
        told = len(self.presenter.log) - sum(len(frame.lines) for frame in frames)
        moments = []
        for frame in frames:
            told += len(frame.lines)
            moments.append(self._moment(frame, told))
        if len(self.presenter.totals) != hands and self.order.first:
            self.order = replace(self.order, first=())
            moments[-1] = self.now()
        return moments

    def note_move(self) -> None:
        """Called once this seat has moved, and before `advance`."""
        self._news_from = len(self.presenter.log)

    def note_undo(self) -> None:
        self.advance()
        self._news_from = self._last_own_move()

    def _last_own_move(self) -> int:
        log = self.presenter.log
        own = (n for n, line in enumerate(log) if (line.kind, line.seat) == ("move", self.seat))
        return max(own, default=0)

    def _moment(self, frame: Frame, told: int) -> Moment:
        # The presenter knows only its latest trick, which may be ahead of an earlier frame.
        last_trick = self.presenter.last_trick if frame is self.presenter.frame else None
        return Moment(
            self.heading,
            self.order.applied(frame, self.seat, self.presenter.face),
            self.seat,
            self.presenter.log[max(told - _LONGEST_LOG, 0) : told],
            len(frame.lines) if self.seat is None else told - self._news_from,
            last_trick,
            self.view.remaining,
        )
