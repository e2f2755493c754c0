"""Longer texts, which both front ends show on request or at the end."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import tabletop
from tabletop.presentation import EMOTES, Hint, Section
from tabletop_repl import spans, talk
from tabletop_repl.moment import Moment
from tabletop_repl.spans import ACCENT, DIM, STRONG, Block, Spans, styled
from tabletop_repl.style import Style
from tabletop_repl.typed_moves import shown
from tabletop_repl.viewpoint import Viewpoint

COMMANDS = {
    "rules": "how this game is played",
    "moves": "every move that you may make",
    "hint": "the best few moves, and how they compare",
    "undo": "take back your last move, if you are the only person here",
    "score": "the score sheet, hand by hand",
    "last": "the last trick, and all that has happened since your last move",
    "table": "every player and every card that you can see",
    "read": "what a card says, or with no name, every card that you can see",
    "sort": "your hand by suit, by rank, or as the rules do: sort rules",
    "arrange": "put these cards first in your hand, in this order: arrange 7h 8h",
    "pace": "slow, normal, fast, or the seconds that a bot's move is shown for",
    "level": "easy, normal or hard: how well the bots play",
    "say": "something to the table",
    "help": "this page",
    "quit": "leave the table",
}


def help_page(has_marks: bool) -> Block:
    marks = [
        styled("Marks", STRONG),
        styled("  A green frame or [ ] is a card to play. ^ or < > is one just spoken of."),
    ]
    return [
        styled("Moves", STRONG),
        styled("  Type one as it is listed. Leave out the verb where only one fits."),
        styled("  A card is kc, KC or king of clubs. Several may share a line: 7h 7s."),
        styled("Commands", STRONG),
        *(styled(f"  {name:9}", ACCENT) + styled(about) for name, about in COMMANDS.items()),
        styled("  Where a move has a command's name, put / before the command."),
        styled("Emotes", STRONG),
        styled("  " + " ".join(EMOTES), ACCENT),
        *marks * has_marks,
    ]


def rules_page(game: tabletop.Game, sections: Sequence[Section]) -> Block:
    lines = [styled(game.title, STRONG)]
    for section in sections:
        lines += [[], styled(section.title, f"{STRONG} {ACCENT}")]
        is_prose = any(len(paragraph) > 100 for paragraph in section.paragraphs)
        for n, paragraph in enumerate(section.paragraphs):
            is_apart = n and is_prose and not paragraph.startswith(("- ", "* "))
            lines += [[], styled(paragraph)] if is_apart else [styled(paragraph)]
    names = styled(f"For other settings, use --option with: {', '.join(game.options)}.", DIM)
    return lines + [[], names] * bool(game.options)


def score_line(moment: Moment, style: Style) -> Spans:
    heading, scores = moment.heading, moment.frame.scores
    sides = sorted(heading.sides, key=lambda side: scores[side[0]], reverse=not heading.lowest_wins)
    standings = ", ".join(f"{style.owners(side)} {scores[side[0]]}" for side in sides)
    return styled(f"Scores: {standings}.")


def score_sheet(viewpoint: Viewpoint, style: Style, cells: int | None) -> Block:
    """What each side scored in each hand: a grid, or with no width to fit, sentences."""
    now, totals = viewpoint.now(), viewpoint.presenter.totals
    sides, scores = now.heading.sides, now.frame.scores
    entries = [("Start", [str(totals[0][side[0]]) for side in sides])] if any(totals[0]) else []
    for n, (before, after) in enumerate(pairwise(totals), 1):
        entries.append((f"Hand {n}", [talk.signed(after[s[0]] - before[s[0]]) for s in sides]))
    if entries and scores != totals[-1]:
        entries.append(("Since", [talk.signed(scores[s[0]] - totals[-1][s[0]]) for s in sides]))
    names = [style.owners(side) for side in sides]
    rows = [[styled(words, DIM) for words in (now.heading.score_name, *names)]]
    rows += [[styled(title, DIM), *map(styled, figures)] for title, figures in entries]
    rows += [[styled("Total", STRONG), *(styled(str(scores[s[0]]), STRONG) for s in sides)]]
    grid = spans.tabulated(rows, "<" + ">" * len(sides), "   ")
    if cells and spans.width(grid[0]) <= cells:
        return grid
    lines = [
        styled(f"{title}: {', '.join(map(' '.join, zip(names, figures, strict=True)))}.")
        for title, figures in entries
    ]
    return [*lines, score_line(now, style)]


def score_page(viewpoint: Viewpoint, style: Style, cells: int | None) -> Block:
    goal = f"The {'lowest' if viewpoint.heading.lowest_wins else 'highest'} score wins."
    return [*score_sheet(viewpoint, style, cells), styled(goal, DIM)]


def last_page(viewpoint: Viewpoint, style: Style) -> Block:
    lines = []
    if trick := viewpoint.presenter.last_trick:
        plays = [
            styled("" if one.played_by is None else f"{style.names[one.played_by]} ")
            + style.card(one.card)
            for one in trick.spots[0].cards
        ]
        taken = f". Taken by {style.owners(trick.seats)}." if trick.seats else "."
        label = styled(f"{trick.label}: ", STRONG)
        lines += [label + spans.joined(plays, ", ") + styled(taken), []]
    lines += [talk.sentence(line, style) for line in viewpoint.news]
    return lines or [styled("Nothing has happened yet.")]


def moves_page(viewpoint: Viewpoint, style: Style) -> Block:
    if not (choice := viewpoint.presenter.frame.choice):
        return [styled("It is not your turn.")]
    return [style.words(choice.prompt, STRONG), *(talk.offer(one, style) for one in choice.offers)]


def hint_lines(hints: Sequence[Hint], view: tabletop.View, style: Style) -> Block:
    legal = {str(move): move for move in view.legal_moves()}

    def typed(move: str) -> Spans:
        first, *rest = [legal[move]] if move in legal else view.parse_whole(move)[:-1]
        return spans.joined([shown(first, style), *(shown(one, style, 1) for one in rest)])

    lines = [
        style.words(hint.label, STRONG)
        + styled(" (type ")
        + typed(hint.move)
        + styled("), ")
        + style.words(hint.meaning)
        + styled(".")
        for hint in hints
    ]
    return lines or [styled("No bot has a hint for this move.")]


def ending(viewpoint: Viewpoint, style: Style, cells: int, notices: Block) -> Block:
    """The sheet comes first, so that a long one cannot push the result off the screen."""
    now = viewpoint.now()
    assert now.frame.pause
    reasons = spans.flowed((talk.sentence(line, style) for line in now.frame.pause.lines), cells)
    sheet = score_sheet(viewpoint, style, cells)
    return [styled(now.heading.title, STRONG), *sheet, *reasons, *notices, verdict(now, style)]


def verdict(moment: Moment, style: Style) -> Spans:
    assert moment.frame.pause
    emphasis = f"{STRONG} {ACCENT}"
    return styled("Game over. ", emphasis) + style.words(moment.frame.pause.title, emphasis)
