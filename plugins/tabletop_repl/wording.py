"""English for what happens at a table."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import tabletop
from tabletop import Card
from tabletop_repl.scene import Address, ends_of
from tabletop_repl.style import Style, heading, spoken
from tabletop_repl.text import STRONG, TALK, Line, counted, joined, styled

EMOTES = {
    "worried": "looks worried.",
    "squeal": "squeals with delight!",
    "smile": "smiles.",
    "shrug": "shrugs.",
    "sigh": "sighs.",
    "laugh": "laughs.",
}

# A move of one word need not be a verb at all, so any other is quoted as it stands.
_PLAIN_VERBS = re.compile(
    "accept|call|challenge|check|deal|decline|double|draw|fold|hit|hold|knock|pass|present|resign"
    "|roll|split|stand|stay|stop|surrender|swap|take|wait"
)
_MARK = "\ue000"  # stands round a card's number until the card is coloured
_MOST_CARDS_TOLD = 8


def sides(view: tabletop.View) -> list[list[int]]:
    """The seats of each team."""
    teams = dict.fromkeys(view.teams)
    return [[seat for seat, own in enumerate(view.teams) if own == team] for team in teams]


def some(cards: Sequence[Card | None], style: Style) -> Line:
    if None in cards or len(cards) > _MOST_CARDS_TOLD:
        return styled("a card" if len(cards) == 1 else counted(len(cards), "card"))
    ranks = [card.rank for card in cards if card]
    if all(ranks.count(rank) > 1 for rank in ranks):  # Pairs read best side by side.
        cards = sorted(cards, key=lambda card: ranks.index(card.rank) if card else 0)
    return style.cards(cards)


def move(name: str, verb: str, what: Line) -> Line:
    first, space, rest = spoken(verb).partition(" ")
    if not (what or _PLAIN_VERBS.fullmatch(verb)):
        opening = f"{name}: {first}"
    elif re.search(r"[^aeiou]y$", first):
        opening = f"{name} {first[:-1]}ies"
    else:
        opening = f"{name} {first}" + ("es" if re.search(r"([sxzo]|[cs]h)$", first) else "s")
    return joined([styled(opening + space + rest), what]) + styled(".")


def journey(cards: Sequence[Card | None], source: Address, target: Address, style: Style) -> Line:
    giver, taker = style.owners(source[1]), style.owners(target[1])
    if taker and taker != giver:
        before = f"{taker} {'gets' if len(target[1]) == 1 else 'get'}"
        after = f"from {giver or _the(source[0])}."
    elif giver:
        before = f"{giver} {'moves' if len(source[1]) == 1 else 'move'}"
        after = f"to {spoken(target[0]) if taker else _the(target[0])}."
    else:
        # The cards are the subject, since a zone's name may be singular or plural.
        what = styled("A card") if list(cards) == [None] else some(cards, style)
        verb = "goes" if len(cards) == 1 else "go"
        return what + styled(f" {verb} from {_the(source[0])} to {_the(target[0])}.")
    return joined([styled(before), some(cards, style), styled(after)])


def merged(name: str, made: Line, result: Line) -> Line | None:
    """A move and a journey as one sentence, if this player is the subject of both."""
    verb, deed = (line[0][1].removeprefix(f"{name} ") for line in (made, result))
    if verb == made[0][1] or deed not in ("gets", "moves"):
        return None
    says_it = deed == "gets" and verb in ("draws", "takes") and len(made) == 2
    return [*made[:-1], ("", "" if says_it else f" and {deed}"), *result[1:]]


def deal(shares: Mapping[Address, Sequence[Card | None]], style: Style) -> Line:
    """A small deal that was wholly face up is worth spelling out."""
    cards = [card for share in shares.values() for card in share]
    names = {name for name, _ in shares}
    if None in cards or len(cards) > _MOST_CARDS_TOLD or len(names) > 1:
        return styled("The cards are dealt.")
    parts = (
        styled(f"{style.owners(seats)} ") + style.cards(share)
        for (_, seats), share in shares.items()
    )
    return styled(f"{heading(names.pop())}: ") + joined(parts, ", ") + styled(".")


def end_of_hand(totals: Sequence[Sequence[int]], view: tabletop.View, style: Style) -> Line:
    """The first hand is told as totals, since scores need not start from nothing."""
    parts = []
    for side in sides(view):
        now = totals[-1][side[0]]
        if len(totals) == 1:
            parts.append(f"{style.owners(side)} {now}")
        elif gain := now - totals[-2][side[0]]:
            parts.append(f"{style.owners(side)} {gain:+}")
    return styled(f"After hand {len(totals)}: {', '.join(parts) or 'no change'}.", STRONG)


def described(event: tabletop.Event, style: Style) -> tuple[Line, frozenset[Card]]:
    """Any other event, and the cards that it names."""
    if event.kind == "emote" and event.seat is not None and event.text in EMOTES:
        return styled(f"{style.names[event.seat]} {EMOTES[event.text]}", TALK), frozenset()
    if event.kind == "reveal" and (owners := ends_of(event)[0][1]):
        shower = styled(f"{style.owners(owners)} show{'s' * (len(owners) == 1)} ")
        return shower + style.cards(event.cards) + styled("."), frozenset(filter(None, event.cards))
    cards: dict[str, Card] = {}

    def show(card: Card) -> str:
        cards[str(card.order)] = card
        return f"{_MARK}{card.order}{_MARK}"

    line: Line = []
    emphasis = TALK if event.kind == "emote" else ""
    for n, piece in enumerate(
        re.split(f"{_MARK}([0-9]+){_MARK}", event.describe(style.names, show))
    ):
        line += style.card(cards[piece]) if n % 2 and piece in cards else styled(piece, emphasis)
    return line, frozenset(cards.values())


def _the(zone: str) -> str:
    return spoken(zone) if "[" in zone else f"the {spoken(zone)}"
