"""Ways to watch a game through a presenter."""

import random

import tabletop
from tabletop.presentation import Presenter

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo"]


class Watched:
    """A game, and all the frames that one seat has been given."""

    def __init__(self, game, players=None, seed=1, seat=0, **options):
        self.game = game if isinstance(game, tabletop.Game) else tabletop.load(game, options)
        self.state, self.seat = self.game.start(players, seed), seat
        self.presenter = Presenter(self.state.view(seat), NAMES[: self.state.players])
        self.frames = [self.presenter.frame]
        self._chooser = random.Random(seed)

    @property
    def frame(self):
        return self.presenter.frame

    @property
    def log(self):
        return [str(line.text) for line in self.presenter.log]

    def do(self, *moves):
        """The frames of these moves."""
        frames = []
        for move in moves:
            self.state.apply(move)
            frames += self.presenter.advance(self.state.view(self.seat))
        self.frames += frames
        return frames

    def step(self, avoid=()):
        """Each verb is as likely, so that rare ones get their turn."""
        legal = self.state.legal_moves()
        legal = [move for move in legal if move.verb not in avoid] or legal
        verb = self._chooser.choice(sorted({move.verb for move in legal}))
        return self.do(self._chooser.choice([move for move in legal if move.verb == verb]))

    def until(self, test, avoid=(), most=3000):
        """The first frame from now on that meets the test."""
        frames = [self.frame]
        for _ in range(most):
            if found := next(filter(test, frames), None):
                return found
            frames = self.step(avoid)
        raise AssertionError("no frame met the test")


def said(frame):
    return " ".join(str(line.text) for line in frame.lines)


def readouts(frame, *seats):
    return [str(one.text) for one in frame.readouts if one.seats == seats]


def area(frame, name, *seats):
    return next(one for one in frame.areas if (one.name, one.seats) == (name, seats))


def cards_of(spot):
    return " ".join(str(one.card or "#") for one in spot.cards)


def leaves(choice):
    """Each branch that makes a move, at any depth."""
    for branch in choice.branches:
        if branch.move:
            yield branch
        elif branch.next:
            yield from leaves(branch.next)
