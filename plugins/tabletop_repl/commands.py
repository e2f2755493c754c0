"""The answer to each line that is typed, in either front end."""

from __future__ import annotations

import difflib
from collections import Counter
from dataclasses import replace

import tabletop
from tabletop.presentation import EMOTES
from tabletop_repl import pages
from tabletop_repl.card_names import cards_named
from tabletop_repl.hand_order import ORDERS, HandOrder, held_cards, held_spots
from tabletop_repl.reading import read
from tabletop_repl.session import SLOWEST, Reply, Session, note, refusal, seconds_of
from tabletop_repl.spans import clean, styled, unstyled

WORDS = (*pages.COMMANDS, *EMOTES)
_ALIASES = {"?": "help", "exit": "quit", "scores": "score", "emote": "say"}


def is_command(session: Session, line: str) -> bool:
    """A legal move wins over a command of the same name, unless a slash comes first."""
    word = "".join(line.lower().split()[:1])
    if word.startswith("/"):
        return True
    if word not in (*WORDS, *_ALIASES):
        return False
    moves = session.viewpoint.view.legal_moves()
    return not any(word == move.verb.lower() or (word,) == tuple(move.args) for move in moves)


def answer(session: Session, line: str, cells: int | None = None) -> Reply:
    """`cells` is the width of the screen, if there is one."""
    line = clean(line).strip()
    try:
        if reply := session.settle_question(line):
            return reply
        if not is_command(session, line):
            return session.move(line)
        word, _, rest = line.removeprefix("/").partition(" ")
        return _command(session, _ALIASES.get(word.lower(), word.lower()), rest.strip(), cells)
    except tabletop.IllegalMove as fault:
        near = difflib.get_close_matches(line.lower(), WORDS, 1, 0.74)
        is_slip = near and near[0] != line.lower()
        return refusal(session.worded(fault) + (f" Did you mean {near[0]}?" if is_slip else ""))


def _command(session: Session, word: str, rest: str, cells: int | None) -> Reply:
    viewpoint, style = session.viewpoint, session.style
    match word:
        case "help":
            return Reply("page", pages.help_page(has_marks=cells is not None))
        case "rules":
            return Reply("page", pages.rules_page(session.table.game, viewpoint.presenter.rules))
        case "score":
            return Reply("page", pages.score_page(viewpoint, style, cells))
        case "last":
            return Reply("page", pages.last_page(viewpoint, style))
        case "moves":
            return Reply("page", pages.moves_page(viewpoint, style))
        case "read":
            return read(session, rest)
        case "table":
            return Reply("table")
        case "quit":
            return Reply("quit")
        case "hint":
            return _hint(session)
        case "undo":
            return _undo(session)
        case "sort" | "arrange":
            return _reorder(session, word, rest)
        case "pace":
            return _set_pace(session, rest)
        case "level":
            return _set_level(session.table, rest.lower())
        case "say":
            return _emote(session, rest)
    if word in EMOTES:
        return _emote(session, word)
    return refusal(f"There is no command called {word}. Type help to see them.")


def _hint(session: Session) -> Reply:
    viewpoint = session.viewpoint
    if session.viewer is None or not viewpoint.presenter.frame.choice:
        return refusal("Hints are for your own turn.")
    hints = viewpoint.presenter.hints(session.table.hint(session.viewer))
    return Reply("note", pages.hint_lines(hints, viewpoint.view, session.style))


def _undo(session: Session) -> Reply:
    if len(session.people) != 1:
        return refusal("A move can be taken back only when one person plays against bots.")
    if not session.table.can_undo:
        return refusal("You have no move to take back.")
    session.table.undo()
    session.viewpoint.note_undo()
    return Reply("undone", [styled("Your last move is taken back.")])


def _reorder(session: Session, word: str, rest: str) -> Reply:
    spots = held_spots(session.viewpoint.presenter.frame, session.viewer)
    if not spots:
        return refusal(f"You have no hand to {word}.")
    if all(spot.is_ordered for spot in spots):
        return refusal("The order of your cards is part of this game, so only a move changes it.")
    return _sort(session, rest.lower()) if word == "sort" else _arrange(session, rest)


def _sort(session: Session, wanted: str) -> Reply:
    viewpoint = session.viewpoint
    named = [by for by in ORDERS if by.removesuffix("s") in wanted]
    if wanted and not named:
        return refusal("Type sort suit, sort rank, or sort rules for the game's own order.")
    before, after = (
        held_cards(viewpoint.now().frame, session.viewer),
        ORDERS.index(viewpoint.order.by) + 1,
    )
    # A bare `sort` passes over an order that would change nothing.
    for by in named[:1] or ORDERS[after:] + ORDERS[:after]:
        viewpoint.order = HandOrder(by)
        if held_cards(viewpoint.now().frame, session.viewer) != before:
            break
    return note(
        "Cards are in the game's own order." if by == "rules" else f"Cards are sorted by {by}."
    )


def _arrange(session: Session, names: str) -> Reply:
    viewpoint, deck = session.viewpoint, session.table.game.deck
    held = held_cards(viewpoint.now().frame, session.viewer)
    cards = cards_named(names, deck.cards, deck.ends) if deck else []
    if not cards:
        example = " ".join(session.style.code(card) for card in held[::-1][:2])
        return refusal(
            f"Name the cards to put first, in order, such as arrange {example}".strip() + "."
        )
    for card in Counter(cards) - Counter(held):
        written = unstyled(session.style.card(card))
        return refusal(f"You have no {'other ' * (card in held)}{written}.")
    rest = list(held)
    for card in cards:
        rest.remove(card)
    viewpoint.order = replace(viewpoint.order, first=(*cards, *rest))
    return note("Your hand is arranged. Type sort rules to put it back.")


def _set_pace(session: Session, wanted: str) -> Reply:
    seconds = seconds_of(wanted)
    if seconds is None:
        return refusal(f"The pace is slow, normal, fast, or from 0 to {SLOWEST} seconds.")
    session.pace = seconds
    return note(f"A bot's move is shown for {seconds:g} seconds.")


def _set_level(table: tabletop.Table, wanted: str) -> Reply:
    if not table.levels:
        return refusal("No bot at this table has levels.")
    if wanted not in table.levels:
        now = f"The level is {table.level}." if table.level else "No level has been chosen."
        if progress := table.preparing:
            now += f" The bots have done {progress:.0%} of their practice."
        return (refusal if wanted else note)(f"{now} Type level easy, level normal or level hard.")
    table.level = wanted
    return note(f"The level is now {wanted}.")


def _emote(session: Session, words: str) -> Reply:
    if session.viewer is None:
        return refusal("Only the players may talk at the table.")
    if not words:
        return refusal(f"Say what? Try say good luck, or one of: {', '.join(EMOTES)}.")
    try:
        session.table.emote(session.viewer, words)
    except tabletop.TabletopError as fault:
        return refusal(str(fault))
    return Reply("note")
