"""Plays every game of a small ruleset, with the exact chance of each under random play.

A game's random stream never repeats, and no two seeds share a value of it. So each series of chance
outcomes gets a seed of its own, and a table gives the outcome for each value of that seed's stream.
The states are real ones, which can be replayed from their seeds, and all other streams, such as a
sample's, stay as they were.
"""

from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import count, permutations
from unittest.mock import patch

from tabletop.backends.python import runtime


class TooManyGames(Exception):
    pass


class Position:
    """A choice or the end, reached by one series of chance outcomes and moves."""

    def __init__(self, before, moves, outcomes, one_in, state=None):
        self.moves = moves
        self.outcomes = outcomes
        self.following = []
        self._before = before
        self._one_in = one_in
        self._state = state

    @property
    def chance(self):
        return Fraction(1, self._one_in)

    @property
    def state(self):
        # Made late, so that it inherits the work that views of the position before have done.
        if self._state is None:
            self._state = self._before.state.clone()
            self._state.apply(self.moves[-1])
        return self._state

    def __str__(self):
        return f"chance outcomes {list(self.outcomes)}, moves {list(map(str, self.moves))}"


@contextmanager
def scripted_chance():
    """Load a game, list its games and use their states, all inside this."""
    script, usual = _Script(), runtime.names
    with patch.object(runtime, "names", lambda *given: script.in_place_of(usual(*given))):
        yield script


def every_game(game, script, most=4000):
    """The first positions, from which all others follow, and those at which a game ends."""
    ends = []

    def by_chance(moves, outcomes, one_in):
        try:
            with script.reading(outcomes) as seed:
                state = game.start(seed=seed)
                for move in moves:
                    state.apply(move)
        except _Undecided as draw:
            [ways] = draw.args
            longer = (by_chance(moves, (*outcomes, way), one_in * ways) for way in range(ways))
            return [position for positions in longer for position in positions]
        return [explored(Position(None, moves, outcomes, one_in, state), state, one_in)]

    def explored(position, state, one_in):
        legal = state.legal_moves()
        if not legal:
            ends.append(position)
            if len(ends) > most:
                raise TooManyGames
        for move in legal:
            path, after = ((*position.moves, move), position.outcomes), state.clone()
            rarer = one_in * len(legal)
            try:
                with script.reading(()):
                    after.apply(move)
            except _Undecided:
                position.following += by_chance(*path, rarer)
            else:
                position.following.append(explored(Position(position, *path, rarer), after, rarer))
        return position

    return by_chance((), (), 1), ends


class _Undecided(Exception):
    """The rules drew from so many outcomes, and the script did not say which."""


class _Script:
    def __init__(self):
        self._by_stream = {}
        self._unread = None
        self._seeds = count(1 << 40)  # far from any seed that a sample is given

    @contextmanager
    def reading(self, outcomes):
        """Gives a new seed. Meanwhile, draws that were never made before get these outcomes."""
        self._unread = list(reversed(outcomes))
        try:
            yield next(self._seeds)
        finally:
            self._unread = None

    def in_place_of(self, names):
        def below(stream, bound):
            advanced, usual = names["below"](stream, bound)
            outcome = self._outcome(stream, bound)
            return advanced, usual if outcome is None else outcome

        def shuffled(stream, pile):
            advanced, usual = names["shuffled"](stream, pile)
            orders = _orders(len(pile))
            outcome = self._outcome(stream, len(orders)) if len(pile) > 1 else None
            return advanced, usual if outcome is None else tuple(pile[i] for i in orders[outcome])

        return names | {"below": below, "shuffled": shuffled}

    def _outcome(self, stream, ways):
        if stream not in self._by_stream and self._unread is not None:
            if not self._unread:
                raise _Undecided(ways)
            self._by_stream[stream] = self._unread.pop()
        return self._by_stream.get(stream)


@cache
def _orders(size):
    return list(permutations(range(size)))
