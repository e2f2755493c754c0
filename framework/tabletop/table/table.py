"""The table: the only holder of the state, which gives out views and takes moves."""

from __future__ import annotations

import os
import threading
from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from tabletop import bots
from tabletop.cards import Card
from tabletop.diagnostics import IllegalMove, TabletopError
from tabletop.engine.game import Game, checked_seed
from tabletop.engine.moves.move import Move
from tabletop.engine.state import State
from tabletop.engine.view import View
from tabletop.saves.files import SaveFile
from tabletop.saves.format import (
    LONGEST_EMOTE,
    Emoted,
    Entry,
    Header,
    Played,
    SavedGame,
    SavedSeat,
    SaveError,
    Undone,
    game_of,
    play_through,
    take_back,
)
from tabletop.table.advice import is_whole, whole_advice
from tabletop.table.guarded_bots import GuardedBot, Preparation, own_seed
from tabletop.table.levels import LEVELS, at_level, has_levels, shared_level
from tabletop.table.seats import Seat, check_plain, is_from_python, seat_all
from tabletop.wording import one_line


class Table:
    """A game in progress with its seats, bots and save file. Any thread may call any method."""

    _save: SaveFile | None

    def __init__(
        self,
        game: Game,
        seats: Sequence[object],
        seed: int | None = None,
        save: str | os.PathLike[str] | None = None,
    ) -> None:
        seated = seat_all(seats)
        seed = checked_seed(seed)
        saved_seats = tuple(SavedSeat(seat.name, seat.spec) for seat in seated)
        header = Header(game.name, game.options, saved_seats, seed, game.ruleset.texts)
        state = game.start(len(seated), seed)
        self._set_up(game, seated, seats, SavedGame(game.name, header), state)
        if save is not None:
            self._save = SaveFile.create(Path(save), header)
        self._pass_for_people()
        self._preparation.start(self._bots.values())

    @classmethod
    def resume(cls, path: str | os.PathLike[str], seats: Sequence[object] | None = None) -> Self:
        """Takes up a saved game and goes on saving to its file. `seats` replaces those saved."""
        save, saved = SaveFile.reopen(Path(path))
        try:
            game = game_of(saved)
            state = play_through(saved, game)
            table = cls.__new__(cls)
            if seats is None:
                table._seat_as_saved(game, saved, state)
            elif len(seats) == state.players:
                table._set_up(game, seat_all(seats), seats, saved, state)
            else:
                raise TabletopError(f"this game has {state.players} seats, not {len(seats)}")
            save.mend(saved)
        except BaseException:
            save.close()
            raise
        if saved.torn_line:
            table._notices.append("The save's last line was cut short. Every whole move is here.")
        table._save = save
        table._pass_for_people()
        table._preparation.start(table._bots.values())
        return table

    def _seat_as_saved(self, game: Game, saved: SavedGame, state: State) -> None:
        seats = tuple(Seat(*seat) for seat in saved.header.seats)
        if isinstance(level := saved.level, str) and level in LEVELS:
            seats = tuple(Seat(seat.name, at_level(seat.spec, level)) for seat in seats)
        for seat in seats:
            if bots.is_file(seat.spec):
                raise SaveError(
                    f"{saved.name}:1:1: {seat.name} was played by `{one_line(seat.spec)}`, a file,"
                    " which a save may not run\n"
                    "help: if you trust that file, seat it again with --seats"
                )
            if is_from_python(seat.spec):
                raise SaveError(
                    f"{saved.name}:1:1: {seat.name} was played by `{one_line(seat.spec)}`, a Python"
                    " object, which a save does not hold\n"
                    "help: pass it again to `Table.resume`, or seat others with --seats"
                )
        try:
            for seat in seats:
                check_plain(seat.spec)
            self._set_up(game, seats, [seat.spec for seat in seats], saved, state)
        except TabletopError as fault:
            advice = "help: install the bot that this save needs, or seat others with --seats"
            raise SaveError(f"{saved.name}:1:1: {fault}\n{advice}") from fault

    def _set_up(
        self,
        game: Game,
        seats: tuple[Seat, ...],
        entries: Sequence[object],
        saved: SavedGame,
        state: State,
    ) -> None:
        self.game = game
        self.seats = seats
        self._saved = saved
        self._state = state
        self._lock = threading.RLock()
        self._version = 0  # changes with the position, so that stale thinking is thrown away
        self._notices: deque[str] = deque()
        self._save = None
        self._save_is_behind = False
        self._unsaved_level: str | None = None
        self._people = [number for number, seat in enumerate(seats) if seat.is_human]
        self._object_locks: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)
        self._bots = {
            number: self._make_bot(seat, entry, number)
            for number, (seat, entry) in enumerate(zip(seats, entries, strict=True))
            if not seat.is_human
        }
        self._advisers: dict[int, GuardedBot | None] = {}
        self._preparation = Preparation(game, len(seats))

    def _make_bot(self, seat: Seat, entry: object, owner: object) -> GuardedBot:
        seed = own_seed(self._saved.header.seed, owner)
        # One object may have several seats.
        busy = self._object_locks[id(entry)] if bots.is_ready_made(entry) else threading.Lock()
        return GuardedBot(seat, entry, seed, self._notices.append, bool(self._people), busy)

    # Looking

    @property
    def to_move(self) -> int | None:
        with self._lock:
            return self._state.to_move

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def save_path(self) -> Path | None:
        return self._save.path if self._save else None

    @property
    def preparing(self) -> float | None:
        """How far a bot's background work has come, from 0 to 1, or `None` if none is under way."""
        return self._preparation.progress

    @property
    def levels(self) -> tuple[str, ...]:
        """What `level` may be set to. There are none unless `search` has a seat."""
        return LEVELS if any(has_levels(seat.spec) for seat in self.seats) else ()

    @property
    def level(self) -> str | None:
        """The one that all the `search` seats share, if any. Setting it replaces those bots."""
        return shared_level(seat.spec for seat in self.seats)

    @level.setter
    def level(self, level: str) -> None:
        with self._lock:
            seats = tuple(Seat(seat.name, at_level(seat.spec, level)) for seat in self.seats)
            if not self.levels:
                raise TabletopError("no bot at this table has levels")
            changed = [number for number, seat in enumerate(seats) if seat != self.seats[number]]
            made = {n: self._make_bot(seats[n], seats[n].spec, n) for n in changed}
            for number in changed:
                self._bots[number].dismiss()
            self._bots |= made
            self.seats, self._unsaved_level = seats, level
            self._preparation.start(made.values())

    def view(self, seat: int | None) -> View:
        with self._lock:
            return self._state.view(seat)

    def take_notices(self) -> list[str]:
        """Lines for the people at the table, each given once."""
        with self._lock:
            return [self._notices.popleft() for _ in range(len(self._notices))]

    def hint(self, seat: int) -> list[tuple[Move, float]]:
        """Moves with their estimated results, best first. Empty if no bot can advise this seat."""
        with self._lock:
            if seat != self._state.to_move:
                return []
            state = self._state.clone()
            if seat not in self._advisers:
                self._advisers[seat] = self._find_adviser(seat)
            adviser = self._advisers[seat]
        return whole_advice(adviser, state, seat) if adviser else []

    def _find_adviser(self, seat: int) -> GuardedBot | None:
        """Each seat has its own, which therefore never learns another's cards."""
        for spec in bots.best_first(self.game):
            try:
                candidate = self._make_bot(Seat("The adviser", spec), spec, f"adviser {seat}")
            except TabletopError:
                continue
            if candidate.has("advise"):
                self._preparation.start([candidate])
                return candidate
        return None

    # Playing

    def play(self, seat: int, move: str | Card | Sequence[str | Card]) -> None:
        """Makes a person's move. The cards of one choice may come as a list: all, or none."""
        with self._lock:
            if self._state.is_over:
                raise IllegalMove("The game is over.")
            if seat != self._state.to_move:
                raise IllegalMove("It is not your turn.")
            if seat not in self._people:
                raise IllegalMove("A bot plays that seat.")
            parts = [move] if isinstance(move, str | Card) else move
            try:
                moves = self._parse_all(seat, list(parts))
            except IllegalMove as refusal:
                refusal.args = (refusal.describe([each.name for each in self.seats]),)
                raise
            for number, parsed in enumerate(moves):
                self._apply(seat, parsed, joined=number > 0 or self._state._kind == "selecting")
            self._pass_for_people()

    def _parse_all(self, seat: int, parts: list[str | Card]) -> list[Move]:
        if not parts:
            raise IllegalMove("Give a move.")
        view = self._state.view(seat)
        texts = [part.code if isinstance(part, Card) else part for part in parts]
        if view.remaining == 1 and all(isinstance(part, Card) for part in parts):
            texts = [" ".join(texts)]
        if len(texts) == 1 and (is_whole(texts[0]) or texts[0] not in view.legal_moves()):
            return view.parse_whole(texts[0])
        trial = self._state.clone() if len(texts) > 1 else self._state
        moves = []
        for text in texts[:-1]:
            view = trial.view(seat)
            moves.append(view.parse(text))
            # Trying moves past the end of this choice would let a refusal tell of unseen cards.
            if view.remaining <= 1 and not trial._is_pick(moves[-1]):
                raise IllegalMove("That is more than this choice takes.")
            trial.apply(moves[-1])
        return [*moves, trial.view(seat).parse(texts[-1])]

    def play_bot(self) -> None:
        """Has the bot to move think and play. Does nothing unless a bot is to move.

        A selection is made whole, and a pass out of turn goes straight on to any bot asked next.
        """
        while self._play_bot_once():
            pass

    def _play_bot_once(self) -> bool:
        """Whether there is more to come that people would not see apart from it."""
        with self._lock:
            seat, version = self._state.to_move, self._version
            if seat is None or seat not in self._bots:
                return False
            view, kind = self._state.view(seat), self._state._kind
        move = self._bots[seat].choose(view)
        with self._lock:
            if version != self._version:
                return False
            self._apply(seat, move)
            self._pass_for_people()
            is_passed_on = move == "pass" and kind == self._state._kind == "out of turn"
            return self._state._kind == "selecting" or (
                is_passed_on and len(self._state.view(seat).history) == len(view.history) + 1
            )

    def _pass_for_people(self) -> None:
        """Out of turn, a person who can only pass is not asked."""
        state = self._state
        while state._can_only_pass and state.to_move is not None and state.to_move in self._people:
            self._apply(state.to_move, state.legal_moves()[0], joined=True)

    def _apply(self, seat: int, move: Move, joined: bool = False) -> None:
        self._version += 1
        self._state.apply(move)
        played = Played(seat, str(move), joined, self._state.is_over, level=self._unsaved_level)
        self._unsaved_level = None
        self._log(played, seat in self._people)
        for number, bot in self._bots.items():
            if bot.has("react") and (text := bot.react(self._state.view(number))):
                self.emote(number, text)

    def emote(self, seat: int, text: str) -> None:
        """Table talk, cut to one printable line."""
        if seat not in range(len(self.seats)):
            raise ValueError(f"this table has no seat {seat!r}")
        if line := one_line(text, LONGEST_EMOTE):
            with self._lock:
                self._state.emote(seat, line)
                self._log(Emoted(seat, line))

    @property
    def can_undo(self) -> bool:
        with self._lock:
            return self._moves_to_undo() > 0

    def undo(self) -> None:
        """Takes back the last move of the only person at the table, and all that followed it."""
        with self._lock:
            if len(self._people) != 1:
                raise IllegalMove("Undo is only for one person playing against bots.")
            if not (moves := self._moves_to_undo()):
                raise IllegalMove("You have no move to take back.")
            self._version += 1
            entries = self._saved.entries.copy()
            take_back(entries, moves)
            earlier = SavedGame(self._saved.name, self._saved.header, entries)
            self._saved, self._state = earlier, play_through(earlier, self.game)
            self._write(Undone(moves), to_disk=True)

    def _moves_to_undo(self) -> int:
        moves = (entry for entry in reversed(self._saved.entries) if isinstance(entry, Played))
        for count, move in enumerate(moves, start=1):
            if [move.seat] == self._people and not move.joined:
                return count
        return 0

    # Saving

    def _log(self, entry: Entry, to_disk: bool = False) -> None:
        self._saved.entries.append(entry)
        self._write(entry, to_disk)

    def _write(self, item: Entry | Undone, to_disk: bool) -> None:
        if self._save is None:
            return
        self._save.append(item)
        try:
            self._save.flush(to_disk)
        except OSError as fault:
            if not self._save_is_behind:
                self._notices.append(
                    f"The game cannot be saved just now: {fault.strerror}. Play on: each move "
                    "tries again, and the save catches up once there is room."
                )
            self._save_is_behind = True
        else:
            if self._save_is_behind:
                self._notices.append("The save has caught up.")
            self._save_is_behind = False

    def close(self) -> None:
        """Lets go of the save file. Raises `TabletopError` if it still lacks the latest moves."""
        with self._lock:
            save, self._save = self._save, None
            if save is None:
                return
            try:
                save.flush(to_disk=True)
            except OSError as fault:
                raise SaveError(
                    f"the latest moves could not be written to {save.path}: {fault.strerror}\n"
                    "note: every move before those is safe there"
                ) from fault
            finally:
                save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
