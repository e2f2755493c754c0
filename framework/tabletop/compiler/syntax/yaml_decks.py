"""From a deck's YAML to its cards."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from tabletop.cards import Card, Deck, Rank, Suit
from tabletop.compiler.syntax.deck_entries import (
    MOST_PRINTED,
    Checks,
    DeckNotes,
    Entry,
    EntryReader,
    check_size,
    code,
    count_of_copies,
    name,
    name_of_number,
    number,
    scalar,
)
from tabletop.compiler.syntax.faults import MOST_FAULTS, noted
from tabletop.compiler.syntax.sources import quoted
from tabletop.compiler.syntax.tokens import is_word
from tabletop.compiler.syntax.yaml_nodes import (
    Scalar,
    Unreadable,
    Value,
    YamlList,
    YamlMap,
    is_empty,
    read_yaml,
)
from tabletop.diagnostics import Diagnostic, Place, Source, did_you_mean, error

_SECTIONS = ("name", "suits", "ranks", "cards", "overrides", "copies", "print", "ends")

_Part = TypeVar("_Part", Suit, Rank)


@dataclass(slots=True)
class _Face:
    card: Card
    copies: int
    place: Place


def yaml_deck(deck_name: str, source: Source, notes: DeckNotes) -> Deck:
    root = read_yaml(source, notes.faults)
    return _DeckReader(EntryReader(notes, root), notes).deck(deck_name, root)


class _DeckReader:
    def __init__(self, entries: EntryReader, notes: DeckNotes) -> None:
        self.notes, self.faults = notes, notes.faults
        self.entries = entries
        self.sections: dict[str, tuple[Scalar, Value]] = {}
        self.faces: dict[str, _Face] = {}
        self.made = 0  # faces, with those whose codes clash
        self.is_whole = True  # once a fault has cost some cards, their lack is no second fault

    def deck(self, deck_name: str, root: Value) -> Deck:
        """What is left of the deck without its faulty parts."""
        self._find_sections(root)
        if "name" in self.sections and not isinstance(self.sections["name"][1], Scalar):
            self.faults.append(
                Diagnostic("a deck's `name` is one line of text", self.sections["name"][0].place)
            )
        packs = 1
        if "copies" in self.sections:
            with noted(self.faults):
                packs = count_of_copies(scalar(*self.sections["copies"]))
        lacks_ranks, earlier = self.is_whole and "ranks" not in self.sections, len(self.faults)
        suits = [suit for suit, _ in self._list("suits", "a suit", {"symbol": str}, self._suit)]
        if lacks_ranks:  # with the line `ranks:` lost, each rank would be a faulty suit
            del self.faults[earlier + 1 :]
        ranks = self._list("ranks", "a rank", {"copies": count_of_copies}, self._rank)
        extras = self._list("cards", "a card", {"copies": count_of_copies}, self._rank)
        if suits and not ranks and self.is_whole:
            place = self.sections["suits"][0].place
            self._lose(Diagnostic("this deck has suits but no `ranks`", place))
        for suit in suits or (None,):
            for rank, entry in ranks:
                self._add(rank, suit, _copies(entry, packs), entry)
        for rank, entry in extras:
            self._add(rank, None, _copies(entry, 1), entry)
        with noted(self.faults):
            self._override()
        self.notes.check_attributes()
        printed, ends = self._printed(), self._ends()
        faces = [face for face in self.faces.values() if face.copies]
        if not faces and not self.faults:
            raise error("this deck has no cards", root.place, "list its `ranks` or `cards`")
        check_size(sum(face.copies for face in faces), root.place)
        return Deck(
            deck_name,
            tuple(suits),
            tuple(rank for rank, _ in ranks + extras),
            tuple(replace(face.card, order=order) for order, face in enumerate(faces)),
            tuple(face.copies for face in faces),
            root.place,
            printed,
            ends,
        )

    def _printed(self) -> tuple[str, ...]:
        names = self._attributes_in("print")
        if len(names) > MOST_PRINTED:
            message = f"a card has room for {MOST_PRINTED} attributes at most"
            self.faults.append(Diagnostic(message, self.sections["print"][0].place))
        return names

    def _ends(self) -> tuple[str, ...]:
        is_sound, names = not self.faults, self._attributes_in("ends")
        if "ends" in self.sections and is_sound and not self.faults:
            values = [value for end in names for _, value in self.notes.uses[end.casefold()]]
            if len(names) != 2:
                message, hint = "a tile has two ends", "name both, as in `ends: [high, low]`"
                self.faults.append(Diagnostic(message, self.sections["ends"][0].place, hint))
            elif odd := next((v for v in values if not v.text.lstrip("+").isdigit()), None):
                self.faults.append(Diagnostic("a tile's end is a number, from 0 up", odd.place))
        return names

    def _attributes_in(self, section: str) -> tuple[str, ...]:
        """The attributes that a part lists, spelt as the entries spell them."""
        if section not in self.sections:
            return ()
        given = self.sections[section][1]
        known = {word: uses[0][0].text for word, uses in self.notes.uses.items()}
        is_sound, names = not self.faults, []  # a faulty entry may have lost an attribute
        for item in given.items if isinstance(given, YamlList) else [given]:
            if isinstance(item, Scalar) and item.text.casefold() in known:
                names.append(known[item.text.casefold()])
            elif is_sound and isinstance(item, Scalar) and is_word(item.text):
                hint = did_you_mean(item.text, known.values())
                if item.text.lower() in ("name", "text", "image"):
                    hint = "leave it out, as a card always shows it"
                message = f"this deck has no attribute {quoted(item.text)}"
                self.faults.append(Diagnostic(message, item.place, hint))
            elif is_sound:
                hint = f"write it as `{section}: [first, second]`"
                self.faults.append(Diagnostic(f"`{section}` lists attributes", item.place, hint))
        return tuple(dict.fromkeys(names))

    def _lose(self, fault: Diagnostic) -> None:
        self.faults.append(fault)
        self.is_whole = False

    def _find_sections(self, root: Value) -> None:
        if isinstance(root, Unreadable):
            return
        if not isinstance(root, YamlMap):
            hint = "start with `suits:` or `ranks:`, each on a line of its own"
            raise error("this file does not describe a deck", root.place, hint)
        above = ""
        for key, value in root.entries:
            section = key.text.lower()
            if section in _SECTIONS and not isinstance(value, Unreadable):
                self.sections[section] = key, value
                above = section if is_empty(value) else ""
                continue
            self.is_whole = False
            self.sections.pop(above, None)  # it is empty because this line lost its indent
            if not isinstance(value, Unreadable):
                known = "its parts are " + ", ".join(f"`{part}`" for part in _SECTIONS)
                hint = did_you_mean(key.text, _SECTIONS) or known
                message = f"a deck has no part called {quoted(key.text)}"
                self.faults.append(Diagnostic(message, key.place, hint))

    def _list(
        self, section: str, what: str, setting: Checks, make: Callable[[Entry], _Part]
    ) -> list[tuple[_Part, Entry]]:
        if section not in self.sections:
            return []
        key, value = self.sections[section]
        if not isinstance(value, YamlList):
            hint = "start each entry with `- ` on a line of its own, or write `[a, b, c]`"
            self._lose(Diagnostic(f"`{section}` must be a list", key.place, hint))
            return []
        check_size(len(value.items), key.place)
        settings = {"name": name, "code": code, **setting}
        made = []
        for item in value.items:
            entry = self.entries.read(_spelt_out(item), what, settings)
            with noted(self.faults):
                if not entry.lost & {"name", "code"}:
                    made.append((make(entry), entry))
        self.is_whole &= len(made) == len(value.items)
        return made

    def _suit(self, entry: Entry) -> Suit:
        if "name" not in entry.settings:
            raise error("this suit has no `name`", entry.place)
        given = entry.settings["name"]
        suit_name = self.notes.claim("name", given.text, given.place)
        given = entry.settings.get("code", Scalar(given.place, suit_name[0].upper()))
        suit_code = self.notes.claim("suit code", code(given), given.place)
        if not suit_code[0].isalpha():
            raise error("a suit's code must start with a letter", given.place)
        given = entry.settings.get("symbol", given)
        symbol = self.notes.claim("symbol", given.text, given.place)
        return Suit(suit_name, suit_code, symbol, entry.attributes)

    def _rank(self, entry: Entry) -> Rank:
        given_name, given_code = entry.settings.get("name"), entry.settings.get("code")
        if given_name is None:
            if given_code is None or not given_code.text.isdigit():
                raise error("this entry has no `name`", entry.place, "add one, as in `name: queen`")
            given_name = Scalar(given_code.place, name_of_number(number(given_code)))
        rank_name = self.notes.claim("name", given_name.text, given_name.place)
        given_code = given_code or Scalar(given_name.place, rank_name.upper())
        rank_code = self.notes.claim("rank code", code(given_code), given_code.place)
        return Rank(rank_name, rank_code, entry.attributes)

    def _add(self, rank: Rank, suit: Suit | None, copies: int, entry: Entry) -> None:
        card_code, place = rank.code + (suit.code if suit else ""), entry.place
        with noted(self.faults):
            self.notes.claim("card code", card_code, place)
        card_name = (f"{rank.name} of {suit.name}" if suit else rank.name).replace("_", " ")
        attributes = {**(suit.attributes if suit else {}), **rank.attributes}
        card = _with_face(Card(0, card_code, card_name, rank, suit, attributes), entry)
        self.faces[card_code.casefold()] = _Face(card, copies, place)
        self.made += 1
        check_size(self.made, place)

    def _override(self) -> None:
        if "overrides" not in self.sections:
            return
        section, mapping = self.sections["overrides"]
        if not isinstance(mapping, YamlMap):
            hint = "write a line for each card, such as `QS: {points: 13}`"
            raise error("`overrides` must have cards' codes as its keys", section.place, hint)
        for key, value in mapping.entries:
            entry = self.entries.read(
                value, "an override", {"name": str, "copies": count_of_copies}
            )
            face = self.faces.get(key.text.casefold())
            if face is None:
                is_lost = not self.is_whole or isinstance(value, Unreadable)
                if not is_lost and len(self.faults) <= MOST_FAULTS:
                    hint = did_you_mean(key.text, (face.card.code for face in self.faces.values()))
                    message = f"this deck has no card {quoted(key.text)}"
                    self.faults.append(Diagnostic(message, key.place, hint))
                continue
            face.copies = _copies(entry, face.copies)
            face.card = replace(face.card, attributes={**face.card.attributes, **entry.attributes})
            face.card = _with_face(face.card, entry)
            if "name" in entry.settings:
                face.card = replace(face.card, name=entry.settings["name"].text)


def _spelt_out(item: Value) -> Value:
    """A bare `7` in a list is short for `{code: 7}`, and `king` for `{name: king}`."""
    if not isinstance(item, Scalar):
        return item
    key = "code" if item.text.isdigit() else "name"
    return YamlMap(item.place, [(Scalar(item.place, key), item)])


def _with_face(card: Card, entry: Entry) -> Card:
    text, image = entry.face.get("text", card.text), entry.face.get("image", card.image)
    return replace(card, text=text or None, image=image or None)


def _copies(entry: Entry, default: int) -> int:
    return count_of_copies(entry.settings["copies"]) if "copies" in entry.settings else default
