"""The chance of each move, where always making the best-looking one would give the cards away.

It is the policy's, times a power of what the move gains over what it loses against the policy's
favourite. A move that is better only on balance, as a bluff may be, keeps about its odds. One that
is seldom worse gains many.
"""

from __future__ import annotations

import math
from operator import sub

from tabletop.search.findings import Findings
from tabletop.search.policy.network import TrainedPolicy

_BOLDNESS = 4.0  # the power
_TOLERANCE = 0.5  # So much of the logarithm of gains over losses moves nothing.
_BLIND_TOLERANCE = 2.5  # where the worlds take a rival's secret choice to have been made at random
_CAUTION = 20.0  # So many more worlds are taken to show gains and losses that cancel.
_RAREST = 0.02  # of the likeliest move's chance. The policy keeps rarer ones only to learn of them.


def chances(
    ratings: dict[int, float], findings: Findings, policy: TrainedPolicy, is_blind: bool
) -> dict[int, float]:
    """The likeliest first. The first of `ratings` is the favourite."""
    (favourite, *others), logits, worth = ratings, ratings.copy(), findings.worth()
    is_misled, spread = policy.is_for_points and findings.may_end_game, policy.spread
    tolerance = _BLIND_TOLERANCE if is_blind else 0.0 if is_misled else _TOLERANCE
    for move in others:
        ratio = _log_ratio(worth[move], worth[favourite], spread)
        if is_misled:
            # The rating counts points past the target, so their share of it is taken off.
            points, others_points = findings.of[move].points, findings.of[favourite].points
            ratio += ratio - _log_ratio(points, others_points, spread)
        logits[move] += _BOLDNESS * math.copysign(max(0.0, abs(ratio) - tolerance), ratio)
    return softmax(logits)


def without_the_rarest(odds: dict[int, float]) -> dict[int, float]:
    least = _RAREST * max(odds.values())
    total = math.fsum(chance for chance in odds.values() if chance >= least)
    return {move: chance / total * (chance >= least) for move, chance in odds.items()}


def softmax(logits: dict[int, float]) -> dict[int, float]:
    """The likeliest first."""
    order = sorted(logits, key=logits.__getitem__, reverse=True)
    weights = [math.exp(logits[move] - logits[order[0]]) for move in order]
    total = math.fsum(weights)
    return {move: weight / total for move, weight in zip(order, weights, strict=True)}


def _log_ratio(results: list[float], others: list[float], spread: float) -> float:
    differences = [*map(sub, results, others)]
    balance, stakes = math.fsum(differences), math.fsum(map(abs, differences))
    if not stakes:
        return 0.0
    stakes += _CAUTION * max(stakes / len(differences), spread / 2)
    return math.log((stakes + balance) / (stakes - balance))
