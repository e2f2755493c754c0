"""What is played on each deal of a study, and what is kept of it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop.balance.choice_hooks import BARRED
from tabletop.balance.lab import Change, Lab, Played, Usage
from tabletop.balance.subjects import Kind
from tabletop.balance.sums import Sums
from tabletop.diagnostics import RulesError
from tabletop.simulation.tally import binned

_EVERY_SEAT = -1
_SPARE_MOVES = 1_000


@dataclass(frozen=True)
class Survey:
    """Free play."""

    def play(self, lab: Lab, deal: int, sums: Sums) -> None:
        game = _free_game(lab, deal, sums)
        if not game.is_finished:
            return
        sums.lengths[binned(game.moves)] += 1
        for name in ("moves", "turns", "hands"):
            sums.add((name,), getattr(game, name))
        sums.add_result(("first",), game, game.first)
        sums.add_result(("usual",), game, lab.side_in(deal))
        sums.add(("won",), any(game.wins))
        usage = lab.usage()
        for subject, chances in enumerate(usage.chances):
            if chances:
                sums.add(("uses", subject), usage.uses[subject], chances)
        if lab.sides > 1 and game.moves > 1:
            scores = lab.play(deal, Change(most_moves=game.moves // 2)).scores
            if scores.count(max(scores)) == 1:
                sums.add_result(("leader",), game, scores.index(max(scores)))


@dataclass(frozen=True)
class AgainstRandom:
    """The tested side plays by the policy, and its rivals at random."""

    most_moves: int

    def play(self, lab: Lab, deal: int, sums: Sums) -> None:
        tables = {"skilled": ~lab.tested_seats(deal)}
        tables |= {"random": _EVERY_SEAT} if lab.sides == 1 else {}
        for name, seats in tables.items():
            game = lab.play(deal, Change(random_seats=seats, most_moves=self.most_moves))
            if game.is_finished:
                sums.add_result((name,), game, lab.side_in(deal))


@dataclass(frozen=True)
class AgainstSecond:
    """At a table of the second policy, the tested side changes to the first."""

    def play(self, lab: Lab, deal: int, sums: Sums) -> None:
        before = lab.play(deal, Change(second_seats=_EVERY_SEAT))
        after = lab.play(deal, Change(second_seats=~lab.tested_seats(deal)))
        if before.is_finished and after.is_finished:
            sums.add_difference(("gain",), after, before, lab.side_in(deal))


@dataclass(frozen=True)
class Experiment:
    """Of one subject."""

    subject: int
    kind: Kind
    card: int
    chances: int  # that a side has in a typical game

    def pair(self, lab: Lab, deal: int, free: Played, usage: Usage) -> tuple[Played, Played] | None:
        """The game with it and the game without, unless they are one. Free play may be either."""
        limit = Change(most_moves=4 * free.moves + _SPARE_MOVES)
        if self.kind == "dealt":
            is_dealt = usage.uses[self.subject]
            return (free, lab.play(deal, limit._replace(withheld=self.card))) if is_dealt else None
        due, first = 1 + lab.luck(deal, self.subject) % self.chances, usage.first_use[self.subject]
        is_forced = due <= usage.chances[self.subject] and not 0 < first <= due
        if not (is_forced or first):
            return None
        change = limit._replace(subject=self.subject)
        return (
            lab.play(deal, change._replace(due=due)) if is_forced else free,
            lab.play(deal, change._replace(due=BARRED)) if first else free,
        )


@dataclass(frozen=True)
class Experiments:
    each: tuple[Experiment, ...]

    def play(self, lab: Lab, deal: int, sums: Sums) -> None:
        free, side = _free_game(lab, deal, sums), lab.side_in(deal)
        usage = lab.usage()
        for experiment in self.each if free.is_finished else ():
            if pair := experiment.pair(lab, deal, free, usage):
                (using, barred), subject = pair, experiment.subject
                is_whole = using.is_finished and barred.is_finished
                sums.add(("stuck", subject), not is_whole)
                if is_whole:
                    sums.add_difference(("effect", subject), using, barred, side)
                    sums.add_difference(("missed", subject), free, barred, side)


Trial = Survey | AgainstRandom | AgainstSecond | Experiments


def _free_game(lab: Lab, deal: int, sums: Sums) -> Played:
    game = lab.play(deal, Change())
    if game.fault:
        note = "this was in a game between bots; `tabletop check` shows how to see such a fault"
        raise RulesError(replace(game.fault, notes=(*game.fault.notes, note)))
    sums.add(("finished",), game.is_finished)
    return game
