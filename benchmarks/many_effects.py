"""Writes the rules of a deck-builder with any number of card effects, no two of them alike.

The effects share helper functions, some of which ask a player and call further helpers. The deck
stays the same, so that only the text grows: a card's effect depends on the card and on the turn.
"""

import random

OPENING = """\
## Play cards for their effects, and buy better ones. The most points after eight turns each win.
game "Many Effects"
players 2 to 4, usually 3
deck "french"

zone hand per player, seen by owner
pile library per player
pile discard per player, seen by all
zone market, seen by all
zone trash, seen by all
var coins per player = 0, seen by all
var shields per player = 0, seen by all
var turn = 0, seen by all

define draw(p, n):
    repeat n:
        if not p.library:
            move p.discard to p.library
            shuffle p.library
        deal 1 from p.library to p.hand if p.library

define discard_some(p, n):
    repeat n:
        if p.hand:
            ask p to discard card from p.hand to p.discard

define trash_one(p, reward):
    ask p:
        to keep
        to trash card from p.hand to trash:
            p.coins += reward
            draw(p, 1)

define buy(p, discount):
    ask p:
        to pass
        to buy card from market to p.discard:
            require card.pips <= p.coins + discount "You cannot afford that."
            p.coins = max(0, p.coins + discount - card.pips)
            deal 1 to market if stock

define blocks(p):
    ask p:
        to allow:
            return false
        to block:
            require p.shields > 0 "You have no shield."
            p.shields -= 1
            draw(p, 1)
            return true

define attack(target, harm):
    if not blocks(target):
        target.score -= harm
        discard_some(target, 1)

define attack_all(p, harm):
    for other in players from p.left if other is not p:
        attack(other, harm)
"""

RULES = """
rules:
    shuffle stock
    deal 5 to market
    for p in players:
        deal 7 to p.library
    repeat 8:
        for p in players:
            turn += 1
            draw(p, 2)
            if p.hand:
                ask p to play card from p.hand to p.discard
                take_effect(p, (card.pips * 4 + number(card.suit) + turn * 52) % {effects})
            buy(p, 0)

highest score wins
"""

STEPS = (
    "draw(p, {small})",
    "discard_some(p.{side}, {small})",
    "trash_one(p, {large})",
    "buy(p, {large})",
    "attack(p.{side}, {large})",
    "attack_all(p, {small})",
    "p.shields += {small}",
    "p.coins += {small} * count(c for c in p.discard if c.suit is {suit})",
    "if p.coins > {large}:\n        attack(p.{side}, {small})\n    else:\n        draw(p, {small})",
    "buy(p, {small}) if any(c.suit is {suit} for c in market)",
)


def many_effects(effects: int) -> str:
    """The same number always gives the same text."""
    luck = random.Random(1)
    bodies: dict[str, None] = {}
    while len(bodies) < effects:
        steps = [_filled(step, luck) for step in luck.sample(STEPS, luck.randint(2, 4))]
        bodies["".join(f"    {step}\n" for step in steps)] = None
    functions = "".join(f"\ndefine effect_{n}(p):\n{body}" for n, body in enumerate(bodies))
    calls = "".join(f"    effect_{n}(p) if which == {n}\n" for n in range(effects))
    dispatch = f"\ndefine take_effect(p, which):\n{calls}"
    return OPENING + functions + dispatch + RULES.format(effects=effects)


def _filled(step: str, luck: random.Random) -> str:
    return step.format(
        small=luck.randint(1, 3),
        large=luck.randint(2, 12),
        side=luck.choice(["left", "right"]),
        suit=luck.choice(["clubs", "diamonds", "hearts", "spades"]),
    )
