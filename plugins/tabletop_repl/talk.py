"""The words on a screen: what has happened, a result, and what is asked."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop import Card
from tabletop.presentation import Line, Offer, Pause
from tabletop_repl import blocks, spans, tiles
from tabletop_repl.moment import Moment
from tabletop_repl.spans import ACCENT, DIM, STRONG, TALK, Block, Spans, styled
from tabletop_repl.style import Style
from tabletop_repl.tiles import Tile


def sentence(line: Line, style: Style) -> Spans:
    emphasis = {"emote": TALK, "hand": STRONG, "end": STRONG}.get(line.kind, "")
    return style.words(line.text, emphasis)


def rule(words: Spans, style: Style, cells: int) -> Spans:
    """A line across the screen, with these words set into it."""
    line = [(DIM, style.drawn("── ")), *words, ("", " ")] if words else []
    return line + styled(style.drawn("─") * (cells - spans.width(line)), DIM)


def log(moment: Moment, style: Style, cells: int, rows: int) -> tuple[Block, bool]:
    """The latest lines, and whether they reach back to the viewer's last move."""
    said = [(line, len(moment.log) - n <= moment.news) for n, line in enumerate(moment.log)]
    if pause := moment.frame.pause:
        told = {id(line) for line in pause.lines}
        told |= {id(line) for line in moment.frame.lines if line.kind in ("hand", "end")}
        said = [pair for pair in said if id(pair[0]) not in told]
    lines: Block = []
    while said:
        paragraph = [said.pop()]
        while said and _runs_on(said[-1][0], paragraph[0][0]):
            paragraph.insert(0, said.pop())
        parts = [
            spans.restyled(sentence(line, style), "" if is_news else DIM)
            for line, is_news in paragraph
        ]
        drawn = spans.flowed(parts, cells)
        if len(lines) + len(drawn) > rows:
            # Whole sentences go, so that none is shown without its beginning.
            while parts and len(lines) + len(drawn) > rows:
                was_news = paragraph[-len(parts)][1]
                drawn = spans.flowed(parts := parts[1:], cells)
            return drawn + lines, not was_news
        lines[:0] = drawn
    return lines, True


def _runs_on(before: Line, line: Line) -> bool:
    """Bare moves share a paragraph, until something comes of them."""
    if "hand" in (before.kind, line.kind):
        return False
    return line.kind != "move" or before.kind == "move"


def own_lines(moment: Moment, style: Style, cells: int) -> int:
    """How many rows the lines of this frame need."""
    lines = () if moment.frame.pause else moment.frame.lines
    return len(spans.flowed((sentence(line, style) for line in lines), cells))


def result(moment: Moment, pause: Pause, style: Style, cells: int, is_roomy: bool) -> Block:
    title = style.words(pause.title, f"{STRONG} {ACCENT}") or styled("Result", STRONG)
    if moment.frame.is_over:
        title = styled("Game over. ", f"{STRONG} {ACCENT}") + title
    fits = spans.width(title) + 4 <= cells
    lines = [rule(title, style, cells)] if fits else spans.wrapped(title, cells)
    lines += _laid_out(pause.cards, style, cells, is_roomy)
    said = [sentence(line, style) for line in pause.lines]
    if is_roomy:
        lines += [part for line in said for part in spans.wrapped(line, cells, 2)]
    else:
        lines += spans.flowed(said, cells, "   ")
    if pause.gains and moment.score_title:
        gains = [
            styled(f"{style.owners(side)} ") + styled(signed(pause.gains[side[0]]), STRONG)
            for side in moment.heading.sides
        ]
        lead = styled(f"{moment.score_title} this hand:", DIM)
        lines += spans.flowed([lead, *gains], cells, "   ", 2)
    return lines


def signed(gain: int) -> str:
    return f"{gain:+}" if gain else "0"


def _laid_out(cards: Sequence[Card], style: Style, cells: int, is_boxed: bool) -> Block:
    faces = [Tile(style.card(card)) for card in cards]
    if not is_boxed:
        return spans.flowed((tile.face for tile in faces), cells)
    inner = tiles.inner_width(faces)
    return blocks.packed((tiles.boxed([tile], style, inner) for tile in faces), cells, "")


def offer(one: Offer, style: Style) -> Spans:
    meaning = style.words(one.meaning, DIM)
    typed = style.words(one.typed, ACCENT)
    return [*typed, (DIM, " ("), *meaning, (DIM, ")")] if meaning else typed


def question(moment: Moment, style: Style, cells: int, most: int) -> Block:
    """The prompt, and the moves in at most so many lines. It is never less than two lines."""
    frame = moment.frame
    if frame.choice is None:
        name = None if frame.to_move is None else style.names[frame.to_move]
        return [styled(f"Waiting for {name}..." if name else "", DIM), []]
    lead = styled(f"Choose {moment.remaining}:" if moment.remaining > 1 else "Your move:", DIM)
    offers = [offer(one, style) for one in frame.choice.offers] or [[]]
    parts = [spans.joined([lead, offers[0]]), *offers[1:]]
    lines = spans.flowed(parts, cells, style.drawn("  ·  "), spans.width(lead) + 1)
    if len(lines) > most:
        more = styled("and more: type moves to see them all", DIM)
        lines[most - 1 :] = [spans.padded([], spans.width(lead) + 1) + more]
    return spans.wrapped(style.words(frame.choice.prompt, STRONG), cells) + lines
