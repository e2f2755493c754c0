"""What is doubtful in a sound deck. These are warnings, since a saved game may rely on any."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path

from tabletop.cards import Deck
from tabletop.compiler.syntax import tree
from tabletop.compiler.syntax.deck_entries import Uses
from tabletop.compiler.syntax.decks import SHEET_SUFFIXES, read_deck_with_notes
from tabletop.compiler.syntax.yaml_nodes import Scalar
from tabletop.diagnostics import Diagnostic, Place, did_you_mean
from tabletop.pictures import NoPicture, read_picture
from tabletop.wording import counted

_WORDS_FOR_COPIES = ("qty", "quantity", "count", "amount", "cnt", "duplicates", "how_many")
_LIKENESS = 0.75  # two letters swapped in a word of four


def deck_warnings(deck: Deck, games: Iterable[tree.Ruleset]) -> list[Diagnostic]:
    """An attribute that one of the games reads, or that the cards show, is taken as meant."""
    notes = read_deck_with_notes(deck.name, deck.place.source)[1]
    read = {name for game in games for name in _attributes_read(game)}
    meant = {name.casefold() for name in (*read, *deck.printed, *deck.ends, "colour", "color")}
    found = [*_meant_as_copies(notes.uses, meant), *_misspelt(deck, notes.uses, meant)]
    found += *notes.warnings, *_unread_sheets(deck)
    if not ("image" in notes.uses and "image" in meant):
        found += _unreadable(Path(deck.place.source.name).parent, notes.pictures)
    return sorted(found, key=lambda warning: (warning.place.line, warning.place.column))


def _attributes_read(game: tree.Ruleset) -> Iterator[str]:
    left: list[object] = [module.declarations for module in game.modules]
    while left:
        node = left.pop()
        if isinstance(node, tree.Attribute):
            yield node.name.text
        if isinstance(node, tuple | list):
            left += node
        elif is_dataclass(node) and not isinstance(node, Place):
            left += (getattr(node, field.name) for field in fields(node))


def _unread_sheets(deck: Deck) -> Iterator[Diagnostic]:
    path = Path(deck.place.source.name)
    for sheet in map(path.with_suffix, SHEET_SUFFIXES if path.suffix == ".yaml" else ()):
        if sheet.exists():
            message = f"`{sheet.name}` is not read, since this file has the same name"
            yield Diagnostic(message, deck.place, "move one of them away", severity="warning")


def _meant_as_copies(uses: Uses, meant: set[str]) -> Iterator[Diagnostic]:
    for word in _WORDS_FOR_COPIES:
        if word in uses and word not in meant and uses[word][0][1].text.isdigit():
            key = uses[word][0][0]
            message = f"`{key.text}` makes no copies: it is an attribute, which no rule reads"
            hint = "write `copies` to say how many there are of a card"
            yield Diagnostic(message, key.place, hint, severity="warning")


def _misspelt(deck: Deck, uses: Uses, meant: set[str]) -> Iterator[Diagnostic]:
    """Of two attributes that look alike and never meet, blames the unread or the rarer one."""
    holders = [{name.casefold() for name in card.attributes} for card in deck.cards]
    weight = {word: (word in meant, len(uses[word]), -n) for n, word in enumerate(uses)}
    for word in (word for word in uses if word not in meant):
        others = [other for other in uses if weight[other] > weight[word]]
        for other in difflib.get_close_matches(word, others, cutoff=_LIKENESS):
            is_override = len(uses[word]) == 1 and sum(word in held for held in holders) == 1
            meet = any({word, other} <= held for held in holders)
            if not meet or (is_override and sorted(word) == sorted(other)):
                key, usual = uses[word][0][0], uses[other][0][0].text
                message = f"`{key.text}` is an attribute of its own, which no rule reads"
                note = f"the deck gives `{usual}` {counted(len(uses[other]), 'time')}"
                yield Diagnostic(message, key.place, f"did you mean `{usual}`?", (note,), "warning")
                break


def _unreadable(folder: Path, pictures: Iterable[Scalar]) -> Iterator[Diagnostic]:
    for image in {picture.text: picture for picture in reversed(list(pictures))}.values():
        try:
            read_picture(folder, image.text)
        except NoPicture as fault:
            path = folder / image.text
            hint = did_you_mean(path.name, _names_in(path.parent) - {path.name})
            notes = (f"it is looked for at {path}", "the card is drawn without it")
            message = f"the picture `{image.text}` {fault}"
            yield Diagnostic(message, image.place, hint, notes, "warning")


def _names_in(folder: Path) -> set[str]:
    try:
        return {path.name for path in folder.iterdir()}
    except OSError:
        return set()
