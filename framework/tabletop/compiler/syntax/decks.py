"""From a deck's YAML to its cards."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop import limits
from tabletop.cards import Card, Deck, Rank, Suit
from tabletop.compiler.syntax.deck_entries import Entry, EntryReader, code, name, number, scalar
from tabletop.compiler.syntax.sources import quoted
from tabletop.compiler.syntax.yaml_nodes import Scalar, Value, YamlList, YamlMap, read_yaml
from tabletop.diagnostics import Place, Source, did_you_mean, error

_SECTIONS = ("suits", "ranks", "cards", "overrides", "copies")
_NUMBER_NAMES = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen",
)  # fmt: skip


@dataclass(slots=True)
class _Face:
    card: Card
    copies: int
    place: Place


def read_deck(deck_name: str, source: Source) -> Deck:
    return _DeckReader(read_yaml(source)).deck(deck_name)


class _DeckReader:
    def __init__(self, root: Value) -> None:
        if not isinstance(root, YamlMap):
            hint = "start with `suits:` or `ranks:`, each on a line of its own"
            raise error("this file does not describe a deck", root.place, hint)
        self.place = root.place
        self.entries = EntryReader()
        self.sections: dict[str, tuple[Scalar, Value]] = {}
        self.claimed: dict[tuple[str, str], Place] = {}
        self.faces: dict[str, _Face] = {}
        for key, value in root.entries:
            if key.text.lower() not in _SECTIONS:
                known = "its parts are " + ", ".join(f"`{section}`" for section in _SECTIONS)
                hint = did_you_mean(key.text, _SECTIONS) or known
                raise error(f"a deck has no part called {quoted(key.text)}", key.place, hint)
            self.sections[key.text.lower()] = key, value

    def deck(self, deck_name: str) -> Deck:
        packs = _count(scalar(*self.sections["copies"])) if "copies" in self.sections else 1
        suits = [self._suit(entry) for entry in self._list("suits", "a suit", "symbol")]
        ranks = [(self._rank(entry), entry) for entry in self._list("ranks", "a rank", "copies")]
        extras = [(self._rank(entry), entry) for entry in self._list("cards", "a card", "copies")]
        if suits and not ranks:
            raise error("this deck has suits but no `ranks`", self.sections["suits"][0].place)
        for suit in suits or (None,):
            for rank, entry in ranks:
                self._add(rank, suit, _copies(entry, packs), entry.place)
        for rank, entry in extras:
            self._add(rank, None, _copies(entry, 1), entry.place)
        self._override()
        faces = [face for face in self.faces.values() if face.copies]
        if not faces:
            raise error("this deck has no cards", self.place, "list its `ranks` or `cards`")
        _check_size(sum(face.copies for face in faces), self.place)
        return Deck(
            deck_name,
            tuple(suits),
            tuple(rank for rank, _ in ranks + extras),
            tuple(replace(face.card, order=order) for order, face in enumerate(faces)),
            tuple(face.copies for face in faces),
            self.place,
        )

    def _list(self, section: str, what: str, setting: str) -> list[Entry]:
        if section not in self.sections:
            return []
        key, value = self.sections[section]
        if not isinstance(value, YamlList):
            hint = "start each entry with `- ` on a line of its own, or write `[a, b, c]`"
            raise error(f"`{section}` must be a list", key.place, hint)
        _check_size(len(value.items), key.place)
        return [
            self.entries.read(_spelt_out(item), what, ("name", "code", setting))
            for item in value.items
        ]

    def _suit(self, entry: Entry) -> Suit:
        if "name" not in entry.settings:
            raise error("this suit has no `name`", entry.place)
        given = entry.settings["name"]
        suit_name = self._claim("name", name(given), given.place)
        given = entry.settings.get("code", Scalar(given.place, suit_name[0].upper()))
        suit_code = self._claim("suit code", code(given), given.place)
        if not suit_code[0].isalpha():
            raise error("a suit's code must start with a letter", given.place)
        given = entry.settings.get("symbol", given)
        return Suit(
            suit_name, suit_code, self._claim("symbol", given.text, given.place), entry.attributes
        )

    def _rank(self, entry: Entry) -> Rank:
        given_name, given_code = entry.settings.get("name"), entry.settings.get("code")
        if given_name is None:
            if given_code is None or not code(given_code).isdigit():
                raise error("this entry has no `name`", entry.place, "add one, as in `name: queen`")
            value = number(given_code)
            spelt = _NUMBER_NAMES[value] if value < len(_NUMBER_NAMES) else f"rank_{value}"
            given_name = Scalar(given_code.place, spelt)
        rank_name = self._claim("name", name(given_name), given_name.place)
        given_code = given_code or Scalar(given_name.place, rank_name.upper())
        rank_code = self._claim("rank code", code(given_code), given_code.place)
        return Rank(rank_name, rank_code, entry.attributes)

    def _claim(self, kind: str, word: str, place: Place) -> str:
        """Letter case does not tell two words apart, as a player may type either."""
        if earlier := self.claimed.get((kind, word.casefold())):
            hint = "give each its own `code`" if "code" in kind else ""
            note = f"it is also at {earlier}"
            raise error(f"the {kind} `{word}` is used twice", place, hint, [note])
        self.claimed[kind, word.casefold()] = place
        return word

    def _add(self, rank: Rank, suit: Suit | None, copies: int, place: Place) -> None:
        card_code = self._claim("card code", rank.code + (suit.code if suit else ""), place)
        card_name = (f"{rank.name} of {suit.name}" if suit else rank.name).replace("_", " ")
        attributes = {**(suit.attributes if suit else {}), **rank.attributes}
        card = Card(0, card_code, card_name, rank, suit, attributes)
        self.faces[card_code.casefold()] = _Face(card, copies, place)
        _check_size(len(self.faces), place)

    def _override(self) -> None:
        if "overrides" not in self.sections:
            return
        section, mapping = self.sections["overrides"]
        if not isinstance(mapping, YamlMap):
            hint = "write a line for each card, such as `QS: {points: 13}`"
            raise error("`overrides` must have cards' codes as its keys", section.place, hint)
        for key, value in mapping.entries:
            face = self.faces.get(key.text.casefold())
            if face is None:
                hint = did_you_mean(key.text, (known.card.code for known in self.faces.values()))
                raise error(f"this deck has no card {quoted(key.text)}", key.place, hint)
            entry = self.entries.read(value, "an override", ("name", "copies"))
            face.copies = _copies(entry, face.copies)
            face.card = replace(face.card, attributes={**face.card.attributes, **entry.attributes})
            if "name" in entry.settings:
                face.card = replace(face.card, name=entry.settings["name"].text)


def _spelt_out(item: Value) -> Value:
    """A bare `7` in a list is short for `{code: 7}`, and `king` for `{name: king}`."""
    if not isinstance(item, Scalar):
        return item
    key = "code" if item.text.isdigit() else "name"
    return YamlMap(item.place, [(Scalar(item.place, key), item)])


def _copies(entry: Entry, default: int) -> int:
    return _count(entry.settings["copies"]) if "copies" in entry.settings else default


def _count(value: Scalar) -> int:
    copies = number(value)
    if copies < 0:
        raise error("`copies` cannot be less than 0", value.place)
    _check_size(copies, value.place)
    return copies


def _check_size(cards: int, place: Place) -> None:
    if cards > limits.CARDS:
        raise error(f"this deck has more than the limit of {limits.CARDS} cards", place)
