"""Decides among the moves of one position, from what playouts and the policy say of them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tabletop.engine.view import View
from tabletop.search import mixing
from tabletop.search.budget import Budget
from tabletop.search.choices import has_secrets, mixed_sites
from tabletop.search.findings import Findings
from tabletop.search.module import NOISE
from tabletop.search.runner import PlayoutRunner

_MOST_CANDIDATES = 20
# A unit of rating counts as so many playouts that come out one standard deviation better, and as a
# share of all of them too, since no number of playouts makes up for worlds that are untypical.
_RATING_WORTH, _RATING_SHARE = 1.0, 0.012
_WORST_RATING = 6  # below the favourite's. The policy has seldom tried such a move.

_MIXING_ROUNDS = 3
_NO_CHANCE = 0.002  # Such a move is left out of the last round, and a rarer one out of others too.

_WEIGHING, _DEALING = 0.4, 0.1  # of the budget, for a pool with evidence and for one without
_WORK_TO_SOLVE = 40_000_000  # where just one game fits
_WORK_TO_SOLVE_EACH = 100_000  # of many


class Standing(NamedTuple):
    move: int  # its index among the legal moves
    result: float
    chance: float


class Contest:
    def __init__(self, runner: PlayoutRunner, view: View, budget: Budget, luck: Random) -> None:
        program = view._rules.program
        self._runner, self._budget, self._luck = runner, budget, luck
        self._ratings, self._legal = runner.telling_moves(), view._sight.legal
        self._seat, self._team = view._redacted.to_move, program.teams[view._redacted.to_move]
        self._is_mixed = runner.site in mixed_sites(program)
        self._has_secrets, self._rivals = has_secrets(program), max(program.teams)
        self._is_certain = not budget.is_empty and runner.source.is_certain
        self._findings = Findings(self._shortlist(), runner.policy.win_value, self._rivals > 0)
        self._is_exact = False

    def standings(self) -> list[Standing]:
        """The likeliest first. With no budget they are the policy's."""
        if self._budget.is_empty:
            noise = 1 if self._is_mixed else NOISE
            chances = mixing.softmax({move: r / noise for move, r in self._ratings.items()})
            return [Standing(move, 0.0, chance) for move, chance in chances.items()]
        self._fill_pool()
        self._solve()
        if self._is_exact and self._is_certain:
            found, worth = self._findings.of, self._findings.worth()
            order = sorted(found, key=lambda one: (found[one].victories, worth[one]), reverse=True)
            return self._standings({move: float(move == order[0]) for move in order}, {})
        return self._mix() if self._is_mixed else self._halve()

    def _shortlist(self) -> list[int]:
        """Best first. Of very many: the favourites, and some from end to end of each verb."""
        ratings = self._ratings
        ranked = sorted(ratings, key=ratings.__getitem__, reverse=True)
        if len(ranked) <= _MOST_CANDIDATES:
            return ranked
        by_verb: dict[str, list[int]] = {}
        for move in ratings:
            by_verb.setdefault(self._legal[move].verb, []).append(move)
        kept = set(ranked[: _MOST_CANDIDATES // 2])
        for moves in by_verb.values():
            kept.update(moves[(len(moves) - 1) >> halvings] for halvings in range(6))
            kept.update((moves[0], max(moves, key=ratings.__getitem__)))
        return [move for move in ranked if move in kept]

    def _fill_pool(self) -> None:
        runner, budget = self._runner, self._budget
        runner.empty_pool(weighs=True)
        wanted = 1 if self._is_certain else min(budget.worlds, runner.capacity)
        if runner.source.is_grouped:
            for worlds in budget.batches(wanted):
                runner.gather(worlds, self._luck)
        else:
            work = budget.work(_WEIGHING if runner.evidence.choices else _DEALING)
            runner.gather(wanted, self._luck, work)

    def _solve(self) -> None:
        """It takes everyone to know all. That spoils a bluff, and misjudges several rivals."""
        if not self._is_mixed and (self._is_certain or self._rivals < 2):
            work = _WORK_TO_SOLVE if self._is_certain else _WORK_TO_SOLVE_EACH
            self._is_exact = True
            self._try([*self._findings.of], 1, work)
            self._is_exact = any(found.points for found in self._findings.of.values())

    def _play(self, moves: Sequence[int], fraction: float) -> None:
        for worlds, work in self._budget.portions(fraction, len(moves)):
            self._try(moves, worlds, work)

    def _try(self, moves: Sequence[int], worlds: int, work: int) -> None:
        """Where there are secrets the tree steers only this seat, or the others would learn its."""
        is_open = self._is_certain or not self._has_secrets
        steered = 0 if self._is_mixed else -1 if is_open else 1 << self._seat
        arguments = self._team, worlds, self._luck, work, steered, self._is_exact
        for move, more in zip(moves, self._runner.try_moves(moves, *arguments), strict=True):
            self._findings.of[move].extend(more)

    def _halve(self) -> list[Standing]:
        """Each round has an equal share of the budget, and drops the worse half."""
        order, least = [*self._findings.of], max(self._ratings.values()) - _WORST_RATING
        alive, bonus = len(order), {}
        for left in range(max(1, math.ceil(math.log2(alive))), 0, -1):
            moves = order[:alive]
            self._play(moves, 1 / left)
            worth = self._findings.worth()
            if (first := worth[moves[0]]) and moves[1:]:
                distance = math.fsum(math.dist(first, worth[move]) for move in moves[1:]) / (
                    alive - 1
                )
                deviation = distance / math.sqrt(len(first))
                unit = (_RATING_WORTH + _RATING_SHARE * len(first)) * deviation
                bonus = {move: unit * max(least, self._ratings[move]) for move in order}
                merits = {move: math.fsum(worth[move]) + bonus[move] for move in moves}
                order[:alive] = sorted(moves, key=merits.__getitem__, reverse=True)
            alive = (alive + 1) // 2
        return self._standings({move: float(move == order[0]) for move in order}, bonus)

    def _mix(self) -> list[Standing]:
        runner, moves = self._runner, [*self._findings.of]
        since = runner.evidence.since_blind
        is_blind = since == 0 or (since is not None and runner.source.is_grouped)
        ratings = {move: self._ratings[move] for move in moves}
        for left in range(_MIXING_ROUNDS, 0, -1):
            self._play(moves, 1 / left)
            chances = mixing.chances(ratings, self._findings, runner.policy, is_blind)
            moves[1:] = [move for move in moves[1:] if chances[move] > _NO_CHANCE / left**4]
            if not moves[1:]:
                break
        return self._standings(mixing.without_the_rarest(chances), {})

    def _standings(self, chances: dict[int, float], bonus: dict[int, float]) -> list[Standing]:
        """A move is measured against the first, on the worlds that both were tried on."""
        worth, first = self._findings.worth(), next(iter(chances))
        if not worth[first]:
            return [Standing(move, 0.0, chance) for move, chance in chances.items()]
        best, standings = self._findings.mean(first), []
        for move, chance in chances.items():
            worlds = min(len(worth[move]), len(worth[first]))
            own, firsts = (
                math.fsum(worth[one][:worlds]) + bonus.get(one, 0) for one in (move, first)
            )
            lead = (own - firsts) / max(1, worlds)
            # A move that it would never make must not lead a hint by the luck of a few worlds.
            result = best + (lead if chance else min(0.0, lead))
            standings.append(Standing(move, result, chance))
        return sorted(standings, key=lambda one: (-one.chance, -one.result))
