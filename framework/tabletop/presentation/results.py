"""The words for the end of a hand, and of the game."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.presentation.context import Context
from tabletop.presentation.model import Line
from tabletop.presentation.roles import is_hand_count
from tabletop.presentation.text import Text, joined, text


def hand_line(cx: Context, totals: Sequence[Sequence[int]]) -> Line:
    """`totals` has the scores at the start, and after each hand."""
    parts = []
    for team in range(cx.program.score.size):
        seats = cx.rules.notation.seats_of(team)
        score, gain = totals[-1][seats[0]], totals[-1][seats[0]] - totals[-2][seats[0]]
        change = f" ({gain:+})" if gain and gain != score else ""
        parts.append(text(cx.named(seats), f" {score}{change}"))
    return Line("hand", text(f"After hand {len(totals) - 1}: ", joined(parts, ", "), "."))


def hand_title(cx: Context, totals: Sequence[Sequence[int]]) -> Text:
    counts = (variable for variable in cx.program.variables if is_hand_count(variable))
    declared = cx.first_text(said for count in counts for said in cx.said_of(count, "title", 0))
    return declared or text(f"Hand {len(totals) - 1}")


def outcome(cx: Context, winners: Sequence[int]) -> Text:
    has_rivals = cx.program.score.size > 1
    if not winners:
        everyone = cx.named(range(cx.program.players))
        loses = " loses." if cx.program.players == 1 else " lose."
        return text("Nobody wins.") if has_rivals else text(everyone, loses)
    if has_rivals and len(winners) == cx.program.players:
        return text("It is a draw.")
    return text(cx.named(winners), " wins." if len(winners) == 1 else " win.")
