"""What a batch of games is: all that a worker on another machine needs."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tabletop import bots
from tabletop.backends import seeds
from tabletop.diagnostics import TabletopError
from tabletop.engine.game import Game, checked_seed, game_from_texts
from tabletop.simulation import ratings
from tabletop.table.seats import filled, is_person, spec_of, table_size
from tabletop.timekeeper import bot_seconds

BACKENDS = ("wasm", "python")
# The simulator plays these two itself, so that both back ends draw alike.
RANDOM, POLICY = "random", "policy"


@dataclass(frozen=True)
class Job:
    name: str
    texts: tuple[tuple[str, str], ...]
    options: tuple[tuple[str, object], ...]
    seats: tuple[str, ...]  # in a round robin, each bot once
    seatings: tuple[tuple[str, ...], ...]  # for each game of a deal
    seed: int
    rotate: bool
    backend: str
    bot_seconds: float  # for one call of a bot, or 0 if none of these needs a limit
    objects: Mapping[str, object] = field(compare=False)  # the bots that were not named in text
    # A worker keeps what it compiled for a job, but must not keep the user's code as it once was.
    edition: int
    lists_games: bool = False  # whether each tally keeps the outcomes of its games

    @classmethod
    def of(
        cls,
        game: Game,
        players: int | None,
        seed: int | None,
        seats: str | Sequence[object] | None,
        rotate: bool,
        backend: str,
    ) -> Job:
        entries, objects = _named(seats)
        if any(map(is_person, entries)):
            raise TabletopError("a simulation seats only bots, not `human`")
        if backend not in BACKENDS:
            raise TabletopError(f"the back end is `wasm` or `python`, not `{backend}`")
        if players is None:
            is_too_many = len(set(entries)) > max(game.player_counts)
            players = game.default_players if is_too_many else table_size(game, len(entries))
        program = game.program(players)  # refuses a size that the rules lack
        players = program.players
        if len(set(entries)) > players:
            table = tuple(dict.fromkeys(entries))
            seatings = tuple(ratings.seatings(table, program.teams))
        elif len(entries) > players:
            raise TabletopError(f"{len(entries)} seats are listed for a table of {players}")
        else:
            # Each rotation moves every bot one seat to the left.
            table, turns = tuple(filled(game, entries, players)), range(players if rotate else 1)
            seatings = tuple(table[-turn:] + table[:-turn] for turn in turns)
        is_bundled = all(it == RANDOM or bots.is_bundled(objects.get(it, it)) for it in entries)
        return cls(
            game.ruleset.name,
            tuple(game.ruleset.texts.items()),
            tuple(game.options.items()),
            table,
            seatings,
            secrets.randbits(32) if seed is None else checked_seed(seed),
            rotate and len(table) == players,
            backend,
            0 if is_bundled else bot_seconds(),
            objects,
            secrets.randbits(64) if objects or any(map(bots.is_file, entries)) else 0,
        )

    @property
    def players(self) -> int:
        return len(self.seatings[0])

    @property
    def is_round_robin(self) -> bool:
        return len(self.seats) > self.players

    @property
    def rotations(self) -> int:
        """How many games in a row have the same deal."""
        return len(self.seatings)

    @property
    def has_policy(self) -> bool:
        """A plugin's bot may have that name instead."""
        return POLICY in self.seats and bots.is_bundled(POLICY)

    @property
    def python_bots(self) -> list[str]:
        own = (RANDOM, POLICY) if self.has_policy else (RANDOM,)
        return [spec for spec in dict.fromkeys(self.seats) if spec not in own]

    @property
    def is_all_compiled(self) -> bool:
        return self.backend == "wasm" and not (self.python_bots or self.is_round_robin)

    def load(self) -> Game:
        return game_from_texts(self.name, dict(self.texts), dict(self.options))

    def seats_in(self, game: int) -> tuple[str, ...]:
        return self.seatings[game % self.rotations]

    def deal_seed(self, game: int) -> int:
        return seeds.derive(seeds.keys(self.seed)[0], game // self.rotations)

    def random_stream(self, game: int) -> int:
        return seeds.derive(seeds.keys(self.seed)[1], game)


def _named(seats: str | Sequence[object] | None) -> tuple[list[str], dict[str, object]]:
    """A name for each entry. Unlike objects of one class are numbered, from the second."""
    if not (seats is None or isinstance(seats, str)) and bots.is_bot(seats):
        seats = [seats]
    names: list[str] = []
    objects: dict[str, object] = {}
    for entry in seats.split(",") if isinstance(seats, str) else list(seats or [RANDOM]):
        name = first = entry.strip() if isinstance(entry, str) else spec_of(entry)
        if not bots.is_text(entry):
            bots.maker(entry)  # refuses what is no bot
            number = 1
            while objects.setdefault(name, entry) is not entry:
                number += 1
                name = f"{first[:-1]} {number}>"
        names.append(name)
    return names, objects
