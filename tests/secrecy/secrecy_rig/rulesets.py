"""Writes a small ruleset from a seed."""

import re
from functools import cache
from math import factorial
from random import Random
from textwrap import indent
from typing import NamedTuple

import tabletop

from .forms import DECKS, DECLARATIONS, FORMS, NEED_A_DECK

# How often each number of players and of teams comes up. Rival teams take four players.
_TABLES = {(2, None): 13, (3, None): 4, (2, 1): 1, (3, 1): 1, (4, 2): 1}
_DEEPEST = 7
_PLAINEST = {"number": "1", "test": "flag"}  # for when no form fits
_PLAINEST_STATEMENT = "flag = not flag"
_DECK = """\
suits: [hearts, spades]
ranks: [{name: jack, code: J, pips: 0}, {name: queen, code: Q, pips: 1},
        {name: king, code: K, pips: 2}]
overrides:
"""


class Ruleset(NamedTuple):
    text: str
    deck: str  # the text of decks/small.yaml, if the rules need it
    forms: frozenset[str]

    def load(self, folder):
        if self.deck:
            (folder / "decks").mkdir(exist_ok=True)
            (folder / "decks/small.yaml").write_text(self.deck, encoding="utf-8")
        path = folder / "generated.rules"
        path.write_text(self.text, encoding="utf-8")
        return tabletop.load(path)

    def __str__(self):
        return self.text + (f"\n# decks/small.yaml\n{self.deck}" if self.deck else "")


def ruleset(seed):
    random = Random(seed)
    players, teams = random.choices(list(_TABLES), list(_TABLES.values()))[0]
    deck = random.choices([None, *DECKS], [16, 13, 6, 2, 1.2, 0.3])[0]
    cards = DECKS.get(deck, {})
    writer = _Writer(random, players, cards, most_ways=random.choice([24] * 6 + [48] * 3 + [150]))
    has_hands = sum(cards.values()) < 4 and random.random() < 0.07
    passes = 2 if has_hands else 1
    if has_hands:
        writer.most_ways = 100
    kinds = ["deal" if deck else "opening", *["step"] * random.randint(2, 5 - passes), "ending"]
    body = "\n".join(writer.write(kind, passes) for kind in kinds)
    if has_hands:
        body = "play hands until hand_number == 2:\n" + _indented("gather\n" * bool(deck) + body)

    lines = ['game "Generated"', f"players {players}"]
    lines += [f"teams {teams}"] * bool(teams) + ['deck "small"'] * bool(deck)
    names = _names_in(body)
    lines += [text.replace("|", "\n") for name, text in DECLARATIONS.items() if name in names]
    lines += ["rules:", _indented(body), "highest score wins\n"]
    traits = {"teams": teams, "hands": has_hands, f"deck {deck}": deck}
    forms = writer.forms | {trait for trait, holds in traits.items() if holds}
    return Ruleset("\n".join(lines), _deck_text(cards), frozenset(forms))


class _Writer:
    def __init__(self, random, players, cards, most_ways):
        self.forms = set()
        self.most_ways = most_ways
        self._random = random
        self._players = players
        self._cards = sum(cards.values())
        self._has_copies = self._cards > len(cards)
        self._ways = 1
        self._names = {"stock"} if cards else set()  # those that may hold a secret by now
        self._owners = {}  # for each name that is per player, the seats for which it may
        self._in_stock = self._cards  # at least

    def write(self, kind, passes, depth=0):
        """A form of this kind with its gaps filled, which will run so many times."""
        forms = FORMS[kind]
        fitting = [name for name, form in forms.items() if self._fits(kind, form, passes, depth)]
        if not fitting:
            return _PLAINEST.get(kind, _PLAINEST_STATEMENT)
        [name] = self._random.choices(fitting, [self._weight(forms[name]) for name in fitting])
        form = forms[name]
        self.forms.add(name)
        self._ways *= form.ways**passes
        if "shuffle stock" in form.text:
            self._ways *= factorial(self._cards) ** passes
            self.most_ways = max(self.most_ways, 3 * self._ways)  # leave room for a choice
        lines = []
        for line in self._with_players(form.text).split("|"):
            margin = line[: len(line) - len(line.lstrip())]
            filled = re.sub(
                r"<(\w+)>",
                lambda gap: self.write(gap[1], passes * form.passes, depth + 1),
                line.lstrip(),
            )
            self._take_in(line)
            lines.append(indent(filled, margin))
        return "\n".join(lines)

    def _with_players(self, text):
        """Mostly a player who has what the form reads, or else it would seldom do anything."""
        seats = range(self._players)
        seats = self._random.sample(seats, len(seats))
        if (read := re.search(r"(?<!to )<([pq])>\.(\w+)", text)) and self._random.random() < 0.9:
            seats.sort(key=lambda seat: seat not in self._owners.get(read[2], ()))
            if read[1] == "q":
                seats[:2] = seats[1], seats[0]
        return text.replace("<p>", f"seat({seats[0]})").replace("<q>", f"seat({seats[1]})")

    def _take_in(self, line):
        """Keeps a rough note of where secrets and cards may be."""
        self._names |= _names_in(line) - _zones_read_in(line) - {"stock"}
        for seat, name in re.findall(r"(?:^\s*|to )(?:seat\((\d)\)|\w+)\.(\w+)", line):
            self._owners.setdefault(name, set()).update(
                [int(seat)] if seat else range(self._players)
            )
        if line == "gather":
            self._in_stock = self._cards
            self._names.add("stock")
        elif dealt := re.search(r"deal (\d) to (each)?", line):
            self._in_stock -= int(dealt[1]) * (self._players if dealt[2] else 1)
            if self._in_stock <= 0:
                self._names.discard("stock")

    def _fits(self, kind, form, passes, depth):
        names = _names_in(form.text)
        return not (
            (form.ways > 1 and self._ways * form.ways**passes > self.most_ways)
            or (names & NEED_A_DECK and not self._cards)
            or (self._has_copies and not form.copies)
            or (kind in _PLAINEST and not names <= self._names)
            or (depth >= _DEEPEST and re.search(r"<\w\w+>", form.text))
        )

    def _weight(self, form):
        """Forms that touch the secrets so far are likelier, so that they bear on each other."""
        names = _names_in(form.text)
        if not names or "shuffle stock" in form.text:
            return form.weight
        if not _zones_read_in(form.text) <= self._names:
            return form.weight / 20
        if names & NEED_A_DECK:
            return form.weight * 2
        return form.weight * (2 if names <= self._names else 0.7)


@cache
def _names_in(text):
    """The names of state that a text uses, with those of the functions that it calls."""
    words = set(re.findall(r"\w+", text))
    for word in words & DECLARATIONS.keys():
        words |= set(re.findall(r"\w+", DECLARATIONS[word]))
    return frozenset(words & {*DECLARATIONS, *NEED_A_DECK, "roll"})


@cache
def _zones_read_in(text):
    """Those that it does not itself put cards in."""
    filled = set(re.findall(r"to (?:\S+\.)?(\w+)", text)) - set(re.findall(r"if (\w+)", text))
    return _names_in(text) & NEED_A_DECK - filled - {"gather", "kept"}


def _indented(text):
    return indent(text, "    ")


def _deck_text(cards):
    codes = [rank + suit for rank in "JQK" for suit in "HS"]
    copies = "".join(f"  {code}: {{copies: {cards.get(code, 0)}}}\n" for code in codes)
    return _DECK + copies if cards else ""
