"""A frame of the presenter's, with all else that one screen shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.presentation import Area, Frame, Line


@dataclass(frozen=True)
class Heading:
    """What holds for a whole game."""

    title: str
    sides: tuple[tuple[int, ...], ...]  # the seats that share each score
    score_name: str
    track: int | None
    lowest_wins: bool


@dataclass(frozen=True)
class Moment:
    """It never changes, so it can be drawn while the game goes on in another thread."""

    heading: Heading
    frame: Frame
    viewer: int | None
    log: Sequence[Line]  # the latest lines, ending with the frame's own
    news: int  # how many of those have come since the viewer last moved
    last_trick: Area | None = None
    remaining: int = 1  # cards to be chosen

    @property
    def score_title(self) -> str:
        """Empty while the rules keep the scores off the table, which they do until the end."""
        return self.heading.score_name or "Score" * self.frame.is_over

    @property
    def players(self) -> int:
        return len(self.frame.scores)
