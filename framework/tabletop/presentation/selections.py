"""Moves that are made by selecting several cards, and confirming."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, permutations

from tabletop.cards import Card
from tabletop.diagnostics import IllegalMove, RulesError
from tabletop.engine.moves.move import Move
from tabletop.engine.view import View
from tabletop.presentation.context import Context
from tabletop.presentation.model import Selection
from tabletop.presentation.move_words import MoveWords
from tabletop.presentation.text import NO_TEXT, text
from tabletop.table.table import Table

_MOST_ORDERS = 120  # in which several cards are tried, since the rules may insist on one


def declared_selections(
    cx: Context, words: MoveWords, seat: int, legal: Sequence[Move]
) -> tuple[list[Selection], list[Move]]:
    """With the moves that are left to be clicked."""
    selections: dict[object, Selection] = {}
    left = []
    for move in legal:
        said = words.said("select", seat, move)
        for one in said:
            cards = tuple(cx.cards(one.cards))
            count = len(cards) if one.number is None else one.number
            label, question = words.label(seat, move), words.declared("confirm", seat, move)
            if 0 < count <= len(cards):
                made = Selection(label, cards, count, move, one.verb, question or NO_TEXT)
                # Moves that read alike and take the same cards are one, to a person.
                selections.setdefault((label, cards, count), made)
        if not said:
            left.append(move)
    return list(selections.values()), left


def several_cards(words: MoveWords, view: View, seat: int) -> Selection:
    legal, count = view.legal_moves(), view.remaining
    offered = {move.args[0] for move in legal} | _offered_later(view)
    seen = Counter(card for zone in view.zones for card in zone.cards if card in offered)
    own = Counter(card for z in view.zones if seat in z.seats for card in z.cards if card in seen)
    cards = [card for card in sorted(offered) for _ in range(own[card] or seen[card] or 1)]
    label = text(words.title(seat, legal[0].verb, 1), f" {count} cards")
    return Selection(label, tuple(cards), count, None, legal[0].verb)


def _offered_later(view: View) -> set[Card]:
    """A restriction may allow a card only after another, so the choice is tried out."""
    found: set[Card] = set()
    with suppress(RulesError):
        start = view._rules.machine()
        start.load(view._any_world)
        for first in start.legal:
            machine, move = start.copy(), first
            for _ in range(view.remaining - 1):
                machine.apply(move)
                if machine.site != start.site or machine.to_move != view.seat:
                    break
                found.update(one.args[0] for one in machine.legal)
                move = machine.legal[0]
    return found


def completed(selections: Sequence[Selection], cards: Sequence[Card]) -> list[Selection]:
    fixed = (one for one in selections if not one.prefix)
    return [one for one in fixed if one.count == len(cards) and one.admits(cards)]


def play(table: Table, seat: int, selection: Selection, cards: Sequence[Card]) -> None:
    if not completed([selection], cards):
        raise IllegalMove(f"Those cards do not make that move, which takes {selection.count}.")
    left = list(cards)
    if selection.move:
        move = table.view(seat).parse(selection.move)
        table.play(seat, move)
        left = list((Counter(cards) - Counter(arg for arg in move.args if arg in cards)).elements())
    while left and (view := table.view(seat)).legal_moves():
        own = [m for m in view.legal_moves() if (m.verb, m.kinds) == (selection.then, ("card",))]
        if own and view.remaining > 1:
            return _play_several(table, seat, own[0].verb, left[: view.remaining])
        following = next((move for move in own if move.args[0] in left), None)
        if following is None:
            return None
        table.play(seat, following)
        left.remove(following.args[0])
    return None


def _play_several(table: Table, seat: int, verb: str, cards: list[Card]) -> None:
    refusals = []
    for order in islice(permutations(cards), _MOST_ORDERS):
        try:
            return table.play(seat, [f"{verb} {card}" for card in order])
        except IllegalMove as refusal:
            refusals.append(refusal)
    raise refusals[0]
