"""Makes English of the names in a ruleset."""

from __future__ import annotations

import re

from tabletop.wording import plural

# A move can be called anything, such as `alone` or `grand`. Any that is not here is "chosen".
_VERBS = """
    accept accuse act add advance agree aim allow announce answer ante apply approve arrange ask
    assign attack auction ban banish bank beat beg begin bet bid block bluff borrow break bring
    build burn bury buy call cancel capture carry cash cast catch challenge change charge cheat
    check choose claim clear climb close collect combine come complete concede continue copy count
    counter cover craft cross cut dare deal declare decline defend deliver demand deny deploy
    deposit destroy dig discard divide donate double doubt draft draw drop duck dump eat eliminate
    end enter equip escape establish exchange exile explore extend feed fight fill find finish fire
    fish flee flip fly fold follow force forfeit gain gamble gather get give go grab guard guess
    harvest have heal help hide hint hire hit hold hunt insure invest invite join jump keep kill
    knock lay lead leave lend lift load lock look lose lower make mark match meld merge mine move
    name nominate offer open order overcall pack pair pass pay peek peg pick place plant play
    plunder point pop present press promise promote propose protect pull purchase push put quit
    raise reach read receive recruit redeal redouble redraw refill refuse reject release remove
    repeat replace reroll reserve resign rest retire retreat return reveal reverse ride risk rob
    roll ruff run sacrifice sail save say score scout search see select sell send serve set settle
    share shed shift shoot shove show shuffle signal sit skip slap slide snap solo sort spend spin
    split spy stack stake stand start stash stay steal step stick stop store strike submit suggest
    summon supply support surrender swap sweep switch take tap target tell think throw toss touch
    trade transfer trash trump try tuck turn twist undo unload upgrade use veto visit vote wager
    wait walk watch win wish withdraw work yield
"""
_KNOWN = frozenset(_VERBS.split())
_IRREGULAR = {"go": "goes", "have": "has", "undo": "undoes", "veto": "vetoes"}
_PREPOSITIONS = ("at", "for", "in", "off", "on", "out", "to", "under")
_PARTICIPLES = ("drawn", "held", "hidden", "kept", "laid", "lost", "shown", "spent", "taken", "won")
_DIRECTIONS = ("aside", "down", "up")


def spoken(name: str) -> str:
    return " ".join(name.replace("_", " ").split())


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def heading(name: str) -> str:
    return capitalised(spoken(name))


def is_verb(name: str) -> bool:
    return spoken(name).partition(" ")[0].lower() in _KNOWN


def to_do(verb: str) -> str:
    """As after "to": `pick up`, or `choose grand`."""
    return spoken(verb) if is_verb(verb) else f"choose {spoken(verb)}"


def does(verb: str) -> str:
    """As after a name: `picks up`, or `chooses grand`."""
    first, space, rest = to_do(verb).partition(" ")
    return _IRREGULAR.get(first.lower(), plural(first.lower())) + space + rest


def zone_noun(name: str) -> str:
    """As after "the": `stock`, `played cards` or `cards in play`."""
    words = spoken(name)
    first, last = words.partition(" ")[0], words.rpartition(" ")[2]
    if first in _PREPOSITIONS:
        return f"cards {words}"
    describes = last in _PARTICIPLES + _DIRECTIONS or re.search(r"...[^e]ed$", last)
    return f"{words} cards" if describes else words
