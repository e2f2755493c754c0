"""What the index holds of one table. Later releases must read it, so only add to it."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field

from tabletop_web.venue import Notes

PERSON, OPEN = "person", "open"
LEVELS = ("easy", "normal", "hard")


@dataclass
class Chair:
    holder: str  # `PERSON`, `OPEN`, or the level of a bot
    name: str = ""
    team: int = 0


@dataclass
class Record:
    number: int  # names the table in the log, where its links must not appear
    game: str
    title: str
    options: dict[str, object]
    settings: list[str]  # the options in words
    chairs: list[Chair]  # The first is the host's.
    invitation: str  # a secret, as is the next
    watching: str
    save: str | None = None  # in the folder of saves, once the cards are dealt
    asked: list[int] = field(default_factory=list)  # the people who have a move to make
    is_over: bool = False
    notes: Notes = field(default_factory=Notes)

    @property
    def is_waiting(self) -> bool:
        return any(chair.holder == OPEN for chair in self.chairs)

    @property
    def watching_link(self) -> str:
        return f"/seat/{self.watching}"

    def to_json(self) -> str:
        return json.dumps({name: it for name, it in asdict(self).items() if name != "number"})

    @classmethod
    def from_json(cls, number: int, text: str) -> Record:
        given = json.loads(text)
        notes, chairs = Notes.from_json(given["notes"]), given["chairs"]
        return cls(number, **given | {"chairs": [Chair(**one) for one in chairs], "notes": notes})
