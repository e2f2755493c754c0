"""Format 1: JSON Lines, with a header and then a line for each thing that happened.

A save may come from a stranger, so every field is checked here before anything uses it.
"""

from __future__ import annotations

import codecs
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from tabletop import limits
from tabletop.diagnostics import TabletopError, printable
from tabletop.engine.game import Game, game_from_texts
from tabletop.engine.state import State

FORMAT = 1
LONGEST_NAME = 24
LONGEST_EMOTE = 200


class SaveError(TabletopError):
    """A save that cannot be read or written."""


class SavedSeat(NamedTuple):
    name: str
    spec: str


@dataclass(frozen=True)
class Header:
    game: str
    options: Mapping[str, object]
    seats: tuple[SavedSeat, ...]
    seed: int
    texts: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    move: str
    joined: bool = False  # made in one go with the move before, and so undone with it
    over: bool = False  # lets `resume` pass over finished games without playing them through
    line: int = 0
    level: str | None = None  # that the bots were set to, since the move before


@dataclass(frozen=True, slots=True)
class Emoted:
    seat: int
    text: str
    line: int = 0


@dataclass(frozen=True, slots=True)
class Undone:
    moves: int


Entry = Played | Emoted


@dataclass
class SavedGame:
    """A save's content, less what was undone."""

    name: str
    header: Header
    entries: list[Entry] = field(default_factory=list)
    sound_bytes: int = 0
    torn_line: int | None = None
    level: object = None  # the last that any move gave, even one that was undone

    @property
    def moves(self) -> list[Played]:
        return [entry for entry in self.entries if isinstance(entry, Played)]


def encode(item: Header | Entry | Undone) -> bytes:
    fields: dict[str, object]
    match item:
        case Header():
            fields = {
                "format": FORMAT,
                "game": item.game,
                "options": dict(item.options),
                "seats": [seat._asdict() for seat in item.seats],
                "seed": item.seed,
                "texts": dict(item.texts),
            }
        case Played():
            fields = {"seat": item.seat, "move": item.move}
            fields |= {flag: True for flag in ("joined", "over") if getattr(item, flag)}
            fields |= {"level": item.level} if item.level else {}
        case Emoted():
            fields = {"seat": item.seat, "emote": item.text}
        case Undone():
            fields = {"undo": item.moves}
    return json.dumps(fields).encode("ascii") + b"\n"


def decode(name: str, content: bytes) -> SavedGame:
    """Only the last line may be incomplete. It is left out of `sound_bytes`."""
    lines = content.rstrip().splitlines(keepends=True)
    if not lines:
        raise _damage(name, 1, "this file is empty, so it is not a saved game")
    number = 1
    try:
        header = _header(_object(lines[0].removeprefix(codecs.BOM_UTF8)))
        saved = SavedGame(name, header, sound_bytes=len(content))
        for number, line in enumerate(lines[1:], start=2):
            if not line.strip():
                continue
            fields = _object(line)
            if fields is None and number == len(lines):
                saved.sound_bytes, saved.torn_line = sum(map(len, lines[:-1])), number
            else:
                _add_entry(saved, fields, number)
    except _Malformed as fault:
        raise _damage(name, number, str(fault)) from None
    return saved


def take_back(entries: list[Entry], moves: int) -> bool:
    """Drops the last moves and whatever was said since. False if there were not that many."""
    while moves and entries:
        moves -= isinstance(entries.pop(), Played)
    return not moves


# Saves of one game share it, since a card room may have hundreds open.
_games: WeakValueDictionary[str, Game] = WeakValueDictionary()


def game_of(saved: SavedGame) -> Game:
    """The game as it was saved, made without opening any other file."""
    name, texts, options = saved.header.game, saved.header.texts, saved.header.options
    key = json.dumps([name, dict(texts), sorted(options.items())])
    try:
        return _games.get(key) or _games.setdefault(key, game_from_texts(name, texts, options))
    except TabletopError as fault:
        raise _damage(saved.name, 1, f"the rules in this save do not load\n{fault}") from fault


def play_through(saved: SavedGame, game: Game) -> State:
    line = 1
    try:
        state = game.start(len(saved.header.seats), saved.header.seed)
        for entry in saved.entries:
            line = entry.line
            if isinstance(entry, Emoted):
                state.emote(entry.seat, entry.text)
            elif state.is_over:
                raise TabletopError("The game was already over.")
            elif entry.seat != state.to_move:
                raise TabletopError(f"It was the turn of seat {state.to_move}.")
            else:
                state.apply(entry.move)
    except TabletopError as fault:
        raise _damage(saved.name, line, f"this line does not fit the game\n{fault}") from fault
    return state


class _Malformed(Exception):
    pass


def _damage(name: str, line: int, message: str) -> SaveError:
    return SaveError(f"{printable(name)}:{line}:1: {message}")


def _object(line: bytes) -> dict[str, Any] | None:
    try:
        value = json.loads(line.decode("utf-8"))
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _header(fields: dict[str, Any] | None) -> Header:
    if fields is None or "format" not in fields:
        raise _Malformed("this is not a saved game, or its first line is damaged")
    version = _field(fields, "format", int)
    if version > FORMAT:
        raise _Malformed(
            f"this save is in format {str(version)[:20]}, which is newer than this Tabletop reads "
            f"({FORMAT})\nhelp: upgrade Tabletop to open it"
        )
    _expect(version == FORMAT, "`format` is not a known version")

    game, options = _field(fields, "game", str), _field(fields, "options", dict)
    seats, texts = _field(fields, "seats", list), _field(fields, "texts", dict)
    _expect(0 < len(game) <= 255 and "/" not in game and game.isprintable(), "`game` is not a name")
    _expect(
        all(type(value) in (int, bool, str) for value in options.values()),
        "an option is not a number, truth or word",
    )
    _expect(1 <= len(seats) <= limits.PLAYERS, f"a table has 1 to {limits.PLAYERS} seats")
    _expect(
        bool(texts) and all(isinstance(text, str) for text in texts.values()),
        "`texts` does not hold the rules",
    )
    return Header(game, options, tuple(map(_seat, seats)), _field(fields, "seed", int), texts)


def _seat(fields: Any) -> SavedSeat:
    _expect(isinstance(fields, dict), "a seat has no `name` and `spec`")
    seat = SavedSeat(_field(fields, "name", str), _field(fields, "spec", str))
    _expect(
        0 < len(seat.name) <= LONGEST_NAME and seat.name.isprintable(),
        f"a seat's name is not 1 to {LONGEST_NAME} printable characters",
    )
    _expect(seat.spec.isprintable(), "a seat's `spec` is not printable")
    return seat


def _add_entry(saved: SavedGame, fields: dict[str, Any] | None, line: int) -> None:
    if fields is None:
        raise _Malformed("this line is damaged: it is not a JSON object")
    if "undo" in fields:
        moves = _field(fields, "undo", int)
        _expect(moves > 0 and take_back(saved.entries, moves), "it undoes moves never made")
        return
    seat = _field(fields, "seat", int)
    _expect(0 <= seat < len(saved.header.seats), "the table has no such seat")
    if "emote" in fields:
        text = _field(fields, "emote", str)
        _expect(0 < len(text) <= LONGEST_EMOTE and text.isprintable(), "the emote is not one line")
        saved.entries.append(Emoted(seat, text, line))
    else:
        joined, over = fields.get("joined") is True, fields.get("over") is True
        saved.entries.append(Played(seat, _field(fields, "move", str), joined, over, line))
        saved.level = fields.get("level", saved.level)


_TYPE_WORDS = {int: "a whole number", str: "a text", list: "a list", dict: "an object"}


def _field(fields: dict[str, Any], key: str, kind: type) -> Any:
    _expect(key in fields, f"`{key}` is missing")
    _expect(type(fields[key]) is kind, f"`{key}` is not {_TYPE_WORDS[kind]}")
    return fields[key]


def _expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise _Malformed(f"this line is damaged: {otherwise}")
