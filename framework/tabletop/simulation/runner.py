"""Plays a run of a job's games in this process."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from tabletop.backends.outcome import Outcome
from tabletop.diagnostics import RulesError, TabletopError
from tabletop.engine.game import Game
from tabletop.simulation import ratings, stepped
from tabletop.simulation.job import RANDOM, Job
from tabletop.simulation.tally import Tally
from tabletop.timekeeper import ADVICE, Overdue, Timekeeper

if TYPE_CHECKING:
    from tabletop.backends.wasm.whole_games import CompiledGames


class Runner:
    """Compiles only what its job needs, and has each bot prepare. Threads may share it."""

    def __init__(
        self,
        job: Job,
        game: Game,
        progress: stepped.Progress = lambda _: None,
        watch: stepped.Watcher | None = None,
    ) -> None:
        self.job = job
        self._game = game
        program = game.program(job.players)
        self._too_long = {program.faults[ask.too_long] for ask in program.choices}
        self._compiled: Callable[[], CompiledGames] | None = None
        self._playing: set[CompiledGames] = set()
        self._is_stopped = False
        policy = None
        if job.has_policy:
            from tabletop.search.policy_table import PolicyTable

            policy = PolicyTable(game, job.players, progress)
        self._stepped = stepped.SteppedGames(job, game, policy, watch)
        if watch or not job.is_all_compiled:
            self._warm_up()
            with self._keeping_time() as keeper:
                keeper.run(partial(self._stepped.prepare, keeper, progress))
        elif policy:
            at_random = [seat for seat, spec in enumerate(job.seats) if spec == RANDOM]
            self._compiled = partial(policy.games, job.seed, at_random)
        else:
            from tabletop.backends.wasm.random_games import RandomGamesModule

            self._compiled = partial(RandomGamesModule(program).games, job.seed)

    @property
    def releases_the_gil(self) -> bool:
        return self._compiled is not None

    def play(self, games: range) -> Tally:
        """Stops at a fault in the rules or a bot, and notes it in the tally."""
        tally = Tally()
        try:
            if self._compiled:
                self._play_compiled(self._compiled(), games, tally)
            else:
                with self._keeping_time() as keeper:
                    self._add(self._step(games, keeper), games, tally)
        except TabletopError as failure:
            tally.failure = (games.start + tally.games, failure)
        return tally

    def stop(self) -> None:
        """From another thread: ends compiled play at once. Its tallies are then worthless."""
        self._is_stopped = True
        for playing in list(self._playing):
            playing.instance.interrupt()

    def _warm_up(self) -> None:
        """The Python back end compiles at the first start, which must not count as play."""
        try:
            self._game.start(self.job.players, self.job.deal_seed(0))
        except RulesError:
            return  # play meets it again, and says in which game

    @contextmanager
    def _keeping_time(self) -> Iterator[Timekeeper]:
        with closing(Timekeeper(self.job.bot_seconds)) as keeper:
            try:
                yield keeper
            except Overdue as overdue:
                raise TabletopError(f"{overdue}\nhelp: {ADVICE}") from None

    def _step(self, games: range, keeper: Timekeeper) -> Iterator[Outcome]:
        for number in games:
            yield keeper.run(partial(self._stepped.play, number, keeper))

    def _play_compiled(self, playing: CompiledGames, games: range, tally: Tally) -> None:
        self._playing.add(playing)
        try:
            if self.job.rotations > 1 or len(set(self.job.seats)) > 1 or self.job.lists_games:
                self._add(self._listed(playing, games), games, tally)
            while (left := games[tally.games :]) and not self._is_stopped:
                counts, unfinished = playing.count(left.start, len(left))
                tally.add_counts(counts, self.job.seats)
                if unfinished:
                    self._add(iter([unfinished]), games[tally.games :], tally)
        finally:
            self._playing.remove(playing)

    def _listed(self, playing: CompiledGames, games: range) -> Iterator[Outcome]:
        while games and not self._is_stopped:
            outcomes = playing.outcomes(games.start, len(games), self.job.rotations)
            yield from outcomes
            games = games[len(outcomes) :]

    def _add(self, outcomes: Iterator[Outcome], games: range, tally: Tally) -> None:
        deal: list[tuple[int, tuple[str, ...], Outcome]] = []
        try:
            for number, outcome in zip(games, outcomes, strict=False):
                if outcome.fault and outcome.fault not in self._too_long:
                    raise RulesError(outcome.fault)
                if self.job.lists_games:
                    tally.outcomes.append((number, outcome))
                deal.append((number, self.job.seats_in(number), outcome))
                if len(deal) == self.job.rotations:
                    tally.add_deal(deal)
                    if self.job.is_round_robin:
                        ratings.add_matches(tally, deal, self._game.lowest_wins)
                    deal = []
        finally:
            tally.add_deal(deal)


_compiling = threading.Lock()


@lru_cache(maxsize=4)
def _runner_of(job: Job) -> Runner:
    return Runner(job, job.load())


def play_afar(job: Job, games: range) -> Tally:
    """What another process is asked to do. It compiles a job the first time that it sees it."""
    with _compiling:
        runner = _runner_of(job)
    return runner.play(games)
