"""Games played a move at a time: those with a Python bot, and all on the Python back end."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from tabletop import bots, chance
from tabletop.backends.outcome import Outcome, dealer_variable, open_sites
from tabletop.diagnostics import IllegalMove, RulesError, TabletopError
from tabletop.engine.game import Game
from tabletop.engine.moves.move import Move
from tabletop.engine.state import State
from tabletop.registry import FAILURES
from tabletop.saves.format import LONGEST_EMOTE
from tabletop.simulation.job import POLICY, Job
from tabletop.table.guarded_bots import own_seed
from tabletop.timekeeper import Timekeeper
from tabletop.wording import describe, one_line, where_raised

if TYPE_CHECKING:
    from tabletop.search.policy_table import Follower, PolicyTable

Progress = Callable[[float], None]
Watcher = Callable[[int, Move], None]


class SeatedBot:
    """A stand-in would spoil the figures, so any failure here stops the batch."""

    def __init__(
        self, spec: str, make: Callable[[], Any], seat: int, keeper: Timekeeper | None
    ) -> None:
        self._seat = seat
        self._label = f"the bot `{one_line(spec)}` in seat {seat}"
        self._keeper = keeper
        self._bot = self._timed("__init__", make)
        self.reacts = callable(getattr(self._bot, "react", None))

    def prepare(self, game: Game, players: int, progress: Progress = lambda _: None) -> None:
        if callable(getattr(self._bot, "prepare", None)):
            noting = self._keeper.renewing(progress) if self._keeper else progress
            self._call("prepare", game, players, noting)

    def choose(self, state: State) -> Move:
        view = state.view(self._seat)
        answer = self._call("choose", view)
        refusal = "a move is text, such as one of `view.legal_moves()`"
        if isinstance(answer, str):
            try:
                return view.parse(answer)
            except IllegalMove as illegal:
                refusal = str(illegal)
        shown = one_line(repr(answer), 60)
        raise TabletopError(f"{self._label} gave an illegal move, {shown}: {refusal}")

    def react(self, state: State) -> None:
        emote = self._call("react", state.view(self._seat))
        if isinstance(emote, str) and (text := one_line(emote, LONGEST_EMOTE)):
            state.emote(self._seat, text)

    def _timed(self, method: str, call: Callable[[], Any]) -> Any:
        return self._keeper.timed(self._label, method, call) if self._keeper else call()

    def _call(self, method: str, *arguments: object) -> Any:
        try:
            return self._timed(method, partial(getattr(self._bot, method), *arguments))
        except FAILURES as failure:
            place = where_raised(failure)
            raise TabletopError(f"{self._label} raised {describe(failure)} at {place}") from failure


class SteppedGames:
    """Each game has new bots, so that it depends on no other, unless one was given ready made."""

    def __init__(
        self, job: Job, game: Game, policy: PolicyTable | None = None, watch: Watcher | None = None
    ) -> None:
        self._job, self._game, self._policy, self._watch = job, game, policy, watch
        self._makers: dict[str, Callable[[int], Any]] = {}
        self._followers = threading.local()
        self._open_sites = open_sites(game.program(job.players))

    def prepare(self, keeper: Timekeeper, progress: Progress) -> None:
        for spec in self._job.python_bots:
            seat = next(seats.index(spec) for seats in self._job.seatings if spec in seats)
            self._seated(spec, 0, seat, keeper).prepare(self._game, self._job.players, progress)

    def play(self, number: int, keeper: Timekeeper | None = None) -> Outcome:
        job, game = self._job, self._game
        seed, stream, specs = job.deal_seed(number), job.random_stream(number), job.seats_in(number)
        in_python = job.python_bots
        seated = {
            seat: self._seated(spec, own_seed(seed, seat), seat, keeper)
            for seat, spec in enumerate(specs)
            if spec in in_python
        }
        for bot in seated.values():
            bot.prepare(game, job.players)
        reacting = [bot for bot in seated.values() if bot.reacts]
        follower = self._follower(seed) if POLICY in specs else None
        moves = offered = 0
        first = None
        try:
            state = game.start(job.players, seed)
            dealer = state.value("dealer") if dealer_variable(game.program(job.players)) else None
            while (seat := state.to_move) is not None:
                legal = state.legal_moves()
                if first is None and state._machine.site in self._open_sites:
                    first = seat
                if seat in seated:
                    index = legal.index(seated[seat].choose(state))
                else:
                    stream, index = chance.below(stream, len(legal))
                    if follower and specs[seat] == POLICY and legal[1:]:
                        index = follower.choose(stream)
                moves, offered = moves + 1, offered + len(legal)
                if self._watch:
                    self._watch(seat, legal[index])
                state.apply(legal[index])
                if follower:
                    follower.apply(index)
                for bot in reacting:
                    bot.react(state)
        except RulesError as fault:
            return Outcome(moves, offered, fault=fault.diagnostics[0])
        winners, first_dealer = state.winners, dealer if isinstance(dealer, int) else 0
        wins = tuple(int(seat in winners) for seat in range(job.players))
        return Outcome(moves, offered, first_dealer, first or 0, tuple(state.scores), wins)

    def _seated(self, spec: str, seed: int, seat: int, keeper: Timekeeper | None) -> SeatedBot:
        entry = self._job.objects.get(spec, spec)

        def make() -> Any:
            if spec not in self._makers:  # so that a file is read just once
                self._makers[spec] = bots.maker(entry)
            return self._makers[spec](seed)

        is_timed = keeper and keeper.has_limit and not bots.is_bundled(entry)
        return SeatedBot(spec, make, seat, keeper if is_timed else None)

    def _follower(self, seed: int) -> Follower | None:
        if self._policy is None:
            return None
        follower: Follower = vars(self._followers).get("own") or self._policy.follower()
        self._followers.own = follower
        follower.start(seed)
        return follower
