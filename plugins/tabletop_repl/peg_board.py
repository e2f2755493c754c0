"""Scores as pegs on a track."""

from __future__ import annotations

from tabletop_repl import blocks, spans
from tabletop_repl.moment import Moment
from tabletop_repl.spans import ACCENT, DIM, STRONG, Block, styled
from tabletop_repl.style import Style

_SHORTEST = 10  # holes, below which the scores alone say more


def peg_board(moment: Moment, style: Style, cells: int) -> Block:
    """A line for each side. A long track has several points to a hole."""
    track, frame, sides = moment.heading.track, moment.frame, moment.heading.sides
    if not track:
        return []
    names = [styled("  " + "/".join(map(style.short_name, side)), DIM) for side in sides]
    scores = [styled(f"{frame.scores[side[0]]} of {track}") for side in sides]
    margin = max(blocks.width(names) + 1, blocks.MARGIN)
    figures = max(blocks.width(scores), len(f"{track} of {track}")) + 1
    room = cells - margin - figures
    if room < min(_SHORTEST, track + 1):
        return []
    last = min(track, room - 1)

    def hole(score: int) -> int:
        """The first hole is only for no score, and the last only for one that has got there."""
        return last if score >= track else min(-(-max(score, 0) * last // track), last - 1)

    lines = []
    for name, score, (seat, *_) in zip(names, scores, sides, strict=True):
        front, back = hole(frame.scores[seat]), hole(frame.earlier_scores[seat])
        holes = [(ACCENT, "━") if n < front else (DIM, "·") for n in range(last + 1)]
        if back == front and frame.earlier_scores[seat] < frame.scores[seat]:
            back = max(front - 1, 0)
        holes[back], holes[front] = (ACCENT, "○"), (STRONG, "●")
        pegs = [(ink, style.drawn(glyph)) for ink, glyph in holes]
        lines.append(spans.padded(name, margin) + pegs + spans.padded(score, figures, ">"))
    return lines
