"""Longer texts, which both front ends show on request or at the end."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

import tabletop
from tabletop_repl import text
from tabletop_repl.story import Story
from tabletop_repl.style import Style, heading
from tabletop_repl.text import ACCENT, DIM, STRONG, Line, styled
from tabletop_repl.wording import EMOTES, sides

COMMANDS = {
    "rules": "how this game is played",
    "moves": "every move that you may make",
    "hint": "the best moves, with the points that each should gain",
    "undo": "take back your last move, if you are the only person here",
    "score": "the score sheet, hand by hand",
    "last": "the last trick, and all that has happened since your last move",
    "table": "every player and every card that you can see",
    "sort": "switch your hand between order by suit and by rank",
    "pace": "slow, normal, fast, or the seconds that a bot's move is shown for",
    "say": "something to the table",
    "help": "this page",
    "quit": "leave the table",
}
_MOST_HINTS = 5
_MOST_CLOSING_WORDS = 60


def help_page() -> list[Line]:
    return [
        styled("Moves", STRONG),
        styled("  Type one as it is listed. Leave out the verb where only one fits."),
        styled("  A card is kc, KC or king of clubs. Several may share a line: 2h 3h 10d."),
        styled("Commands", STRONG),
        *(styled(f"  {name:7}", ACCENT) + styled(about) for name, about in COMMANDS.items()),
        styled("  Where a move has a command's name, put / before the command."),
        styled("Emotes", STRONG),
        styled("  " + " ".join(EMOTES), ACCENT),
    ]


def rules_page(game: tabletop.Game) -> list[Line]:
    lines = [styled(game.title, STRONG)]
    for paragraph in re.split(r"\n\s*\n", game.help.strip() or "This game has no help text."):
        # A line break is kept only before an item of a list, or an indented line.
        lines += [[], *(styled(part) for part in re.split(r"\n(?=[-*\s]|\d+\.\s)", paragraph))]
    if game.options:
        lines += [[], styled("Options at this table", STRONG)]
    for name, value in game.options.items():
        shown = str(value).lower() if isinstance(value, bool) else value
        lines.append(styled(f"  {name}={shown}  ", ACCENT) + styled(game.option_help.get(name, "")))
    return lines


def standings(view: tabletop.View, style: Style) -> list[tuple[str, int]]:
    totals = [(style.owners(side), view.scores[side[0]]) for side in sides(view)]
    return sorted(totals, key=lambda pair: pair[1], reverse=not view.game.lowest_wins)


def score_line(view: tabletop.View, style: Style) -> str:
    return "Scores: " + ", ".join(f"{name} {score}" for name, score in standings(view, style)) + "."


def score_sheet(view: tabletop.View, story: Story, cells: int | None) -> list[Line]:
    """What each side scored in each hand: a grid, or with no width to fit, sentences."""
    style, everyone = story.style, sides(view)
    totals = [(0,) * view.players, *story.totals]
    # Scores need not start from nothing, so the first line is a total and the rest are changes.
    hands = [
        [format(after[side[0]] - before[side[0]], "+" if n else "") for side in everyone]
        for n, (before, after) in enumerate(pairwise(totals))
    ]
    goal = styled(f"The {'lowest' if view.game.lowest_wins else 'highest'} score wins.", DIM)
    names = [style.owners(side) for side in everyone]
    rows = [[styled("Hand", DIM), *(styled(name, DIM) for name in names)]]
    rows += [
        [styled(str(n), DIM), *(styled(gain) for gain in hand)] for n, hand in enumerate(hands, 1)
    ]
    rows += [[styled("Total", STRONG), *(styled(str(view.scores[s[0]]), STRONG) for s in everyone)]]
    grid = text.tabulated(rows, ">" * len(rows[0]), "   ")
    if cells and text.width(grid[0]) <= cells:
        return [*grid, [], goal]
    lines = [
        styled(
            f"Hand {n}: " + ", ".join(f"{a} {b}" for a, b in zip(names, hand, strict=True)) + "."
        )
        for n, hand in enumerate(hands, 1)
    ]
    return [*lines, styled(score_line(view, style)), goal]


def last_page(story: Story) -> list[Line]:
    style, lines = story.style, []
    if trick := story.last_trick:
        plays = [
            styled(f"{style.names[seat]} ") + style.card(card)
            for card, seat in zip(trick.spot.cards, trick.spot.played_by, strict=True)
            if seat is not None
        ]
        taken = f". Taken by {style.owners(trick.takers)}." if trick.takers else "."
        label = styled(f"Last {heading(trick.spot.name).lower()}: ", STRONG)
        lines += [label + text.joined(plays, ", ") + styled(taken), []]
    lines += [sentence.line for sentence in story.sentences[story.fresh :]]
    return lines or [styled("Nothing has happened yet.")]


def hint_lines(advice: Sequence[tuple[Line, float | None]]) -> list[Line]:
    parts = [
        move
        + (
            styled(f" ({round(estimate, 2) + 0:g})", DIM)
            if estimate is not None and advice[1:]
            else []
        )
        for move, estimate in advice[:_MOST_HINTS]
    ]
    if not parts:
        return [styled("No bot has a hint for this move.")]
    return [styled("Best first: " if parts[1:] else "Try: ", STRONG) + text.joined(parts, ", ")]


def closing_words(story: Story) -> list[Line]:
    """The last move of the game, and everything that followed it."""
    recent = story.sentences[-_MOST_CLOSING_WORDS:]
    start = max(
        (n for n, sentence in enumerate(recent) if sentence.kind in ("move", "turn")), default=0
    )
    return [sentence.line for sentence in recent[start:] if sentence.kind != "hand"]


def verdict(view: tabletop.View, style: Style) -> Line:
    winners = list(view.winners)
    losers = [seat for seat in range(view.players) if seat not in winners]
    if not winners:
        result = "Nobody wins."
    elif len(winners) > 4 and len(losers) < len(winners):
        result = f"Everyone but {style.owners(losers)} wins." if losers else "Everyone wins."
    else:
        result = f"{style.owners(winners)} win{'s' * (len(winners) == 1)}."
    return styled(f"Game over. {result}", f"{STRONG} {ACCENT}")
