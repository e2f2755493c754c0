"""Plays bots against one another, and words the results with their standard errors."""

import time
from collections.abc import Callable, Sequence
from statistics import mean, stdev
from typing import Any, NamedTuple

import tabletop

Maker = str | Callable[[int], Any]  # a bot's name, or a function of its seed


class Played(NamedTuple):
    """One deal from every side: each side's mean score a seat, and its share of the wins."""

    ours: float
    theirs: float
    our_wins: float
    their_wins: float


def one_hand(name: str) -> tabletop.Game:
    game = tabletop.load(name)
    return tabletop.load(name, {"hands": 1}) if "hands" in game.options else game


def trained(game: tabletop.Game, bot: str) -> float:
    """Ahead of play, so that no move is charged for it. Gives the processor time that it took."""
    start = time.process_time()
    if prepare := getattr(tabletop.bot(bot), "prepare", None):
        prepare(game, game.default_players, lambda _: None)
    return time.process_time() - start


def bot_seed(deal: int, seat: int) -> int:
    return deal * 100 + seat


def played_out(
    game: tabletop.Game,
    makers: Sequence[Maker],
    seed: int,
    until: Callable[[tabletop.State], object] = lambda _: False,
) -> tabletop.State:
    state, bots = game.start(len(makers), seed), []
    for seat, maker in enumerate(makers):
        own = bot_seed(seed, seat)
        bots.append(tabletop.bot(maker, own) if isinstance(maker, str) else maker(own))
    while (mover := state.to_move) is not None and not until(state):
        moves = state.legal_moves()
        state.apply(bots[mover].choose(state.view(mover)) if moves[1:] else moves[0])
    return state


def sides(players: int) -> list[set[int]]:
    """The seats of the bot under test in each replay of a deal: every other seat, in turn."""
    return [set(range(first, players, 2)) for first in (0, 1)]


def summed(ends: Sequence[tuple[tabletop.State, set[int]]]) -> Played:
    seats = [
        (seat in ours, state.scores[seat], seat in state.winners)
        for state, ours in ends
        for seat in range(state.players)
    ]
    return Played(
        *(mean(s[column] for s in seats if s[0] == side) for column in (1, 2) for side in (1, 0))
    )


def between_bots(game: tabletop.Game, ours: Maker, theirs: Maker, seed: int) -> Played:
    """Where all are on one side, each bot has the whole table in turn."""
    seats, ends = range(game.default_players), []
    is_one_side = not any(game.start(seed=seed).view(None).teams)
    for side in [set(seats), set()] if is_one_side else sides(len(seats)):
        makers = [ours if seat in side else theirs for seat in seats]
        ends.append((played_out(game, makers, seed), side))
    return summed(ends)


def leads(game: tabletop.Game, deals: Sequence[Played]) -> list[float]:
    return [(deal.ours - deal.theirs) * (-1 if game.lowest_wins else 1) for deal in deals]


def estimate(values: Sequence[float]) -> tuple[float, float]:
    return mean(values), stdev(values) / len(values) ** 0.5


def shown(values: Sequence[float], form: str = ".2f") -> str:
    return " ± ".join(format(figure, form) for figure in estimate(values))


def in_errors(values: Sequence[float]) -> str:
    lead, error = estimate(values)
    return f"{lead / error:.1f}" if error else "no spread"


def ratio_cells(deals: Sequence[Played]) -> str:
    ours, theirs = [deal.ours for deal in deals], [deal.theirs for deal in deals]
    ratio = mean(ours) / mean(theirs)
    _, error = estimate([(deal.ours - ratio * deal.theirs) / mean(theirs) for deal in deals])
    return f"{len(deals)} | {shown(ours)} | {shown(theirs)} | {ratio:.3f} ± {error:.3f}"
