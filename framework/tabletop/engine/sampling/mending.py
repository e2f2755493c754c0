"""Mends a guess that nearly fits, by exchanging cards and by guessing parts of it again."""

from __future__ import annotations

from math import exp
from random import Random

from tabletop.engine.sampling.blame import progress
from tabletop.engine.sampling.changes import Changes
from tabletop.engine.sampling.guesses import Attempt, attempted
from tabletop.engine.sampling.replay import Replayer

_SECOND_CHANCES = 6  # changes in a row that may fail, for one that set a replay back
_SIDEWAYS_AFTER = 8  # failed changes
_BACKWARD_AFTER = 60  # failed changes, for each turn that it gives up


def mended(replayer: Replayer, attempt: Attempt, random: Random, work: int, stall: int) -> Attempt:
    """The attempt that got furthest with so much work, or until `stall` of it gained nothing."""
    best, end, failures = attempt, replayer.work + work, 0
    until = min(end, replayer.work + stall)
    now = furthest = progress(attempt)
    changes = Changes(replayer.record, attempt, random)
    while best.mismatch and replayer.work < until and any(attempt.used):
        guesses, turn = changes.one()
        trial = attempted(replayer, guesses, attempt, turn)
        if turn < len(trial.machines) and progress(trial) < now:
            trial = _caught_up(replayer, trial, turn, now, random)
        reached = progress(trial)
        failures = 0 if reached > now else failures + 1
        if reached == now:
            # An exchange that gains nothing may spoil the plan for later turns, so it must wait.
            is_taken = failures > _SIDEWAYS_AFTER or trial.guesses.ranks == attempt.guesses.ranks
        else:
            setback = (now[0] - reached[0] + 1) * _BACKWARD_AFTER
            is_taken = reached > now or random.random() < exp(-setback / failures) / 10
        if is_taken:
            attempt, now, failures = trial, reached, failures * (reached >= now)
            changes = Changes(replayer.record, attempt, random)
        if reached > furthest:
            until = min(end, replayer.work + stall)
        if reached >= furthest:
            best, furthest = trial, reached
    return best


def _caught_up(
    replayer: Replayer, trial: Attempt, turn: int, goal: tuple[int, int, float], random: Random
) -> Attempt:
    """A good change to one turn can upset later guesses, so those get a chance to follow it."""
    changes, reached, failures = Changes(replayer.record, trial, random), progress(trial), 0
    while failures < _SECOND_CHANCES and reached < goal:
        guesses, later = changes.one()
        failures += 1
        if later > turn and progress(new := attempted(replayer, guesses, trial, later)) >= reached:
            failures *= progress(new) == reached
            changes, trial, reached = Changes(replayer.record, new, random), new, progress(new)
    return trial
