"""Small rulesets that several tests share, and ways to write others."""

import textwrap
from functools import cache

import tabletop

# A small game with a choice of several cards, hidden hands and many deals.
DUEL = """\
## Set two cards aside, then play the rest for their pips.
game "Duel"
players 2 to 4, usually 3
deck "french"
option rounds = 3 in 1 to 9999 "How many hands to play"

zone hand per player, seen by owner
zone aside per player, seen by owner
pile shown, seen by all

rules:
    play hands until hand_number >= rounds:
        gather
        shuffle stock
        for p in players:
            deal 4 to p.hand
        for p in players:
            ask p to keep 2 cards from p.hand to p.aside
        repeat 2:
            for p in players:
                ask p to play card from p.hand to shown
                p.score += card.pips

highest score wins
"""


# Two hands of three cards each, played to a pile. Two packs from four players.
SAMPLER = """\
game "Sampler"
players 2 to 4
option bonus = 0 in 0 to 9 "Added to each card"
deck "french":
    packs 2 if players == 4
zone hand per player, seen by owner
pile table, seen by all
define worth(card) = card.pips + bonus
define turn(p):
    ask p to play card from p.hand to table:
        forbid card is QS "The queen stays."
    p.score += worth(card)
    announce "{p} plays {card}."
rules:
    play hands until hand_number == 2:
        gather
        shuffle stock
        for p in players:
            deal 3 to p.hand
        for p in players:
            turn(p)
highest score wins
"""


# Rules that tell the table two things about hidden hands, to test both samplers on.
TWO_ANSWERS = """
rules:
    shuffle stock
    for p in players:
        deal 2 to p.hand
    if public(any(c.rank is 2 for c in seat(0).hand)):
        announce "A two."
    if public(any(c.suit is hearts for c in seat(1).hand)):
        announce "A heart."
    ask seat(0) to wait
"""


@cache
def one_hand(path):
    game = tabletop.load(path)
    return tabletop.load(path, {"hands": 1}) if "hands" in game.options else game


def rules_file(folder, *parts, name="game"):
    path = folder / f"{name}.rules"
    path.write_text("".join(textwrap.dedent(part).lstrip("\n") for part in parts), encoding="utf-8")
    return path


def written(folder, text, players="2", deck='deck "french"', ending="highest score wins"):
    """A game with this text between its usual first and last lines."""
    head = f'game "Trial"\nplayers {players}\n{deck}\n'
    path = folder / "trial.rules"
    path.write_text(f"{head}{textwrap.dedent(text)}\n{ending}\n", encoding="utf-8")
    return tabletop.load(path)
