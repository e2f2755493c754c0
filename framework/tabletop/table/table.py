"""The table: the only holder of the state, which gives out views and takes moves."""

from __future__ import annotations

import os
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from tabletop import bots
from tabletop.cards import Card
from tabletop.diagnostics import IllegalMove, TabletopError
from tabletop.engine.game import Game, checked_seed
from tabletop.engine.moves.move import Move
from tabletop.engine.state import State
from tabletop.engine.view import View
from tabletop.saves.files import SaveFile, fresh_path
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
from tabletop.table.advice import whole_advice
from tabletop.table.autosave import Autosave
from tabletop.table.guarded_bots import GuardedBot, own_seed
from tabletop.table.held_moves import HeldMoves
from tabletop.table.levels import LEVELS, at_level, has_levels, shared_level
from tabletop.table.moves_given import read_moves
from tabletop.table.preparation import preparation_for
from tabletop.table.saved_seats import saved_seats
from tabletop.table.seats import Seat, check_plain, seat_all
from tabletop.wording import one_line


class Table:
    """A game in progress with its seats, bots and save file. Any thread may call any method."""

    # Whether people may make a `together` choice ahead of their turns.
    at_once = False

    def __init__(
        self,
        game: Game,
        seats: Sequence[object],
        seed: int | None = None,
        save: str | os.PathLike[str] | None = None,
    ) -> None:
        seated = seat_all(seats)
        saved, state = _new_game(game, seated, seed)
        self._set_up(game, seated, seats, saved, state)
        self._begin(None if save is None else SaveFile.create(Path(save), saved.header))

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
        table._begin(save)
        return table

    def _seat_as_saved(self, game: Game, saved: SavedGame, state: State) -> None:
        seats = saved_seats(saved)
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
        self._entries = list(entries)
        self._lock = threading.RLock()
        self._version = 0  # changes with the position, so that stale thinking is thrown away
        self._notices: deque[str] = deque()
        self._people = [number for number, seat in enumerate(seats) if seat.is_human]
        self._object_locks: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)
        self._preparation = preparation_for(game, len(seats))
        self._take_up(saved, state)

    def _take_up(self, saved: SavedGame, state: State) -> None:
        """Sets all that belongs to one game, and not to the table."""
        self._saved = saved
        self._state = state
        self._held = HeldMoves()
        self._views: dict[tuple[int | None, bool], View] = {}  # until anything happens
        self._unsaved_level: str | None = None
        self._bots = {
            number: self._make_bot(seat, entry, number)
            for number, (seat, entry) in enumerate(zip(self.seats, self._entries, strict=True))
            if not seat.is_human
        }
        self._advisers: dict[int, GuardedBot | None] = {}
        self._stand_ins: dict[tuple[int, str], GuardedBot] = {}

    def _begin(self, save: SaveFile | None) -> None:
        self._save = Autosave(save, self._notices.append)
        self._move_for_people()
        self._save.write()
        self._preparation.start(self._bots.values())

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
        return self._save.path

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
                self._entries[number] = seats[number].spec
            self._bots |= made
            self.seats, self._unsaved_level = seats, level
            self._preparation.start(made.values())

    def view(self, seat: int | None) -> View:
        with self._lock:
            key = seat, self.at_once
            if key not in self._views:
                is_early = seat is not None and self._may_choose_early(seat)
                view = self._state.view(seat)
                self._views[key] = self._held.early(self._state, view) if is_early else view
            return self._views[key]

    def _may_choose_early(self, seat: int) -> bool:
        """One person alone has only bots to wait for, and may undo."""
        return self.at_once and seat in self._people and len(self._people) > 1

    def _asking(self, seat: int) -> State | None:
        """The game in which this seat is to move: the real one, or one that is a little ahead."""
        if seat == self._state.to_move:
            return self._state
        return self._held.coming(self._state, seat) if self._may_choose_early(seat) else None

    def take_notices(self) -> list[str]:
        """Lines for the people at the table, each given once."""
        with self._lock:
            return [self._notices.popleft() for _ in range(len(self._notices))]

    def hint(self, seat: int) -> list[tuple[Move, float]]:
        """Moves with their estimated results, best first. Empty if no bot can advise this seat."""
        with self._lock:
            if not (asking := self._asking(seat)):
                return []
            state = asking.clone()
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
            if not (asking := self._asking(seat)):
                raise IllegalMove("It is not your turn.")
            if seat not in self._people:
                raise IllegalMove("A bot plays that seat.")
            parts = [move] if isinstance(move, str | Card) else move
            try:
                moves = read_moves(asking, seat, list(parts))
            except IllegalMove as refusal:
                refusal.args = (refusal.describe([each.name for each in self.seats]),)
                raise
            if asking is not self._state:
                self._held.hold(self._state, seat, moves)
                self._views.clear()
                return
            try:
                for number, parsed in enumerate(moves):
                    self._apply(seat, parsed, joined=number > 0 or asking._kind == "selecting")
                self._move_for_people()
            finally:
                self._save.write(to_disk=True)

    def play_bot(self) -> None:
        """Has the bot to move think and play. Does nothing unless a bot is to move.

        A selection is made whole, and a pass out of turn goes straight on to any bot asked next.
        """
        while self._play_bot_once(lambda seat: self._bots.get(seat)):
            pass

    def play_for(self, seat: int, bot: str) -> None:
        """Has this bot make one move for a seat, a person's or a bot's, if that is to move."""
        while self._play_bot_once(lambda n: self._stand_in(seat, bot) if n == seat else None):
            pass

    def _play_bot_once(self, bot_of: Callable[[int], GuardedBot | None]) -> bool:
        """Whether there is more to come that people would not see apart from it."""
        with self._lock:
            seat, version = self._state.to_move, self._version
            if seat is None or not (bot := bot_of(seat)):
                return False
            view, kind = self._state.view(seat), self._state._kind
        move = bot.choose(view)
        with self._lock:
            if version != self._version:
                return False
            try:
                self._apply(seat, move)
                self._move_for_people()
            finally:
                self._save.write()
            is_passed_on = move == "pass" and kind == self._state._kind == "out of turn"
            return self._state._kind == "selecting" or (
                is_passed_on and len(self._state.view(seat).history) == len(view.history) + 1
            )

    def _stand_in(self, seat: int, spec: str) -> GuardedBot:
        """Each seat has its own, as with advisers."""
        if (seat, spec) not in self._stand_ins:
            bot = self._make_bot(Seat(self.seats[seat].name, spec), spec, f"stand-in {seat}")
            self._stand_ins[seat, spec] = bot
            # For a bot's seat it is a remedy for a busy computer, so it gets no work to do.
            self._preparation.start([bot] * self.seats[seat].is_human)
        return self._stand_ins[seat, spec]

    def _move_for_people(self) -> None:
        """Makes the moves that are held. Out of turn, a person who can only pass is not asked."""
        state = self._state
        while (seat := state.to_move) is not None and seat in self._people:
            if answer := self._held.take(seat):
                self._apply(seat, answer.move, joined=answer.joined)
            elif state._can_only_pass:
                self._apply(seat, state.legal_moves()[0], joined=True)
            else:
                return

    def _apply(self, seat: int, move: Move, joined: bool = False) -> None:
        self._version += 1
        self._state.apply(move)
        self._held.review(self._state)
        self._log(Played(seat, str(move), joined, self._state.is_over, level=self._unsaved_level))
        self._unsaved_level = None
        for number, bot in self._bots.items():
            if bot.has("react") and (text := bot.react(self._state.view(number))):
                self.emote(number, text)

    def _log(self, entry: Entry) -> None:
        self._views.clear()
        self._saved.entries.append(entry)
        self._save.add(entry)

    def emote(self, seat: int, text: str) -> None:
        """Table talk, cut to one printable line."""
        if seat not in range(len(self.seats)):
            raise ValueError(f"this table has no seat {seat!r}")
        if line := one_line(text, LONGEST_EMOTE):
            with self._lock:
                self._state.emote(seat, line)
                self._log(Emoted(seat, line))
                self._save.write()

    @property
    def can_undo(self) -> bool:
        with self._lock:
            return len(self._people) == 1 and self._moves_to_undo() > 0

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
            self._views.clear()
            self._save.add(Undone(moves))
            self._save.write(to_disk=True)

    def _moves_to_undo(self) -> int:
        moves = (entry for entry in reversed(self._saved.entries) if isinstance(entry, Played))
        for count, move in enumerate(moves, start=1):
            if [move.seat] == self._people and not move.joined:
                return count
        return 0

    # Ending

    def play_again(self) -> None:
        """Once the game is over, deals another. Its save is a new file beside the last one."""
        with self._lock:
            if not self._state.is_over:
                raise IllegalMove("This game is not over yet.")
            saved, state = _new_game(self.game, self.seats, None)
            save = None
            if last := self._save.path:
                save = SaveFile.create(fresh_path(self.game.name, last.parent), saved.header)
            self.close()
            self._version += 1
            self._take_up(saved, state)
            self._begin(save)

    def close(self) -> None:
        """Lets go of the save file. Raises `TabletopError` if it still lacks the latest moves."""
        with self._lock:
            helpers = [*self._advisers.values(), *self._stand_ins.values()]
            for bot in filter(None, [*self._bots.values(), *helpers]):
                bot.dismiss()
            self._save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _new_game(game: Game, seats: Sequence[Seat], seed: int | None) -> tuple[SavedGame, State]:
    seed = checked_seed(seed)
    named = tuple(SavedSeat(seat.name, seat.spec) for seat in seats)
    header = Header(game.name, game.options, named, seed, game.ruleset.texts)
    return SavedGame(game.name, header), game.start(len(seats), seed)
