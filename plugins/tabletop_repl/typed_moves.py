"""From a typed line to the moves that it means, and from half a line to how it could go on."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

import tabletop
from tabletop import Card
from tabletop_repl.move_summary import spelt
from tabletop_repl.style import Style
from tabletop_repl.text import counted

_CARD_PHRASE = re.compile(r"[^\s,]+\s+of\s+[^\s,]+|[^\s,]+", re.IGNORECASE)
_MOST_NUMBERS_OFFERED = 20


def moves_in(line: str, view: tabletop.View, style: Style) -> list[str]:
    """One move, or a move for each of several cards. Raises `IllegalMove`."""
    try:
        return [view.parse(line)]
    except tabletop.IllegalMove:
        if (numbered := _with_seats(line, view, style)) != line:
            return [view.parse(numbered)]
        if pieces := _several_cards(line, view):
            return pieces
        raise


def _with_seats(line: str, view: tabletop.View, style: Style) -> str:
    """The line with a seat's number for each name, or for the start of only one name."""
    moves = view.legal_moves()
    if not any("player" in move.kinds for move in moves):
        return line
    names = [name.lower() for name in style.names]
    others = {
        word.lower()
        for move in moves
        for kind, word in zip(("verb", *move.kinds), spelt(move, style), strict=True)
        if kind != "player"
    }
    wanted = max(list(move.kinds).count("player") for move in moves)

    def seat(match: re.Match[str]) -> str:
        nonlocal wanted
        word = match[0].lower()
        seats = [n for n, name in enumerate(names) if name == word]
        if not seats and len(word) > 1 and word not in others:
            seats = [n for n, name in enumerate(names) if name.startswith(word)]
        if len(seats) != 1 or not wanted:
            return match[0]
        wanted -= 1
        return str(seats[0])

    whole_names = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\S)(?:{whole_names}|\S+)(?!\S)", seat, line, flags=re.IGNORECASE)


def _several_cards(line: str, view: tabletop.View) -> list[str]:
    verbs = {move.verb for move in view.legal_moves() if tuple(move.kinds) == ("card",)}
    phrases = [word for word in _CARD_PHRASE.findall(line) if word.lower() != "and"]
    verb = phrases.pop(0).lower() if phrases and phrases[0].lower() in verbs else ""
    if not verbs or len(phrases) < 2:
        return []
    pieces = [f"{verb} {phrase}".strip() for phrase in phrases]
    if view.remaining == 1:
        try:
            view.parse(pieces[0])
        except tabletop.IllegalMove:
            return []
    if len(pieces) > view.remaining:
        raise tabletop.IllegalMove(f"Choose only {counted(view.remaining, 'card')} now.")
    return pieces


def completions(text: str, view: tabletop.View, style: Style, commands: Iterable[str]) -> list[str]:
    """The words that could stand in place of the last, unfinished one of `text`."""
    *done, start = re.split(r"[\s,]+", text.lstrip().lower())
    moves = view.legal_moves()
    if view.remaining > 1 and all(tuple(move.kinds) == ("card",) for move in moves):
        words = _next_cards(done, view)
    else:
        forms = [" ".join(spelt(move, style)).split() for move in moves]
        forms += [form[1:] for form in forms]
        words = [
            form[len(done)]
            for form in forms
            if len(form) > len(done) and [word.lower() for word in form[: len(done)]] == done
        ]
    if not done:
        words += commands
    words = [word for word in dict.fromkeys(words) if word.lower().startswith(start)]
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) > _MOST_NUMBERS_OFFERED:
        between = set(numbers[1:-1])
        words = [word for word in words if word not in between]
    return words


def _next_cards(done: list[str], view: tabletop.View) -> list[str]:
    moves = view.legal_moves()
    verbs = list(dict.fromkeys(move.verb for move in moves))
    chosen = Counter(word for word in done if word not in verbs)
    if chosen.total() >= view.remaining:
        return []
    held = Counter(card for zone in view.zones if view.seat in zone.seats for card in zone.cards)
    cards = [arg for move in moves for arg in move.args if isinstance(arg, Card)]
    left = [card.code for card in cards if chosen[card.code.lower()] < max(held[card], 1)]
    return left if done else verbs + left
