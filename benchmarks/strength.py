"""How strong the `search` bot is, as Markdown tables: `python benchmarks/strength.py`.

Every deal is played from each side, and a standard error is taken over whole deals.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from statistics import mean, stdev
from typing import Any, NamedTuple

from checkouts import shipped_games
from results_page import argument_parser, publish

import tabletop

PUBLISHING_SEED, TUNING_SEED = 9_500_000, 1_000
DEALS = {"openspiel": 600, "ducker": 300, "random": 40}

# Against `random`, long games get fewer deals, and short ones that turn on luck get more.
SHARE_OF_DEALS = {
    "blackjack": 15,
    "cheat": 0.15,
    "crazy_eights": 4,
    "euchre": 2,
    "gin_rummy": 0.5,
    "gnav": 5,
    "klondike": 0.5,
    "pig": 3,
    "texas_holdem": 25,
}


class Played(NamedTuple):
    """One deal from every side: each side's mean score a seat, and its share of the wins."""

    ours: float
    theirs: float
    our_wins: float
    their_wins: float


class Timed:
    """A bot whose processor time is counted, with that of making its view."""

    def __init__(self) -> None:
        self.seconds, self.moves = 0.0, 0

    def move(self, think: Callable[[], Any]) -> Any:
        start = time.process_time()
        move = think()
        self.seconds += time.process_time() - start
        self.moves += 1
        return move

    def __str__(self) -> str:
        return f"{1000 * self.seconds / self.moves:.1f} ms"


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


def between_bots(game: tabletop.Game, ours: str, theirs: str, seed: int) -> Played:
    ends = []
    for side in sides(game.default_players):
        state = game.start(seed=seed)
        seats = range(state.players)
        bots = [tabletop.bot(ours if s in side else theirs, bot_seed(seed, s)) for s in seats]
        while (seat := state.to_move) is not None:
            moves = state.legal_moves()
            state.apply(bots[seat].choose(state.view(seat)) if moves[1:] else moves[0])
        ends.append((state, side))
    return summed(ends)


def bot_seed(deal: int, seat: int) -> int:
    return deal * 100 + seat


def against_ismcts(game: tabletop.Game, ours: str, seed: int, clocks: list[Timed]) -> Played:
    """Both engines play the one deal in step, and each bot is asked through its own."""
    import pyspiel  # type: ignore[import-not-found, unused-ignore]

    def name(text: str) -> str:
        return text.replace("T", "10")

    ends = []
    for side in sides(4):
        state = game.start(seed=seed)
        twin = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
        twin.apply_action(0)
        actions = {name(twin.action_to_string(action)): action for action in twin.legal_actions()}
        cards = {action: card for card, action in actions.items()}
        for round_of_cards in zip(*(state.cards("hand", seat) for seat in range(4)), strict=True):
            for card in round_of_cards:
                twin.apply_action(actions[str(card)])
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        rival = pyspiel.ISMCTSBot(seed, rollouts, 10.0, 500, -1, most_visited, False, False)
        bots = {seat: tabletop.bot(ours, bot_seed(seed, seat)) for seat in side}
        while (seat := state.to_move) is not None:
            if seat in side:
                move = clocks[0].move(lambda: bots[seat].choose(state.view(seat)))  # noqa: B023
            else:
                move = f"play {cards[clocks[1].move(lambda: rival.step(twin))]}"  # noqa: B023
            state.apply(move)
            twin.apply_action(actions[move.split()[1]])
        assert state.scores == [26 - points for points in twin.returns()]
        ends.append((state, side))
    return summed(ends)


def estimate(values: Sequence[float]) -> tuple[float, float]:
    return mean(values), stdev(values) / len(values) ** 0.5


def shown(values: Sequence[float], form: str = ".2f") -> str:
    return " ± ".join(format(figure, form) for figure in estimate(values))


def ratio_cells(deals: Sequence[Played]) -> str:
    ours, theirs = [deal.ours for deal in deals], [deal.theirs for deal in deals]
    ratio = mean(ours) / mean(theirs)
    _, error = estimate([(deal.ours - ratio * deal.theirs) / mean(theirs) for deal in deals])
    return f"{len(deals)} | {shown(ours)} | {shown(theirs)} | {ratio:.3f} ± {error:.3f}"


def trained(game: tabletop.Game, bot: str) -> float:
    """Ahead of play, so that no move is charged for it. Gives the processor time that it took."""
    start = time.process_time()
    if prepare := getattr(tabletop.bot(bot), "prepare", None):
        prepare(game, game.default_players, lambda _: None)
    return time.process_time() - start


def openspiel_table(bot: str, seeds: range) -> Iterator[str]:
    game, clocks = tabletop.load("hearts", {"hands": 1, "passing": False}), [Timed(), Timed()]
    trained(game, bot)
    deals = [against_ismcts(game, bot, seed, clocks) for seed in seeds]
    yield "| Hearts | Deals | Its points | ISMCTS's | Ratio | Its time a move | ISMCTS's |"
    yield "|---|---|---|---|---|---|---|"
    yield f"| `{bot}` | {ratio_cells(deals)} | {clocks[0]} | {clocks[1]} |"


def ducker_table(bot: str, seeds: range) -> Iterator[str]:
    game = tabletop.load("black_maria", {"hands": 1})
    trained(game, bot)
    deals = [between_bots(game, bot, "ducker", seed) for seed in seeds]
    yield "| Black Maria | Deals | Its points | `ducker`'s | Ratio |\n|---|---|---|---|---|"
    yield f"| `{bot}` | {ratio_cells(deals)} |"


def random_table(bot: str, seeds: range, names: Sequence[str]) -> Iterator[str]:
    yield "| Game | Deals | Score | `random`'s | Lead | In errors | Wins | `random`'s | Training |"
    yield "|---|---|---|---|---|---|---|---|---|"
    for name in names:
        game = tabletop.load(name)
        if "hands" in game.options:
            game = tabletop.load(name, {"hands": 1})
        seconds = trained(game, bot)
        more = range(
            seeds.start, seeds.start + max(2, int(len(seeds) * SHARE_OF_DEALS.get(name, 1)))
        )
        deals = [between_bots(game, bot, "random", seed) for seed in more]
        leads = [(deal.ours - deal.theirs) * (-1 if game.lowest_wins else 1) for deal in deals]
        lead, error = estimate(leads)
        ours, theirs, our_wins, their_wins = map(mean, zip(*deals, strict=True))
        yield (
            f"| {game.title} | {len(deals)} | {ours:.2f} | {theirs:.2f} "
            f"| {shown(leads)} | {f'{lead / error:.1f}' if error else 'no spread'} "
            f"| {our_wins:.0%} | {their_wins:.0%} | {seconds:.1f} s |"
        )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--against", choices=DEALS, action="append", help="default: all three")
    parser.add_argument("--bot", default="search:ms=10")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--game", action="append", help="against `random`; default: all")
    parser.add_argument("--tuning", action="store_true", help="use other seeds, and the cache")
    given = parser.parse_args()
    if given.tuning and given.write:
        parser.error("figures from the --tuning seeds are not for publishing")
    first = TUNING_SEED if given.tuning else PUBLISHING_SEED
    for rival in given.against or DEALS:
        seeds = range(first, first + max(2, given.deals or DEALS[rival]))
        if rival == "random":
            lines = random_table(given.bot, seeds, given.game or shipped_games())
        else:
            lines = (ducker_table if rival == "ducker" else openspiel_table)(given.bot, seeds)
        peers = ["open-spiel"] if rival == "openspiel" else []
        publish(f"strength-{rival}", lines, given.write, peers)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        if "--tuning" not in sys.argv:
            os.environ["TABLETOP_CACHE_DIR"] = empty  # so that training is timed
        main()
