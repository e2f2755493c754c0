"""Small games of three kinds, each with one card that is far too good and one that does nothing."""

from paths import ROOT

from tabletop.folders import SHIPPED

DRAFT = """\
game "Draft"
players 3
deck "own"
zone hand per player, seen by owner
zone passed per player
zone kept per player, seen by owner
rules:
    shuffle stock
    for p in players:
        deal 5 to p.hand
    repeat 4:
        together for p in players:
            ask p to pick card from p.hand to p.kept
        for p in players:
            move p.hand to p.left.passed
        for p in players:
            move p.passed to p.hand
    for p in players:
        p.score = sum(c.points + c.pair * count(o for o in p.kept if o is c) for c in p.kept)
highest score wins
"""
DRAFT_DECK = """\
name,copies,points,pair
Apple,5,3,
Dud,3,,
Pear,5,1,1
Jackpot,2,9,
Plum,5,4,
Fig,5,,2
"""
# The whole deck is dealt, so a card that is kept from one seat must come from another.
DUEL = """\
game "Duel"
players 2
deck "own"
zone hand per player, seen by owner
zone played per player, seen by all
rules:
    shuffle stock
    for p in players:
        deal 6 to p.hand
    repeat 6:
        for p in players:
            ask p to play card from p.hand to p.played
            p.score += card.power + random(1 to 4)
highest score wins
"""
DUEL_DECK = "name,copies,power\nSquire,4,3\nJackpot,1,12\nKnight,3,4\nDud,1,\nArcher,3,2\n"


def written(folder, rules, deck=None):
    (folder / "decks").mkdir(exist_ok=True)
    (folder / "decks/own.csv").write_text(deck or "name\nace")
    (folder / "own.rules").write_text(rules)
    return folder / "own.rules"


def deck_builder(folder):
    guild = ROOT / "examples/guild"
    deck = (guild / "decks/guild.csv").read_text() + "Jackpot,8,3,5\nDud,8,4\n"
    return written(folder, (guild / "guild.rules").read_text().replace('"guild"', '"own"'), deck)


def smallholding(folder):
    """With two more cards that are always on sale."""
    deck = (SHIPPED / "decks/smallholding.yaml").read_text(encoding="utf-8")
    deck += "  - {name: Jackpot, kind: goods, cost: 2, value: 9, copies: 12}\n"
    deck += "  - {name: Dud, kind: land, cost: 7}\n"
    path = written(folder, 'extend smallholding\ndeck "own"\n')
    (folder / "decks/own.csv").unlink()
    (folder / "decks/own.yaml").write_text(deck, encoding="utf-8")
    return path


PLANTED = {
    "deck-builder": deck_builder,
    "draft": lambda folder: written(folder, DRAFT, DRAFT_DECK),
    "dealt hands": lambda folder: written(folder, DUEL, DUEL_DECK),
}
